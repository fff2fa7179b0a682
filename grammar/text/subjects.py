"""Reading a phrase that opens with whom it is about: `I shoot the orc`, `Fang takes 3 damage`, `everyone lk 2`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from grammar.text.parsing import within
from grammar.text.typography import tidied
from rules.base.errors import NotationError
from rules.base.names import EVERYONE

T = TypeVar("T")

_SPEAKER = re.compile(r"i(?:['’]ll| will| want to| try to)? +", re.IGNORECASE)
_LONGEST_NAME = 3


def with_subject(text: str, parse: Callable[[str], T]) -> tuple[str | None, T]:
    """Who, and the rest as `parse` reads it. Only text that does not read as it stands has a subject."""
    try:
        return None, parse(text)
    except NotationError as error:
        if error.position > 0:
            raise
        text = tidied(text)
        if speaker := _SPEAKER.match(text):
            with within(text, speaker.end()):
                return None, parse(text[speaker.end() :])
        for who, rest in _names_in_front(text):
            with suppress(NotationError):
                return who, parse(rest)
        raise


def _names_in_front(text: str) -> list[tuple[str, str]]:
    gaps = list(re.finditer(r"[:,]? +", text))[:_LONGEST_NAME]
    return [
        (who, rest)
        for gap in gaps
        if _is_a_name(who := text[: gap.start()], marked=":" in gap[0])
        # After a misspelt word, a number would be read as a roll or a change of its own.
        if (rest := text[gap.end() :])[:1].isalpha() or ":" in gap[0] or re.match(r"[-+]", rest)
    ]


def _is_a_name(words: str, *, marked: bool) -> bool:
    capitals = all(word[0].isupper() or word == "and" for word in words.split())
    return words[:1].isalpha() and (marked or capitals or words.lower() in EVERYONE)
