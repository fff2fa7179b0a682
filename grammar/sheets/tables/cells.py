"""The cells of a line, and how a row of them is said again as labelled lines."""

import re
from collections.abc import Iterator

from grammar.sheets.vocabulary import NOTHING, QUALIFIERS, heading, is_label, spelled, squeezed, value_label
from grammar.text.grids import SEPARATORS, cells_of
from grammar.text.markup import Line, plain

GAPS = ("  ", "/", " ")
"""What parts the cells of a typed table. None can leave a cell empty, and prose has them too."""
NUMBER = re.compile(r"[+-]?\d[\d,./]*(?: ?\([+-]?\d+\))?")
FIGURES = spelled(
    {
        "dice": "dice, d&a, dice+adds, dice&adds, diceandadds, damage, dmg, weapondice",
        "hits": "hits, hitstaken, hitsabsorbed, protection, absorbs, armour, armor",
        "ST": "st, str, strength, streq, strreq, minst, minstr",
        "DEX": "dex, dx, dexterity, dexreq, mindex",
        "adds": "adds, weaponadds",
        "weight": "weight, wt",
        "cost": "cost, price, value",
        "qty": "qty, quantity",
        "range": "range",
        "": "notes",
    }
)
"""The columns of a table of items, and how an item's phrase says the same."""
SHARES = ("adds", "add", "mod", "modifier", "bonus", "combatadds")
SIDES = {**QUALIFIERS, "value": "", "score": ""}
_SUMS = ("total", "totals", "sum", "average", "averages", "mean")


def separators_in(line: Line) -> list[str]:
    return [each for each in (*SEPARATORS, *GAPS) if each in line.text]


def typed_cells(line: Line, separator: str) -> list[str]:
    if separator == " ":
        return re.findall(r"\S+(?: \([+-]?\d+\))?", line.text)
    return cells_of(line.text if separator in ("|", *GAPS) else line.raw or line.text, separator)


def plain_cells(line: Line, separator: str) -> list[str]:
    return [plain(cell).replace("\n", " ") for cell in typed_cells(line, separator)]


def row_said(labels: list[str], cells: list[str]) -> Iterator[Line]:
    """A row is a character, unless its first cell says that it is a sum or one side of the attributes."""
    first, pairs = squeezed(plain(cells[0])), list(zip(labels, cells, strict=False))
    if first in (*_SUMS, *SHARES):
        yield Line(
            ", ".join(f"{label} {cell}".strip() for label, cell in [("", cells[0]), *pairs[1:]] if cell),
            literal="stray",
        )
    elif "name" in map(heading, labels) or is_label(labels[0]) or NUMBER.fullmatch(first):
        yield from labelled(pairs)
    elif first in SIDES:
        yield from labelled([(_sided(label, SIDES[first]), cell) for label, cell in pairs[1:]])
    else:
        yield from labelled([("Name", cells[0]), *pairs[1:]])


def labelled(pairs: list[tuple[str, str]]) -> Iterator[Line]:
    """A line for each cell of one character, the name first."""
    meanings = {value_label(label) for label, cell in pairs if cell}
    pairs = [(label.rstrip(":"), re.sub(r"^'(?=[=+@'\t\r-])", "", typed)) for label, typed in pairs]
    if named := next((pair for pair in pairs if heading(pair[0]) == "name"), None):
        pairs.remove(named)
        name = " ".join(re.sub(r"^\*\*(.+)\*\*$", r"\1", named[1]).split())
        yield Line(name or "?", literal="name" if name else "nameless", opens_sheet=True)
    for label, typed in pairs:
        meaning = value_label(label)
        if squeezed(label) == "l" and ("lk", "") in meanings:
            yield from _cell_said("Level", typed)
        elif meaning and not meaning[1] and (meaning[0], "max") in meanings:
            yield from _cell_said(f"current {label}", typed)
        else:
            yield from _cell_said(label, typed)
    yield Line("")


def _cell_said(label: str, typed: str) -> Iterator[Line]:
    cell, kind = plain(typed).replace("\n", ", "), heading(label)
    if NOTHING.fullmatch(cell):
        return
    cell = f"{float(cell):.15g}" if re.fullmatch(r"-?\d\.\d+[eE]\+0\d", cell) else cell
    if kind == "notes":
        yield Line(typed, literal="notes")
    elif kind in ("name", "other") or not (is_label(label) or squeezed(label) in FIGURES):
        yield Line(f"{label}: {cell}".removeprefix(": "), literal="unread")
    else:
        yield Line(f"{label}: {cell}")


def _sided(label: str, side: str) -> str:
    return f"{side} {label}".strip() if value_label(label) else label
