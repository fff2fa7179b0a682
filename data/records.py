"""The `records` table: each row is one JSON value that a game table keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple, cast

from rules.base.values import AT_HAND


class Row(NamedTuple):
    id: int
    table_id: int
    kind: str
    tag: str
    version: int
    """The journal entry that wrote it."""
    body: str | None
    """None once deleted."""


_SELECT = f"SELECT {', '.join(Row._fields)} FROM records"
_WRITE = (
    "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
    " SET tag = excluded.tag, version = excluded.version, body = excluded.body"
)


@dataclass(frozen=True)
class Records:
    connection: Connection

    def one(self, table: int, id: int) -> Row | None:
        rows = self._rows("id = ? AND +table_id = ?", id, table)
        return rows[0] if rows else None

    def at_hand(self, table: int) -> list[Row]:
        return self._rows("table_id = ? AND tag = ?", table, AT_HAND)

    def has_table(self, channel: int) -> bool:
        """Whether a channel has a table of its own."""
        return self.count(channel, "table", AT_HAND) > 0

    def tagged(self, table: int, kind: str, tag: str) -> list[Row]:
        return self._rows("table_id = ? AND tag = ? AND kind = ? AND body IS NOT NULL", table, tag, kind)

    def every(self, table: int, kind: str) -> list[Row]:
        return self._rows("table_id = ? AND kind = ? AND body IS NOT NULL", table, kind)

    def of_table(self, table: int) -> list[Row]:
        """Of every kind, the deleted included."""
        return self._rows("table_id = ? ORDER BY id", table)

    def characters_of(self, user: int) -> list[Row]:
        """At every table."""
        return self._rows("kind = 'character' AND json_extract(body, '$.owner') = ?", user)

    def count(self, table: int, kind: str, tag: str) -> int:
        [(count,)] = self.connection.execute(
            "SELECT count(*) FROM records WHERE table_id = ? AND tag = ? AND kind = ?", (table, tag, kind)
        )
        return int(count)

    def write(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.connection.execute(_WRITE, row)

    def last_id(self) -> int:
        [(last,)] = self.connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'records'")
        return int(last)

    def card_message(self, record: int) -> int | None:
        [(message,)] = self.connection.execute("SELECT max(message_id) FROM cards WHERE record_id = ?", (record,))
        return cast(int | None, message)

    def remember_card(self, record: int, message: int) -> None:
        self.connection.execute("REPLACE INTO cards VALUES (?, ?)", (record, message))

    def _rows(self, condition: str, *values: object) -> list[Row]:
        return [Row(*row) for row in self.connection.execute(f"{_SELECT} WHERE {condition}", values)]
