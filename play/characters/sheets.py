"""Adding characters from their sheets, and editing them."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from grammar.characters.removals import with_removals_made
from grammar.sheets import written_fields
from play.characters.gear import load_in_words
from play.characters.items import with_hidden_kept, with_powers_read
from play.characters.reading import characters_in
from play.characters.roster import admit, first_free_name, require_free_name
from play.engine.forms import giving_back
from play.engine.game import Game
from play.engine.handlers import Notice, handle, performs, require_system
from play.engine.systems import SHEET_FORMATS, supplementary_fields, system_of
from play.engine.users.rights import acting_one, named_one, require_control, require_gm
from rules.base import names
from rules.base.errors import Refusal
from rules.characters.actions import AddByForm, AddCharacters, EditByForm, EditCharacter, NameCharacter, SayDoubled
from rules.characters.adds import protection
from rules.characters.character import Character
from rules.characters.sheets import Reading, Sheet, adopt, require_within_limits, with_armour_doubled, with_edit
from rules.fights.actions import StartFight
from rules.table.actions import Undo
from rules.table.table import Table

FORM_FIELD = 4_000
"""The most characters that a field of a form holds."""


@dataclass(frozen=True)
class Arrival:
    character: Character
    sheet: Sheet
    remarks: Sequence[str]
    load: str


@dataclass(frozen=True)
class Added:
    arrivals: Sequence[Arrival]
    reading: Reading
    table: Table
    entry: int


@dataclass(frozen=True)
class Edited:
    character: Character
    changes: Sequence[str]
    remarks: Sequence[str]
    reading: Reading
    entry: int


@dataclass(frozen=True)
class Blank:
    """A form to fill in: what its fields start with, and what submits it."""

    submit: AddByForm | EditByForm | NameCharacter
    about: str = ""
    fields: Mapping[str, str] | None = None


@performs(AddCharacters)
async def add_characters(game: Game, action: AddCharacters) -> Added:
    owner = (action.author if action.author and game.is_gm else action.player) or game.actor.user
    _require_right_to_add(game, owner)
    arrivals = []
    for sheet in action.reading.sheets:
        named = sheet.but(character=sheet.character.but(name=sheet.character.name or _placeholder(game)))
        character, remarks = _adopted(game, named)
        arrivals.append(Arrival(admit(game, character, owner), sheet, remarks, load_in_words(game, character)))
    game.log(f"Added {names.listed([arrival.character.name for arrival in arrivals])}")
    return Added(arrivals, action.reading, game.table, game.entry)


@performs(AddCharacters, when=lambda game, action: bool(action.reading.as_foes) and game.is_gm)
async def import_foes(game: Game, action: AddCharacters) -> list[object]:
    """A monster's stat block is a foe when the GM imports it, and a character when a player does."""
    require_system(game, "d20", "a Monster Rating, as in /fight start foes: orc MR 20")
    return await handle(game, StartFight(action.reading.as_foes))


@performs(AddByForm)
async def add_by_form(game: Game, tap: AddByForm) -> Blank | Added:
    _require_right_to_add(game, tap.player)
    if not tap.typed:
        return Blank(tap)
    with giving_back(tap.typed):
        reading = characters_in(tap.typed.get("sheet", ""), game.lists.items, typed=True)
        return await add_characters(game, AddCharacters(reading, tap.player))


@performs(EditCharacter)
async def edit_character(game: Game, action: EditCharacter) -> Edited:
    character = acting_one(game, action.who)
    kept, changes = with_removals_made(character, action.changes)
    reading = _read_edit(game, changes, character.name)
    if not reading.sheets and kept == character:
        raise Refusal(
            "I found nothing to change in that. Give new values, as on a sheet: CON 9/12, level 3, dirk 2d+1, "
            "remove rope. For a gain or a loss, use /adjust: con -3."
        )
    edited, remarks = _adopted(game, reading.sheets[0], kept) if reading.sheets else (kept, ())
    return _saved(game, character, edited, remarks, reading)


