"""Called shots, and binding what they leave."""

import re

from grammar.actions.verbs import after_verb, read_after_verb, verb
from grammar.shots.aims import EXAMPLE, parse_aim
from rules.base.actions import Action
from rules.shots.actions import Staunch


@verb("aim", "aims", "shot", "called shot", example=EXAMPLE)
def aim(phrase: str) -> Action:
    return read_after_verb(phrase, parse_aim)


@verb("staunch", "stanch", "bandage", example="staunch Fang")
def staunch(phrase: str) -> Action:
    words = phrase[after_verb(phrase) :]
    return Staunch(re.sub(r"(?i)(?:'s|^my|^the|^) *(?:bleeding|wounds?)$", "", words))
