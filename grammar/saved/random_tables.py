"""Reading a random table: `1-2 rats MR 6; 3-5 nothing; 6 ogre MR 60`."""

import re
from dataclasses import replace
from itertools import pairwise

from grammar.actions.sentences import parse_actions
from grammar.sheets import read_foes
from grammar.sheets.encounters import die_for, face_of
from grammar.sheets.markup import lines_of
from grammar.sheets.monsters import RATING
from grammar.sheets.roll_columns import roll_columns
from grammar.text.typography import normalise
from rules.base import limits
from rules.base.errors import Refusal
from rules.saved.entries import ROWS, RandomTable, TableRow

EXAMPLE = "1-2 rats MR 6; 3-5 nothing; 6 ogre MR 60"
_LENGTH = limits.Limit(200_000, "a random table has at most {} characters")
_ROW = re.compile(
    r"[|*\" ]*(?P<low>\d{1,3})(?:(?: ?- ?| to )(?P<high>\d{1,3})(?!d\d))?\"?(?: ?[.:)|=,;-] ?| +)"
    r"(?P<text>\S(?:.*[^| ])?)[| ]*"
)
_ROW_START = re.compile(r"(?i)(?<!\S)(?<!mr )(?P<low>\d{1,3})(?:-(?P<high>\d{1,3}))?(?P<mark>[.:)])? +(?=\S)")
_DIE = re.compile(r"(?<![\w+])(\d{0,2})d(\d{1,3}|%)(?!\w)", re.IGNORECASE)
_RULE = re.compile(r"[-|:= ]*")


def read_table(text: str) -> RandomTable | None:
    """None if the text is not numbered rows. A gap or an overlap between rows is refused."""
    _LENGTH.check(len(text))
    columns = roll_columns(lines_of(text))
    table = _read_rows("\n".join(columns.lines) if columns else text)
    if table and columns:
        rows = (row.but(text=columns.said(place, row.text)) for place, row in enumerate(table.rows))
        table = replace(table, rows=tuple(rows))
    for each in table.rows if table else ():
        limits.TEXT.check(len(each.text))
    return table


def _read_rows(text: str) -> RandomTable | None:
    text = normalise(text)
    lines = [line.strip().rstrip(",; ") for line in _lines(text)]
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    numbered = [row for line in lines if (row := _ROW.fullmatch(line))]
    has_foes, has_ranges = bool(RATING.search(text)), any(row["high"] for row in numbered)
    table = _of_foes(lines) if has_foes else None
    if table is None and (has_ranges or (len(numbered) > 1 and not has_foes and not _is_actions(text))):
        table = _of_anything(lines)
    return table


def _lines(text: str) -> list[str]:
    """Rows pasted into a command's option lose their line breaks, so each next number in turn starts one."""
    if "\n" in text or ";" in text:
        return text.split("\n" if "\n" in text else ";")
    starts, wanted = [0], None
    for row in _ROW_START.finditer(text):
        if wanted == int(row["low"]) or (wanted is None and (row["high"] or row["mark"])):
            starts.append(row.start())
            wanted = face_of(row["high"] or row["low"]) + 1
    return [text[start:end].rstrip(" ,") for start, end in pairwise([*starts, len(text)])]


def _is_actions(text: str) -> bool:
    """Some begin with a number: `2 lk; 3 dex`."""
    try:
        return bool(parse_actions(text))
    except Refusal:
        return False


def _of_foes(lines: list[str]) -> RandomTable | None:
    """A pasted encounter table, whose rows may be whole monster blocks or columns."""
    try:
        reading = read_foes("\n".join(lines))
    except Refusal:
        return None
    rows = tuple(TableRow(low=row.low, high=row.high, text=row.text, foes=row.foes) for row in reading.rows)
    remarks = (*reading.questions[1:], *(f"Not read: {line}" for line in reading.unread))
    return RandomTable(reading.die, rows, remarks) if rows else None


def _of_anything(lines: list[str]) -> RandomTable:
    """Lines above the first row may name the die, and one with no number carries on the row above it."""
    above: list[str] = []
    spans: list[tuple[int, int, list[str]]] = []
    for line in lines:
        if row := _ROW.fullmatch(line):
            spans.append((face_of(row["low"]), face_of(row["high"] or row["low"]), [row["text"].strip('"')]))
        else:
            (spans[-1][2] if spans else above).append(line)
    ROWS.check(len(spans))
    if backwards := next((span for span in spans if span[0] > span[1]), None):
        raise Refusal(f"The row {backwards[0]}-{backwards[1]} runs backwards. Rows read like this: {EXAMPLE}.")
    is_d66 = (spans[0][0], spans[-1][1]) == (11, 66)
    for (_, high, _), (low, _, _) in pairwise(spans):
        if low != high + 1 and not (is_d66 and (high % 10, low - high) == (6, 5)):
            fault = f"No row has {high + 1}" if low > high else f"A row starts at {low}, after one that ends at {high}"
            raise Refusal(f"{fault}. Rows follow on without a gap or an overlap: {EXAMPLE}.")
    rows = tuple(_row(low, high, "; ".join(parts)) for low, high, parts in spans)
    die = next(filter(None, map(_DIE.search, above)), None)
    unread = tuple(f"Not read: {line}" for line in above if not _DIE.search(line))
    return RandomTable(die[0].lower() if die else die_for(rows[0].low, rows[-1].high), rows, unread)


def _row(low: int, high: int, text: str) -> TableRow:
    return TableRow(low=low, high=high, text=text, foes=read_foes(text).foes if RATING.search(text) else ())
