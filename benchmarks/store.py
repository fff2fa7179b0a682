"""Stored saving rolls: against a bare transaction, and as the database grows."""

import asyncio
import sqlite3
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import closing

import aiosqlite

from benchmarks.seats import Club, Row, club, scaled
from bot.live.service import tune_interpreter
from data.journal import Entry

TABLES = 200
REPEATS = 5
Work = Callable[[int], Awaitable[None]]


def rows() -> list[Row]:
    tune_interpreter()
    return asyncio.run(_rows())


async def _rows() -> list[Row]:
    return [await throughput(), *await growth()]


async def throughput() -> Row:
    async with club(TABLES) as ours, aiosqlite.connect(ours.database.with_name("bare.db"), isolation_level=None) as db:
        bare = await _bare(db)
        rates = [(await _rate(ours.saving_roll), await _rate(bare)) for _ in range(scaled(REPEATS))]
    rate, bare_rate = (statistics.median(side) for side in zip(*rates, strict=True))
    work = f"Stored saving rolls, action to drawn card, {TABLES} tables at once"
    return (
        work,
        f"{rate:,.0f} /s",
        f"bare transaction {bare_rate:,.0f} /s",
        f"{rate / bare_rate:.2f}×",
        "0.5× or better",
    )


async def _bare(db: aiosqlite.Connection) -> Work:
    """One read and two writes in a transaction, as durable as ours."""
    await db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE sheets (id INTEGER PRIMARY KEY, ap INTEGER); CREATE TABLE log (id INTEGER PRIMARY KEY, line TEXT)"
    )
    await db.executemany("INSERT INTO sheets VALUES (?, 0)", [(table,) for table in range(1, TABLES + 1)])
    turn = asyncio.Lock()

    async def transaction(table: int) -> None:
        async with turn:
            await db.execute("BEGIN IMMEDIATE")
            [(ap,)] = await db.execute_fetchall("SELECT ap FROM sheets WHERE id = ?", (table,))
            await db.execute("UPDATE sheets SET ap = ? WHERE id = ?", (ap + 18, table))
            await db.execute("INSERT INTO log (line) VALUES ('Fang misses by 2')")
            await db.commit()

    return transaction


async def _rate(work: Work, each: int = 5) -> float:
    async def at_table(table: int) -> None:
        for _ in range(each):
            await work(table)

    start = time.perf_counter()
    await asyncio.gather(*map(at_table, range(1, TABLES + 1)))
    return TABLES * each / (time.perf_counter() - start)


async def growth() -> list[Row]:
    entries, tables = scaled(200_000), scaled(10_000)
    async with club(1) as new, club(1) as long, club(1) as wide:
        await long.saving_roll(1)
        _lengthen(long, entries)
        _widen(wide, tables)
        times = [[await _seconds(each) for each in (new, long, wide)] for _ in range(scaled(700))]
    base, *grown = (statistics.median(column) for column in zip(*times, strict=True))
    return [
        (
            f"One command with {size}",
            f"{took * 1e6:,.0f} µs",
            f"new database {base * 1e6:,.0f} µs",
            f"{took / base:.2f}×",
            "within 1.25×",
        )
        for size, took in zip((f"{entries:,} journal entries", f"{tables:,} tables"), grown, strict=True)
    ]


async def _seconds(at: Club) -> float:
    start = time.perf_counter()
    await at.saving_roll(1)
    return time.perf_counter() - start


_NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"


def _lengthen(at: Club, entries: int) -> None:
    """Repeat the table's last roll, in its journal and as a waiting award."""
    columns = ", ".join(Entry._fields[2:])
    last = "(SELECT * FROM {} ORDER BY id DESC LIMIT 1)"
    with closing(sqlite3.connect(at.database)) as db, db:
        db.execute(
            f"{_NUMBERS} INSERT INTO journal (interaction_id, {columns})"
            f" SELECT n, {columns} FROM numbers, {last.format('journal')}",
            (entries,),
        )
        db.execute(
            f"{_NUMBERS} INSERT INTO records (table_id, kind, tag, version, body)"
            f" SELECT table_id, kind, 'held', version, body FROM numbers, {last.format('records')}",
            (entries,),
        )


def _widen(at: Club, tables: int) -> None:
    with closing(sqlite3.connect(at.database)) as db, db:
        db.execute(
            f"{_NUMBERS} INSERT INTO records (table_id, kind, tag, version, body)"
            " SELECT n, kind, tag, version, body FROM numbers, (SELECT * FROM records WHERE table_id = 1)",
            (tables,),
        )
