"""Casting, resting, and moving ST to POW."""

import re

from grammar.actions.verbs import verb
from grammar.characters import rest
from grammar.magic import cast
from grammar.text.patterns import number
from grammar.text.typography import lowered
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.characters.actions import TakePower

verb("cast", "casts", example=cast.EXAMPLE)(cast.parse_cast)
verb("rest", "rests", "sleep", "sleeps", example=rest.EXAMPLE)(rest.parse_rest)

_MOVE = re.compile(
    r"move +(?:(\d+) +(?:points? +)?(?:(?:of|from) +)?(?:st|str|strength)|(?:st|str|strength) +(\d+))"
    r" +(?:in)?to +(?:pow|power|wiz)"
)


@verb("move", example="move 3 st to pow")
def move(phrase: str) -> Action:
    if (found := _MOVE.fullmatch(lowered(phrase))) is None:
        raise NotationError("I expected points of ST to move to POW.", phrase, len("move"), "move 3 st to pow")
    return TakePower(number(found[1] or found[2]))
