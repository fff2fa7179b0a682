"""Rolls, actions and random tables that are kept under a name."""

from dataclasses import dataclass
from typing import ClassVar

from rules.base import limits
from rules.base.names import fold
from rules.base.values import ChannelId, Record, RecordId, Value
from rules.fights.foes import FoeSpec

SAVED = limits.Limit(500, "a table keeps at most {} saved rolls, actions and random tables")
ROWS = limits.Limit(100, "a random table has at most {} rows")


class TableRow(Value):
    """What the rolls from `low` to `high` bring."""

    low: int
    high: int
    text: str
    foes: tuple[FoeSpec, ...] = ()

    def __str__(self) -> str:
        return f"{self.low}-{self.high}: {self.text}" if self.high > self.low else f"{self.low}: {self.text}"


class Saved(Record):
    KIND: ClassVar[str] = "saved"

    name: str
    text: str
    """The dice or actions; for a random table, the dice that pick a row."""
    rows: tuple[TableRow, ...] = ()
    character: RecordId | None = None
    """Whose it is. None is the table's."""
    channel: ChannelId | None = None
    """The private thread that it was saved in, and shows only in."""

    @property
    def tag(self) -> str:
        return saved_tag(self.name)

    def row_for(self, roll: int) -> TableRow | None:
        return next((row for row in self.rows if row.low <= roll <= row.high), None)


def saved_tag(name: str) -> str:
    return f"called {fold(name)}"


@dataclass(frozen=True)
class RandomTable:
    die: str
    rows: tuple[TableRow, ...]
    remarks: tuple[str, ...] = ()
