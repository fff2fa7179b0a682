"""Saving rolls, versus rolls, changes and plain dice, which may also be typed with no verb."""

import re

from grammar.actions.verbs import after_verb, read_after_verb, verb
from grammar.consequences.language import parse_consequence
from grammar.consequences.words import ATTRIBUTE, WHAT
from grammar.dice.expressions import parse_rolls
from grammar.dice.patterns import DICE
from grammar.saves.asks import parse_ask
from grammar.saves.versus import OPENING, parse_versus
from grammar.text.typography import lowered
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.consequences.actions import Adjust
from rules.consequences.tree import FollowUp
from rules.consequences.wording import worded
from rules.dice.actions import RollDice
from rules.dice.syntax import Chain
from rules.saves.actions import RollSave

_SURELY_A_CHANGE = re.compile(
    rf"[-+]|(?:max\w* +)?{WHAT}(?: *(?:,|and) *{WHAT})* *(?:[-+]|[x×*] *\d|=(?! *\d+ +(?:\d|l|\?)))"
)
_SPEED_ROLL = re.compile(r"sp *\d")


@verb("sr", "save", "saving roll", example="sr lk 2")
def saving_roll(phrase: str) -> Action:
    return RollSave(parse_ask(phrase))


@verb("versus", "contest", example="st vs Gorz")
def versus(phrase: str) -> Action:
    return parse_versus(phrase)


@verb("adjust", example="adjust con -3")
def adjust(phrase: str) -> Action:
    return read_after_verb(phrase, _change)


@verb("roll", "rolls", "r", example="roll 3d6")
def roll(phrase: str) -> Action:
    if re.match(rf"on +(?!(?:your +)?{ATTRIBUTE})", lowered(phrase[after_verb(phrase) :])):
        return _change(phrase)
    return read_after_verb(phrase, _dice_or_saving_roll)


def _dice_or_saving_roll(text: str) -> Action:
    try:
        parse_rolls(text)
    except NotationError as error:
        if not error.example.startswith("/sr"):
            raise
        return saving_roll(text)
    return RollDice(text)


def without_verb(phrase: str) -> Action:
    """A phrase that is known by its form. If it has none, the error is from the reading that got furthest."""
    plain = lowered(phrase)
    if OPENING.match(plain):
        return versus(phrase)
    if _SURELY_A_CHANGE.match(plain):
        return _change(phrase)
    if _SPEED_ROLL.match(plain):
        return saving_roll(phrase)
    errors = {}
    for read in (_more_than_a_roll, saving_roll, _dice):
        try:
            return read(phrase)
        except NotationError as error:
            errors[read] = error
    if re.match(DICE, plain):
        raise errors[_dice]
    raise max(errors[saving_roll], errors[_more_than_a_roll], key=lambda error: error.position)


def _change(phrase: str) -> Action:
    return Adjust(worded(parse_consequence(phrase)))


def _more_than_a_roll(phrase: str) -> Action:
    """A saving roll with nothing hanging on it is made now, rather than called for."""
    consequence = parse_consequence(phrase)
    if all(isinstance(node, FollowUp) and not any(node.branches) for node in consequence):
        raise NotationError("I expected a change.", phrase, 0, "con -3")
    return Adjust(worded(consequence))


def _dice(phrase: str) -> Action:
    first = parse_rolls(phrase).expressions[0]
    if not first.has_dice and not (first.source and isinstance(first.node, Chain)):
        raise NotationError("I expected dice.", phrase, 0, "3d6+4")
    return RollDice(phrase)
