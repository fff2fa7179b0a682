"""A table: one channel's game."""

from typing import ClassVar, Literal

from rules.base.values import AT_HAND, Record, UserId
from rules.table.switches import Switches

D20_PRESET = "d20-wounds"

System = Literal["tnt", "d20"]
SYSTEM_NAMES: dict[System, str] = {"tnt": "Tunnels & Trolls", "d20": D20_PRESET}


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
    def is_d20(self) -> bool:
        return self.preset == D20_PRESET

    @property
    def system(self) -> System:
        return "d20" if self.is_d20 else "tnt"

    @property
    def switch_names(self) -> list[str]:
        """The switches that mean something under its system."""
        if self.is_d20:
            return ["hide_mr", "dream"]
        return [name for name in Switches.model_fields if name != "dream"]


class PendingImport(Record):
    """A file that waits for its button, so that the button outlasts a restart."""

    KIND: ClassVar[str] = "pending import"

    user: UserId
    text: str
    changes: tuple[str, ...]
    """What the user was told that it would change."""
