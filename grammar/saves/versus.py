"""Reading versus rolls: `st vs Gorz`, `st vs ogre 30 level 2`, `dex vs Fang roll off`."""

import re

from grammar.saves.parts import ATTRIBUTE
from grammar.text.patterns import NUMBER, number
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.attributes import ALIASES
from rules.base.errors import NotationError
from rules.saves.actions import Versus

_EXAMPLE = "st vs Gorz, or st vs ogre 30 level 2"
OPENING = re.compile(rf"(?:(?:versus|contest) +)?(?P<attribute>{ATTRIBUTE}) +(?:vs?\.?|versus|against)(?: +|$)")
_ROLL_OFF = re.compile(r"[ ,]{1,4}(?:with +)?(?:an? +)?\(?roll[ -]?off\)?$")
_LEVEL = re.compile(r"[ ,]{1,4}(?:(?:at|on) +)?(?:dungeon +)?(?:level|lvl|lv|l) *(\d+)$")
_VALUE = re.compile(rf"[ ,]{{1,4}}(?:{ATTRIBUTE}[ =]*)?\(?({NUMBER})\)?$")


def parse_versus(text: str) -> Versus:
    """A number after the name is a monster's attribute. With no level it may also end a name, such as `orc 2`."""
    text = tidied(text)
    plain = lowered(text)
    opening = OPENING.match(plain)
    if not opening:
        raise NotationError("I expected an attribute, then “vs”, then the opponent.", text, 0, _EXAMPLE)
    end = len(text)

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal end
        if found := pattern.search(plain, opening.end() - 1, end):
            end = found.start()
        return found

    roll_off, level, value = take(_ROLL_OFF), take(_LEVEL), take(_VALUE)
    level = level or take(_LEVEL)
    opponent = text[opening.end() : end].strip(" ,") or ("the monster" if value else "")
    if not opponent:
        raise NotationError("I expected the opponent's name.", text, opening.end(), _EXAMPLE)
    if level and number(level[1]) == 0:
        raise NotationError("Dungeon levels start at 1.", text, level.start(1), _EXAMPLE)
    limits.NAME.check(len(opponent))
    return Versus(
        attribute=ALIASES[opening["attribute"]],
        opponent=opponent,
        value=limits.ATTRIBUTE.check(number(value[1])) if value else None,
        level=limits.LEVEL.check(number(level[1])) if level else None,
        roll_off=roll_off is not None,
    )
