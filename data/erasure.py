"""The only queries that reach across tables or rewrite the journal: what erasing a user, table or server takes."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from sqlite3 import Connection

from data.journal import Entry, Journal
from data.records import Records, Row

GRACE = timedelta(days=30)
"""How long a server's data outlasts the bot's removal from it."""

_IN_LIST = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class History:
    """All that one table holds, oldest first."""

    table: int
    rows: Sequence[Row]
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Archive:
    connection: Connection

    def tables_knowing(self, user: int) -> list[int]:
        """Those where the user has acted, or whose records hold their id or once did."""
        return self._ids(
            "SELECT table_id FROM journal WHERE user_id = ?1 OR instr(changes, ?1)"
            " UNION SELECT table_id FROM records WHERE instr(body, ?1)",
            user,
        )

    def history(self, table: int) -> History:
        rows = Records(self.connection).of_table(table)
        return History(table, rows, Journal(self.connection).of_table(table))

    def rewrite(self, old: History, new: History) -> None:
        """Store what differs. The journal's triggers bring the tallies along."""
        rows, entries = set(old.rows), {entry.id: entry for entry in old.entries}
        changed = [entry for entry in new.entries if entry != entries[entry.id]]
        gone = entries.keys() - {entry.id for entry in new.entries}
        self._run(f"DELETE FROM journal WHERE id {_IN_LIST}", json.dumps([*gone, *(e.id for e in changed)]))
        for entry in changed:
            Journal(self.connection).append(entry)
        records = json.dumps(list({row.id for row in old.rows} - {row.id for row in new.rows}))
        self._run(f"DELETE FROM cards WHERE record_id {_IN_LIST}", records)
        self._run(f"DELETE FROM records WHERE id {_IN_LIST}", records)
        Records(self.connection).write([row for row in new.rows if row not in rows])

    def erase_table(self, table: int) -> None:
        self._run("DELETE FROM cards WHERE record_id IN (SELECT id FROM records WHERE table_id = ?)", table)
        for name in ("records", "journal", "face_tallies", "save_tallies"):
            self._run(f"DELETE FROM {name} WHERE table_id = ?", table)

    def note_servers(self, present: Collection[int], now: datetime) -> None:
        """Start the clock for each server that the bot was in and no longer is, and stop it for the others."""
        ids = json.dumps(list(present))
        self._run(
            "INSERT INTO servers SELECT value, NULL FROM json_each(?) WHERE true"
            " ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL",
            ids,
        )
        self._run(
            f"UPDATE servers SET left_at = ? WHERE left_at IS NULL AND guild_id NOT {_IN_LIST}",
            int(now.timestamp()),
            ids,
        )

    def erase_servers_left(self, now: datetime) -> list[int]:
        """Erase the servers whose time is up, and return their ids."""
        servers = self._ids("SELECT guild_id FROM servers WHERE left_at <= ?", int((now - GRACE).timestamp()))
        for server in servers:
            for table in self._ids(
                "SELECT table_id FROM journal WHERE guild_id = ?1"
                " UNION SELECT table_id FROM records WHERE kind = 'table' AND json_extract(body, '$.guild') = ?1",
                server,
            ):
                self.erase_table(table)
            self._run("DELETE FROM servers WHERE guild_id = ?", server)
        return servers

    def _ids(self, query: str, *values: object) -> list[int]:
        return [id for (id,) in self.connection.execute(query, values)]

    def _run(self, statement: str, *values: object) -> None:
        self.connection.execute(statement, values)
