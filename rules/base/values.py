"""The immutable values that all state is made of."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

AT_HAND = "at hand"
"""The tag of records that every command may need, and that are therefore loaded with their table."""

RecordId = Annotated[int, "record id"]
"""A stored field that points to another record, and is renumbered when a table is imported."""
ChannelId = Annotated[int, "channel id"]
"""A stored field that says in which channel or thread a record lives."""
UserId = Annotated[int, "user id"]
"""A stored field that names a Discord user, and is cleared when they erase their data."""


class Value(BaseModel):
    """An immutable value. A field added to a stored one needs a default, so that old data still opens."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no {', '.join(unknown)}")
        return self.model_copy(update=changes)


class Record(Value):
    """A value that a table keeps. Ids rise in order of creation and are never used twice."""

    KIND: ClassVar[str]
    """The name it is stored under, fixed for good."""
    KINDS: ClassVar[dict[str, type["Record"]]] = {}
    DISPOSABLE: ClassVar[bool] = False
    """Whether the table can do without it. If it holds anything of a user who erases their data, it goes whole."""
    HAS_HISTORY: ClassVar[bool] = True
    """Whether the journal keeps what it was, for undo. If not, nothing is left of it once it is deleted."""

    id: int = 0

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "KIND" in vars(cls):
            Record.KINDS[cls.KIND] = cls

    @staticmethod
    def parsed(kind: str, body: str) -> "Record":
        return Record.KINDS[kind].model_validate_json(body)

    @property
    def tag(self) -> str:
        """What it can be looked up by, other than its id."""
        return ""

    @property
    def is_exported(self) -> bool:
        """Whether it travels in its table's file. What is over, or only a posted button can reach, stays behind."""
        return not self.DISPOSABLE

    def without_secrets(self) -> Self:
        """As the player whose it is may see it."""
        return self


class Gauge(Value):
    """A score that is spent and recovered."""

    current: int
    max: int

    @classmethod
    def full(cls, value: int) -> Self:
        return cls(current=value, max=value)

    def changed(self, amount: int) -> Self:
        """After a loss, or after a recovery, which stops at the maximum."""
        return self.but(current=min(self.current + amount, max(self.max, self.current)))

    def raised(self, amount: int) -> Self:
        """After a lasting change, which moves both values."""
        return self.but(current=self.current + amount, max=self.max + amount)

    def __str__(self) -> str:
        return str(self.max) if self.current == self.max else f"{self.current}/{self.max}"
