"""Rewrites a table of monsters as a line for each, with every figure labelled by its column."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise

from grammar.sheets.vocabulary import NOTHING, spelled, squeezed
from rules.base.attributes import ALIASES

_DELIMITERS = ("|", "\t", ";", ",", "  ", " ")
_COLUMNS = spelled(
    {
        "name": "name, monster, monsters, creature, foe, enemy, encounter, opponent, monstername, result",
        "MR": "mr, monsterrating, rating, mreach, mr(each), monsterrating(mr)",
        "Armour": "armour, armor, ar, hits, protection, armourhits, armorhits, hitstaken",
        "Dice": "dice, combatdice, dice+adds, dice&adds, diceandadds, dice/adds, d&a, attack, combat",
        "Adds": "adds, combatadds",
        "Number": "number, count, no, qty, #, quantity, num, numberappearing, noappearing, #app, #appearing, appearing",
        "Special": "special, specials, specialdamage, spite, specialabilities, notes, description",
        "roll": "roll, die, dieroll, diceroll",
    }
) | {alias: alias.upper() for alias in ALIASES}
_DIE = re.compile(r"(?:roll ?)?\(?(\d?d\d{1,3})\)?(?: ?roll)?", re.IGNORECASE)
_ORDER = ("roll", "name", "MR", "Dice", "Adds")


def with_columns_labelled(lines: list[str]) -> Iterator[str]:
    """Under a header with an MR column, `orc | 20 | 2` as `orc: MR 20; Armour: 2`."""
    labels: list[str] = []
    delimiter = ""
    lines = list(_with_pairs_bound(lines))
    for place, line in enumerate(lines):
        if header := _header(line):
            labels, delimiter = header
            if labels[0] == "Number" and _are_numbered(lines[place + 1 : place + 4], delimiter):
                labels[0] = "roll"
            yield from (die[1] for cell in _cells(line, delimiter)[:1] if (die := _DIE.fullmatch(cell)))
        elif labels and len(cells := _row(line, delimiter, labels)) == len(labels):
            yield _said(list(zip(labels, cells, strict=True)))
        else:
            yield line


def _with_pairs_bound(lines: list[str]) -> Iterator[str]:
    """A label with its value in the next cell, or under it on the next line, as `label: value`."""
    labels: list[str] = []
    for line, following in pairwise([*lines, ""]):
        cells = re.split(r" ?[|\t] ?", line.strip("| "))
        is_label = [squeezed(cell) in _COLUMNS for cell in cells]
        across, figures = re.findall(r"[^\s|]+", line.casefold()), re.findall(r"[^\s|]+", following)
        if labels:
            values = [line] if len(labels) == 1 else re.findall(r"[^\s|]+", line)
            yield ", ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True))
            labels = []
        elif len(across) == len(figures) > 1 and {*across} <= ALIASES.keys() and all(map(str.isdecimal, figures)):
            labels = [label.upper() for label in across]
        elif is_label == [True] and re.fullmatch(r"[+-]?\d[\d d+/-]*", following, re.IGNORECASE):
            labels = [cells[0].rstrip(":")]
        else:
            yield f"{cells[0].rstrip(':')}: {cells[1]}" if is_label == [True, False] else line


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter in ",;":
        return [
            cell.strip() for cell in next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True), [])
        ]
    return [cell.strip(' "') for cell in line.strip("| ").split(delimiter)]


def _header(line: str) -> tuple[list[str], str] | None:
    for delimiter in _DELIMITERS if re.search(r"(?i)\bm\.?r\b|rating", line) else ():
        cells = _cells(line, delimiter)
        labels = ["roll" if _DIE.fullmatch(cell) else _COLUMNS.get(squeezed(cell), "") for cell in cells]
        if (
            len(cells) < 2
            or _COLUMNS.get(squeezed(line))
            or "MR" not in labels
            or any(re.search(r"\d", cell) for cell in cells[1:])
        ):
            continue
        if (re.search(r"\d", cells[0]) and labels[0] != "roll") or (delimiter == " " and not all(labels)):
            continue
        if "name" not in labels and "" in labels:
            labels[labels.index("")] = "name"
        if "name" in labels:
            return [label or cell for label, cell in zip(labels, cells, strict=True)], delimiter
    return None


def _are_numbered(lines: list[str], delimiter: str) -> bool:
    """Whether a first column headed `#` only numbers the rows."""
    firsts = [_cells(line, delimiter)[0] for line in lines if line]
    return len(firsts) > 1 and firsts == [str(number) for number in range(1, len(firsts) + 1)]


def _row(line: str, delimiter: str, labels: list[str]) -> list[str]:
    """Where only spaces part the cells, the name takes the words that are no numbers. Last cells may be left off."""
    cells = _cells(line, delimiter)
    if delimiter.isspace() and delimiter != "\t" and (delimiter == " " or len(cells) < 2):
        cells, name = line.split(), labels.index("name")
        end = next((at for at in range(name + 1, len(cells)) if cells[at][0].isdigit()), len(cells))
        cells[name:end] = [" ".join(cells[name:end])]
        if labels[-1] == "Special" and len(cells) > len(labels):
            cells[len(labels) - 1 :] = [" ".join(cells[len(labels) - 1 :])]
    has_its_rating = len(cells) > labels.index("MR") and re.match(r"(?i)(?:mr ?)?d?\d", cells[labels.index("MR")])
    may_be_short = not delimiter.isspace() or delimiter == "\t" or {*labels[len(cells) :]} <= {"Special"}
    if has_its_rating and may_be_short:
        return cells + [""] * (len(labels) - len(cells))
    return cells if labels[0] == "roll" and cells[0][:1].isdigit() else []


def _said(pairs: list[tuple[str, str]]) -> str:
    pairs.sort(key=lambda pair: _ORDER.index(pair[0]) if pair[0] in _ORDER else len(_ORDER))
    cells = dict(reversed(pairs))
    figures = [
        f"{label}: {re.sub(r'(?i)^mr ?', '', cell) if label == 'MR' else cell}"
        for label, cell in pairs
        if label not in ("roll", "name") and not NOTHING.fullmatch(cell)
    ]
    roll = f"{cells['roll']}. " if cells.get("roll") else ""
    return f"{roll}{cells['name']} | {'; '.join(figures)}".removesuffix(" | ")
