"""What the live bot does unasked: daily backups, and erasing the tables that can no longer be played at."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime, timedelta

from data.archive.erasure import Register, erase_table
from data.archive.retention import Retention
from data.backups import Backups
from data.entropy import SystemDice
from data.schema import UnusableDatabase
from data.store import Store
from play.archive.erasure import finish_erasures, settle_erasures
from play.engine.engine import Engine

log = logging.getLogger(__name__)


async def back_up(store: Store, backups: Backups, now: datetime) -> str:
    """Make the day's backup if it is due. Returns the trouble, if there was any."""
    try:
        if made := await asyncio.to_thread(backups.make_daily, now):
            log.info("Backed up to %s", made)
    except UnusableDatabase as error:
        log.error("%s", str(error))
        return "its daily backup failed"
    # A backup that was reading during an erasure kept the write-ahead log from being emptied then.
    await store.run(store.empty_log)
    return ""


async def review_servers(
    engine: Engine, present: Collection[int], elapsed: timedelta, is_deleted: Callable[[int], Awaitable[bool]]
) -> None:
    """`elapsed` is how long the bot has been connected since the last review. `is_deleted` asks after a channel."""
    store = engine.store
    await finish_erasures(engine)
    await store.write(lambda writer: Retention(writer.connection).pass_time(elapsed, present))
    abandoned, quiet = await store.run(_in_question, store)
    deleted = [table for table in quiet if await is_deleted(table)]
    await store.write(lambda writer: Retention(writer.connection).note_existing(set(quiet) - set(deleted)))
    for table in (*abandoned, *deleted):
        async with engine.turn_at(table):
            begun = await store.run(Register(store).begin, "table", table)
            await store.run(erase_table, store, table, begun)
    await store.write(lambda writer: Retention(writer.connection).forget_servers_left())
    if abandoned or deleted:
        log.info("Erased tables: %s on servers without the bot, %s in deleted channels", len(abandoned), len(deleted))
        await store.run(Register(store).clear_scraps)


async def erase_again(backups: Backups) -> None:
    """What a restored backup has brought back. The bot would do so as it starts, but that may be a long way off."""
    store = await Store.open(backups.database, backups)
    try:
        await settle_erasures(Engine(store, SystemDice()))
    finally:
        await store.close()


def _in_question(store: Store) -> tuple[list[int], list[int]]:
    with store.reading() as reader:
        retention = Retention(reader.connection)
        return retention.abandoned_tables(), retention.quiet_tables()
