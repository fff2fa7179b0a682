"""Reading `/odds`: dice, one roll against another, a saving roll, a versus roll or a feat."""

import re
from contextlib import suppress

from grammar.actions.verbs import verb_of
from grammar.dice.expressions import parse_rolls
from grammar.feats.challenges import parse_challenge
from grammar.feats.kinds import VERB as FEAT_VERB
from grammar.saves.parts import ATTRIBUTE
from grammar.saves.versus import OPENING, parse_versus
from grammar.text.parsing import within
from grammar.text.patterns import number
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.errors import NotationError
from rules.dice.syntax import Expression
from rules.odds.questions import DiceQuestion, Side, contender
from rules.saves.actions import Versus
from rules.saves.saving_roll import Ask

Question = DiceQuestion | Ask | Versus

_ROLLS = limits.Limit(4, "at most {} different rolls in one question")
_NAMED = re.compile(r"(?!(?:mr|sr) *:)([^:;\d]+(?: \d+)?): *(?=\S)", re.IGNORECASE)
_VS = r"(?:vs\.?|v\.?|versus|against|beats?)"
_AGAINST = re.compile(rf"(?<=[ \d)]){_VS}(?: +|(?=\d))")
_TWO_VALUES = re.compile(
    rf"({ATTRIBUTE})[ =]*(\d+) *{_VS} *(?:({ATTRIBUTE})[ =]*)?(\d+)(?: +level *\d+)?(,? +roll[ -]?off)?"
)
_DICE_FIRST = re.compile(r"[(\d ]*(?:d\d|d\b|mr)|.*\bvs\b")


def parse_question(text: str) -> tuple[str | None, Question]:
    """The name in front, if any, and what is asked."""
    text = tidied(text)
    named = _NAMED.match(text)
    if named and not verb_of(lowered(named[1])) and not re.match(rf"{ATTRIBUTE} *\d", lowered(named[1])):
        with within(text, named.end()):
            return named[1].strip(), _question(text[named.end() :])
    return None, _question(text)


def _question(text: str) -> Question:
    plain = lowered(text)
    if values := _TWO_VALUES.fullmatch(plain):
        pairs = ((values[1], values[2]), (values[3] or values[1], values[4]))
        sides = (contender(f"{key.upper()} {value}", limits.ATTRIBUTE.check(number(value))) for key, value in pairs)
        return DiceQuestion(tuple(sides), contest=True, roll_off=bool(values[5]))
    if OPENING.match(plain) and not re.search(r"\dd\d", plain):
        return parse_versus(text)
    try:
        ask = parse_challenge(text)
    except NotationError as unread:
        return _dice_instead(text, unread)
    if "+" in ask.task or _AGAINST.search(f" {lowered(ask.task)}"):
        with suppress(NotationError):  # `luck blade+adds` has the form of a saving roll with a task.
            return _dice(text)
    return ask


def _dice_instead(text: str, unread: NotationError) -> DiceQuestion:
    """Text that is no saving roll or feat. Of two errors, the one from the likelier reading is raised."""
    plain = lowered(text)
    verb = verb_of(plain)
    if FEAT_VERB.match(plain) or (verb and "sr" in verb.words):
        raise unread
    if verb and "roll" not in verb.words:
        raise NotationError("I have no odds for that action. Ask about the roll that it takes.", text, 0, "dex 4")
    try:
        return _dice(text)
    except NotationError as error:
        if _DICE_FIRST.match(plain) or (error.position >= unread.position and not error.example.startswith("/sr")):
            raise
        raise unread from None


def _dice(text: str) -> DiceQuestion:
    if against := _AGAINST.search(lowered(text)):
        first, second = _contestant(text, 0, against.start()), _contestant(text, against.end(), len(text))
        return DiceQuestion((Side(first), Side(second)), contest=True)
    expressions = dict.fromkeys(parse_rolls(text).expressions)
    _ROLLS.check(len(expressions))
    return DiceQuestion(tuple(map(Side, expressions)))


def _contestant(text: str, start: int, end: int) -> Expression:
    if not _AGAINST.search(lowered(text[start:end])):
        with within(text, start):
            expression, *others = parse_rolls(text[start:end]).expressions
        if not others and not expression.test:
            return expression
    raise NotationError("Each side of “vs” is one plain roll.", text, start, "10d6+37 vs mr 80")
