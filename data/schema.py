"""What makes a file a Trollbones database, and how an older one is brought up to this release's format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened; check its folder and permissions",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged, or is not a database",
}


class UnusableDatabase(Exception):
    """The file cannot be used as it is. It has been left untouched."""


def cause_of(error: Exception) -> str:
    """What went wrong with a file, in words for someone who has never heard of SQLite."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Turn any trouble with a file into an `UnusableDatabase` that begins with `failure`."""
    try:
        yield
    except (OSError, UnicodeError, sqlite3.Error, UnusableDatabase) as error:
        raise UnusableDatabase(f"{failure}: {cause_of(error).rstrip('.')}.") from error


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` is how many of them it has had."""
    folder = files("data") / "migrations"
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def beside(path: Path, ending: str) -> Path:
    """A file that goes with a database, such as its `-wal`."""
    path = path.resolve()
    return path.with_name(path.name + ending)


def connect(path: Path) -> sqlite3.Connection:
    """For play. Without `fullfsync`, macOS calls a write done while it is still in the drive's cache."""
    connection = sqlite3.connect(path, isolation_level=None, timeout=1, check_same_thread=False)
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON")
    return connection


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A connection that cannot change the file. With no write-ahead log to read, it does not make one either."""
    if not path.is_file():
        raise UnusableDatabase("there is no such file")
    how = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    address = path.resolve().as_uri().replace("file://", "file:////", path.resolve().drive.startswith("\\\\"))
    return closing(sqlite3.connect(f"{address}?{how}", uri=True, isolation_level=None))


def examine(path: Path) -> int:
    """The format of a sound database that this release can use; 0 if it is blank. Any other file is refused."""
    scripts = migrations()
    with reading(path) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        tables = _tables(connection)
        if (tables or version < 0) and (version < 1 or not tables.keys() >= {"records", "journal"}):
            raise UnusableDatabase("it is some other program's database, and not one that Trollbones made")
        if version > len(scripts):
            raise UnusableDatabase("it was written by a newer release of Trollbones. Upgrade, then try again")
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript(";".join(scripts[:version]))
            whole = _tables(model).items() <= tables.items()
        if not whole or connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise UnusableDatabase(_CAUSES[sqlite3.SQLITE_CORRUPT])
    return int(version)


def migrate(path: Path, version: int) -> None:
    """Apply the scripts after `version`, all or none."""
    scripts = migrations()
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        # With nothing to apply this still tries a write, which finds out a locked or read-only file now.
        end = "COMMIT" if scripts[version:] else "ROLLBACK"
        steps = ("BEGIN IMMEDIATE", *scripts[version:], f"PRAGMA user_version = {len(scripts)}", end)
        connection.executescript("\n;".join(steps))


def _tables(connection: sqlite3.Connection) -> dict[str, str]:
    """Each table's columns."""
    query = """
        SELECT each.name, (SELECT group_concat(name) FROM pragma_table_info(each.name))
        FROM sqlite_master AS each WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'
    """
    return dict(connection.execute(query))
