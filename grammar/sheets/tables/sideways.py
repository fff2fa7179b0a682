"""Tables whose labels run down the side: a roster on its side, current and maximum columns, label and value pairs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest

from grammar.sheets.tables.cells import GAPS, NUMBER, SHARES, SIDES, labelled, plain_cells, row_said, separators_in
from grammar.sheets.vocabulary import heading, is_attribute, is_label, squeezed, value_label
from grammar.text.grids import SEPARATORS
from grammar.text.markup import Line

_MOST_ROWS = 80


def sideways(lines: list[Line], place: int) -> tuple[int, list[Line]] | None:
    """How many lines such a table takes, and what they say, if the line at `place` names its columns."""
    for separator in separators_in(lines[place]):
        rows, end = _rows_under(lines, place + 1, separator)
        if separator == "/" or not _are_sideways(rows, separator):
            continue
        top, width = plain_cells(lines[place], separator), max(map(len, rows))
        columns = (["", *top] if len(top) == width - 1 and not heading(top[0]) else top)[1:width]
        if len(columns) == width - 1 and _names_columns(top) and (said := list(_said(columns, rows, separator))):
            return end - place, said
    return None


def _rows_under(lines: list[Line], start: int, separator: str) -> tuple[list[list[str]], int]:
    rows: list[list[str]] = []
    end = start
    for place, line in enumerate(lines[start : start + _MOST_ROWS], start + 1):
        if not line.text:
            continue
        if not rows and not is_label(line.text.strip("|").partition(separator)[0].strip(' "')):
            break
        cells = plain_cells(line, separator)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) < 2 or not _follows_on(cells, rows, separator):
            break
        rows.append(cells)
        end = place
    return rows, end


def _follows_on(cells: list[str], rows: list[list[str]], separator: str) -> bool:
    kind = heading(cells[0])
    if kind == "name" or (kind not in ("weapons", "armour", "gear") and any(row[0] == cells[0] for row in rows)):
        return False
    if separator in GAPS and rows and len(cells) > len(rows[0]) + 1:
        return False
    return is_label(cells[0]) or separator in "|\t;"


def _are_sideways(rows: list[list[str]], separator: str) -> bool:
    """Whether two attributes or more have their values beside them, in more than one column."""
    values = [row[1:] for row in rows if is_attribute(row[0])]
    if len(values) < 2 or max(map(len, rows)) < 3 or any(is_label(cell) for row in values for cell in row):
        return False
    if separator == " " and not all(NUMBER.fullmatch(row[0]) for row in values):
        return False
    return separator not in GAPS or sum(len([*filter(NUMBER.search, row)]) > 1 for row in values) > 1


def _names_columns(top: list[str]) -> bool:
    labels = [heading(cell.partition(":")[0]) for cell in top if ":" in cell]
    has_values = any(map(NUMBER.fullmatch, top)) or {*labels} - {None, "name", "stats"}
    return not (has_values or value_label(top[0]) or sum(map(is_label, top[1:])) > 1)


def _said(columns: list[str], rows: list[list[str]], separator: str) -> Iterator[Line]:
    """Each column is a character, unless the headings say that they are the sides of one's attributes."""
    is_one = any(word in (*SIDES, *SHARES) and word != "max" for word in map(squeezed, columns))
    if not is_one and not all(columns):
        return
    if not is_one and separator in GAPS:
        yield from (Line(" ".join(row), literal="misaligned") for row in rows if len(row) != len(columns) + 1)
        rows = [row for row in rows if len(row) == len(columns) + 1]
    labels, *values = map(list, zip_longest(["" if is_one else "Name", *columns], *rows, fillvalue=""))
    for cells in values:
        is_a_remark = is_one and squeezed(cells[0]) not in SIDES
        yield from _remarks(labels, cells) if is_a_remark else row_said(labels, cells)


def _remarks(labels: list[str], cells: list[str]) -> Iterator[Line]:
    """A column beside the attributes. One of adds may end in their total."""
    pairs = [pair for pair in zip(labels[1:], cells[1:], strict=True) if pair[1]]
    totals = [pair for pair in pairs if squeezed(pair[0]) in SHARES and squeezed(cells[0]) in SHARES]
    yield from labelled(totals)
    if others := ", ".join(" ".join(pair) for pair in pairs if pair not in totals):
        yield Line(f"{cells[0]}: {others}", literal="remark" if squeezed(cells[0]) in SHARES else "unread")


def with_pairs_bound(line: Line) -> Line:
    """`Name,Fang,,Level,2` as `Name: Fang | Level: 2`. Before a lone tab, any words are a label."""
    for separator in (each for each in SEPARATORS if each in line.text):
        cells = list(filter(None, plain_cells(line, separator)))
        if len(cells) == 1 and separator != "|":
            return replace(line, text=cells[0])
        if len(cells) > 1 and _opens_with_a_label(cells, separator, line):
            joints = (" | " if is_label(after) or not _is_bound(cell) else ": " for cell, after in pairwise(cells))
            text = "".join(cell.rstrip(":") + joint for cell, joint in zip_longest(cells, joints, fillvalue=""))
            return replace(line, text=text if _is_bound(cells[0]) else ": ".join(cells))
    return line


def _is_bound(cell: str) -> bool:
    return is_label(cell) or cell.endswith(":") or squeezed(cell) in ("dice", "hits")


def _opens_with_a_label(cells: list[str], separator: str, line: Line) -> bool:
    if separator == "," and heading(cells[0]) == "name" and ", " in line.text and len(cells) > 2:
        return False
    is_a_pair = len(cells) == 2 and (separator == "\t" or (separator == "|" and line.text.endswith("|")))
    return _is_bound(cells[0]) or (is_a_pair and not any(char.isdigit() or char == ":" for char in cells[0]))


def unstacked(lines: list[Line]) -> Iterator[Line]:
    """Joins what a copied web page breaks up, a cell to a line, and parts `ST/IQ/LK: 13/10/14` into two rows."""
    for is_stacked, group in groupby(lines, _is_one_cell):
        if is_stacked:
            yield from _joined(list(group))
            continue
        for line in group:
            across, colon, numbers = line.text.partition(":")
            is_two_rows = (
                colon and across.count("/") > 1 and all(value_label(each.strip()) for each in across.split("/"))
            )
            yield from (Line(across.strip()), Line(numbers.strip())) if is_two_rows else (line,)


def _is_one_cell(line: Line) -> bool:
    is_a_label = len(line.text) < 30 and value_label(line.text) and not heading(line.text)
    return not line.literal and bool(not line.text or is_a_label or NUMBER.fullmatch(line.text))


def _joined(stack: list[Line]) -> list[Line]:
    cells = [each.text.rstrip(":") for each in stack if each.text]
    labels = [cell for cell in cells if value_label(cell)]
    if not labels or len(cells) != 2 * len(labels):
        return stack
    if cells[: len(labels)] == labels:
        cells = [cell for pair in zip(labels, cells[len(labels) :], strict=True) for cell in pair]
    before, after = ([] if each.text else [each] for each in (stack[0], stack[-1]))
    return [*before, Line(" ".join(cells)), *after]
