"""Tables with their headings across the top: a roster, attributes over their numbers, a list of weapons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grammar.sheets.tables.cells import FIGURES, GAPS, NUMBER, plain_cells, row_said, separators_in, typed_cells
from grammar.sheets.tables.sideways import sideways, unstacked, with_pairs_bound
from grammar.sheets.vocabulary import NOTHING, heading, is_label, squeezed, value_label
from grammar.text.markup import Line, plain

_LOOK_AHEAD = 12


@dataclass(frozen=True)
class _Header:
    separator: str
    labels: list[str]
    items: str = ""
    """The heading of the list, if the rows are items and not characters."""


def flattened(lines: list[Line]) -> Iterator[Line]:
    """The lines, with each table among them said again as labelled lines."""
    lines = list(unstacked(lines))
    header: _Header | None = None
    place = 0
    while place < len(lines):
        line, used = lines[place], 1
        if not line.text or line.literal:
            # A spreadsheet has blank rows, but a blank line ends a table that was typed.
            header = None if header is None or header.items or header.separator in GAPS else header
            yield line
        elif on_its_side := sideways(lines, place):
            header, (used, said) = None, on_its_side
            yield from said
        elif (found := _header(line, header)) and _has_rows(found, lines[place : place + _LOOK_AHEAD]):
            header = found
            yield from _item_rows(header, plain_cells(line, header.separator)[len(header.labels) :])
        elif header and _fits(header, cells := _cells(line, header)):
            yield from _item_rows(header, cells) if header.items else _character_row(header, cells, line)
        else:
            header = None if header and header.items else header
            yield with_pairs_bound(line)
        place += used


def _header(line: Line, above: _Header | None) -> _Header | None:
    for separator in separators_in(line):
        if sum(is_label(cell.strip(' "*')) for cell in line.text.split(separator)) < (2 if separator == " " else 1):
            continue
        labels = plain_cells(line, separator)
        filled = list(filter(None, labels))
        if len(filled) < 2:
            continue
        if items := _item_header(labels, separator):
            return items
        if _heads_a_roster(filled, separator) and not (above and any(map(NUMBER.fullmatch, filled))):
            return _Header(separator, labels)
    return None


def _has_rows(header: _Header, lines: list[Line]) -> bool:
    is_run_on = len(typed_cells(lines[0], header.separator)) > len(header.labels)
    return is_run_on or any(_fits(header, _cells(line, header)) for line in lines[1:] if line.text)


def _item_header(cells: list[str], separator: str) -> _Header | None:
    """`Weapon | Dice | ST`, or `Name | Dice | Hits`. A forum may run the rows on after it."""
    width = next((at for at, cell in enumerate(cells) if at and squeezed(cell) not in FIGURES), len(cells))
    first = heading(cells[0])
    if first in ("weapons", "armour", "arms", "gear") and (width > 2 or width == len(cells)):
        return _Header(separator, cells[:width], cells[0])
    is_of_arms = any(FIGURES.get(word) == "dice" or word == "hits" for word in map(squeezed, cells))
    return (
        _Header(separator, cells, "Arms and armour") if first == "name" and width == len(cells) and is_of_arms else None
    )


def _heads_a_roster(cells: list[str], separator: str) -> bool:
    """Labels and no values. Several attributes will do, whatever the other columns are called."""
    unknown = [cell for cell in cells if not is_label(cell)]
    numeric = sum(value_label(cell) is not None for cell in cells)
    if any(
        re.search(r"^[+-]?\d|: ?\S" if numeric > 3 and separator not in GAPS else r"\d|: ?\S", cell) for cell in unknown
    ):
        return False
    if separator in (" ", "/"):
        return numeric > 2 and len(unknown) < max(2, numeric)
    return not unknown or numeric > 3 or (numeric > 0 and 2 * len(unknown) <= len(cells) > 2)


def _cells(line: Line, header: _Header) -> list[str]:
    """Where only spaces part the cells, the name takes the words that are left over."""
    cells = typed_cells(line, header.separator)
    if header.separator not in ("  ", " ") or len(cells) == len(header.labels):
        return cells
    cells = typed_cells(line, " ")
    words = next((at for at, cell in enumerate(cells) if NUMBER.fullmatch(cell)), len(cells))
    spare = words - next((at for at, cell in enumerate(header.labels) if value_label(cell)), 0)
    name_ends = min(spare + 1, words)
    return [" ".join(cells[:name_ends]), *cells[name_ends:]] if spare > 0 else cells


def _fits(header: _Header, cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    if header.items and filled and ":" in filled[0] and is_label(filled[0].partition(":")[0]):
        return False
    if len(filled) < 2 or (is_label(filled[0]) and is_label(filled[1])):
        return bool(header.items) and len(cells) == len(header.labels) and bool(filled) and not is_label(filled[0])
    numbers = sum(bool(NUMBER.fullmatch(plain(cell))) for cell in filled)
    if header.separator in GAPS and not header.items:
        return 2 * numbers >= sum(value_label(cell) is not None for cell in header.labels) and numbers > 1
    return numbers > 0 or len(cells) == len(header.labels)


def _character_row(header: _Header, cells: list[str], line: Line) -> Iterator[Line]:
    labels = header.labels
    if value_label(labels[0]) and len(cells) == len(labels) + 1 and not NUMBER.fullmatch(plain(cells[0])):
        labels = ["", *labels]
    missing = labels[len(cells) :]
    is_shifted = any(cells[len(labels) :]) or (missing and header.separator in GAPS)
    if not is_shifted:
        yield from row_said(labels, cells)
    if is_shifted or any(map(value_label, missing)):
        yield Line(line.text, literal="misaligned")


def _item_rows(header: _Header, cells: list[str]) -> Iterator[Line]:
    columns = [FIGURES.get(squeezed(label), "") for label in header.labels[1:]]
    for start in range(0, len(cells), len(header.labels)):
        name, *row = map(plain, cells[start : start + len(header.labels)])
        figures = [_figure(*pair) for pair in zip(columns, row, strict=False) if not NOTHING.fullmatch(pair[1])]
        if name or figures:
            yield Line(f"{header.items}: {name} ({', '.join(figures)})".removesuffix(" ()"))


def _figure(label: str, cell: str) -> str:
    if not label:
        return '"' + re.sub(r'["()\n]', "", cell) + '"'
    return f"{label} {cell}" if label == "range" or re.fullmatch(r"[+-]?[\d,]+", cell) else cell
