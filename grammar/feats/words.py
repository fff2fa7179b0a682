"""What everyday words mean to a feat: which material, which ordeal, which missile."""

import re

from grammar.text.patterns import any_word
from rules.base.errors import Refusal
from rules.base.names import listed
from rules.feats.kinds import MATERIALS, ORDEALS
from rules.fights.round.missiles import catch_level

_MATERIALS = {
    "soft wood": ("pine", "softwood", "fir", "cedar", "spruce", "larch", "willow", "poplar", "balsa", "plywood"),
    "hard wood": ("oak", "oaken", "hardwood", "ash", "elm", "beech", "maple", "teak", "walnut", "hickory", "ebony"),
    "reinforced wood": (),
    "soft metal": ("gold", "golden", "silver", "copper", "lead", "tin", "pewter", "brass", "bronze"),
    "stone": ("granite", "rock", "marble", "brick", "slate", "sandstone", "limestone", "basalt", "masonry"),
    "hard metal": ("steel", "iron"),
}
_REINFORCED = re.compile(r"\b(?:reinforced|banded|(?:iron|steel|bronze|brass) ?(?:bound|banded|shod|studded))\b")
_ORDEALS = (
    (7, r"\bfit\b|\bfight\b"),
    (6, r"\bmarch"),
    (5, r"\btop\b|\bplac(?:e|ing)\b|\bwin"),
    (4, r"\bgood\b"),
    (3, r"\bpassabl"),
    (2, r"\bmarathon"),
    (1, r"\bhik(?:e|ing)\b|\bwalk"),
)
_MISSILES = any_word(
    [
        "arrow",
        "bolt",
        "quarrel",
        "bullet",
        "sling",
        "crossbow",
        "bow",
        "atlatl",
        "spear",
        "javelin",
        "dart",
        "axe",
        "hatchet",
        "dagger",
        "dirk",
        "knife",
        "poniard",
        "sax",
        "chakram",
        "shuriken",
        "bola",
        "hammer",
        "club",
        "sword",
        "rock",
        "stone",
        "card",
        "hurled",
        "thrown",
        "weapon",
    ]
).removesuffix("(?![a-z])")


def material_of(words: str) -> str:
    """The class of material in words such as `iron-bound oak door`."""
    words = words.replace("-", " ")
    bare = _REINFORCED.sub("", words)
    found = [name for name, kinds in _MATERIALS.items() if re.search(rf"\b{any_word((name, *kinds))}", bare)]
    if bare != words and all(name.endswith("wood") for name in found):
        return "reinforced wood"
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"That names {listed(found)}. Break one material at a time.")
    known = [f"{name}{f' ({kinds[0]})' if kinds else ''} {MATERIALS[name]}" for name, kinds in _MATERIALS.items()]
    unknown = f"I do not know how hard “{words[:60]}” is." if words else "Say what is to be broken: break 2 in oak."
    raise Refusal(f"{unknown} The materials, with their levels at one inch, are {listed(known)}.")


def ordeal_of(words: str, level: int | None) -> str:
    by_level = {level: ordeal for ordeal, level in ORDEALS.items()}
    named = next((level for level, pattern in _ORDEALS if re.search(pattern, words)), None)
    if (words and named is None) or (named or level) not in by_level or (named and level not in (None, named)):
        known = "; ".join(f"{ordeal} ({level})" for level, ordeal in by_level.items())
        raise Refusal(f"Name one of the ordeals, which have their own levels: {known}.")
    return by_level[named or level or 0]


def missile_level(words: str) -> int:
    if not re.search(rf"{_MISSILES}s?\b", words):
        raise Refusal(
            f"I do not know the missile “{words[:60]}”. Name a hurled weapon (3), an arrow or a spear-thrower (4), "
            f"or a sling bullet or a bolt (5). For anything thrown by hand: catch hurled {words[:30] or 'weapon'}."
        )
    return catch_level(words)
