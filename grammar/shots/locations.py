"""A location table as a GM edits it: a spreadsheet with a row for each location, and its effects in words."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from grammar.text.grids import GridRow, grid_of
from grammar.text.patterns import any_word
from grammar.text.typography import lowered, normalise
from rules.base import limits, names
from rules.base.attributes import ALIASES
from rules.base.errors import Refusal
from rules.characters.health.injuries import HANDS, HINDRANCES, Effects
from rules.shots.locations import Location
from rules.table.rulesets import D20

FILE = limits.Limit(2**16, "a location file is at most 64 KiB")
MOST_LOCATIONS = 40
_LONGEST_NAME = 30
_MOST_FAULTS = 8

_HEADINGS = {
    "name": ("location", "locations", "name"),
    "d20": ("d20", "d20 penalty", "penalty"),
    "level": ("level", "t&t level", "sr level"),
    "paired": ("paired", "sides"),
    "shock": ("shock",),
    "backstab": ("backstab",),
    "injured": ("injured",),
    "crippled": ("crippled",),
    "maimed": ("maimed adds", "maimed"),
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")
_ASIDE = re.compile(r"(?is)#.*|```\w*|(?:grand |sub)?totals?:?")
"""The first cell of a row that is no location: a comment, a code fence or a spreadsheet's sum."""
_ATTRIBUTE = any_word(ALIASES)
_PENALTY = re.compile(rf"(?P<early>{_ATTRIBUTE})? *- *(?P<points>\d{{1,3}}) *(?P<late>{_ATTRIBUTE})?")
_SPEED = re.compile(r"(?:speed|spd) *[x×*] *(\d{1,2}/[1-9]\d?|0?\.\d{1,2}|[01])")
_BLEED = re.compile(r"bleeds? *(\d{1,3})")
_EITHER = re.compile(r"(holds no|cannot) (\w+) or (\w+)")
_EFFECTS = f"Str -2, speed x 1/2, bleed 1, {names.listed(list(HINDRANCES), 'or')}"


class _Fault(Exception):
    """What is wrong with one cell."""


