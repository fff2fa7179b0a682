"""What a sheet's button asks before it acts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.base.actions import Tap
from rules.base.errors import Refusal
from rules.base.names import N, key_of
from rules.home.actions import FromSheet


@dataclass(frozen=True)
class OfferedAnswer:
    label: str
    tap: Tap
    about: str = ""
    chance: float | None = None


@dataclass(frozen=True)
class Question:
    """A few answers on buttons, and any number in menus, each under its heading."""

    asked: FromSheet
    title: str
    buttons: Sequence[OfferedAnswer] = ()
    menus: Mapping[str, Sequence[OfferedAnswer]] = field(default_factory=dict)
    note: str = ""


def picked(key: str, things: Iterable[N], what: str) -> N:
    """The one that a button was made for."""
    if found := next((each for each in things if key_of(each.name) == key), None):
        return found
    raise Refusal(f"That {what} is no longer there to choose. Start again from the sheet: /char show.")
