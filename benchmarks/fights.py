"""Forecasts against the real resolver in a loop, and a round as its foes multiply."""

import asyncio
import statistics
import time
from datetime import UTC, datetime

from benchmarks.seats import GM, Row, club
from data.entropy import SystemDice
from play.engine.game import Game
from play.engine.reader import reader_for
from play.engine.users.actor import Actor
from play.fights.current import current_fight
from rules.base import limits
from rules.base.chance import Ledger
from rules.fights.actions import StartFight
from rules.fights.fight import Fight
from rules.fights.round.resolution import resolve
from rules.fights.solo import reason_to_stop
from rules.forecast.sampling import FIGHTS, Forecaster
from rules.table.switches import Switches

EVEN_FOES = "4 orcs MR 21"
REPEATS = 5
HOUSE = Switches()
DICE = SystemDice()


def rows() -> list[Row]:
    return asyncio.run(_rows())


async def _rows() -> list[Row]:
    even, few, many = [await fight_against(foes) for foes in (EVEN_FOES, "10 orcs MR 20", "100 orcs MR 20")]
    return [forecasts(even), rounds(few, many)]


async def fight_against(foes: str) -> Fight:
    """A table's four warriors against these."""
    async with club(1) as ours:
        await ours.play(1, GM, StartFight(foes))
        return await ours.engine.look(Actor(GM, "GM", 1, 0, datetime.now(UTC), guild=1), _current_fight)


async def _current_fight(game: Game) -> Fight:
    return current_fight(game)


def forecasts(fight: Fight) -> Row:
    rates = [(_forecast_rate(fight, seed), _loop_rate(fight)) for seed in range(REPEATS)]
    ours, loop = (statistics.median(side) for side in zip(*rates, strict=True))
    work = f"Forecast of 4 against 4 in plain melee, {FIGHTS:,} fights"
    return work, f"{ours:,.0f} fights/s", f"round resolver {loop:,.0f} fights/s", f"{ours / loop:.0f}×", "30×"


def _forecast_rate(fight: Fight, seed: int) -> float:
    start = time.process_time()
    forecast = Forecaster(fight, HOUSE, reader_for(HOUSE), seed).forecast()
    assert forecast.fights == FIGHTS
    return FIGHTS / (time.process_time() - start)


def _loop_rate(start_of: Fight, fights: int = 200) -> float:
    start = time.process_time()
    for _ in range(fights):
        fight = start_of
        while not reason_to_stop(fight, HOUSE, fight.round - 1, None):
            fight = _round(fight)
    return fights / (time.process_time() - start)


def rounds(few: Fight, many: Fight) -> Row:
    times = [(_seconds(few), _seconds(many)) for _ in range(300)]
    small, large = (statistics.median(side) for side in zip(*times, strict=True))
    ratio = f"{large / small:.1f}×"
    return "A round with 100 foes", f"{large * 1e3:.2f} ms", f"10 foes {small * 1e3:.2f} ms", ratio, "within 12×"


def _seconds(fight: Fight) -> float:
    start = time.process_time()
    _round(fight)
    return time.process_time() - start


def _round(fight: Fight) -> Fight:
    return resolve(fight, HOUSE, Ledger(DICE, limits.ROUND_DICE), reader_for(HOUSE))[0]
