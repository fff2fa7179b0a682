"""Patterns for whole numbers and for lists of words."""

import re
from collections.abc import Iterable

from rules.base import limits

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
"""A pattern for a whole number, with or without thousands commas."""


def number(digits: str) -> int:
    """The value of a match of `NUMBER`."""
    return limits.VALUE.check(int(digits.replace(",", "")))


def any_of(phrases: Iterable[str], space: str = "[ _-]?") -> str:
    """A pattern for any of the phrases, the longest first. `space` is the pattern for a gap between words."""
    phrases = set(phrases)
    # Grouped by their first letter, so that a match never tries each phrase of a long list in turn.
    choices = [
        (space if first == " " else re.escape(first))
        + any_of((each[1:] for each in phrases if each[:1] == first), space)
        for first in sorted({each[0] for each in phrases if each}, key=lambda first: (first == " ", first))
    ]
    if "" in phrases:
        return f"(?:{'|'.join(choices)})?" if choices else ""
    return f"(?:{'|'.join(choices)})"


def any_word(words: Iterable[str]) -> str:
    """A pattern for any of these whole words, which a digit may follow."""
    return any_of(words, space=" +") + "(?![a-z])"


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth > 1 else ""
    return rf"\((?:[^()\n]{inner})*+\)"


BRACKETED = rf"(?:{_bracketed(limits.DEPTH.most)}|\[[^\[\]\n]*+\])"
"""A pattern for brackets that close on the same line, with all they hold. One that is never closed is only text."""
