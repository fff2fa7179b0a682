"""Cuts an item's phrase into figures, flags and words: `2x Dirk (2D+1, ST 1, DEX 4, 16 wu, thrown)`."""

import re
from typing import NamedTuple

FLAGS = ("two_handed", "missile", "magic", "poison", "stowed", "doubled", "held")

_N = r"(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?!\d)"
_IS = r"\.? ?[:=]? ?"
_END = r"""(?![\w'"%]|[./-]\d)"""
_DAMAGE = r"(?<![\w.])(?:(?:dice ?(?:\+|&|and) ?adds|d&a|dice|damage|dmg) ?[:=] ?)?"
_NEEDS, _NEEDED = (
    r"(?:(?:min(?:imum)?|req(?:uires|uired|s)?|needs?)\.?:? )?",
    r"(?: ?(?:req(?:uired|d)?|needed|min)\b)?",
)
_REQUIREMENT = rf"{_NEEDS}(?:(?:@){_NEEDED}{_IS}{_N}{_END}|{_N} (?:@)\b(?!{_IS}\d){_NEEDED})"
_PATTERNS = {
    "dice": rf"{_DAMAGE}(?:{_N} ?(?:dice|die|d6|d)|d6|(?:weapon )?dice{_IS}{_N}(?:d6?)?)"
    rf"(?: ?[+-] ?\d{{1,15}}(?! ?d\d?\b)(?: ?adds?\b)?)?{_END}",
    "enchanted_hits": rf"{_N} ?\+ ?\d{{1,15}} hits?{_END}",
    "dice_and_adds": rf"{_DAMAGE}\d{{1,3}} ?\+ ?\d{{1,15}}{_END}|(?<=\()\d{{1,2}}-\d(?=[),])",
    "doubled_hits": rf"{_N}(?: hits?)? ?(?:[x×*] ?2(?: ?= ?{_N})?|doubled to {_N})(?: hits?)?{_END}",
    "undoubled": rf"(?:doubled?s?(?: to|:)?|[x×] ?2 ?=) ?{_N}(?: hits)?"
    rf"|{_N}(?: hits)? (?:(?:when|if) doubled|(?:as|for) (?:an? )?warriors?)",
    "hits": rf"(?:(?:take|absorb|stop)s? )?{_N} ?(?:hits?|pts?|points?|armou?r|protection|h)(?: taken)?{_END}"
    rf"|(?:hits?(?: taken)?|protection|absorbs|takes|stops|ar){_IS}{_N}(?: hits?)?{_END}",
    "st_and_dex": rf"{_NEEDS}(?:{_N} ?str?[ ,/]{{1,3}}{_N} ?de?x|str? ?/ ?de?x{_NEEDED}{_IS}{_N}/{_N}){_END}",
    "st": _REQUIREMENT.replace("@", "strength|str|st"),
    "dex": _REQUIREMENT.replace("@", "dexterity|dex|dx"),
    "weight": rf"(?:{_N} ?(?:w\.?u\.?|weight units|u|wt(?! ?:? ?\d))|(?:weight|wt){_IS}{_N}(?: ?w\.?u\.?)?){_END}",
    "price": rf"(?:(?:(?:cost|price|value|worth):? )?{_N} ?(?:gp|gold(?: pieces)?)"
    rf"|(?:cost|price|value){_IS}{_N}){_END}",
    "ammo": rf"(?:w/?|with|and|\+|&) ?{_N} (?!adds|hits|points|pts)[a-z]+s\b|ammo{_IS}{_N}{_END}"
    rf"|{_N} (?:arrows|bolts|quarrels|stones|pebbles|bullets|shots)\b",
    "held": r"(?:\d{1,6} )?(?:in hand|equipped|wielded|held)\b",
    "bonus": rf"magic bonus{_IS}\+?{_N}{_END}",
    "adds": rf"(?:weapon )?adds{_IS}[+-]?{_N}{_END}|[+-]?{_N} adds?\b|[+-]\d{{1,15}}{_END}",
    "count": rf"(?:[x×] ?|(?:qty|quantity){_IS}){_N}{_END}(?! (?:damage|dmg|vs|against|crit|adds|dice))",
    "two_handed": r"(?:2|two)[ -]?(?:handed|hands|h)\b",
    "missile": r"(?:thrown|fired|melee)\b",
    "magic": r"(?:magic(?:al)?|enchanted)\b",
    "poison": r"poison: ?[^,;()\[\]]+|(?:poisoned|envenomed)\b|(?:poison|venom)(?= ?(?:$|[,;)\]]))",
    "stowed": r"(?:not worn|not in hand|unworn|stowed|spare|in pack)\b",
    "doubled": r"(?:already |not |un)?doubled\b",
    "each": r"(?<=[\dd] )each\b",
    "bare": rf"{_N}{_END}(?! (?:ft|feet|foot|yds?|yards?|lbs?|days?|uses?|charges?|doses?|m)\b)",
    "word": r'"[^"]{1,200}"|[^\s()\[\],;:|=]+',
}
"""Where two match, the first wins."""
_TOKEN = re.compile(
    r"\s*+(?:(?P<open>[(\[])|(?P<mark>[)\],;:|=]|-(?= ))|"
    + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())
    + ")",
    re.IGNORECASE,
)


class ItemToken(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def item_tokens(phrase: str) -> list[ItemToken]:
    found = ((each.lastgroup or "", each) for each in _TOKEN.finditer(phrase.rstrip()))
    return [ItemToken(kind, each[kind], *each.span(kind)) for kind, each in found if kind != "each"]


def is_one_figure(phrase: str) -> bool:
    found = _TOKEN.match(phrase)
    return found is not None and found.end() == len(phrase) and found.lastgroup not in ("bare", "word", "ammo")
