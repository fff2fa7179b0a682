"""`trollbones check`: whether a database or a backup is sound, down to each record."""

import zlib
from itertools import chain
from pathlib import Path

import play
from data.schema import UnusableDatabase, examine, explaining, migrations, reading
from data.store import Session
from play.engine.engine import modules_of
from rules.base.names import counted
from rules.base.values import Record

_KINDS = "SELECT kind, count(*) FROM records WHERE body IS NOT NULL GROUP BY kind"
_UNREADABLE_ENTRIES = "SELECT id FROM journal WHERE NOT (json_valid(lines) AND json_valid(faces) AND json_valid(saves))"


def check(path: Path) -> str:
    """What a sound file holds, in a line. It only reads, so the bot may be running."""
    modules_of(play)
    with explaining(f"{path} cannot be used"):
        if not (version := examine(path)):
            raise UnusableDatabase("it is empty")
        with reading(path) as connection:
            connection.execute("BEGIN")
            if version == len(migrations()):
                for id, table in connection.execute("SELECT id, table_id FROM records").fetchall():
                    _require_readable(Session(connection), table, id)
            if damaged := connection.execute(_UNREADABLE_ENTRIES).fetchone():
                raise UnusableDatabase(f"journal entry {damaged[0]} is damaged")
            kinds = dict(connection.execute(_KINDS))
            [(entries, latest)] = connection.execute("SELECT count(*), datetime(max(at), 'unixepoch') FROM journal")
    held = [*(counted(kinds.get(kind, 0), kind) for kind in ("table", "character")), counted(entries, "logged command")]
    if latest:
        held.append(f"the latest at {latest} UTC")
    return f"{path} is sound: {', '.join(held)}."


def _require_readable(reader: Session, table: int, id: int) -> None:
    """As it is, and in every earlier state."""
    try:
        if row := reader.records.one(table, id):
            for body in filter(None, chain([row.body], (each.before for each in reader.journal.history(row)))):
                Record.parsed(row.kind, body)
    except (LookupError, TypeError, ValueError, zlib.error):
        raise UnusableDatabase(f"record {id} is damaged") from None
