"""What consequences leave at a table: the time that has passed, and choices that wait for a tap."""

from typing import ClassVar, Self

from rules.base.values import ChannelId, Record, RecordId


class Clock(Record):
    """The time that has passed in one channel or thread. The table's clock is their sum.

    They are kept apart so that undo in one thread never waits on the rounds fought in another.
    """

    KIND: ClassVar[str] = "clock"
    TAG: ClassVar[str] = "clock"

    channel: ChannelId
    rounds: int = 0

    @property
    def tag(self) -> str:
        return self.TAG


class Dilemma(Record):
    """`choose: 2 damage or pay 10 gp`. It is deleted when one option is taken, so that only one ever is."""

    KIND: ClassVar[str] = "choice"

    character: RecordId
    channel: ChannelId
    options: tuple[str, ...]
    """Each in its own wording."""
    miss: int = 0
    margin: int = 0
    by_gm: bool = True

    def without_secrets(self) -> Self:
        """An option may give an item that has one."""
        return self.but(options=())
