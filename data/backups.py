"""Copies of the database: making them, keeping the latest, and putting one back."""

import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from data.schema import UnusableDatabase, beside, examine, explaining, reading, seal

DAYS_KEPT = 14
Occasion = Literal["daily", "manual", "before-upgrade", "before-restore"]

_STAMP = "%Y-%m-%d-%H%M%S"
_SIDE_FILES = ("-wal", "-shm", "-journal")


class Backup(NamedTuple):
    at: datetime
    occasion: str
    path: Path


@dataclass(frozen=True)
class Backups:
    database: Path
    elsewhere: Path | None = None
    """The folder that the host has chosen for them, if any."""

    @property
    def folder(self) -> Path:
        return self.elsewhere or self.database.parent / "backups"

    def all(self) -> list[Backup]:
        """Oldest first. Only files that were named here count, so nothing else in the folder is ever deleted."""
        named = re.compile(rf"{re.escape(self.database.stem)}-(\d{{4}}-\d\d-\d\d-\d{{6}})-([a-z-]+)\.db")
        found = ((named.fullmatch(path.name), path) for path in self.folder.glob("*.db"))
        return sorted(
            Backup(datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], path)
            for name, path in found
            if name
        )

    def make(self, occasion: Occasion, now: datetime | None = None, *, to: Path | None = None) -> Path:
        """A checked copy of the database as it stands at one instant. The bot may be running."""
        with explaining(f"No backup of {self.database} was made in {to or self.folder}"):
            target = to or self._free_name(occasion, now)
            if target.exists():
                raise UnusableDatabase("that file exists already")
            with _copy(self.database, target) as copy:
                seal(copy)
                _put_in_place(copy, target)
        return target

    def make_daily(self, now: datetime) -> Path | None:
        """Make the day's backup if it is due. Only then do old ones go, so a failing disk never costs a good one."""
        days = [each.at for each in self.all() if each.occasion == "daily" and each.at <= now]
        if days and now - days[-1] < timedelta(days=1):
            return None
        made = self.make("daily", now)
        if len(days) >= DAYS_KEPT:
            oldest_kept = [*days, now][-DAYS_KEPT]
            for each in self.all():
                if each.at < oldest_kept and each.occasion != "manual":
                    _remove(each.path, "", *_SIDE_FILES)
        return made

    def restore(self, backup: Path) -> Path | None:
        """Put a backup in the database's place, and return where what it replaced is kept."""
        database = self.database.resolve()
        with sole_use(database), explaining(f"{backup} was not restored"):
            if backup.resolve() == database:
                raise UnusableDatabase("it is the database itself")
            with _copy(backup, database) as copy:
                kept = self._set_aside() if database.exists() else None
                _remove(database, *_SIDE_FILES)
                _put_in_place(copy, database)
        return kept

    def erasures(self) -> set[str]:
        """The lines noted by `note_erasures`, from whichever of its files are left."""
        texts = (file.read_text("ascii", errors="replace") for file in self._erasure_files() if file.exists())
        return {line for text in texts for line in text.splitlines()}

    def note_erasures(self, lines: set[str]) -> None:
        """Beside the database and beside the backups, since either folder may be lost while a backup survives."""
        text = "".join(f"{line}\n" for line in sorted(lines | self.erasures()))
        for file in self._erasure_files() if lines else ():
            if file.parent.is_dir() and not (file.exists() and file.read_bytes() == text.encode()):
                draft = beside(file, "-draft")
                draft.write_bytes(text.encode())
                _put_in_place(draft, file)

    def _erasure_files(self) -> list[Path]:
        return [beside(self.database, "-erasures"), self.folder / f"{self.database.stem}-erasures"]

    def _set_aside(self) -> Path:
        """A database too damaged to back up is kept byte for byte, with its write-ahead log."""
        try:
            return self.make("before-restore")
        except UnusableDatabase:
            kept = self._free_name("before-restore", None)
            self.folder.mkdir(parents=True, exist_ok=True)
            for ending in ("", "-wal"):
                if beside(self.database, ending).exists():
                    _put_in_place(
                        shutil.copy(beside(self.database, ending), self.folder / ".aside"), beside(kept, ending)
                    )
            return kept

    def _free_name(self, occasion: Occasion, now: datetime | None) -> Path:
        now = now or datetime.now(UTC)
        while (path := self.folder / f"{self.database.stem}-{now:{_STAMP}}-{occasion}.db").exists():
            now += timedelta(seconds=1)
        return path


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keep any other bot or restore away. The lock is SQLite's, so it works everywhere and ends with the process."""
    with explaining(f"Cannot use the database {database}"):
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(beside(database, "-lock"), isolation_level=None, timeout=0)
    with closing(lock):
        with explaining(f"Cannot use the database {database}"):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise UnusableDatabase("Trollbones is already running on it. Stop that one first") from None
        yield


@contextmanager
def _copy(source: Path, target: Path) -> Iterator[Path]:
    """A sound copy of `source` beside `target`, under a name that nobody would take for a finished one."""
    if not examine(source):
        raise UnusableDatabase("it is empty")
    target.parent.mkdir(parents=True, exist_ok=True)
    for abandoned in target.parent.glob(".trollbones-*.partial*"):
        if datetime.now().timestamp() - abandoned.stat().st_mtime > timedelta(hours=12).total_seconds():
            abandoned.unlink()
    partial = target.with_name(f".trollbones-{os.urandom(4).hex()}.partial")
    try:
        partial.touch(0o600)
        with reading(source) as connection:
            connection.execute("VACUUM INTO ?", (str(partial.resolve()),))
        examine(partial)
        yield partial
    finally:
        _remove(partial, "", *_SIDE_FILES)


def _put_in_place(copy: Path | str, target: Path) -> None:
    """After a power cut, `target` is as it was or is the whole copy."""
    Path(copy).chmod(0o600)
    _flush(copy, os.O_RDWR)
    Path(copy).replace(target)
    if sys.platform != "win32":
        _flush(target.parent, os.O_RDONLY)


def _flush(path: Path | str, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        if sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _remove(database: Path, *endings: str) -> None:
    for ending in endings:
        beside(database, ending).unlink(missing_ok=True)
