"""Saving rolls that nobody called, their AP and their secrecy, as they are asked for."""

from dataclasses import dataclass

from rules.base.actions import Action, Tap
from rules.base.attributes import Attribute
from rules.saves.saving_roll import Ask
from rules.table.switches import MULTIPLIERS, Importance


@dataclass(frozen=True)
class RaiseImportance(Tap, stored_as="RaiseImportance", code="raise"):
    award: int
    importance: Importance

    def spends(self, other: Tap) -> bool:
        if isinstance(other, RaiseImportance) and other.award == self.award:
            return MULTIPLIERS[other.importance] <= MULTIPLIERS[self.importance]
        return False


@dataclass(frozen=True)
class SettleAward(Tap, stored_as="SettleAward", code="settle"):
    award: int
    """0 is every award that is waiting."""
    grant: bool

    def spends(self, other: Tap) -> bool:
        if isinstance(other, RaiseImportance):
            return other.award == self.award and not self.grant
        return isinstance(other, SettleAward) and other.award == self.award


@dataclass(frozen=True)
class Reveal(Tap, stored_as="Reveal", code="reveal"):
    secret: int

    def spends(self, other: Tap) -> bool:
        return other == self


@dataclass(frozen=True)
class RollSave(Action, stored_as="RollSave"):
    """Make a saving roll that nobody called."""

    ask: Ask
    secret: bool = False
    success: str = ""
    failure: str = ""


@dataclass(frozen=True)
class Versus(Action, stored_as="Versus"):
    """`st vs Gorz`, or against a monster `st vs ogre 30 level 2`."""

    attribute: Attribute
    opponent: str
    value: int | None = None
    """A monster's attribute."""
    level: int | None = None
    """A monster's dungeon level."""
    roll_off: bool = False
