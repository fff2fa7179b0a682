"""`trollbones run` as a real process against the loopback stub of Discord: its memory, and commands a second."""

import asyncio
import re
import tempfile
import time
from pathlib import Path

from benchmarks.seats import SHEET, Row, scaled
from tests.support.discord_stub import CHANNEL, GM, Stub, running

TABLES = 100
WARM_UP = 10_000
"""Enough to fill the bounded caches of replies and cards."""
COMMANDS = 10_000
MIX = (
    ("sr", {"roll": "lk 2"}),
    ("roll", {"dice": "3d6+4"}),
    ("adjust", {"change": "gp +1d6"}),
    ("call", {"rolls": "spd 2 or lk 3"}),
    ("char show", {}),
)


def rows() -> list[Row]:
    return asyncio.run(_rows())


async def _rows() -> list[Row]:
    commands = scaled(COMMANDS)
    with tempfile.TemporaryDirectory() as folder:
        async with Stub().serving() as stub, running(stub, Path(folder) / "bench.db") as bot:
            await bot.connected()
            idle = _megabytes(bot.process.pid)
            await _at_every_table(stub, "table start", {})
            await _at_every_table(stub, "char add", {"sheet": SHEET.format("Fang")})
            await _play(stub, scaled(WARM_UP))
            warm, start = _megabytes(bot.process.pid), time.perf_counter()
            await _play(stub, commands)
            rate, after = commands / (time.perf_counter() - start), _megabytes(bot.process.pid)
    return [
        ("Memory when idle", f"{idle:.0f} MB", "", "", "under 120 MB"),
        (
            f"Memory after {commands:,} commands",
            f"{after:.0f} MB",
            f"before {warm:.0f} MB",
            f"{after / warm:.2f}×",
            "no growth",
        ),
        (f"Commands, from gateway to reply, {TABLES} tables at once", f"{rate:,.0f} /s", "", "", ""),
    ]


async def _play(stub: Stub, commands: int) -> None:
    for turn in range(commands // TABLES):
        await _at_every_table(stub, *MIX[turn % len(MIX)])


async def _at_every_table(stub: Stub, command: str, options: dict[str, str]) -> None:
    sent = [await stub.send(command, by=GM + table, channel=CHANNEL + table, **options) for table in range(TABLES)]
    for interaction in sent:
        reply = await stub.answer_to(interaction)
        if reply.startswith("\n"):  # Only a refusal has no title.
            raise RuntimeError(f"/{command} was refused: {reply}")


def _megabytes(process: int) -> float:
    """Resident memory, as Linux reports it."""
    [kilobytes] = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(kilobytes) * 1024 / 1e6
