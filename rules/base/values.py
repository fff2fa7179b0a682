"""The immutable values that all state is made of."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, ClassVar, ParamSpec, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict

AT_HAND = "at hand"
"""The tag of records that every command may need, and that are therefore loaded with their table."""

RecordId = Annotated[int, "record id"]
"""A stored field that points to another record, and is renumbered when a table is imported."""
ChannelId = Annotated[int, "channel id"]
"""A stored field that says in which channel or thread a record lives."""
UserId = Annotated[int, "user id"]
"""A stored field that names a Discord user, and is cleared when they erase their data."""

_Fields = ParamSpec("_Fields")
_V = TypeVar("_V", bound="Value")
_set_fields, _set_stated, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
"""A pydantic model is these four slots. A test holds what is put together from them to pydantic's own."""


class Value(BaseModel):
    """An immutable value. A field added to a stored one needs a default, so that old data still opens."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is `model_copy` at a third of the cost, since all change comes here."""
        before, stated = self.__dict__, self.__pydantic_fields_set__
        fields = before | changes
        if len(fields) > len(before):
            raise TypeError(f"{type(self).__name__} has no {', '.join(changes.keys() - before.keys())}")
        return _assembled(type(self), fields, stated if stated.issuperset(changes) else stated.union(changes))


def unvalidated(kind: Callable[_Fields, _V]) -> Callable[_Fields, _V]:
    """A quicker constructor, for what the rules work out by the thousand. Only the type checker checks its fields."""
    model = cast("type[_V]", kind)
    defaults = {name: field.default for name, field in model.model_fields.items()}
    stated = set(defaults)
    return lambda *_, **fields: _assembled(model, defaults | fields, stated)


def _assembled(kind: type[_V], fields: dict[str, Any], stated: set[str]) -> _V:
    value = object.__new__(kind)
    _set_fields(value, fields)
    _set_stated(value, stated)
    _set_extra(value, None)
    _set_private(value, None)
    return value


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

    def changed(self, amount: int) -> "Gauge":
        """After a loss, or after a recovery, which stops at the maximum."""
        current, most = self.current, self.max
        return _gauge(min(current + amount, max(most, current)), most)

    def raised(self, amount: int) -> Self:
        """After a lasting change, which moves both values."""
        return self.but(current=self.current + amount, max=self.max + amount)

    def __str__(self) -> str:
        return str(self.max) if self.current == self.max else f"{self.current}/{self.max}"


@lru_cache(maxsize=4096)
def _gauge(current: int, most: int) -> Gauge:
    """The same few come up blow after blow."""
    return Gauge(current=current, max=most)


def belonging_tag(character: int) -> str:
    """The tag of a record that a character has at most one of, such as its portrait."""
    return f"of {character}"
