"""What a paste or a file holds, read with a table's `known` gear to hand, or else the starter lists."""

import re
from collections.abc import Sequence
from contextlib import suppress

from data.archive.export import is_json, read_export
from grammar.sheets import FoeReading, are_monsters, gives_a_rating, read_foes, read_sheets
from grammar.shots.locations import is_a_location_table
from play.engine.lists import STARTER_LISTS
from play.engine.systems import SHEET_FORMATS, system_of
from play.engine.validation import require_valid
from rules.base import limits
from rules.base.errors import Refusal
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.sheets import WRITTEN_FIELDS, Reading, Sheet

_EXAMPLE = "Fang, human warrior level 2, ST 13 LK 14 CON 12, sabre 3d+4, leather 6 hits"


def characters_in(text: str, known: Sequence[Item] | None = None, *, typed: bool = False) -> Reading:
    """A name alone is a sheet only if it was `typed` as one: any file or message starts with a few words."""
    return _sheets_in(text, STARTER_LISTS.items if known is None else known, typed).but(as_foes="")


def _sheets_in(text: str, known: Sequence[Item], typed: bool = False) -> Reading:
    if export := _export_in(text):
        return _exported(export)
    if is_a_location_table(text):
        raise Refusal("That is a table of hit locations, not a sheet. The GM can load it with /table locations.")
    reading = SHEET_FORMATS[system_of(text)].read(text, known)
    if not any(typed or _says_more_than_a_name(sheet) or not reading.unread for sheet in reading.sheets):
        cause = reading.questions[0] if reading.misaligned else "I found no character sheet in that."
        raise Refusal(f"{cause} A sheet can be as short as: {_EXAMPLE}")
    return reading


def _foes_in(text: str, known: Sequence[Item]) -> FoeReading:
    return read_foes(text, [each for each in known if isinstance(each, Weapon | Armour)])


def characters_or_foes_in(text: str, known: Sequence[Item] | None = None) -> Reading | FoeReading:
    """Text with an MR in it is foes, unless it also has a delver's sheet. So are sheets that only monsters have."""
    if _export_in(text):
        return characters_in(text)
    known = STARTER_LISTS.items if known is None else known
    if not gives_a_rating(text):
        reading = _sheets_in(text, known)
        with suppress(Refusal):
            return _foes_in(text, known) if system_of(text) == "tnt" and are_monsters(text, reading) else reading
        return reading
    try:
        reading = read_sheets(text, known)
    except Refusal:
        return _foes_in(text, known)
    return reading if any(map(_is_a_delver, reading.sheets)) else _foes_unless_unrated(text, known, reading)


def _foes_unless_unrated(text: str, known: Sequence[Item], reading: Reading) -> Reading | FoeReading:
    """A sheet with attributes and no MR is a character's, unless it leads a band of rated foes."""
    unrated = [
        each.character for each in reading.sheets if len(each.character.attributes) > 2 and not each.character.mr
    ]
    try:
        met = _foes_in(text, known)
    except Refusal:
        if unrated:
            return reading
        raise
    rated = [foe for foe in (*met.foes, *(foe for row in met.rows for foe in row.foes)) if foe.mr]
    are_rated = all(any(each.attributes == foe.attributes for foe in rated) for each in unrated)
    come_in_numbers = any(foe.count != "1" for foe in rated) and len(met.foes) == len(rated) + len(unrated)
    return met if are_rated or come_in_numbers or met.rows else reading


def _export_in(text: str) -> str:
    """The JSON that the text is, or that a code fence in it holds."""
    fenced = (re.sub(r"^\w*", "", part) for part in text.split("```")[1::2])
    return next((each for each in (text, *fenced) if is_json(each) and not each.lstrip().startswith("{{")), "")


def _exported(text: str) -> Reading:
    export = read_export(text, only_characters=True)
    limits.CHARACTERS.check(len(export.characters))
    for character in export.characters:
        require_valid(character)
    sheets = (Sheet(character=each, stated=WRITTEN_FIELDS, hands_stated=True) for each in export.characters)
    return Reading(sheets=tuple(sheets), unread=tuple(export.unread))


def _says_more_than_a_name(sheet: Sheet) -> bool:
    is_supplemented = bool(sheet.supplement and sheet.supplement.stated)
    return bool(sheet.stated - {"name", "notes", "gear", "kindred"}) or sheet.adds is not None or is_supplemented


def _is_a_delver(sheet: Sheet) -> bool:
    """Whether it has a type and attributes, and either no MR or the AP that no monster earns."""
    character = sheet.character
    return bool(character.type) and len(character.attributes) > 2 and (not character.mr or "ap" in sheet.stated)
