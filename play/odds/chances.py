"""`/odds`: puts the table's sheets and switches into a question. Nothing is rolled or stored."""

from dataclasses import dataclass, replace

from grammar.odds.questions import parse_question
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.systems import is_veiled, monsters
from play.engine.users.rights import active_character, named, named_one, require_gm
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.dice.evaluation import level_bonus
from rules.dice.references import bound
from rules.odds.actions import AskOdds
from rules.odds.questions import DiceQuestion, Side, contender
from rules.odds.rollers import Chance, chances
from rules.saves.actions import Versus
from rules.saves.saving_roll import Ask

_CHANCES = limits.Limit(120, "at most {} chances in one question")


@dataclass(frozen=True)
class Chances:
    chances: list[Chance]
    secret: bool


@dataclass(frozen=True)
class Posed:
    """A question about dice, ready for the worker process."""

    question: DiceQuestion
    secret: bool


@performs(AskOdds, needs_table=False)
async def ask_odds(game: Game, action: AskOdds) -> Chances | Posed:
    typed, question = parse_question(action.text)
    who = typed or action.who
    if isinstance(question, Ask):
        rollers: list[Character | None] = [*named(game, who)] if who else [active_character(game)]
        _CHANCES.check(len(rollers) * len(question.options))
        found = [chances(option, roller, game.switches) for roller in rollers for option in question.options]
        return Chances([chance for each in found for chance in each], action.secret)
    if isinstance(question, Versus):
        return _versus(game, question, who, secret=action.secret)
    character = named_one(game, who) if who else active_character(game)
    sides = tuple(_with_sheet(game, side, character) for side in question.sides)
    return Posed(replace(question, sides=sides, fumble=game.switches.fumble), action.secret)


def _with_sheet(game: Game, side: Side, character: Character | None) -> Side:
    expression = bound(side.expression, character, game.switches)
    return Side(expression, side.name or expression.comment, level_bonus(expression, character, game.switches))


def _versus(game: Game, versus: Versus, who: str | None, *, secret: bool) -> Posed:
    if not who and active_character(game) is None:
        raise Refusal(f"Say who is rolling, or give both values: {versus.attribute} 16 vs 12.")
    challenger = named_one(game, who)
    present = [*game.characters, *monsters(game)]
    name = versus.opponent if versus.value is None else f"{versus.opponent} {versus.value}"
    if versus.value is None or any(names.fold(each.name) == names.fold(name) for each in present):
        opponent = names.find(name, present, "character")
        if is_veiled(game, opponent):
            require_gm(game, "see the odds against a foe whose MR is hidden")
            secret = True
        other = contender(opponent.name, opponent.value(versus.attribute))
    else:
        other = contender(versus.opponent, versus.value)
    sides = (contender(challenger.name, challenger.value(versus.attribute)), other)
    return Posed(DiceQuestion(sides, contest=True, roll_off=versus.roll_off), secret)
