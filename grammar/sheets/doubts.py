"""What a reading owes its user: a list of each figure that went nowhere, and a question about each guess."""

import re
from collections.abc import Iterable, Iterator, Set

from grammar.sheets.facts import quoted
from grammar.sheets.vocabulary import (
    ASIDE,
    KINDREDS,
    NUMBERED,
    QUALIFIERS,
    TYPES,
    VALUE_LABELS,
    heading,
    is_label,
    sounds_like,
)
from grammar.text.patterns import NUMBER, any_of
from rules.base.attributes import attribute_adds
from rules.characters.character import Character

_NUMBER = re.compile(NUMBER)
_GROUPED = re.compile(r"\d+(?:[, ]\d{3}(?!\d))*")
_NO_FIGURE = re.compile(rf"^\d{{1,3}}[.)] |(?<=d)6\b|{NUMBERED}|(?<=\d)\.0+\b|\b2(?=[ -]?h(?:and\w*)?\b)", re.I)
_LABEL = rf"\b{any_of(VALUE_LABELS)}\b"
_GAME_FIGURE = re.compile(
    rf"\d ?(?:d6?|dice|die|hits?|hp)\b|\d ?\+ ?\d|{_LABEL}\D{{0,14}}\d|\d\w{{0,2}} {_LABEL}"
    r"|^(?:\W*+[^\W\d]++){0,3}(?:\W*+\d++){1,3}\W*$|\d\W+\d+\W+\d",
    re.IGNORECASE,
)
_HURT = re.compile(rf"\b(?:{any_of(QUALIFIERS)}\b|wound|hurt|damag|drain|temp)", re.IGNORECASE)
_TELLING = {"type": re.compile(rf"(?i)\b{any_of(TYPES)}\b"), "kindred": re.compile(rf"(?i)\b{any_of(KINDREDS)}\b")}
_SENTENCE = re.compile(
    rf'{ASIDE}|"[^"]*"|\b(s?he|they|his|her|i(?= [a-z])|is|was|has|made|created|carries|wears|wields|armed)\b', re.I
)


def numbers_in(*things: object) -> set[str]:
    return {digits.replace(",", "").lstrip("0") for digits in _NUMBER.findall(" | ".join(map(str, things)))}


def unaccounted(lines: Iterable[str], placed: set[str]) -> list[str]:
    """The lines with a number that is not among those `placed`. A line's own numbering is no figure, nor is 0 or 1."""
    placed = placed | {"", "0", "1"}
    return [line for line in lines if _is_unaccounted(line, placed)]


def _is_unaccounted(line: str, placed: set[str]) -> bool:
    """`1 200` may be one number, and in a row of cells `14,120` is two."""
    for digits in () if {*_GROUPED.findall(line)} <= placed else _GROUPED.findall(_NO_FIGURE.sub(" ", line)):
        groups = re.split("[, ]", digits)
        if not (numbers_in("".join(groups)) <= placed or numbers_in(*groups) <= placed or numbers_in(digits) <= placed):
            return True
    return False


def derived_figures(character: Character) -> Iterator[int]:
    """What a sheet may note beside its figures, and the rules give again: each attribute's adds, and doubled hits."""
    yield from (attribute_adds(side) for gauge in character.attributes.values() for side in (gauge.current, gauge.max))
    yield from (figure for piece in character.armour for figure in (2, 2 * piece.hits))


def is_a_sentence(line: str) -> bool:
    return any(_SENTENCE.findall(line))


def about_the_unread(unread: Iterable[tuple[str, str]], lacking: Set[str] = frozenset()) -> Iterator[str]:
    """One question for all that may bear on play, from what is left of each text and the text as it was written.

    `lacking` is what the sheet has not said, of which even a mention may matter.
    """
    if telling := list(dict.fromkeys(whole for left, whole in unread if _may_matter(left[:300], lacking))):
        more = f" and {len(telling) - 3} more" if len(telling) > 3 else ""
        yield f"I could not place all of {', '.join(map(quoted, telling[:3]))}{more}. Should more of it count?"


def _may_matter(text: str, lacking: Set[str]) -> bool:
    text = " ".join(text.replace("\0", " ").split())
    label = re.split(r"[:=]| (?=\d)", text, maxsplit=1)[0]
    if (
        heading(label) in ("other", "notes")
        or text.startswith("~~")
        or (heading(label) == "money" and "money" not in lacking)
    ):
        return False
    if is_label(label) and (aside := re.fullmatch(r"\D+\d[\d/]* \(.*\)", text)):
        return bool(_HURT.search(aside[0].partition("(")[2]))
    said = {kind for kind, words in _TELLING.items() if words.search(text)} | {sounds_like(text)}
    return bool(_GAME_FIGURE.search(text) or said & lacking)
