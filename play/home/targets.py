"""Whom an item or a spell could be for."""

from collections.abc import Sequence
from dataclasses import replace

from play.engine.game import Game
from play.engine.systems import combatants, foes, is_engaged
from play.home.questions import OfferedAnswer, Question, picked
from rules.base.errors import Refusal
from rules.base.names import key_of
from rules.characters.character import Character
from rules.home.actions import FromSheet

ON_BUTTONS = 9
"""More than this go in a menu."""


def enemies(game: Game, character: Character) -> list[Character]:
    """Those who stand against the character in the fight here."""
    present = combatants(game)
    if not (is_engaged(game, character) and character in present):
        return []
    return [each for each in foes(game) if each in present and each.condition(game.switches) == "up"]


def companions(game: Game, character: Character) -> list[Character]:
    """The others in the same fight, or else those in none."""
    if enemies(game, character):
        near = [each for each in combatants(game) if each not in foes(game)]
    else:
        near = [each for each in game.party if not is_engaged(game, each)]
    return [each for each in near if each.id != character.id and each.condition(game.switches) != "dead"]


def whom(tap: FromSheet, title: str, people: Sequence[Character], *, always_asks: bool = False) -> Character | Question:
    """The one that was picked or the only one there is, or else the question."""
    if tap.detail:
        return picked(tap.detail, people, "target")
    if not people:
        raise Refusal("There is nobody here that it would help.")
    if len(people) == 1 and not always_asks:
        return people[0]
    answers = [OfferedAnswer(each.name, replace(tap, detail=key_of(each.name), page=0)) for each in people]
    return Question(tap, title, answers) if len(people) <= ON_BUTTONS else Question(tap, title, menus={"Who": answers})
