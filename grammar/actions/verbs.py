"""The verbs of `/do`. Every module here is imported, and registers its parsers with `@verb`."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from rules.base.actions import Action

Parser = TypeVar("Parser", bound=Callable[[str], Action])


@dataclass(frozen=True)
class Verb:
    words: tuple[str, ...]
    example: str
    parse: Callable[[str], Action]


_VERBS: dict[str, Verb] = {}


def verb(*words: str, example: str) -> Callable[[Parser], Parser]:
    """Have phrases that begin with any of these words read by the decorated function, which gets the whole phrase."""

    def register(parse: Parser) -> Parser:
        for word in words:
            if word in _VERBS:
                raise TypeError(f"{_VERBS[word].parse.__module__} already reads the verb {word!r}")
            _VERBS[word] = Verb(words, example, parse)
        return parse

    return register


@cache
def verbs() -> dict[str, Verb]:
    """Every verb, under each of its words."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
    return _VERBS


def verb_of(phrase: str) -> Verb | None:
    """The verb that a `lowered` phrase begins with. Of `hold` and `hold breath`, the longer wins."""
    known = verbs()
    opening = re.match(r"[a-z]+(?:[ -]+[a-z]+){0,3}", phrase)
    words = re.findall("[a-z]+", opening[0]) if opening else []
    return next(filter(None, (known.get(" ".join(words[:length])) for length in range(len(words), 0, -1))), None)
