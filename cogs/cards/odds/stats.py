"""Each player's dice against a fair die, with a plain verdict."""

from cogs.cards.card import Card, draw
from cogs.cards.text import DIVIDER, bar, mention, small
from play.odds.stats import Stats
from rules.base.names import counted
from rules.odds.fairness import FaceTally, Luck, SaveTally

_MOST_FACES_LISTED = 20
_BAR = 10
_HEADLINES = {
    "suspect": "Some dice here are far from even",
    "uneven": "A little uneven, as fair dice sometimes are",
    "fair": "The dice look fair",
    "too few": "Too few rolls to judge the dice yet",
}


@draw.register
def stats_card(stats: Stats) -> Card:
    note = small("Secret rolls, private threads and monsters' dice are not counted.")
    if not stats.players:
        return Card("No dice to judge yet", ["Nothing has been rolled in the open here. Try `/roll 100d6`.", note])
    verdicts = {tally.verdict for luck in stats.players for tally in luck.dice}
    title = next((headline for verdict, headline in _HEADLINES.items() if verdict in verdicts), _HEADLINES["too few"])
    lines = [line for luck in stats.players for line in _player(luck, alone=len(stats.players) == 1)]
    if stats.left_out:
        lines.append(f"And {stats.left_out:,} more: name a player to see theirs.")
    hint = small("Name a player to see each face.") if len(stats.players) > 1 else ""
    return Card(title, [*lines, DIVIDER, hint, note])


def _player(luck: Luck, *, alone: bool) -> list[str]:
    lines = [DIVIDER, f"**{mention(luck.user)}**"]
    for tally in luck.dice:
        average = f"Average {tally.mean:.2f} against {tally.fair_mean:g}"
        lines += [f"d{tally.sides}: {counted(tally.rolls, 'die', 'dice')}. {_verdict(tally)}", small(average)]
        if alone and tally.sides <= _MOST_FACES_LISTED:
            lines += [*_faces(tally), small(f"A fair die: {tally.rolls / tally.sides:,.1f} each")]
    return [*lines, *(_saves(luck.saves) if luck.saves else ())]


def _faces(tally: FaceTally) -> list[str]:
    """A bar for each face."""
    most = max(tally.counts)
    return [
        f"`{face:>{len(str(tally.sides))}}` {bar(count, most, _BAR)} {count:,}"
        for face, count in enumerate(tally.counts, 1)
    ]


def _verdict(tally: FaceTally) -> str:
    if tally.verdict == "too few":
        return f"Too few to judge: it takes {tally.rolls_needed}."
    if tally.verdict == "fair":
        return "**Fair.**"
    rarity = f"about 1 time in {1 / tally.chance:,.0f}" if tally.chance > 1e-6 else "less than 1 time in a million"
    return f"**{'A little uneven' if tally.verdict == 'uneven' else 'Suspicious'}:** a fair die does this {rarity}."


def _saves(saves: SaveTally) -> list[str]:
    record = f"{saves.made:,} made of {saves.rolls:,}, against {abs(saves.expected):,.1f} expected"
    return [f"Saving rolls: **{saves.verdict.capitalize()}.**", small(record)]
