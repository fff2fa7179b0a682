"""Reading foes: `3 orcs MR 20 each; ogre MR 60 armour 4 3/stun`."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from lark import Token, Transformer, v_args

from grammar.dice.expressions import parse_amount
from grammar.dice.patterns import AMOUNT, DICE
from grammar.fights.foe_parts import EXAMPLE, FILLER, TRAIT, FoeReader, Part, each_foe
from grammar.fights.traits import TRAIT_TEXT, trait_of
from grammar.text.listed import by_name
from grammar.text.parsing import Grammar, Misread, being_read, typed, within
from grammar.text.patterns import NUMBER, any_word, number
from grammar.text.typography import tidied
from rules.base import limits
from rules.base.attributes import ALIASES
from rules.base.errors import NotationError
from rules.base.values import Gauge
from rules.characters.gear.items import Item
from rules.fights.foes import FoeSpec, Special

_BETWEEN_COMMAS = re.compile(r"(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\([^()]*\)|\d,(?=\d{3})|[^,])+")


def parse_foes(text: str, known: Iterable[Item] = ()) -> tuple[FoeSpec, ...]:
    """Counts and ratings stay as text, to be rolled when the foes join a fight. `known` gear needs no figures."""
    text, listed = tidied(text), by_name(known)
    return tuple(FoeReader(text, parts, listed).foe() for line in _GRAMMAR.parse(text) for parts in each_foe(line))


def read_listed_foe(text: str, known: Iterable[Item] = ()) -> tuple[tuple[FoeSpec, ...], list[str]]:
    """One line of notation, and those of its traits between commas that could not be read, which cost it no others.

    One with an MR or a consequence in it is more than a trait, so that is an error.
    """
    try:
        return parse_foes(text, known), []
    except NotationError as error:
        head, *pieces = (each.strip() for each in _BETWEEN_COMMAS.findall(tidied(text)))
        unread = [each for each in pieces if not _is_a_trait(each)]
        if not unread or any("[" in each or re.search(r"(?i)\bmr\b", each) for each in unread):
            raise
        try:
            return parse_foes(", ".join((head, *(each for each in pieces if each not in unread))), known), unread
        except NotationError:
            raise error from None


def _is_a_trait(text: str) -> bool:
    try:
        parse_traits(text)
    except NotationError:
        return False
    return True


def parse_traits(text: str) -> FoeSpec:
    """What is to be changed about a foe, with no name: `MR 30 armour 2`."""
    text = tidied(text)
    return FoeReader(text, [part for line in _GRAMMAR.parse(text) for part in line]).traits(name="the foe")


def _part(kind: str, value: object, first: Token, last: Token | None = None) -> Part:
    return Part(kind, value, first.start_pos or 0, (last or first).end_pos or 0)


def _require_amount(token: Token) -> None:
    with within(being_read(), token.start_pos or 0):
        parse_amount(typed(token))


def _gauge(token: Token) -> Gauge:
    figures = [number(figure) for figure in token.split("/")]
    if figures[0] > figures[-1]:
        raise Misread("The current value comes first, and the maximum after it.", token, "orc MR 11/20")
    return Gauge(current=figures[0], max=figures[-1])


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, *lines: list[Part]) -> list[list[Part]]:
        return list(lines)

    def line(self, *items: Part | Token) -> list[Part]:
        parts = []
        for is_word, run in groupby(items, lambda item: isinstance(item, Token) and item.type == "WORD"):
            group: list[Any] = list(run)
            if not is_word:
                parts += [_part("joint", str(item), item) if isinstance(item, Token) else item for item in group]
            elif parts and parts[-1].kind == "special" and _runs_on(parts[-1], group[0]):
                effect = being_read()[parts[-1].start : group[-1].end_pos].partition("/")[2].strip()
                parts[-1].value = parts[-1].value.but(effect=effect[: limits.NAME.most])
            else:
                parts.append(_part("words", None, group[0], group[-1]))
        return parts

    def rating(self, first: Token, amount: Token | None = None) -> Part:
        amount = amount or first
        if amount.type == "ROLLED":
            _require_amount(amount)
            return _part("mr", (typed(amount).strip(), None), first, amount)
        mr = _gauge(amount)
        return _part("mr", (str(limits.MR.check(mr.max)), mr.current if "/" in amount else None), first, amount)

    def armour(self, first: Token, hits: Token | None = None) -> Part:
        return _part("armour", limits.ATTRIBUTE.check(number(hits or first)), first, hits)

    def attribute(self, name: Token, value: Token) -> Part:
        return _part("attribute", (ALIASES[name.strip(" :=")], _gauge(value)), name, value)

    def special(self, token: Token) -> Part:
        sixes, _, effect = (part.strip() for part in typed(token).partition("/"))
        if number(sixes) < 1:
            raise Misread("A special takes at least one six.", token)
        spite = limits.LEVEL.check(number(effect)) if effect.isdecimal() else None
        special = Special(sixes=number(sixes), spite=spite, effect=effect[: limits.NAME.most] if spite is None else "")
        return _part("special", special, token)

    def level(self, word: Token, level: Token) -> Part:
        return _part("level", max(1, limits.LEVEL.check(number(level))), word, level)

    def attack(self, token: Token) -> Part:
        return _part("attack", None, token)

    def trait(self, token: Token) -> Part:
        kind, value = trait_of(token)
        return _part("special", value, token) if kind == "special" else _part("trait", (kind, value), token)

    def times(self, token: Token) -> Part:
        return _part("count", token.strip("x× "), token)


def _runs_on(special: Part, word: Token) -> bool:
    """Whether a word is more of a special's name, as in `3/Take That You Fiend`."""
    return bool(special.value.effect) and not TRAIT.match(word) and not FILLER.fullmatch(word)


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    example=EXAMPLE,
    expected={"WORD": "a foe's name", "MR": "its MR", "FIGURE": "a whole number"},
    terminals={
        "ATTRIBUTE_NAME": any_word(ALIASES),
        "AMOUNT": AMOUNT,
        "DICE": DICE,
        "WHOLE": NUMBER,
        "TRAIT_TEXT": TRAIT_TEXT,
    },
)
