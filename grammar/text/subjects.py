"""Reading a phrase that opens with whom it is about: `I shoot the orc`, `Fang takes 3 damage`, `everyone lk 2`."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from lark import Token, Transformer

from grammar.text.parsing import Grammar, within
from grammar.text.patterns import BRACKETED
from grammar.text.typography import tidied
from rules.base.errors import NotationError
from rules.base.names import EVERYONE

T = TypeVar("T")

_LONGEST_NAME = 3


def with_subject(text: str, parse: Callable[[str], T]) -> tuple[str | None, T]:
    """Who, and the rest as `parse` reads it. Only text that does not read as it stands has a subject."""
    try:
        return None, parse(text)
    except NotationError as error:
        if error.position > 0:
            raise
        text = tidied(text)
        speaker, *gaps = _GRAMMAR.parse(text).children
        if speaker:
            with within(text, speaker.end_pos):
                return None, parse(text[speaker.end_pos :])
        for who, rest in _names_in_front(text, gaps[:_LONGEST_NAME]):
            with suppress(NotationError):
                return who, parse(rest)
        raise


def _names_in_front(text: str, gaps: list[Token]) -> list[tuple[str, str]]:
    return [
        (who, rest)
        for gap in gaps
        if _is_a_name(who := text[: gap.start_pos], marked=":" in gap)
        # After a misspelt word, a number would be read as a roll or a change of its own.
        if (rest := text[gap.end_pos :])[:1].isalpha() or ":" in gap or re.match(r"[-+]", rest)
    ]


def _is_a_name(words: str, *, marked: bool) -> bool:
    capitals = all(word[0].isupper() or word == "and" for word in words.split())
    return words[:1].isalpha() and (marked or capitals or words.lower() in EVERYONE)


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    Transformer(),
    example="Fang: lk 2",
    expected={},
    terminals={"BRACKETED": BRACKETED},
)
