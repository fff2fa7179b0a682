"""Keeping rolls, actions and random tables under a name, and using them."""

from dataclasses import dataclass

from rules.base.actions import Action, Tap
from rules.saved.entries import RandomTable, SavedCall
from rules.table.switches import Importance


@dataclass(frozen=True)
class UseSaved(Action, stored_as="UseSaved"):
    name: str


@dataclass(frozen=True)
class AddSaved(Action, stored_as="AddSaved"):
    name: str
    text: str
    table: RandomTable | None = None
    shared: bool | None = None
    """Whether the GM offers it to the players. By default the GM's are the GM's alone, unless a character is named."""
    call: SavedCall | None = None


@dataclass(frozen=True)
class DeleteSaved(Action, stored_as="DeleteSaved"):
    name: str


@dataclass(frozen=True)
class ListSaved(Action, stored_as="ListSaved"):
    pass


@dataclass(frozen=True)
class Do(Action, stored_as="Do"):
    """The text of `/do`, any of whose actions may be a saved name."""

    text: str


@dataclass(frozen=True)
class RollText(Action, stored_as="Roll"):
    """The text of `/roll`: dice, or a saved name."""

    text: str
    secret: bool = False


@dataclass(frozen=True)
class UseChosen(Tap, stored_as="UseChosen", code="saved"):
    saved: int


@dataclass(frozen=True)
class FightRolled(Tap, stored_as="FightRolled", code="wander"):
    saved: int
    roll: int

    def spends(self, other: Tap) -> bool:
        return other == self


@dataclass(frozen=True)
class CallInWords(Action, stored_as="CallInWords"):
    """The options of `/call`. Its `rolls` may be the name of a saved call, whose terms those given here replace."""

    rolls: str
    importance: Importance | None = None
    task: str = ""
    success: str = ""
    failure: str = ""
    secret: bool = False
    hide_stakes: bool = False
    save_as: str = ""
