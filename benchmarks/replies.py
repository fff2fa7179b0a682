"""The slowest replies to a saving roll, with the worker busy and with it idle."""

import asyncio
import itertools
import statistics
import time
from datetime import UTC, datetime

from benchmarks.seats import GM, Club, Row, club, scaled
from cogs.cards.card import draw
from cogs.cards.odds.chart import charted
from play.engine.users.actor import Actor
from play.engine.worker import WORKER, Work
from rules.fights.actions import ForecastFight, SuggestFoes
from rules.odds.actions import AskOdds

SPELLS = 3
"""Idle and busy spells take turns, so that whatever else the machine does falls on both."""
ROLLS = 400
PAUSE = 0.002
HEAVY = (ForecastFight("4 orcs MR 21"), AskOdds("100d6 vs 101d6"), SuggestFoes(), AskOdds("3d6taro"))

_interactions = itertools.count(1)


def rows() -> list[Row]:
    return asyncio.run(_rows())


async def _rows() -> list[Row]:
    idle: list[float] = []
    busy: list[float] = []
    async with club(2) as ours:
        await _heavy_work(ours)
        for _ in range(scaled(SPELLS)):
            idle += await _replies(ours)
            rolling = asyncio.create_task(_replies(ours))
            while not rolling.done():
                await _heavy_work(ours)
            busy += rolling.result()
    WORKER.stop()
    calm, loaded = (statistics.quantiles(times, n=100)[-1] for times in (idle, busy))
    work = "99th-percentile saving roll, action to drawn card, while forecasts and charts are made"
    return [(work, f"{loaded * 1e3:.2f} ms", f"idle {calm * 1e3:.2f} ms", f"{loaded / calm:.2f}×", "within 3×")]


async def _replies(ours: Club) -> list[float]:
    """Each is timed from when it was due, so that a stalled event loop counts against it."""
    times = []
    for _ in range(ROLLS):
        due = time.perf_counter() + PAUSE
        await asyncio.sleep(PAUSE)
        await ours.saving_roll(1)
        times.append(time.perf_counter() - due)
    return times


async def _heavy_work(ours: Club) -> None:
    """At another table, as the commands do it."""
    for action in HEAVY:
        actor = Actor(GM, "GM", 2, next(_interactions), datetime.now(UTC), guild=1)
        [outcome] = (await ours.engine.perform(actor, [action])).outcomes
        work = outcome if isinstance(outcome, Work) else Work(charted, (outcome,))
        draw(await WORKER.run(work.function, *work.arguments))
