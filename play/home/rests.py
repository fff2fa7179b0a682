"""A sheet's Rest button."""

from collections.abc import Callable
from dataclasses import replace

from grammar.characters.rest import parse_rest
from play.engine.game import Game
from play.home.questions import OfferedAnswer, Question
from rules.base.actions import Action
from rules.base.durations import DAY, TURN
from rules.base.names import capitalised, counted
from rules.characters.character import Character
from rules.characters.health.rest import LONGEST
from rules.home.actions import FromSheet
from rules.table.rulesets import System

Lengths = tuple[dict[str, str], str]
"""By its label, each as `/rest` reads it; and what resting brings."""


async def rest(game: Game, character: Character, tap: FromSheet) -> Action | Question:
    if tap.what:
        return parse_rest(tap.what)
    lengths, note = _LENGTHS[game.system](character)
    answers = [OfferedAnswer(capitalised(label), replace(tap, what=length)) for label, length in lengths.items()]
    return Question(tap, f"{character.name} rests for…", answers, note=note)


def _tnt_lengths(character: Character) -> Lengths:
    """The usual ones, and just as long as it takes to get back what is lost."""
    lost: dict[str, int] = {key: gauge.max - gauge.current for key, gauge in character.attributes.items()}
    turns = min(max(lost.get("st", 0), lost.get("pow", 0)), LONGEST.most // TURN)
    days = min(character.life.max - character.life.current, LONGEST.most // DAY) if character.life else 0
    lengths = {each: each for each in ("1 turn", "3 turns", "1 hour", "a night", "1 day", "1 week")}
    if turns > 0:
        spent = " and ".join(key.upper() for key in ("st", "pow") if lost.get(key, 0) > 0)
        lengths[f"{counted(turns, 'turn')}: all {spent}"] = counted(turns, "turn")
    if days > 0:
        lengths[f"{counted(days, 'day')}: all {'MR' if character.mr else 'CON'}"] = counted(days, "day")
    return lengths, "ST and POW return 1 a turn, and CON 1 a night or day."


def _d20_lengths(_: Character) -> Lengths:
    lengths = ["1 hour", "8 hours", "1 day", "1 day in bed", "1 day with a healer", "1 week in bed"]
    return {
        each: each for each in lengths
    }, "VP return by the hour, and WP by the day: faster in bed, or with a healer."


_LENGTHS: dict[System, Callable[[Character], Lengths]] = {"tnt": _tnt_lengths, "d20": _d20_lengths}
