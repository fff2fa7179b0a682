"""Says a table of monsters or a random table again, a row to a line: `orc | 20 | 2` as `orc | MR: 20; Armour: 2`."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile, zip_longest

from grammar.sheets.monsters.ratings import RATING
from grammar.sheets.tables.cells import GAPS, plain_cells, separators_in
from grammar.sheets.vocabulary import NOTHING, spelled, squeezed
from grammar.text.grids import SEPARATORS
from grammar.text.markup import Line
from grammar.text.numbered_rows import DIE, FACES, faces_of
from rules.base.attributes import ALIASES

_MOST_COLUMNS = 40
_COLUMNS = spelled(
    {
        "name": "name, monster, monsters, creature, foe, enemy, encounter, opponent, monstername, result, event",
        "MR": "mr, monsterrating, monsterratings, rating, mreach, mr(each), monsterrating(mr)",
        "Dice": "dice, combatdice, dice+adds, dice&adds, diceandadds, dice/adds, d&a, attack, combat",
        "Adds": "adds, combatadds",
        "Armour": "armour, armor, ar, hits, protection, armourhits, armorhits, hitstaken",
        "Number": "number, count, no, qty, #, quantity, num, numberappearing, noappearing, noapp, "
        "#app, #appearing, appearing",
        "Special": "special, specials, specialdamage, spite, specialabilities, notes, note, description",
    }
) | {alias: alias.upper() for alias in ALIASES}
_FIGURES = list(dict.fromkeys(_COLUMNS.values()))[1:]
_ROLL = re.compile(r"(?:\w+ )?\(?(?:\d{0,2}d(?:\d{1,3}|%)|rolls?|die|faces?)\)?(?: \S+)?|range", re.IGNORECASE)


def with_rows_said(lines: list[Line]) -> list[Line]:
    """A cell that is no part of a row's foe, such as its treasure, follows the row as an `aside`."""
    return _random_table(lines) or list(_monster_tables(list(_with_pairs_bound(lines))))


def _random_table(lines: list[Line]) -> list[Line]:
    """Empty unless some column holds faces to the end, and is headed as a roll or counts up in ranges."""
    filled = [line for line in lines if line.text and not line.literal]
    for separator in SEPARATORS:
        rows = [plain_cells(line, separator) if separator in line.text else [] for line in filled]
        first = next((at for at, row in enumerate(rows) if len(row) > 1 and any(map(FACES.fullmatch, row))), len(rows))
        header = rows[first - 1] if first and sum(map(bool, rows[first - 1])) > 1 else []
        if len(rows) - first < 2 or max(map(len, rows)) > _MOST_COLUMNS:
            continue
        if (roll := _roll_column(header, rows[first:])) is not None:
            labels = ["roll" if at == roll else label for at, label in enumerate(_padded(header, _MOST_COLUMNS))]
            said = (line for row in rows[first:] for line in _said(labels, row))
            return [*filled[: first - bool(header)], *_die_in(header[roll : roll + 1]), *said]
    return []


def _roll_column(header: list[str], body: list[list[str]]) -> int | None:
    """A gap under a roll's heading is left for the table's reader to refuse by name."""
    rolls = {}
    for at, (label, *cells) in enumerate(zip_longest(header, *body, fillvalue="")):
        spans = [faces_of(found) for cell in cells if (found := FACES.fullmatch(cell))]
        rises = all(one[1] + 1 == after[0] for one, after in pairwise(spans)) and any(low < high for low, high in spans)
        if len(spans) == len(cells) and (rises or _ROLL.fullmatch(label)):
            rolls[at] = bool(_ROLL.fullmatch(label))
    return max(rolls, key=rolls.__getitem__, default=None)


def _monster_tables(lines: list[Line]) -> Iterator[Line]:
    labels: list[str] = []
    separator = ""
    for place, line in enumerate(lines):
        if header := _header(line):
            labels, separator = header
            yield from _die_in(labels[:1])
            firsts = [plain_cells(each, separator)[0] for each in lines[place + 1 : place + 4] if each.text]
            if _ROLL.fullmatch(labels[0]) or (
                _meaning(labels[0]) == "Number" and firsts in (["1", "2"], ["1", "2", "3"])
            ):
                labels[0] = "roll"
        elif labels and line.text and len(cells := _row(line, separator, labels)) == len(labels):
            yield from _said(labels, cells)
        else:
            yield line


def _header(line: Line) -> tuple[list[str], str] | None:
    """The headings of a table with an MR column. The first that is unknown serves for the name, if none does."""
    for separator in separators_in(line) if re.search(r"(?i)\bm\.?r\b|rating", line.text) else ():
        labels = plain_cells(line, separator)
        meanings = list(map(_meaning, labels))
        unknown = [label for label in labels if not _meaning(label) and not _ROLL.fullmatch(label)]
        if "MR" not in meanings or (unknown and separator in (" ", "/")) or re.search(r"\d", "".join(unknown)):
            continue
        if "name" not in meanings and unknown:
            labels[labels.index(unknown[0])] = "name"
        if "name" in map(_meaning, labels) and not _meaning(line.text):
            return labels, separator
    return None