@performs(EditByForm)
async def edit_by_form(game: Game, tap: EditByForm) -> Blank | Edited:
    character = await game.load(Character, tap.character) if tap.character else named_one(game, tap.who)
    require_control(game, character)
    fields = _form_fields(game, character)
    checksum = zlib.crc32("".join(fields.values()).encode())
    if not tap.typed:
        return Blank(EditByForm(character.id, checksum), character.name, fields)
    with giving_back(tap.typed):
        if tap.shown != checksum:
            again = {"Edit": EditByForm(character.id)}
            raise Refusal(f"{character.name}'s sheet changed while the form was open, so nothing was saved.", again)
        notes = tap.typed.get("notes", "").strip() if "notes" in fields else character.notes
        blank = SHEET_FORMATS[game.system].blanked(character).but(notes=notes)
        shown, _, _ = _rewritten(game, blank.but(notes=character.notes), fields["sheet"])
        edited, remarks, reading = _rewritten(game, blank, tap.typed.get("sheet", ""))
        return _saved(
            game, character, with_hidden_kept(character, with_edit(character, shown, edited)), remarks, reading
        )


@performs(NameCharacter)
async def name_character(game: Game, tap: NameCharacter) -> Blank | Edited:
    character = require_control(game, await game.load(Character, tap.character))
    if not tap.typed:
        return Blank(tap, character.name)
    return _saved(game, character, character.but(name=" ".join(tap.typed.get("name", "").split())), (), Reading())


@performs(SayDoubled)
async def say_doubled(game: Game, tap: SayDoubled) -> Notice:
    before = require_control(game, await game.load(Character, tap.character))
    character = game.save(with_armour_doubled(before, tap.doubled))
    title = f"{character.name}'s armour is {'already' if tap.doubled else 'not'} doubled on the sheet"
    line = f"At this table it stops {protection(character, game.switches)} hits."
    if character == before:
        return Notice(title, [line], private=True)
    game.log(f"{title}. {line}")
    return Notice(title, [line], offers={"Undo": Undo(game.entry)})


def _require_right_to_add(game: Game, player: int | None) -> None:
    if player and player != game.actor.user:
        require_gm(game, "add a character for someone else")


def _adopted(game: Game, sheet: Sheet, base: Character | None = None) -> tuple[Character, tuple[str, ...]]:
    sheet, unread = with_powers_read(sheet)
    character, remarks = adopt(sheet, game.switches, base)
    return character, (*unread, *remarks)


def _placeholder(game: Game) -> str:
    return first_free_name(game, (f"Unnamed {number}".removesuffix(" 1") for number in count(1)))


def _read_edit(game: Game, text: str, name: str) -> Reading:
    return SHEET_FORMATS[system_of(text, game.system)].read_edit(text, name, game.lists.items)


def _form_fields(game: Game, character: Character) -> dict[str, str]:
    """Notes too long for a form are left out of it, and kept."""
    sheet = SHEET_FORMATS[game.system].write(character.but(notes=""))
    if len(sheet) > FORM_FIELD:
        raise Refusal(f"{character.name}'s sheet is too long for a form. Use /char edit with changes: CON 9/12.")
    return {"sheet": sheet} | ({"notes": character.notes} if len(character.notes) <= FORM_FIELD else {})


def _rewritten(game: Game, blank: Character, text: str) -> tuple[Character, tuple[str, ...], Reading]:
    reading = _read_edit(game, text, blank.name)
    if not reading.sheets:
        raise Refusal("I found no sheet in that, so nothing was saved. To remove a character, use /char delete.")
    return *_adopted(game, reading.sheets[0], blank), reading


def _saved(game: Game, before: Character, after: Character, remarks: Sequence[str], reading: Reading) -> Edited:
    require_within_limits(after)
    require_free_name(game, after)
    old, new = ({"Name": each.name} | written_fields(each) | supplementary_fields(each) for each in (before, after))
    changes = [_difference(label, old[label], new[label]) for label in old if old[label] != new[label]]
    if before.notes != after.notes:
        changes.append("Notes changed")
    if game.save(after) != before:
        game.log(f"Edited {before.name}: {'; '.join(changes)}")
        game.allow_veto()
    return Edited(after, changes, remarks, reading, game.entry)


def _difference(label: str, old: str, new: str) -> str:
    """`CON 12 → 9/12`. Of a list, only the entries that differ."""
    before, after = (re.split(r", (?![^(]*\))", entries) for entries in (old, new))
    gone, come = (
        ", ".join(each for each in one if each not in other) for one, other in ((before, after), (after, before))
    )
    if len(before) + len(after) > 2 and bool(gone) != bool(come):
        return f"{label}: added {come}" if come else f"{label}: removed {gone}"
    return f"{label} {gone or 'none'} → {come or 'none'}" if gone or come else f"{label} reordered"
