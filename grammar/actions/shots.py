"""Called shots, and binding what they leave."""

import re

from grammar.actions.verbs import after_verb, verb
from grammar.text.typography import lowered
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.shots.actions import CallShot, Staunch

_EXAMPLE = "aim at ogre's left arm"
_AIM = re.compile(r"(?:at|for|to|on) +")
_BACKSTAB = re.compile(r"(?<![ ,(])[ ,(]++(?:(?:as|with) +a +)?(?:backstab|from +behind)\)?$")
_PART_OF = re.compile(r"(?P<location>.+?) +of +(?P<target>.+)")
_IN_THE = re.compile(r"(?P<target>.+?)(?: +(?:in|on|at) +(?:the|his|her|its|their) +|, *)(?P<location>.+)")


@verb("aim", "aims", "shot", "called shot", example=_EXAMPLE)
def aim(phrase: str) -> Action:
    plain = lowered(phrase)
    opening, behind = _AIM.match(plain, after_verb(phrase)), _BACKSTAB.search(plain)
    start, end = opening.end() if opening else after_verb(phrase), behind.start() if behind else len(phrase)
    if start >= end:
        raise NotationError("I expected a target and a location.", phrase, len(phrase), _EXAMPLE)
    parts = _IN_THE.fullmatch(plain, start, end) or ("'" not in plain and _PART_OF.fullmatch(plain, start, end))
    if not parts:
        return CallShot(phrase[start:end], backstab=bool(behind))
    return CallShot(phrase[slice(*parts.span("target"))], phrase[slice(*parts.span("location"))], bool(behind))


@verb("staunch", "stanch", "bandage", example="staunch Fang")
def staunch(phrase: str) -> Action:
    words = phrase[after_verb(phrase) :]
    return Staunch(re.sub(r"(?i)(?:'s|^my|^the|^) *(?:bleeding|wounds?)$", "", words))