def _row(line: Line, separator: str, labels: list[str]) -> list[str]:
    """Where only spaces part the cells, the name takes the words that are no numbers. Last cells may be left off."""
    cells, meanings = plain_cells(line, separator), list(map(_meaning, labels))
    if separator == " " or (separator in GAPS and len(cells) < 2):
        cells, name = line.text.split(), meanings.index("name")
        end = next((at for at in range(name + 1, len(cells)) if cells[at][0].isdigit()), len(cells))
        cells[name:end] = [" ".join(cells[name:end])]
        if meanings[-1] == "Special":
            cells[len(labels) - 1 :] = [" ".join(cells[len(labels) - 1 :])]
    is_rated = re.match(r"(?i)(?:mr ?)?d?\d", _padded(cells, len(labels))[meanings.index("MR")])
    if is_rated and (separator not in GAPS or {*meanings[len(cells) :]} <= {"Special"}):
        return _padded(cells, len(labels))
    return cells if labels[0] == "roll" and cells[0][:1].isdigit() else []


def _said(labels: list[str], cells: list[str]) -> Iterator[Line]:
    pairs = [pair for pair in zip(labels, cells, strict=False) if pair[0] != "roll" and pair[1].strip("-")]
    rated = any(_meaning(label) == "MR" or RATING.search(cell) for label, cell in pairs)
    figures = [pair for pair in pairs if rated and _meaning(pair[0]) in _FIGURES]
    words = [pair for pair in pairs if pair not in figures and _meaning(pair[0]) not in _FIGURES]
    names = sorted(words, key=lambda pair: (not RATING.search(pair[1]), _meaning(pair[0]) != "name"))[:1]
    roll = f"{cells[labels.index('roll')]}: " if "roll" in labels else ""
    yield Line(f"{roll}{names[0][1] if names else 'nothing'} | {_labelled(figures)}".removesuffix(" | "))
    if asides := [
        f"{label}: {cell}".removeprefix(": ") for label, cell in pairs if (label, cell) not in figures + names
    ]:
        yield Line("; ".join(asides), literal="aside")


def _labelled(figures: list[tuple[str, str]]) -> str:
    said = [(_meaning(label), re.sub("(?i)^mr ?(?=d?[0-9])", "", cell)) for label, cell in figures]
    said.sort(key=lambda pair: _FIGURES.index(pair[0]))
    return "; ".join(f"{label}: {cell}" for label, cell in said if not NOTHING.fullmatch(cell))


def _with_pairs_bound(lines: list[Line]) -> Iterator[Line]:
    """A label with its value in the next cell, or under it, as `label: value`."""
    used = -1
    for place, (line, following) in enumerate(pairwise([*lines, Line("")])):
        cells = re.split(r" ?[|\t] ?", line.text.strip("| "))
        labels, figures = (re.findall(r"[^\s|]+", each.text.upper()) for each in (line, following))
        if place == used:
            continue
        if (
            len(labels) == len(figures) > 1
            and all(map(str.isdecimal, figures))
            and {*labels} <= {*map(str.upper, ALIASES)}
        ):
            line, used = Line(", ".join(map(": ".join, zip(labels, figures, strict=True)))), place + 1
        elif _meaning(line.text) and re.fullmatch(r"[+-]?\d[\d d+/-]*", following.text, re.IGNORECASE):
            line, used = Line(f"{cells[0].rstrip(':')}: {following.text}"), place + 1
        elif _meaning(line.text) == "MR" and (ratings := _ratings_under(lines[place + 1 : place + 20])):
            line = Line(f"MR {' or '.join(ratings)}")
        elif len(cells) == 2 and _meaning(cells[0]) and not _meaning(cells[1]):
            line = Line(f"{cells[0].rstrip(':')}: {cells[1]}")
        yield line


def _ratings_under(lines: list[Line]) -> list[str]:
    """The number that ends each of the lines under `Monster Ratings:`, one for each size or age."""
    ends = (re.search(r"(?<= )\d{1,9}$", line.text) for line in lines if line.text)
    return [end[0] for end in takewhile(bool, ends) if end and not RATING.search(end.string)]


def _meaning(label: str) -> str:
    return _COLUMNS.get(squeezed(label), "")


def _die_in(labels: list[str]) -> list[Line]:
    return [Line(die[0]) for die in map(DIE.search, labels) if die]


def _padded(cells: list[str], width: int) -> list[str]:
    return [*cells, *("" for _ in range(len(cells), width))]
