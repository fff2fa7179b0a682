"""What waiting timers cost `trollbones run` while nothing happens."""

import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks.seats import Row, scaled
from data.records import Row as StoredRow
from data.store import Store
from data.timers import next_due
from rules.pace.records import Pace, Timer
from tests.support.discord_stub import Stub, running

TIMERS = 10_000
WATCHED = 20
"""The seconds for which the process is left alone."""


def rows() -> list[Row]:
    return asyncio.run(_rows())


async def _rows() -> list[Row]:
    count, seconds = scaled(TIMERS), scaled(WATCHED)
    (idle, search), (bare_idle, bare_search) = await _costs(count, seconds), await _costs(1, seconds)
    return [
        (
            f"Processor time in {seconds} idle seconds, with {count:,} timers waiting",
            f"{idle:.0f} ms",
            f"one timer {bare_idle:.0f} ms",
            f"{idle / bare_idle:.2f}×",
            "no more",
        ),
        (
            f"Finding the next of {count:,} timers",
            f"{search:.0f} µs",
            f"one timer {bare_search:.0f} µs",
            f"{search / bare_search:.2f}×",
            "",
        ),
    ]


async def _costs(count: int, seconds: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "bench.db"
        store = await Store.open(database)
        await store.write(lambda writer: writer.records.write([_row(id).packed() for id in range(1, count + 1)]))
        start = time.process_time()
        for _ in range(1_000):
            next_due(store, 0, ())
        search = (time.process_time() - start) * 1_000
        await store.close()
        async with Stub().serving() as stub, running(stub, database) as bot:
            await bot.connected()
            await asyncio.sleep(5)  # The first backup is made, and the clock starts.
            before = _milliseconds(bot.process.pid)
            await asyncio.sleep(seconds)
            return _milliseconds(bot.process.pid) - before, search


def _row(id: int) -> StoredRow:
    """Each at a table of its own, and due in a day or more."""
    timer = Timer(id=id, subject=0, channel=id).started(Pace(deadline=86_400 + id), int(time.time()))
    return StoredRow(id, id, timer.KIND, timer.tag, 0, timer.model_dump_json())


def _milliseconds(process: int) -> float:
    """Processor time in all its threads, as Linux reports it."""
    return sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e6
