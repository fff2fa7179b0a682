"""Damage, healing and rewards."""

from collections.abc import Iterable
from dataclasses import dataclass

from grammar.dice.expressions import parse_expression
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.systems import acting_or_run, is_veiled, save_sheet
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.consequences.actions import Adjust
from rules.consequences.changes import ALL_DAMAGE, MISS, Change, Changed, apply_change
from rules.dice.evaluation import evaluate


@dataclass(frozen=True)
class Adjusted:
    changes: list[tuple[Changed, ...]]
    """For each character."""
    private: bool = False


@performs(Adjust)
async def adjust(game: Game, action: Adjust) -> Adjusted:
    everyone, veiled = [], []
    for character in acting_or_run(game, action.who):
        after, changes = changed(game, character, action.changes)
        save_sheet(game, after)
        veiled.append(is_veiled(game, character))
        game.log(
            f"The GM adjusts {character.name}" if veiled[-1] else f"{character.name}: {', '.join(map(str, changes))}"
        )
        if any(change.gain for change in changes):
            game.allow_veto()
        everyone.append(changes)
    return Adjusted(everyone, private=any(veiled))


def changed(
    game: Game, character: Character, changes: Iterable[Change], missed_by: int | None = None
) -> tuple[Character, tuple[Changed, ...]]:
    """The character after changes whose dice are rolled now, and what each one did. Nothing is saved."""
    reports = []
    for change in changes:
        amount, working = _amount(game, character, change, missed_by)
        was = character.condition(game.switches)
        character, report = apply_change(character, change, amount)
        if (condition := character.condition(game.switches)) != was:
            report = report.but(remark=f"{character.name} is {'up again' if condition == 'up' else condition}")
        reports.append(report.but(working=working))
    return character, tuple(reports)


def _amount(game: Game, character: Character, change: Change, missed_by: int | None) -> tuple[int, str]:
    if change.amount == MISS:
        if missed_by is None:
            raise Refusal("“miss” is what a called roll was missed by, so it belongs in the failure text of /call.")
        return missed_by, ""
    if change.amount == ALL_DAMAGE:
        return character.life.max - character.life.current if character.life else 0, ""
    rolled = evaluate(parse_expression(change.amount), game.dice, character, game.switches)
    return rolled.total, "" if rolled.echo == str(rolled.total) else f"{rolled.echo}: {rolled.working}"
