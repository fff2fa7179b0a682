"""What can be asked of an adventure."""

from dataclasses import dataclass
from typing import Literal

from rules.base.actions import Action, Tap

Mode = Literal["solo", "gm"]


@dataclass(frozen=True)
class AddAdventure(Action, stored_as="AddAdventure"):
    text: str
    untitled: str
    """What it is called if it has no title."""


@dataclass(frozen=True)
class ForgetAdventure(Action, stored_as="ForgetAdventure"):
    name: str


@dataclass(frozen=True)
class ListAdventures(Tap, stored_as="ListAdventures", code="adventures"):
    pass


@dataclass(frozen=True)
class StartAdventure(Action, stored_as="StartAdventure"):
    name: str
    mode: Mode | None = None


@dataclass(frozen=True)
class OpenAdventure(Tap, stored_as="OpenAdventure", code="adventure"):
    """Starting one from a button."""

    book: int
    """A checksum of its name."""
    solo: bool
    character: int = 0
    """0 is the user's active one."""
    anyway: bool = False
    """Whether it is for a character whom the book is not meant for."""
    newcomer: str = ""
    """The type of a ready-made character to add and play it with."""


@dataclass(frozen=True)
class ShowAdventure(Tap, stored_as="ShowAdventure", code="place"):
    pass


@dataclass(frozen=True)
class GoToPlace(Action, stored_as="GoToPlace"):
    place: str


@dataclass(frozen=True)
class EndAdventure(Action, stored_as="EndAdventure"):
    pass


@dataclass(frozen=True)
class PlaytestAdventure(Action, stored_as="PlaytestAdventure"):
    name: str
    runs: int


@dataclass(frozen=True)
class MakeMove(Tap, stored_as="MakeMove", code="move"):
    """One act of solo play."""

    run: int
    stamp: int
    move: int
    """A checksum of what the move is, which holds whatever else comes to be offered."""

    def spends(self, other: Tap) -> bool:
        return isinstance(other, MakeMove)


@dataclass(frozen=True)
class TakeCue(Tap, stored_as="TakeCue", code="cue"):
    """The GM does one step of a place, or takes one of its exits."""

    run: int
    stamp: int
    cue: int
    character: int = 0
    """Whom it falls on. 0 has the bot ask if there is a choice, and -1 is everyone."""
