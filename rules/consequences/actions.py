"""Consequences as they are asked for: damage, healing, rewards, conditions and the use of items."""

from dataclasses import dataclass, field

from rules.base.actions import Action, Tap
from rules.consequences.released import ReleasedChange


@dataclass(frozen=True)
class Adjust(Action, stored_as="Adjust"):
    wording: str = ""
    changes: tuple[ReleasedChange, ...] = ()
    """What a request from release 0.1.0 holds instead."""


@dataclass(frozen=True)
class Impose(Tap, stored_as="Impose", code="impose"):
    """The GM applies what the bot left to them. With no `wording`, a form asks for it."""

    character: int
    wording: str = ""

    def spends(self, other: Tap) -> bool:
        """One that is for several characters may be needed again."""
        return self.character != 0 and other == Impose(self.character, self.wording)


@dataclass(frozen=True)
class TakeOption(Tap, stored_as="TakeOption", code="option"):
    dilemma: int
    option: int

    def spends(self, other: Tap) -> bool:
        return isinstance(other, TakeOption) and other.dilemma == self.dilemma


@dataclass(frozen=True)
class UseItem(Action, stored_as="UseItem"):
    """`use wand on orc 2`."""

    item: str
    target: str = ""
    consumes: bool = False
    """Whether it is eaten or drunk, and so used up even if it does nothing."""
    standing: bool = field(default=False, kw_only=True)
    when: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class RevealItem(Action, stored_as="RevealItem"):
    item: str
