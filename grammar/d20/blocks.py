"""Finds where one creature's phrases end and the next one's begin."""

from collections.abc import Iterator, Sequence
from itertools import chain

from grammar.d20.drafts import ONCE_A_SHEET
from grammar.d20.phrases import D20Phrase
from rules.base import limits

Part = Sequence[D20Phrase]
"""A line, or as much of one as is surely about a single creature. A blank line is empty."""

_POINTS = {"vitality", "hit_dice"}
_WORDS = ("word", "literal")
_LONGEST_WEAPON = 8
"""In phrases, from the start of its name to its dice."""


def blocks_of(phrases: Sequence[D20Phrase], limit: limits.Limit) -> list[list[D20Phrase]]:
    """Each creature's phrases. The next begins at the name above a number that the last has already given."""
    blocks: list[list[Part]] = [[]]
    said: set[str] = set()
    since_said = 0
    for part in chain.from_iterable(map(_creatures_in, _lines(phrases))):
        if _is_a_name(part) and any(map(_is_a_name, blocks[-1][:since_said])):
            blocks, said, since_said = [*blocks, []], set(), 0
        block = blocks[-1]
        block.append(part)
        keys = ONCE_A_SHEET.intersection(phrase.kind for phrase in part)
        again = keys & said or (keys & _POINTS and said & _POINTS and _opens_with_words(part))
        if again and (start := _start_of_next(block, since_said)) is not None:
            blocks[-1:], said = [block[:start], block[start:]], set()
        if keys:
            said, since_said = said | keys, len(blocks[-1])
        limit.check(len(blocks))
    return [_joined(block) for block in blocks]


def _lines(phrases: Sequence[D20Phrase]) -> list[list[D20Phrase]]:
    """A `;` ends one too."""
    lines: list[list[D20Phrase]] = [[]]
    for phrase in phrases:
        if phrase.text in (";", "\n"):
            lines.append([])
        else:
            lines[-1].append(phrase)
    return lines


def _joined(parts: Sequence[Part]) -> list[D20Phrase]:
    return [phrase for part in parts if part for phrase in (*part, D20Phrase("comma", "\n", part[-1].end))]


def _creatures_in(line: Part) -> Iterator[Part]:
    """A line cut before the name of each further creature in it."""
    start, name, said, in_words = 0, None, set[str](), False
    for place, phrase in enumerate(line):
        if phrase.kind in said and name is not None:
            yield line[start:name]
            start, said = name, set()
        if phrase.kind in ONCE_A_SHEET:
            said, name = said | {phrase.kind}, None
        is_words = phrase.kind in ("word", "name")
        if is_words and not in_words and said and not _is_a_weapon(line[place : place + _LONGEST_WEAPON]):
            name = place
        in_words = is_words or (in_words and phrase.kind in ("comma", "size"))
    yield line[start:]


def _is_a_weapon(phrases: Part) -> bool:
    return next((each.kind for each in phrases if each.kind not in ("word", "open", "bonus")), "") == "dice"


def _is_a_name(part: Part) -> bool:
    return bool(part) and part[0].kind == "name"


def _opens_with_words(part: Part) -> bool:
    """Perhaps after a size or a count: `Huge spider`, `1d4 rats`."""
    first, second, *_ = (*(phrase.kind for phrase in part[:2]), "", "")
    return first in _WORDS or (first in ("size", "dice") and second in _WORDS)


def _start_of_next(block: Sequence[Part], earliest: int) -> int | None:
    """A labelled name; or else the first line after a gap; or else the nearest that opens with words."""
    places = range(len(block) - 1, earliest - 1, -1)
    labelled = (place for place in places if _is_a_name(block[place]))
    after_gap = (place for place in places if place > earliest and block[place] and not block[place - 1])
    worded = (place for place in places if _opens_with_words(block[place]))
    return next(chain(labelled, after_gap, worded), None)
