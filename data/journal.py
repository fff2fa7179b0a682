"""The `journal` table: who did what, with which dice, and what stood before."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rules.base.chance import Faces

Tallied = tuple[float, bool] | tuple[float, bool, int]
"""A saving roll's chance and whether it was made; then its character's id, if it was rolled within a round."""


class Touched(NamedTuple):
    """A record as it was before an entry changed it."""

    id: int
    kind: str
    tag: str
    version: int
    before: str | None
    after: str | None
    """Kept only where the GM may veto the entry."""


class Entry(NamedTuple):
    id: int
    interaction_id: int
    table_id: int
    guild_id: int | None
    channel_id: int
    user_id: int
    at: int
    by_gm: bool
    private: bool
    secret: int | None
    reverses: int | None
    standing: bool
    undone: bool
    lines: list[str]
    faces: Faces
    saves: list[Tallied]
    changes: list[Touched]


_JSON_COLUMNS = 4
_SELECT = f"SELECT {', '.join(Entry._fields)} FROM journal"
_WRITE = f"INSERT INTO journal ({', '.join(Entry._fields)}) VALUES ({', '.join('?' * len(Entry._fields))})"


@dataclass(frozen=True)
class Journal:
    connection: Connection

    def append(self, entry: Entry) -> None:
        as_json = (to_json(value).decode() for value in entry[-_JSON_COLUMNS:])
        self.connection.execute(_WRITE, (*entry[:-_JSON_COLUMNS], *as_json))

    def last_id(self) -> int:
        [(last,)] = self.connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'journal'")
        return int(last)

    def has(self, interaction: int) -> bool:
        """Whether an interaction has made an entry."""
        return self._first("interaction_id = ?", interaction) is not None

    def latest_by_gm(self, table: int) -> int:
        query = "SELECT coalesce(max(id), 0) FROM journal INDEXED BY journal_by_gm WHERE table_id = ? AND by_gm"
        [(latest,)] = self.connection.execute(query, (table,))
        return int(latest)

    async def one(self, table: int, id: int) -> Entry | None:
        return self._first("id = ? AND +table_id = ?", id, table)

    async def latest_standing(self, table: int, channel: int) -> Entry | None:
        """What undo would take back in a channel."""
        return self._first("channel_id = ? AND standing AND +table_id = ?", channel, table)

    async def reversal_of(self, id: int) -> Entry | None:
        """The undo or veto that is in force against an entry."""
        return self._first("reverses = ? AND NOT undone", id)

    def mark_undone(self, id: int) -> None:
        self.connection.execute("UPDATE journal SET standing = 0, undone = 1 WHERE id = ?", (id,))

    async def page(self, table: int, channel: int, reader: int | None, before: int, count: int) -> list[Entry]:
        """Entries older than `before` that may be shown in a channel, newest first. No reader means a GM."""
        visible = "(NOT private OR channel_id = ?3) AND (secret IS NULL OR ?4 IS NULL OR user_id = ?4)"
        return self._entries(f"table_id = ?1 AND id < ?2 AND {visible}", count, table, before, channel, reader)

    def of_table(self, table: int) -> list[Entry]:
        """Every entry, oldest first."""
        return (self._entries("table_id = ?", -1, table))[::-1]

    def _first(self, condition: str, *values: object) -> Entry | None:
        entries = self._entries(condition, 1, *values)
        return entries[0] if entries else None

    def _entries(self, condition: str, count: int, *values: object) -> list[Entry]:
        query = f"{_SELECT} WHERE {condition} ORDER BY id DESC LIMIT {count:d}"
        return [_entry(tuple(row)) for row in self.connection.execute(query, values)]


def _entry(row: tuple[Any, ...]) -> Entry:
    entry = Entry._make((*row[:-_JSON_COLUMNS], *map(from_json, row[-_JSON_COLUMNS:])))
    return entry._replace(changes=[Touched._make(change) for change in entry.changes])
