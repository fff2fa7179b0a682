"""Attacks, wounds and turns at a d20 table."""

import re

from grammar.actions.verbs import verb
from grammar.d20.deeds import ATTACK_EXAMPLE, parse_attack, parse_wound
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.d20.actions import EndTurn
from rules.fights.actions import Engage

verb("sneak", "sneak attack", example="sneak attack orc 1")(parse_attack)
verb("backstab", "backstabs", example="backstab orc 1's neck")(parse_attack)
verb("inflict", "inflicts", "cast inflict", example="inflict light wounds on orc 1")(parse_attack)
verb("wound", "vp", "wp", example="wound 7 slashing")(parse_wound)
verb("treat", "treats", "first aid", example="treat Bobo")(parse_wound)
verb("act", "acts", "action", example="act assisted")(parse_wound)
verb("dream", example="dream twist")(parse_wound)


@verb("attack", "attacks", example=ATTACK_EXAMPLE)
def attack(phrase: str) -> Action:
    """With no target it can only mean a T&T melee."""
    return Engage("fight") if phrase.isalpha() else parse_attack(phrase)


@verb("next", "end turn", example="next turn")
def next_turn(phrase: str) -> Action:
    if not re.fullmatch(r"next(?: +turn)?|end +turn", phrase.lower()):
        raise NotationError("That ends a turn, and takes nothing after it.", phrase, 4, "next turn")
    return EndTurn()
