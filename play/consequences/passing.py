"""Time passing for everyone, because some have rested or fought."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from play.consequences.clock import move_clock
from play.consequences.setting import Adjusted, TableSetting
from play.engine.game import Game
from play.engine.systems import is_engaged
from rules.characters.character import Character


async def pass_time(game: Game, rounds: int, sheets: Iterable[Character]) -> Adjusted | None:
    """Move the clock, and let that time pass for these characters. Gives what came of it, if anything did."""
    setting = await setting_for_time(game)
    for each in sheets:
        setting.timekeeper.pass_for(each.id, rounds)
    await move_clock(game, rounds)
    return meanwhile(setting)


async def setting_for_time(game: Game) -> TableSetting:
    setting = TableSetting(game, by_gm=game.is_gm)
    recurring = (each.does for sheet in game.party for effect in sheet.all_effects for each in effect.recurs)
    if any("roll on" in wording for wording in recurring):
        await setting.load_tables()
    return setting


def meanwhile(setting: TableSetting) -> Adjusted | None:
    interpreter = setting.interpreter
    return replace(setting.account(), title="Meanwhile") if interpreter.changes or interpreter.remarks else None


def bystanders(game: Game, busy: Collection[int]) -> list[Character]:
    """Those for whom time passes with others' rests and rounds. In a fight, it passes by that fight's own rounds."""
    return [each for each in game.party if each.all_effects and each.id not in busy and not is_engaged(game, each)]
