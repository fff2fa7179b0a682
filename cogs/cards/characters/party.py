"""The table's characters together, and changes to them."""

from collections.abc import Callable

from cogs.cards.card import Button, Card, ControlRow, Menu, draw
from cogs.cards.characters.sheet import at_a_glance, calling, clock_line, standing
from cogs.cards.table.setup import SCREEN
from cogs.cards.text import DIVIDER, dotted, mention, plain, small
from play.characters.roster import CharacterList, Page, Party
from play.engine.users.consent import Asked
from rules.base.actions import Tap
from rules.base.names import counted
from rules.calls.actions import RepostCalls
from rules.characters.actions import ListCharacters, ShowParty
from rules.characters.character import Character
from rules.home.actions import OpenSheet
from rules.saves.actions import SettleAward
from rules.table.actions import AnswerRequest
from rules.table.table import Table

NOBODY = "Nobody yet. Add a character with `/char add`, or roll one with `/char roll`."


@draw.register
def party_card(party: Party) -> Card:
    characters = party.page.characters
    lines = [line for each in characters for line in _member(each, party.table)] or ["Nobody has joined yet."]
    lines += [DIVIDER, clock_line(party.clock)] if party.clock else []
    waiting = [Button(f"Show {counted(party.open_calls, 'open roll')}", RepostCalls())] if party.open_calls else []
    if party.held_ap:
        held = [f"{name} {ap:,}" for name, ap in party.held_ap.items()]
        lines.append(small(f"AP waiting: {plain(', '.join(held))}"))
        waiting.append(Button("Grant all AP (GM)", SettleAward(0, grant=True), "success"))
        waiting.append(Button("Void all AP (GM)", SettleAward(0, grant=False), "danger"))
    sheets = Menu("Open a sheet…", [Button(each.name, OpenSheet(each.id)) for each in characters])
    joins = [Button(label, tap, "primary") for label, tap in party.joins.items()]
    rows: list[ControlRow] = [sheets, joins, [*_turning(party.page, ShowParty), SCREEN], waiting]
    return Card(_paged("The party", party.page), lines, rows=rows, replaces=True)


def _member(character: Character, table: Table) -> list[str]:
    vitals, ailments, numbers = at_a_glance(character, table)
    return [f"**{plain(character.name)}** · {calling(character)}", vitals, ailments, small(numbers)]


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
