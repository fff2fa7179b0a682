"""What everyday words mean to a feat: which material, which ordeal, which missile."""

import re

from grammar.text.patterns import any_of, any_word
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
_ORDEALS = {
    1: r"hik(?:e|es|ing)|walk(?:s|ing)?",
    2: r"marathons?",
    3: r"passabl[ey]|(?:non|not|un) ?embarrass?ing|without embarrass?ment",
    4: r"good|respectabl[ey]",
    5: r"top|plac(?:e|es|ing)|win(?:s|ning)?",
    6: r"(?:forced? ?)?march(?:es|ing)?",
    7: r"fit|fight(?:ing)?|(?:battle|combat) ?ready|ready (?:for (?:battle|combat)|to fight)",
}
_ONE_ORDEAL = ({1}, {2, 3, 4, 5}, {6, 7})
"""The levels whose words can stand together."""
_ABOUT_AN_ORDEAL = re.compile(
    r"\b(?:day'?s?|long|time|finish(?:es|ing)?|complete|run(?:s|ning)?|unladen|near|at|and|or|but|to|for|on|with"
    r"|arriv(?:e|es|ing)|still|be|several)\b"
)
_MISSILES = (
    "arrow bolt quarrel bullet sling crossbow bow atlatl spear javelin dart axe hatchet dagger dirk knife poniard sax "
    "chakram shuriken bola hammer club sword rock stone card hurled thrown weapon"
)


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
    """The ordeal in words such as `marathon in a respectable time`, every one of which must be known."""
    by_level = {level: ordeal for ordeal, level in ORDEALS.items()}
    known = "; ".join(f"{ordeal} ({level})" for level, ordeal in by_level.items())
    advice = f"Name one of the ordeals, which have their own levels: {known}. A task goes last, after a colon."
    left, named = words.replace("-", " "), set()
    for each, pattern in _ORDEALS.items():
        left, times = re.subn(rf"\b(?:{pattern})\b", "", left)
        if times:
            named.add(each)
    if unknown := " ".join(_ABOUT_AN_ORDEAL.sub("", left).split()):
        raise Refusal(f"I do not know what “{unknown[:60]}” means for an ordeal. {advice}")
    meant = max(named, default=level or 0)
    if meant not in by_level or level not in (None, meant) or not any(named <= levels for levels in _ONE_ORDEAL):
        raise Refusal(advice)
    return by_level[meant]


def missile_level(words: str) -> int:
    if not re.search(rf"{any_of(_MISSILES.split())}s?\b", words):
        raise Refusal(
            f"I do not know the missile “{words[:60]}”. Name a hurled weapon (3), an arrow or a spear-thrower (4), "
            f"or a sling bullet or a bolt (5). For anything thrown by hand: catch hurled {words[:30] or 'weapon'}."
        )
    return catch_level(words)
