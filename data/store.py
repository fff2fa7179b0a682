"""The SQLite file, and the transactions in which everything is read and written."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import aiosqlite

from data.backups import Backups
from data.connection import Connection
from data.journal import Journal
from data.records import Records
from data.schema import UnusableDatabase, beside, cause_of, examine, explaining, migrate, migrations
from data.snapshot import Snapshot, read_opening
from rules.base.errors import Refusal

REBUILT_UP_TO = 64 * 2**20
"""The size in bytes up to which the file is rebuilt after an erasure. Everyone waits meanwhile."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Transaction:
    records: Records
    journal: Journal

    async def snapshot(self, channel: int, parent: int | None, interaction: int) -> Snapshot:
        return await read_opening(self.records.connection, channel, parent, interaction)


@dataclass
class _Batch:
    """Transactions that reach the disk in one commit."""

    failure: str = ""


class Store:
    """One connection, on which transactions take turns."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._shared = Connection(connection)
        self._transaction = Transaction(Records(self._shared), Journal(self._shared))
        self._turn = asyncio.Lock()
        self._batch = _Batch()
        self._written = 0
        self.fault = ""
        """Why the file last failed, unless a write has succeeded since."""

    @classmethod
    async def open(cls, path: Path, backups: Backups | None = None) -> Self:
        """A file that is damaged, too new or not ours is refused untouched. An older one is backed up and upgraded."""
        with explaining(f"Cannot use the database {path}"):
            await asyncio.to_thread(_prepare, path, backups or Backups(path))
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=1)
            try:
                await connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            except BaseException:
                await connection.close()
                raise
        return cls(connection)

    async def close(self) -> None:
        async with self._turn:
            await self._commit()
            await self._connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """If the block ends well, its writes are on the disk when this returns. Otherwise it leaves no trace.

        Write last: a block that fails after writing takes the rest of its batch with it.
        """
        batch = None
        try:
            async with self._turn:
                batch, written = self._batch, self._shared.writes
                try:
                    if not self._connection.in_transaction:
                        await self._connection.execute_fetchall("BEGIN")
                    yield self._transaction
                except sqlite3.Error as error:
                    await self._abandon(error)
                except BaseException as error:
                    if self._shared.writes != written or not isinstance(error, Exception):
                        await self._abandon("another command failed")
                        batch = None
                    raise
        finally:
            # Queueing again lets those already waiting join the batch, so that one sync serves them all.
            async with self._turn:
                if batch is self._batch:
                    await self._commit()
            if batch and batch.failure:
                raise Refusal(f"Nothing was saved ({batch.failure}). Try again, or tell whoever hosts the bot.")

    async def _commit(self) -> None:
        try:
            await self._shared.catch_up()
            await self._connection.commit()
            self._batch = _Batch()
            if self._written != self._connection.total_changes:
                self._written, self.fault = self._connection.total_changes, ""
        except sqlite3.Error as error:
            await self._abandon(error)
        except Exception:
            await self._abandon("another command failed")
            raise

    async def _abandon(self, cause: sqlite3.Error | str) -> None:
        if isinstance(cause, sqlite3.Error):
            self.fault = cause = cause_of(cause)
        log.warning("A transaction was rolled back: %s", cause)
        self._batch.failure, self._batch = cause, _Batch()
        self._shared.forget()
        await self._connection.rollback()
        self._written = self._connection.total_changes

    async def vacuum(self, *, rebuild: bool = True) -> None:
        """Rid the file and its write-ahead log of what has been deleted.

        SQLite zeroes what it deletes, but only a rebuild clears the scraps that it left when it moved rows about.
        """
        async with self._turn:
            await self._commit()
            try:
                [(size,)] = await self._connection.execute_fetchall(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                )
                if rebuild and size <= REBUILT_UP_TO:
                    await self._connection.execute_fetchall("VACUUM")
                await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                log.warning("The database could not be tidied: %s", cause_of(error))

    async def card_message(self, record: int) -> int | None:
        """The message that shows a record's live card, if that can be found out."""
        with suppress(Refusal):
            async with self.transaction():
                rows = await self._connection.execute_fetchall(
                    "SELECT message_id FROM cards WHERE record_id = ?", (record,)
                )
            return next((int(message) for (message,) in rows), None)
        return None

    async def remember_card(self, record: int, message: int) -> None:
        """The command is saved by now, and a card that is not remembered is only posted again. So this never fails."""
        with suppress(Refusal):
            async with self.transaction():
                await self._connection.execute_fetchall("REPLACE INTO cards VALUES (?, ?)", (record, message))


def _prepare(path: Path, backups: Backups) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    version = examine(path)
    # SQLite would open it all the same, and leave side files that stay read-only when the database no longer is.
    for file in (path, path.resolve().parent, beside(path, "-wal"), beside(path, "-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            raise UnusableDatabase(f"{file} is read-only for this user")
    if 0 < version < len(migrations()):
        log.info("Upgrading the database. It is kept as it was in %s", backups.make("before-upgrade"))
    migrate(path, version)
