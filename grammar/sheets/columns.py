"""Tables whose labels run down the side: a roster on its side, current and maximum columns, label and value pairs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from grammar.sheets.cells import DELIMITERS, NUMBER, SHARES, cells_of, is_label, labelled
from grammar.sheets.markup import Line
from grammar.sheets.vocabulary import QUALIFIERS, heading, squeezed, value_label
from rules.base.attributes import ATTRIBUTES


def sideways(lines: list[Line], place: int) -> tuple[int, list[Line]] | None:
    """A table whose labels run down its first column, under a line that names each other column."""
    for delimiter in (each for each in DELIMITERS if each != "/" and each in lines[place].text):
        top = cells_of(lines[place], delimiter)
        if any(NUMBER.fullmatch(cell) for cell in top) or sum(map(is_label, top[1:])) > 1 or value_label(top[0]):
            continue
        if any(": " in cell and heading(cell.partition(":")[0]) not in (None, "name") for cell in top):
            continue
        rows, end = _rows_under(lines, place + 1, delimiter)
        width = max(map(len, rows), default=0)
        numeric = [row for row in rows if (meaning := value_label(row[0])) and meaning[0] in ATTRIBUTES]
        if sum(sum(any(map(str.isdigit, cell)) for cell in row) > 1 for row in numeric) < 2 and delimiter in (
            "  ",
            " ",
        ):
            continue
        if delimiter == " " and (top[0].endswith(":") or not all(NUMBER.fullmatch(row[1]) for row in numeric)):
            continue
        if len(numeric) < 2 or width < 3 or any(is_label(cell) for row in numeric for cell in row[1:]):
            continue
        columns = (["", *top] if len(top) == width - 1 and not heading(top[0]) else top)[1:width]
        if len(columns) == width - 1 and (rewritten := _columns(columns, rows, delimiter)):
            return end - place, rewritten
    return None


def _rows_under(lines: list[Line], start: int, delimiter: str) -> tuple[list[list[str]], int]:
    rows: list[list[str]] = []
    end = start
    for place in range(start, min(len(lines), start + 80)):
        if not lines[place].text:
            continue
        cells = cells_of(lines[place], delimiter)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) < 2 or heading(cells[0]) == "name" or not (is_label(cells[0]) or (rows and delimiter in "|\t;")):
            break
        if delimiter.isspace() and delimiter != "\t" and rows and len(cells) > len(rows[0]) + 1:
            break
        if any(row[0] == cells[0] for row in rows) and heading(cells[0]) not in ("weapons", "armour", "gear"):
            break
        rows.append(cells)
        end = place + 1
    return rows, end


def _columns(columns: list[str], rows: list[list[str]], delimiter: str) -> list[Line]:
    """Each column is a character, unless the headings say that they are the sides of one's attributes."""
    words = [squeezed(column) for column in columns]
    one_character = any(word in (*QUALIFIERS, *SHARES, "value", "score") for word in words if word != "max")
    if not one_character and not all(columns):
        return []
    lines: list[Line] = []
    if delimiter in ("  ", " ") and not one_character:
        lines += [Line(" ".join(row), literal="misaligned") for row in rows if len(row) != len(columns) + 1]
        rows = [row for row in rows if len(row) == len(columns) + 1]
    for at, (column, word) in enumerate(zip(columns, words, strict=True), start=1):
        pairs = [(row[0], row[at]) for row in rows if at < len(row)]
        if not one_character:
            lines += labelled([("Name", column), *pairs])
        elif word in QUALIFIERS or word in ("value", "score"):
            lines += labelled([(_sided(label, QUALIFIERS.get(word, "")), cell) for label, cell in pairs])
        elif word not in SHARES:
            lines += [Line(f"{label} {column}: {cell}", literal="unread") for label, cell in pairs if cell]
        else:
            lines += labelled([(label, cell) for label, cell in pairs if squeezed(label) in SHARES])
    return lines


def _sided(label: str, side: str) -> str:
    meaning = value_label(label)
    return f"{side} {label}".strip() if meaning and meaning[0] in ATTRIBUTES else label


def with_pairs_bound(line: Line) -> Line:
    """`Name,Fang,,Level,2` as `Name: Fang | Level: 2`."""
    for delimiter in (each for each in "|\t;," if each in line.text):
        cells = [cell for cell in cells_of(line, delimiter) if cell]
        if len(cells) == 1 and delimiter != "|":
            return replace(line, text=cells[0])
        if (
            len(cells) > 1
            and is_label(cells[0])
            and not (delimiter == "," and heading(cells[0]) == "name" and ", " in line.text and len(cells) > 2)
        ):
            joints = [": " if is_label(cell) and not is_label(after) else " | " for cell, after in pairwise(cells)]
            return replace(
                line, text="".join(cell.rstrip(":") + joint for cell, joint in zip(cells, [*joints, ""], strict=True))
            )
    return line


def unstacked(lines: list[Line]) -> Iterator[Line]:
    """Joins what a copied web page breaks up, a cell to a line, and pairs `ST/IQ/LK: 13/10/14`."""
    stack: list[Line] = []
    for line in [*lines, Line("", literal="end")]:
        if not (line.text or line.literal or stack):
            yield line
            continue
        if not line.literal and (
            NUMBER.fullmatch(line.text) or _is_stacked_label(line.text) or (stack and not line.text)
        ):
            stack.append(line)
            continue
        cells = [each.text.rstrip(":") for each in stack if each.text]
        labels = [cell for cell in cells if value_label(cell)]
        if not labels or len(cells) != 2 * len(labels):
            yield from stack
        elif cells[: len(labels)] == labels:
            yield Line(
                " | ".join(f"{label}: {number}" for label, number in zip(labels, cells[len(labels) :], strict=True))
            )
        else:
            yield Line(" ".join(cells))
        yield from stack[-1:] if stack and not stack[-1].text else ()
        stack = []
        across, colon, numbers = line.text.partition(":")
        if colon and across.count("/") > 1 and all(value_label(cell.strip()) for cell in across.split("/")):
            yield from (Line(across.strip()), Line(numbers.strip()))
        elif line.literal != "end":
            yield line


def _is_stacked_label(text: str) -> bool:
    return len(text) < 30 and value_label(text) is not None and heading(text) is None
