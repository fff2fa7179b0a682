"""The table's characters together, and changes to them."""

from collections.abc import Callable

from cogs.cards.card import Button, Card, draw
from cogs.cards.characters.sheet import calling, standing, summary
from cogs.cards.text import dotted, mention, plain, small
from play.characters.roster import CharacterList, Page, Party
from play.engine.consent import Asked
from rules.base.actions import Tap
from rules.base.durations import in_units
from rules.base.names import counted
from rules.calls.actions import RepostCalls
from rules.characters.actions import ListCharacters, ShowParty
from rules.saves.actions import SettleAward
from rules.table.actions import AnswerRequest

NOBODY = "Nobody yet. Add a character with `/char add`, or roll one with `/char roll`."


@draw.register
def party_card(party: Party) -> Card:
    lines = [
        f"**{plain(each.name)}** · {calling(each)}\n{summary(each, party.table)}" for each in party.page.characters
    ]
    waiting = [Button(f"Show {counted(party.open_calls, 'open roll')}", RepostCalls())] if party.open_calls else []
    if party.clock:
        lines.append(small(f"Time passed at this table: {in_units(party.clock)}"))
    if party.held_ap:
        lines.append(small(f"AP waiting: {plain(', '.join(f'{name} {ap:,}' for name, ap in party.held_ap.items()))}"))
        waiting.append(Button("Grant all AP (GM)", SettleAward(0, grant=True), "success"))
        waiting.append(Button("Void all AP (GM)", SettleAward(0, grant=False), "danger"))
    rows = [_turning(party.page, ShowParty), waiting]
    return Card(_paged("The party", party.page), lines or [NOBODY], rows=rows, replaces=True)


@draw.register
def roster_card(roster: CharacterList) -> Card:
    lines = [
        dotted(
            (
                f"**{plain(each.name)}**" + (" (your active one)" if each == roster.active else ""),
                calling(each),
                standing(each, roster.table.switches),
                mention(each.owner),
            )
        )
        for each in roster.page.characters
    ]
    rows = [_turning(roster.page, ListCharacters)]
    return Card(_paged("Characters", roster.page), lines or [NOBODY], rows=rows, private=True, replaces=True)


def _paged(title: str, page: Page) -> str:
    return f"{title}, page {page.number + 1} of {page.count}" if page.count > 1 else title


def _turning(page: Page, turn_to: Callable[[int], Tap]) -> list[Button]:
    turns = {"Previous": page.number - 1, "Next": page.number + 1}
    return [Button(label, turn_to(number)) for label, number in turns.items() if 0 <= number < page.count]


@draw.register
def request_card(asked: Asked) -> Card:
    request = asked.request
    deciders = "the GM" if request.owner is None else f"{mention(request.owner)} or the GM"
    buttons = [
        Button("Allow", AnswerRequest(request.id, allow=True), "success"),
        Button("Decline", AnswerRequest(request.id, allow=False)),
    ]
    lines = [plain(request.said), small(f"Nothing happens until {deciders} allows it.")]
    return Card(plain(f"{request.name} asks to {request.wish}"), lines, "waiting", [buttons], pings=asked.deciders)
