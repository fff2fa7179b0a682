"""A random table kept in columns, said again a row to a line: `rats,1-2,hungry` as `1-2: rats`."""

import re
from dataclasses import dataclass
from itertools import pairwise

from grammar.sheets.cells import cells_of
from grammar.sheets.markup import Line
from grammar.sheets.monsters import RATING
from grammar.text.patterns import any_of
from rules.base.attributes import ALIASES

_MOST_COLUMNS = 40
_SPAN = re.compile(r"(\d{1,3})(?:(?: ?- ?| to )(\d{1,3}))?")
_ROLL = re.compile(r"(?:.* )?\(?(?:\d{0,2}d(?:\d{1,3}|%)|rolls?|range|die|faces?)\)?(?: .*)?", re.IGNORECASE)
_NAME = re.compile(r"(?:name|monster|creature|foe|encounter|result|event)s?", re.IGNORECASE)
_COUNT = re.compile(r"number|count|no\.?|qty|#|(?:number|no\.?) appearing", re.IGNORECASE)
_OF_THE_FOE = re.compile(rf"notes?|special(?: damage| abilities|s)?|combat dice|{any_of(ALIASES)}", re.IGNORECASE)
_FIGURES = {"mr": "MR", "monster rating": "MR", "armour": "armour", "armor": "armour", "dice": "dice", "adds": "adds"}


@dataclass(frozen=True)
class RollColumns:
    lines: list[str]
    """What stands above the table, the heading of its roll column, and its rows."""
    asides: list[str]
    """For each row, the cells that are no part of its foes, such as treasure, whose numbers must not be misread."""

    def said(self, place: int, text: str) -> str:
        return f"{text} ({self.asides[place]})" if self.asides[place] else text


def roll_columns(lines: list[Line]) -> RollColumns | None:
    """None unless some column counts up without a break, and is headed as a roll or holds a range."""
    filled = [line for line in lines if line.text and not line.literal]
    for delimiter in "|\t;,":
        rows = [cells_of(line, delimiter) for line in filled]
        first = next((at for at, row in enumerate(rows) if len(row) > 1 and any(map(_SPAN.fullmatch, row))), len(rows))
        body = rows[first:]
        if len(body) < 2:
            continue
        headed = first > 0 and sum(map(bool, rows[first - 1])) > 1
        header = rows[first - 1] if headed else []
        width = max(map(len, [header, *body]))
        if width > _MOST_COLUMNS:
            continue
        header, *body = ([*row, *[""] * (width - len(row))] for row in (header, *body))
        rolls = [at for at in range(width) if _is_the_roll(header[at], [row[at] for row in body])]
        if rolls:
            roll = min(rolls, key=lambda at: not _ROLL.fullmatch(header[at]))
            above = [line.text.strip(delimiter) for line in filled[: first - headed]]
            die = re.findall(r"(?i)\b\d{0,2}d(?:\d{1,3}|%)", header[roll])[:1]
            told = [_told([*zip(header, row, strict=True)], roll) for row in body]
            return RollColumns([*above, *die, *(line for line, _ in told)], [aside for _, aside in told])
    return None


def _is_the_roll(label: str, cells: list[str]) -> bool:
    """A gap is left for the table's reader to refuse by name."""
    spans = [found for cell in cells if (found := _SPAN.fullmatch(cell))]
    if len(spans) < len(cells):
        return False
    rises = all(int(one[2] or one[1]) + 1 == int(after[1]) for one, after in pairwise(spans))
    return bool(_ROLL.fullmatch(label)) or (rises and any(span[2] for span in spans))


def _told(pairs: list[tuple[str, str]], roll: int) -> tuple[str, str]:
    """A row as a line, and what it holds besides."""
    cells = [(label, cell) for at, (label, cell) in enumerate(pairs) if at != roll and cell.strip("-")]
    figures = [pair for pair in cells if pair[0].casefold() in _FIGURES]
    counts = [pair for pair in cells if _COUNT.fullmatch(pair[0]) and any(map(str.isdigit, pair[1]))][:1]
    figures += [pair for pair in cells if figures and _OF_THE_FOE.fullmatch(pair[0])]
    words = [pair for pair in cells if pair not in (*figures, *counts)]
    names = sorted(words, key=lambda pair: (not RATING.search(pair[1]), not _NAME.fullmatch(pair[0])))[:1]
    said = [cell for _, cell in (*counts, *names)] + [
        f"{_FIGURES.get(label.casefold(), f'| {label}:')} {cell}" for label, cell in figures
    ]
    aside = "; ".join(f"{label}: {cell}".removeprefix(": ") for label, cell in words if (label, cell) not in names)
    return f"{pairs[roll][1].replace(' to ', '-')}: {' '.join(said) or 'nothing'}", aside
