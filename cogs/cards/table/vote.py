"""The vote on a dice shortcut, with how much wider it makes results."""

from cogs.cards.card import Button, Card, Live, draw
from cogs.cards.text import mention, small
from play.table.vote import VoteCard
from rules.dice.shortcuts import ALL, parse_shortcut
from rules.table.actions import CastVote

_POOLS = (12, 30, 60)
_MOST_NAMED = 30


@draw.register
def vote_card(shown: VoteCard) -> Card:
    vote, shortcut = shown.vote, parse_shortcut(shown.vote.shortcut)
    lines = ["Each side's plain melee dice become one small pool. The average stays, but the spread changes:"]
    lines += [f"{count}d6: {ALL.deviation(count):.1f} → **{shortcut.deviation(count):.1f}**" for count in _POOLS]
    lines.append(small("Standard deviations: with every die, and with the shortcut."))
    agree, decline = (Button("Agree", CastVote(vote.id, True), "success"), Button("Decline", CastVote(vote.id, False)))
    waiting = " ".join(map(mention, shown.awaited[:_MOST_NAMED]))
    status, buttons = {
        "open": (f"All players must agree. Waiting for {waiting}", [agree, decline]),
        "carried": (f"**All agree: {shortcut} is on.**", [Button("Withdraw my agreement", decline.tap)]),
        "refused": (f"**Declined:** {shortcut} is not used.", []),
        "replaced": ("This vote is over.", []),
    }[vote.status]
    return Card(
        f"Roll fewer dice with {shortcut}?",
        [*lines, status],
        "waiting" if vote.status == "open" else "plain",
        [buttons],
        pings=shown.awaited if vote.status == "open" else (),
        live=Live(vote.id, vote.channel, shown.fresh),
    )
