"""Called shots, and the tending of injuries, as they are asked for."""

from dataclasses import dataclass, field
from typing import Literal

from rules.base.actions import Action, Tap
from rules.characters.health.injuries import Severity

State = Literal[Severity, "severed", "staunched", "improved", "healed"]


@dataclass(frozen=True)
class SetInjury(Action, stored_as="SetInjury"):
    now: State
    location: str = ""
    """Empty is every injury."""


@dataclass(frozen=True)
class ShowLocations(Action, stored_as="ShowLocations"):
    pass


@dataclass(frozen=True)
class ReplaceLocations(Action, stored_as="ReplaceLocations"):
    text: str


@dataclass(frozen=True)
class ResetLocations(Tap, stored_as="ResetLocations", code="locations"):
    pass


@dataclass(frozen=True)
class Staunch(Action, stored_as="Staunch"):
    patient: str = ""
    """Empty is whoever does it."""


@dataclass(frozen=True)
class CallShot(Action, stored_as="Shot"):
    """A called shot. With no `location`, `target` holds both, as in `ogre's left arm` or `orc 2 head`."""

    target: str
    location: str = ""
    backstab: bool = False
    weapon: str = ""
    """Empty is whatever is in hand."""
    shoots: bool = field(default=False, kw_only=True)
    """Whether a weapon that could either strike or be thrown is thrown."""
    standing: bool = field(default=False, kw_only=True)
    """Whether it is for every round in which nothing else is declared."""
    when: str = field(default="", kw_only=True)
    """The test that a standing order waits for."""
