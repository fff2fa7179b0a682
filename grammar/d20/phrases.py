"""Picks the d20 numbers out of a text, and leaves the rest as loose words."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lark import Token, Transformer

from grammar.dice.patterns import DICE_AND_ADDS
from grammar.text.parsing import Grammar, typed
from grammar.text.patterns import any_word
from rules.characters.d20_stats import SIZES, D20Weapon

LABELS = {
    **dict.fromkeys(("str", "strength", "st"), "st"),
    **dict.fromkeys(("dex", "dexterity"), "dex"),
    **dict.fromkeys(("con", "constitution"), "con"),
    **dict.fromkeys(("int", "intelligence", "iq"), "iq"),
    **dict.fromkeys(("wis", "wisdom"), "wisdom"),
    **dict.fromkeys(("cha", "charisma", "chr"), "chr"),
    **dict.fromkeys(("level", "lvl", "lv"), "level"),
    **dict.fromkeys(("hp", "hit points", "hitpoints", "vp", "vitality", "vitality points"), "vitality"),
    **dict.fromkeys(("wp", "wounds", "wound points"), "wounds"),
    **dict.fromkeys(("ac", "armour class", "armor class"), "ac"),
    **dict.fromkeys(("touch", "touch ac"), "touch_ac"),
    **dict.fromkeys(("attack", "attack bonus", "atk", "att", "to hit", "melee", "bab", "base attack"), "attack"),
    **dict.fromkeys(("fort", "fortitude", "fort save", "fortitude save"), "fortitude"),
    **dict.fromkeys(("ref", "reflex", "ref save", "reflex save"), "reflex"),
    **dict.fromkeys(("will", "will save"), "will"),
    **dict.fromkeys(("init", "initiative"), "initiative"),
    **dict.fromkeys(("speed", "spd"), "speed"),
    "tumble": "tumble",
    "heal": "heal",
}
TYPE_WORDS = {
    **dict.fromkeys(("slashing", "slash"), "slashing"),
    **dict.fromkeys(("piercing", "pierce"), "piercing"),
    **dict.fromkeys(("bludgeoning", "bludgeon", "blunt", "crushing"), "bludgeoning"),
}
SIZE = rf"{any_word(SIZES)}(?:-sized?\b)?"


@dataclass(frozen=True)
class D20Phrase:
    kind: str
    """A terminal of the grammar in lower case, or for a labelled number what it is the number of."""
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def numbers(self) -> list[int]:
        return [int(each.replace(" ", "")) for each in re.findall(r"(?:[-+] ?)?\d+", self.text)]


class _Builder(Transformer[Token, Any]):
    def start(self, phrases: list[Token | D20Phrase]) -> list[D20Phrase]:
        return [_phrase(each.type.lower(), each) if isinstance(each, Token) else each for each in phrases]

    def labelled(self, tokens: list[Token]) -> D20Phrase:
        label = next(token for token in tokens if token.type in ("LABEL", "TRAILING_LABEL"))
        return _phrase(LABELS[" ".join(label.split())], *tokens)


def _phrase(kind: str, *tokens: Token) -> D20Phrase:
    return D20Phrase(kind, typed(*tokens), tokens[0].start_pos or 0)


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    example="Bobo, small, Con 13, hp 5, AC 14, dagger 1d4",
    expected={},
    terminals={
        "ANY_LABEL": any_word(LABELS),
        "DAMAGE_TYPE": any_word(TYPE_WORDS),
        "ANY_SIZE": SIZE,
        "SIZE_AFTER": rf" size(?!\.? *[:=]? *{SIZE})",
    },
)


def phrases_of(text: str) -> list[D20Phrase]:
    phrases: list[D20Phrase] = _GRAMMAR.parse(text)
    return phrases


def weapon_from(name: str, dice: str) -> D20Weapon | None:
    """A weapon that does `2d6+1`, if the text is just that."""
    figures = dice_in(dice) if re.fullmatch(DICE_AND_ADDS, dice.strip().lower()) else None
    return figures and D20Weapon(name=name, dice=figures[0], sides=figures[1], bonus=figures[2])


def dice_in(text: str) -> tuple[int, int, int] | None:
    """The count, sides and bonus of `2d6+1`."""
    found = re.search(r"(\d*)d(\d+)(?: *([-+]) *(\d+))?", text.lower())
    return found and (int(found[1] or 1), int(found[2]), int(f"{found[3] or ''}{found[4] or 0}"))
