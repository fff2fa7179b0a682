"""Reading a spell as it is cast."""

import re
from pathlib import Path
from typing import Any

from lark import Token, Transformer

from grammar.dice.expressions import parse_expression
from grammar.dice.patterns import AMOUNT
from grammar.text.parsing import Grammar, Misread, typed, within
from grammar.text.patterns import any_word, number
from grammar.text.typography import lowered, tidied
from rules.base.attributes import ALIASES
from rules.base.errors import NotationError
from rules.magic.actions import Cast

EXAMPLE = "cast ttyf at orc 2"
_TERM = rf"(?:{AMOUNT}|{any_word((*ALIASES, 'adds'))})"
_SUM = rf"{_TERM}(?: *[-+*/×] *{_TERM})*"
_DAMAGE = "(?:damage|dmg)"
_HEALING = "(?:healing|heals|heal)"
_END = r"(?![^\s,:])"
_ASIDE = re.compile(r"\((\d+|(?:level|lvl|cost|l\d)[^()]*)\)(?!d)|,( +\d+$)", re.IGNORECASE)
"""Figures set off by brackets or a comma, which mean the same without: `Fang (4)`, `fireball (level 3, cost 8)`."""
_EFFECTS = {"damage", "healing", "factor"}

Part = tuple[str, object, Token]


def parse_cast(text: str) -> Cast:
    """With or without the verb."""
    text = tidied(text).replace("\n", " ")
    start = verb.end() if (verb := re.match(r"casts?(?:[ :]+|$)", lowered(text))) else 0
    with within(text, start):
        return Cast(**_GRAMMAR.parse(_ASIDE.sub(lambda aside: f" {aside[1] or aside[2]} ", text[start:])))


def _first_number(token: Token) -> int:
    return number(re.findall(r"\d+", token)[0])


def _words(tokens: list[Token]) -> str:
    return typed(*tokens).strip('"')


def _amount(token: Token, word: str) -> str:
    amount = re.sub(rf"^(?:for +)?(?:{word}[ :=]*)?|(?<=[\dd)]) +(?:con|points?)$| +{word}$", "", token)
    _require_dice(amount, token)
    return amount


def _require_dice(amount: str, at: Token) -> None:
    try:
        parse_expression(amount)
    except NotationError as error:
        raise Misread(error.message, at) from None


class _Builder(Transformer[Token, Any]):
    def start(self, parts: list[Part]) -> dict[str, object]:
        fields: dict[str, object] = {}
        for field, value, token in parts:
            if field in fields:
                raise Misread(f"That gives the {field} twice.", token)
            if field in _EFFECTS and fields.keys() & _EFFECTS:
                raise Misread("A spell has one effect: damage, healing or a dice multiplier.", token)
            fields[field] = value
        return fields

    def spell(self, tokens: list[Token]) -> Part:
        return "spell", _words(tokens), tokens[0]

    def target(self, tokens: list[Token]) -> Part:
        return "target", _words(tokens), tokens[0]

    def level(self, tokens: list[Token]) -> Part:
        return "level", _first_number(tokens[0]), tokens[0]

    def cost(self, tokens: list[Token]) -> Part:
        return "cost", _first_number(tokens[0]), tokens[0]

    def factor(self, tokens: list[Token]) -> Part:
        return "factor", _first_number(tokens[0]), tokens[0]

    def points(self, tokens: list[Token]) -> Part:
        return "points", _first_number(tokens[0]), tokens[0]

    def damage(self, tokens: list[Token]) -> Part:
        return "damage", _amount(tokens[0], _DAMAGE), tokens[0]

    def healing(self, tokens: list[Token]) -> Part:
        return "healing", _amount(tokens[0], _HEALING), tokens[0]

    def text(self, tokens: list[Token]) -> Part:
        return "text", re.sub(r"(?i)^(?:text|effect|-)?[ :=]*", "", typed(tokens[0])).strip('"'), tokens[0]


def _either_way(word: str) -> str:
    """`damage 5d6`, or `5d6 damage`."""
    return rf"{word}[ :=]*{_SUM}(?: +(?:con|points?))?{_END}|(?:for +)?(?=[\d(d]){_SUM} +{word}{_END}(?![ :=]*{_TERM})"


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    example=EXAMPLE,
    terminals={"DAMAGE_TEXT": _either_way(_DAMAGE), "HEALING_TEXT": _either_way(_HEALING)},
    expected={
        "WORD": "a name",
        "_AT": "“at” or “on” a target",
        "LEVEL": "a level",
        "COST": "a cost",
        "DAMAGE": "“damage” and its dice",
        "TEXT": "a colon and what it does",
    },
)
