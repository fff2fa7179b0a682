"""The words that modify dice, and how to tell dice from a comment."""

import re
from typing import Literal

from grammar.text.patterns import any_word, number
from grammar.text.typography import lowered
from rules.base.attributes import ALIASES
from rules.base.errors import Refusal
from rules.dice import modifiers
from rules.dice.shortcuts import parse_shortcut
from rules.dice.syntax import Again, Clamp, Keep, Keeping, Pool, Selector

_NUMBERED = r"(?:max|factor|avg|mi|ma|[kdp][hl]|k|d|t) *\d+|(?:e|rr|ro|r) *(?:[<>]=?|=)? *\d+"
_WHOLE_WORDS = r"[dt]?aro|halve|(?:with +)?(?:dis)?advantage|adv|dis|[kd][hl]"
_SPELT_KEEP = r"(?:keep|drop)(?: +(?:the +)?(?:highest|lowest|best|worst)(?: *\d+)?| *\d+)(?![a-z\d])"
MODIFIER = (
    rf"{_SPELT_KEEP}|(?:{_NUMBERED})(?!\d|st\b|nd\b|rd\b|th\b)|(?:{_WHOLE_WORDS})(?![a-z'])|!(?!=)|(?<=\d)e(?![a-z])"
)
_PARTS = re.compile(r"(?:with +)?([a-z]+|!) *([<>=]*) *(\d*)")
_KEEPS: dict[str, Keeping] = {
    "k": "kh",
    "kh": "kh",
    "kl": "kl",
    "d": "dl",
    "dl": "dl",
    "pl": "dl",
    "dh": "dh",
    "ph": "dh",
}
_AGAINS: dict[str, Literal["e", "ro", "rr"]] = {"!": "e", "e": "e", "r": "rr", "rr": "rr", "ro": "ro"}
_ENDS = {"highest": "h", "best": "h", "lowest": "l", "worst": "l"}
_EXAMPLES = {
    ("daro", "taro", "aro"): "2d6daro",
    ("!", "e"): "3d6!",
    ("r",): "4d6r1",
    ("t",): "5d10t8",
    ("max", "factor", "avg", "halve"): "62d6 max6",
}
_DICE_LIKE = re.compile(
    rf"[+×] *(?:\d+|adds\b|{any_word(ALIASES)})|(?<![^\s(])(?:[-*/^%x]|[<>]=?) *\d+|[<>!]= *\d+"
    r"|\b(?:plus|minus|times) +\d+"
    r"|\b\d*d(?:\d+|%)|\b\d+(?:d|df|bs| dice)\b|\b\d+ adds\b|^mr *\d+"
    r"|\b(?:max|factor|avg|mi|ma|[kdp][hl]|rr|ro|[ker]|t)\d+\b|\b(?:[dt]?aro|adv|dis|halve)(?![\w'-])"
)


def dice_like(text: str) -> re.Match[str] | None:
    """The first part of some words that looks like dice, and so must not pass for a comment."""
    return _DICE_LIKE.search(lowered(text))


def with_modifier(pool: Pool, word: str) -> Pool:
    """The pool with one more modifier, which matched `MODIFIER`."""
    parts = _PARTS.match(_abbreviated(word) if word.startswith(("keep", "drop")) else word)
    assert parts
    name, comparison, digits = parts.groups()
    if name in _KEEPS:
        return modifiers.modified(pool, Keep(_KEEPS[name], number(digits or "1")))
    match name:
        case "!" | "e" | "r" | "rr" | "ro":
            on = (Selector(comparison or "=", number(digits) if digits else pool.faces[-1]),)
            again = Again(_AGAINS[name], on)
            if not digits and pool.modifiers[-1:] == (again,):
                raise Refusal("One ! is enough: an explosion already chains.")
            return modifiers.modified(pool, again)
        case "mi" | "ma":
            return modifiers.modified(pool, Clamp("mi" if name == "mi" else "ma", number(digits)))
        case "t":
            return modifiers.counting(pool, number(digits))
        case "daro" | "taro" | "aro":
            return modifiers.rolling_over(pool)
        case "adv" | "advantage" | "dis" | "disadvantage":
            return modifiers.with_advantage(pool, best=name.startswith("adv"))
    return modifiers.shortened(pool, parse_shortcut(word))


def modifier_example(word: str) -> str:
    """A roll that uses a modifier of the same family rightly."""
    return next((example for starts, example in _EXAMPLES.items() if word.startswith(starts)), "4d6k3")


def _abbreviated(words: str) -> str:
    """`drop lowest` is `dl`, and `keep 3` is `k3`."""
    end = next((letter for word, letter in _ENDS.items() if word in words), "")
    return words[0] + end + "".join(filter(str.isdigit, words))
