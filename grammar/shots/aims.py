"""Reading what a called shot is aimed at: `ogre's left arm with crossbow`, `the orc in the head from behind`."""

import re

from grammar.text.typography import lowered
from rules.base.errors import NotationError
from rules.shots.actions import CallShot

EXAMPLE = "aim at ogre's left arm"
_AT = re.compile(r"(?:at|for|to|on) +")
_BACKSTAB = re.compile(r"(?<![ ,(])[ ,(]++(?:(?:as|with) +a +)?(?:backstab|from +behind)\)?$")
_IN = r" +(?:in|on|at) +(?:the|his|her|its|their) +"
_WEAPON = re.compile(
    rf"(?<![ ,])[ ,]++(?:with|using) +(?:(?:an?|my|his|her|their|the) +)?(?P<weapon>(?:(?!{_IN})[^,])+)$"
)
_PART_OF = re.compile(r"(?P<location>.+?) +of +(?P<target>.+)")
_IN_THE = re.compile(rf"(?P<target>.+?)(?:{_IN}|, *)(?P<location>.+)")


def parse_aim(text: str) -> CallShot:
    """The words after the verb."""
    plain = lowered(text)
    start = at.end() if (at := _AT.match(plain)) else 0
    end, weapon = len(text), ""
    if behind := _BACKSTAB.search(plain):
        end = behind.start()
    if armed := _WEAPON.search(plain, start, end):
        end, weapon = armed.start(), text[slice(*armed.span("weapon"))]
    if not behind and (behind := _BACKSTAB.search(plain, start, end)):
        end = behind.start()
    if start >= end:
        raise NotationError("I expected a target and a location.", text, len(text), EXAMPLE)
    parts = _IN_THE.fullmatch(plain, start, end)
    if not parts and "'" not in plain[start:end]:
        parts = _PART_OF.fullmatch(plain, start, end)
    if not parts:
        return CallShot(text[start:end], backstab=bool(behind), weapon=weapon)
    return CallShot(text[slice(*parts.span("target"))], text[slice(*parts.span("location"))], bool(behind), weapon)
