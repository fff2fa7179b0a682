"""Reading what a level or AP should raise: `st`, `st and con`, `dex +3`, `2 points of luck`."""

import re

from grammar.text.patterns import any_word, number
from grammar.text.typography import lowered, tidied
from rules.base.attributes import ALIASES
from rules.base.errors import NotationError
from rules.characters.actions import LevelUp

_ATTRIBUTE = any_word(ALIASES)
RAISING = re.compile(
    rf"(?:(?:\+?(?P<before>\d+)|an?) *(?:points? +(?:of +)?)?)?"
    rf"(?P<attributes>{_ATTRIBUTE}(?:(?: *[,&+/] *| +and +| +){_ATTRIBUTE})*)(?(before)|(?: *\+? *(?P<after>\d+))?)"
)


def parse_raising(text: str) -> LevelUp:
    """Nothing at all asks for the choices."""
    if not (text := tidied(text)):
        return LevelUp()
    if (found := RAISING.fullmatch(lowered(text))) is None:
        raise NotationError("I expected an attribute to raise.", text, 0, "st")
    attributes = dict.fromkeys(ALIASES[word] for word in re.findall(rf"\b{_ATTRIBUTE}", found["attributes"]))
    points = found["before"] or found["after"]
    return LevelUp(tuple(attributes), number(points) if points else None)
