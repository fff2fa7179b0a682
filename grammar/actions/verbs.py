"""The verbs of `/do`. Every module here is imported, and registers its parsers with `@verb`."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from lark import Token, Transformer

from grammar.text.parsing import Grammar, being_read, within
from grammar.text.patterns import any_of
from rules.base.actions import Action

T = TypeVar("T")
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
    """The verb that a phrase begins with. Of `hold` and `hold breath`, the longer wins."""
    return _opening(phrase)[0]


def after_verb(phrase: str) -> int:
    """Where the words after a phrase's verb begin."""
    return _opening(phrase)[1]


def read_after_verb(phrase: str, read: Callable[[str], T]) -> T:
    """The words after the verb, as `read` has them. Its errors point into the whole phrase."""
    start = after_verb(phrase)
    with within(phrase, start):
        return read(phrase[start:])


@lru_cache(maxsize=256)
def _opening(phrase: str) -> tuple[Verb | None, int]:
    opening: tuple[Verb | None, int] = _grammar().parse(phrase)
    return opening


class _Builder(Transformer[Token, Any]):
    def with_verb(self, tokens: list[Token]) -> tuple[Verb, int]:
        words, rest = tokens
        return verbs()[re.sub("[ -]+", " ", words)], len(being_read()) - len(rest or "")

    def without_verb(self, _: list[Token]) -> tuple[None, int]:
        return None, 0


@cache
def _grammar() -> Grammar:
    terminals = {"VERB_WORDS": any_of(verbs(), space="[ -]+")}
    return Grammar(Path(__file__).with_suffix(".lark"), _Builder(), example="sr lk 2", expected={}, terminals=terminals)
