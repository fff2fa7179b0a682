"""`trollbones check`: whether a database or a backup is sound, down to each record."""

from pathlib import Path

from pydantic import ValidationError

import play
from data.schema import UnusableDatabase, examine, explaining, migrations, reading
from play.engine.engine import modules_of
from rules.base.names import counted
from rules.base.values import Record

_RECORDS = "SELECT id, kind, body FROM records WHERE body IS NOT NULL"
_UNREADABLE_ENTRIES = """
    SELECT id FROM journal
    WHERE NOT (json_valid(lines) AND json_valid(faces) AND json_valid(saves) AND json_valid(changes))
"""


def check(path: Path) -> str:
    """What a sound file holds, in a line. It only reads, so the bot may be running."""
    modules_of(play)
    with explaining(f"{path} cannot be used"):
        if not (version := examine(path)):
            raise UnusableDatabase("it is empty")
        with reading(path) as connection:
            for id, kind, body in connection.execute(_RECORDS) if version == len(migrations()) else ():
                _require_readable(id, kind, body)
            if damaged := connection.execute(_UNREADABLE_ENTRIES).fetchone():
                raise UnusableDatabase(f"journal entry {damaged[0]} is damaged")
            kinds = dict(connection.execute(f"SELECT kind, count(*) FROM ({_RECORDS}) GROUP BY kind"))
            [(entries, latest)] = connection.execute("SELECT count(*), datetime(max(at), 'unixepoch') FROM journal")
    held = [*(counted(kinds.get(kind, 0), kind) for kind in ("table", "character")), counted(entries, "logged command")]
    if latest:
        held.append(f"the latest at {latest} UTC")
    return f"{path} is sound: {', '.join(held)}."


def _require_readable(id: int, kind: str, body: str) -> None:
    try:
        Record.parsed(kind, body)
    except (KeyError, ValidationError):
        raise UnusableDatabase(f"record {id} is damaged") from None
