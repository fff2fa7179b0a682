"""What the bot read from a sheet, what it wants to know, and the forms for writing one."""

from collections.abc import Sequence

from cogs.cards.card import MENU_SIZE, Button, Card, ControlRow, Field, Form, Menu, draw
from cogs.cards.characters.sheet import calling, sheet_lines, summary
from cogs.cards.text import dotted, plain, small
from play.characters.sheets import Added, Arrival, Blank, Edited
from rules.base.names import counted, listed
from rules.characters.actions import AddByForm, EditByForm, NameCharacter, SayDoubled
from rules.characters.sheets import Reading
from rules.home.actions import OpenSheet
from rules.table.actions import Undo
from rules.table.table import Table

IN_FULL = 4
"""Up to this many new characters are shown whole, and more in a line or two each."""
_PLACEHOLDER = "Fang, human warrior level 2, ST 13 LK 14 CON 12, sabre 3d+4, leather 6 hits"


@draw.register
def added_card(added: Added) -> Card:
    arrivals = added.arrivals
    names = [arrival.character.name for arrival in arrivals]
    title = f"Added {listed(names) if len(names) <= IN_FULL else counted(len(names), 'character')}"
    lines = [line for arrival in arrivals for line in _arrival(arrival, added.table, len(arrivals))]
    undo = Button("Undo", Undo(added.entry))
    rows = _buttons(arrivals[0], undo) if len(arrivals) == 1 else _menus(arrivals, undo)
    return Card(plain(title), [*lines, *_doubts(added.reading)], "waiting" if added.reading.questions else "good", rows)


@draw.register
def edited_card(edited: Edited) -> Card:
    name, edit = plain(edited.character.name), Button("Edit", EditByForm(edited.character.id))
    lines = [*map(plain, (*edited.changes, *edited.remarks)), *_doubts(edited.reading)]
    if not edited.changes:
        return Card(f"{name} is as before", lines, rows=[[edit]], private=True)
    return Card(f"Edited {name}", lines, rows=[[edit, Button("Undo", Undo(edited.entry))]])


@draw.register
def form(blank: Blank) -> Form:
    if isinstance(blank.submit, AddByForm):
        field = Field("sheet", "Paste or type one sheet, or several", placeholder=_PLACEHOLDER, long=True)
        return Form("Add characters", blank.submit, [field])
    if isinstance(blank.submit, NameCharacter):
        return Form(f"Name {blank.about}", blank.submit, [Field("name", "Name")])
    fields = [
        Field(key, key.title(), text, long=True, required=key == "sheet") for key, text in (blank.fields or {}).items()
    ]
    return Form(f"Edit {blank.about}", blank.submit, fields)


def _arrival(arrival: Arrival, table: Table, out_of: int) -> list[str]:
    character = arrival.character
    heading = [f"### {plain(character.name)}"] if out_of > 1 else []
    if out_of <= IN_FULL:
        lines = [*heading, *sheet_lines(character.but(notes=arrival.sheet.character.notes), table, arrival.load)]
    else:
        lines = [dotted((f"**{plain(character.name)}**", calling(character))), small(summary(character, table))]
    by_default = f"No level is given, so I took {character.level}. Edit puts that right."
    is_defaulted = out_of <= IN_FULL and "level" not in arrival.sheet.stated and not character.mr
    return [*lines, *(f"*{plain(remark)}*" for remark in arrival.remarks), small(by_default) if is_defaulted else ""]


def _doubts(reading: Reading) -> list[str]:
    kept = {line for sheet in reading.sheets for line in sheet.unread}
    sections = {
        "Please check": [f"• {plain(question)}" for question in reading.questions],
        "Not read, but kept in the notes": [small(plain(line.strip())) for line in reading.unread if line in kept],
        "Not read": [small(plain(line.strip())) for line in reading.unread if line not in kept],
    }
    return [line for heading, lines in sections.items() if lines for line in (f"**{heading}**", *lines)]


def _buttons(arrival: Arrival, undo: Button) -> list[ControlRow]:
    id, sheet = arrival.character.id, arrival.sheet
    naming = [] if sheet.character.name else [Button("Give a name", NameCharacter(id), "primary")]
    doubling = [Button("Already doubled", SayDoubled(id, True)), Button("Not doubled", SayDoubled(id, False))]
    return [
        doubling if sheet.may_be_doubled else [],
        [*naming, Button("Sheet", OpenSheet(id)), Button("Edit", EditByForm(id)), undo],
    ]


def _menus(arrivals: Sequence[Arrival], undo: Button) -> list[ControlRow]:
    nameless = [each.character for each in arrivals if not each.sheet.character.name]
    doubling = [
        Button(f"{each.character.name}: {words}", SayDoubled(each.character.id, doubled))
        for each in arrivals
        if each.sheet.may_be_doubled
        for words, doubled in (("already doubled", True), ("not doubled", False))
    ]
    menus = {
        "Give a name": [Button(f"Name {each.name}", NameCharacter(each.id)) for each in nameless],
        "Is the armour already doubled?": doubling,
        "Edit": [Button(f"Edit {each.character.name}", EditByForm(each.character.id)) for each in arrivals],
    }
    return [*(Menu(placeholder, choices[:MENU_SIZE]) for placeholder, choices in menus.items()), [undo]]
