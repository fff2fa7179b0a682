"""What the live bot does unasked: daily backups, and erasing the servers that it has been removed from."""

import asyncio
import logging
from collections.abc import Collection
from datetime import datetime
from functools import partial

from data.backups import Backups
from data.erasure import Archive
from data.schema import UnusableDatabase
from data.store import Store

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
    await store.run(partial(store.vacuum, rebuild=False))
    return ""


async def review_servers(store: Store, present: Collection[int], now: datetime) -> None:
    await store.run(_review_servers, store, present, now)


def _review_servers(store: Store, present: Collection[int], now: datetime) -> None:
    """Both steps share a transaction, so that a server which the bot is in can never be erased."""
    with store.writing() as writer:
        archive = Archive(writer.connection)
        archive.note_servers(present, now)
        erased = archive.erase_servers_left(now)
    if erased:
        log.info("Erased the data of servers that the bot was removed from: %s", erased)
        store.vacuum()
