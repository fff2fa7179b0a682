"""A table: one channel's game."""

from typing import ClassVar

from rules.base.values import AT_HAND, Record, UserId
from rules.table.rulesets import D20, EDITIONS, Ruleset, System
from rules.table.switches import Switches


class Table(Record):
    KIND: ClassVar[str] = "table"

    guild: int | None = None
    gms: tuple[UserId, ...] = ()
    preset: str = "house"
    switches: Switches = Switches()

    @property
    def tag(self) -> str:
        return AT_HAND

    @property
    def system(self) -> System:
        return "d20" if self.preset == D20.name else "tnt"

    @property
    def ruleset(self) -> Ruleset:
        return EDITIONS[self.switches.attribute_names] if self.system == "tnt" else D20

    @property
    def switch_names(self) -> tuple[str, ...]:
        """The switches that mean something under its system."""
        return self.ruleset.switch_names


class PendingImport(Record):
    """A file that waits for its button, so that the button outlasts a restart."""

    KIND: ClassVar[str] = "pending import"
    DISPOSABLE: ClassVar[bool] = True
    HAS_HISTORY: ClassVar[bool] = False

    user: UserId
    text: str
    changes: tuple[str, ...]
    """What the user was told that it would change."""
    owners: tuple[UserId, ...] = ()
    """The users that the file names."""
