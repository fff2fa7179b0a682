"""Reading a file of one list or several. It is read whole, or refused with the rows that are wrong."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat

from grammar.lists.cells import Cells
from grammar.lists.entries import item_of, kindred_of, monster_of, spell_of
from grammar.lists.headings import EXAMPLES, Headings, are_headings, headings_of, is_heading
from grammar.text.grids import grid_of, records_of
from rules.base.errors import Refusal
from rules.base.limits import Limit
from rules.base.names import counted, fold, listed
from rules.characters.gear.items import Item
from rules.lists.lists import LIST_NAMES, Entry, ListName, ListsRead, list_of
from rules.lists.own import OWN_ROWS

LIST_FILE = Limit(4 * 2**20, "a file of lists is at most 4 MiB")
_STARTER_ROWS = 100
"""Room beyond the limit for the starter entries, which a downloaded list holds too."""
_FAULTS_SHOWN = 10
_GUARD = re.compile(r"^'(?=[-=+@'\d])")
_CAPTION = re.compile(r"#.*|.*:|.*\b(?i:level)\b.*|[A-Z &]{5,}|.*[^su]s|(?:\S+ ){3}.*")
_UNIT = re.compile(r"\W*(?:gp|wu|pow|wiz)?\W*", re.IGNORECASE)
_UNSEEN = dict.fromkeys([*range(9), *range(0x0E, 0x1C), 0xAD, 0x200B, 0x2060, 0xFEFF])


@dataclass
class _Section:
    headings: Headings
    rows: list[tuple[str, list[str]]] = field(default_factory=list)
    """Each with what it is called: `Row 7`."""


def read_lists(text: str, known: Sequence[Item] = ()) -> ListsRead:
    """`known` has the weapons and armour that a monster may name without their figures."""
    sections, passed_over = _sections(text)
    entries: dict[ListName, dict[str, tuple[str, Entry]]] = {name: {} for name in LIST_NAMES}
    faults: list[str] = []
    for headings, place, cells in ((each.headings, *row) for each in sections for row in each.rows):
        try:
            entry = _entry(headings, cells, known)
            first_place, first = entries[list_of(entry)].setdefault(fold(entry.name), (place, entry))
            if first != entry:
                raise Refusal(f"{first_place} has the same name, with other figures.")
        except Refusal as refusal:
            name = dict(zip(headings.columns, cells, strict=False)).get("name", "")
            faults.append(f"{place}{name and f' ({name[:40]})'}: {refusal.message}")
        if len(faults) == _FAULTS_SHOWN:
            faults.append("I stopped reading there.")
            break
    if faults:
        raise Refusal("\n".join(("Nothing was saved.", *faults)))
    read = {name: tuple(entry for _, entry in found.values()) for name, found in entries.items() if found}
    if not read:
        raise Refusal("That file has headings, but no rows under them.")
    return ListsRead(read, (*_unknown_columns(sections), *passed_over))


def _sections(text: str) -> tuple[list[_Section], list[str]]:
    """The rows under each row of headings, and what is to be said of titles, captions and totals."""
    numbers = {line: number for number, (line, _) in enumerate(records_of(text), 1)}
    sections: list[_Section] = []
    passed_over, start = [], 0
    rows = [(numbers[row.line], list(map(_cleaned, row.cells))) for row in grid_of(text, is_heading)]
    for (number, cells), (_, following) in pairwise([*rows, (0, [])]):
        filled = list(filter(None, cells))
        if are_headings(cells):
            headings = _headings(cells, number)
            if not sections or headings != sections[-1].headings:
                start = number if sections else 0
                sections.append(_Section(headings))
        elif sections and _is_an_entry(filled, following):
            # A workbook's later sheets have their own numbering, which their text does not keep.
            place = f"Row {number - start} under the headings of table {len(sections)}" if start else f"Row {number}"
            sections[-1].rows.append((place, cells))
            OWN_ROWS.check(max(0, len(sections[-1].rows) - _STARTER_ROWS))
        elif filled:
            passed_over.append(f"“{', '.join(filled)[:40]}”")
    if not sections:
        raise Refusal(f"I found no row of headings in that file. Use {EXAMPLES}.")
    OWN_ROWS.check(sum(len(each.rows) for each in sections) // len(LIST_NAMES) - _STARTER_ROWS)
    said = f"Passed over {counted(len(passed_over), 'row')}, as titles or totals: {listed(passed_over, most=30)}"
    return sections, [said] if passed_over else []


def _headings(cells: list[str], number: int) -> Headings:
    try:
        return headings_of(cells)
    except Refusal as refusal:
        raise Refusal(f"Nothing was saved.\nRow {number}: {refusal.message}") from None


def _cleaned(cell: str) -> str:
    return _GUARD.sub("", " ".join(cell.translate(_UNSEEN).split()))


def _is_an_entry(filled: list[str], following: list[str]) -> bool:
    """Words alone in a row may be the next table's title, or a caption such as `Swords` or `Level 2`."""
    if all(map(_UNIT.fullmatch, filled)) or fold(filled[0]).rstrip(":") in ("total", "totals", "sum", "grand total"):
        return False
    return len(filled) > 1 or not (_CAPTION.fullmatch(filled[0]) or are_headings(following))


def _entry(headings: Headings, row: list[str], known: Sequence[Item]) -> Entry:
    width = len(headings.columns)
    under = list(zip(headings.written, headings.columns, chain(row, repeat("")), strict=False))
    if stray := next(filter(None, row[width:]), None):
        raise Refusal(f"“{stray[:40]}” is under no heading. A cell with a comma in it needs quotes round it.")
    others = [f"{written}: {cell}" if written else cell for written, column, cell in under if cell and not column]
    cells = Cells({column: cell for _, column, cell in under if column}, others)
    match headings.subject:
        case "spells":
            return spell_of(cells)
        case "items":
            return item_of(cells)
        case "kindreds":
            return kindred_of(cells)
        case "monsters":
            return monster_of(cells, known)


def _unknown_columns(sections: Sequence[_Section]) -> Iterator[str]:
    for headings in (each.headings for each in sections if each.headings.unknown):
        fate = "Not read" if headings.subject == "kindreds" else "Kept only as notes"
        yield f"{fate}: what is under {listed([f'“{each[:40]}”' for each in headings.unknown])}"