def read_locations(text: str) -> tuple[Location, ...]:
    """The locations of a CSV or TSV file. A refusal gives the line and field of each fault."""
    rows = _rows(text)
    start = next((index for index, (_, cells) in enumerate(rows) if _is_header(cells)), None)
    if start is None:
        raise Refusal(f"Line {rows[0][0] if rows else 1}: I found no row of headings. {_expected_headings()}")
    columns = _columns(*rows[start])
    locations: dict[str, Location] = {}
    faults: list[str] = []
    for line, cells in rows[start + 1 :]:
        if _is_header(cells) or _ASIDE.fullmatch(next(filter(None, cells))):
            continue
        fields, found = _fields(cells, columns, len(rows[start][1]))
        if (key := names.fold(fields.get("name", ""))) in locations:
            found.append(f"location: “{fields['name']}” is listed twice.")
        faults += [f"Line {line}, {fault}" for fault in found]
        if not found:
            locations[key] = Location(**fields)
        if len(locations) > MOST_LOCATIONS:
            raise Refusal(f"Line {line}, location: a table holds at most {MOST_LOCATIONS} locations.")
    if faults:
        more = [f"There are {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        raise Refusal("\n".join([*faults[:_MOST_FAULTS], *more, "Nothing was changed. Mend it and send it again."]))
    if not locations:
        raise Refusal(f"Line {rows[start][0] + 1}, location: there are no locations under the headings.")
    return tuple(locations.values())


def is_a_location_table(text: str) -> bool:
    return any(len(_named(cells)) > len(_HEADINGS) // 2 for _, cells in _rows(text[:2_000]))


def written(locations: Sequence[Location]) -> str:
    """The file that `read_locations` reads back. No effect begins with a sign, which would start a formula."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(headings[0] for headings in _HEADINGS.values())
    for each in locations:
        flags = ("yes" if flag else "no" for flag in (each.paired, each.shock, each.backstab))
        words = (effects.words(D20).replace("×", "x") for effects in (each.injured, each.crippled, each.maimed))
        cells = (re.sub(r"(-\d+) (\w+)", r"\2 \1", cell) for cell in words)
        writer.writerow((each.name, each.d20, each.level, *flags, *cells))
    return file.getvalue()


def _rows(text: str) -> list[GridRow]:
    grid = grid_of(text.replace("\0", ""), lambda cell: _named([normalise(cell)]))
    rows = (GridRow(line, [normalise(cell).removeprefix("'") for cell in cells]) for line, cells in grid)
    return [row for row in rows if any(row.cells)]


def _named(cells: list[str]) -> list[tuple[str, int]]:
    headings = (names.fold(cell.replace("_", " ")).strip(":* ") for cell in cells)
    return [(_FIELDS[heading], column) for column, heading in enumerate(headings) if heading in _FIELDS]


def _is_header(cells: list[str]) -> bool:
    return len(_named(cells)) >= 3


def _columns(line: int, cells: list[str]) -> dict[str, int]:
    found = [field for field, _ in _named(cells)]
    for field, headings in _HEADINGS.items():
        if found.count(field) != 1:
            fault = "is there twice" if field in found else "is missing"
            raise Refusal(f"Line {line}, {headings[0]}: that column {fault}. {_expected_headings()}")
    return dict(_named(cells))


def _expected_headings() -> str:
    return f"The headings are: {', '.join(headings[0] for headings in _HEADINGS.values())}."


def _fields(cells: list[str], columns: dict[str, int], width: int) -> tuple[dict[str, Any], list[str]]:
    if any(cells[width:]):
        return {}, ["maimed adds: there are more cells than headings. Put quotes round a cell that holds commas."]
    fields: dict[str, Any] = {}
    faults: list[str] = []
    for field, column in columns.items():
        try:
            if column >= len(cells) and field != "maimed":
                return fields, [*faults, f"{_HEADINGS[field][0]}: the row ends before this column."]
            fields[field] = _READERS[field](lowered(cells[column]) if column < len(cells) else "")
        except _Fault as fault:
            faults.append(f"{_HEADINGS[field][0]}: {fault}")
    if "name" in fields:
        fields["name"] = " ".join(cells[columns["name"]].lower().split())
    return fields, faults


def _name(cell: str) -> str:
    if not cell[:1].isalpha() or len(cell) > _LONGEST_NAME:
        raise _Fault(f"{_quoted(cell)} is not a name. It starts with a letter, and has at most {_LONGEST_NAME}.")
    if cell.split()[0] in HANDS:
        raise _Fault(f"leave the side out of {_quoted(cell)}, and put yes under paired.")
    return cell


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(cell: str) -> int:
        found = re.fullmatch(r"([-+]?) *(\d{1,9})(?:[.,]0+)?(?:e\+00)?", re.sub(r"^\((.*)\)$", r"-\1", cell))
        if found is None or not low <= (value := int(found[1] + found[2])) <= high:
            raise _Fault(f"{_quoted(cell)} is not a whole number from {low} to {high}.")
        return value

    return read


def _flag(cell: str) -> bool:
    if cell not in _YES + _NO:
        raise _Fault(f"{_quoted(cell)} is neither yes nor no.")
    return cell in _YES


def _effects(cell: str) -> Effects:
    effects = Effects()
    cell = re.sub(r"\bcan ?(?:not|'t)", "cannot", re.sub(r"[^\S\n]+", " ", cell))
    for part in map(str.strip, re.split(r"[,;\n]|\band\b", _EITHER.sub(r"\1 \2, \1 \3", cell))):
        if part not in ("", "-", "none", "nothing"):
            effects = effects.plus(_effect(part))
    return effects


def _effect(words: str) -> Effects:
    if hindrances := tuple(each for each in HINDRANCES if each == words):
        return Effects(hindrances=hindrances)
    if (penalty := _PENALTY.fullmatch(words)) and bool(penalty["early"]) != bool(penalty["late"]):
        return Effects(penalties={ALIASES[penalty["early"] or penalty["late"]]: -int(penalty["points"])})
    if (speed := _SPEED.fullmatch(words)) and Fraction(speed[1]) <= 1:
        return Effects(speed=Fraction(speed[1]).as_integer_ratio())
    if bleed := _BLEED.fullmatch(words):
        return Effects(bleed=int(bleed[1]))
    raise _Fault(f"{_quoted(words)} is not an effect. Write them like {_EFFECTS}.")


def _quoted(cell: str) -> str:
    return f"“{cell[:40]}”" if cell else "an empty cell"


_READERS: dict[str, Callable[[str], object]] = {
    "name": _name,
    "d20": _whole(-100, 0),
    "level": _whole(1, limits.LEVEL.most),
    **dict.fromkeys(("paired", "shock", "backstab"), _flag),
    **dict.fromkeys(("injured", "crippled", "maimed"), _effects),
}
