"""Picks the d20 numbers out of a line of text, and leaves the rest as loose words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grammar.text.patterns import any_word
from grammar.text.typography import lowered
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

_IS = r"\.? *[:=]? *"
_N = r"\d{1,12}(?!\d)"
_SIGNED = rf"(?:[-+] ?)?{_N}"
_DICE = rf"(?:{_N})?d{_N}(?: *[-+] *{_N}(?!d\d|-20| *(?:to hit|melee|ranged)))?"
_PATTERNS = {
    "literal": r'"[^"]{1,200}"',
    "sneak": rf"sneak(?: attack)?(?: dice)?(?![a-z]){_IS}(?:\(? *\+? *{_N}(?:d6| dice| die)?(?: *\))?)?"
    rf"|\+?{_N}d6 +sneak(?: attack)?(?![a-z])(?!{_IS}\+?\d)",
    "hit_dice": rf"(?:hit dice|hit die|hd){_IS}(?:{_DICE}|{_N}(?: *\+ *{_N})*)|(?:hp|hit points|vp){_IS}{_DICE}",
    "toughness": rf"toughness(?![a-z])(?:{_IS}\(?(?:[x×*] *)?{_N}(?: feats?)?\)?| twice)?|{_N} *[x×] *toughness",
    "value": rf"{any_word(LABELS)}{_IS}{_SIGNED}(?!d\d)(?: */ *{_SIGNED})*(?: *(?:ft\b\.?|feet))?(?: *\([-+]?\d+\))?",
    "backwards": rf"{_N}(?:(?:st|nd|rd|th)[ -]level| *(?:hp|hit points|vp|wp)(?![a-z])(?!{_IS}\d))"
    rf"|[-+]{_N} +to hit(?![a-z])",
    "dice": rf"{_DICE}(?![\da-wyz])",
    "threat": rf"(?:(?:crit(?:ical)?|threat(?: range)?){_IS})?{_N} *- *20(?!\d)|(?:crit(?:ical)?|threat){_IS}{_N}\+?"
    r"|20(?=/[x×])",
    "multiplier": rf"(?:crit(?:ical)?{_IS})?[x×*] ?{_N}|multiplier{_IS}x?{_N}",
    "type": any_word(TYPE_WORDS),
    "reach": any_word(("ranged", "thrown", "melee")),
    "size": rf"(?:size{_IS})?{SIZE}(?: size(?!{_IS}{SIZE}))?",
    "bonus": rf"[-+]{_N}(?![\da-z])",
    "heading": r"(?:name|weapons?|attacks?|feats?|skills?|saves|saving throws|abilities|stats|damage|dmg) *:"
    r"|(?:saves|sv|damage|dmg)(?![a-z])",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "comma": r"[,;|•\n]|\.(?= |$)|(?<= )-(?= )",
    "word": r"[^\s,;|•()\[\]/:]*[^\s,;|•()\[\]/:.]:?",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_LABEL = re.compile(any_word(LABELS))


@dataclass(frozen=True)
class D20Phrase:
    kind: str
    """A key of `_PATTERNS`, or for a labelled number what it is the number of."""
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def numbers(self) -> list[int]:
        return [int(each.replace(" ", "")) for each in re.findall(_SIGNED, self.text)]


def phrases_of(text: str) -> Iterator[D20Phrase]:
    for found in _TOKEN.finditer(lowered(text)):
        kind = found.lastgroup or "word"
        if kind in ("value", "backwards"):
            label = _LABEL.search(re.sub(r"^\d+st", "", found[0]))
            kind = LABELS[" ".join(label[0].split())] if label else "word"
        yield D20Phrase(kind, text[found.start() : found.end()], found.start())


def weapon_from(name: str, dice: str) -> D20Weapon | None:
    """A weapon that does `2d6+1`, if the text is just that."""
    figures = dice_in(dice) if re.fullmatch(_DICE, dice.strip().lower()) else None
    return figures and D20Weapon(name=name, dice=figures[0], sides=figures[1], bonus=figures[2])


def dice_in(text: str) -> tuple[int, int, int] | None:
    """The count, sides and bonus of `2d6+1`."""
    found = re.search(r"(\d*)d(\d+)(?: *([-+]) *(\d+))?", text.lower())
    return found and (int(found[1] or 1), int(found[2]), int(f"{found[3] or ''}{found[4] or 0}"))
