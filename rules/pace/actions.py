"""What can be asked of a table's pace."""

from dataclasses import dataclass

from rules.base.actions import Action


@dataclass(frozen=True)
class SetPace(Action, stored_as="SetPace"):
    """In seconds, where 0 is off. None leaves a setting as it is."""

    deadline: int | None = None
    remind: int | None = None
    auto: bool | None = None


@dataclass(frozen=True)
class ShowPace(Action, stored_as="ShowPace"):
    pass


@dataclass(frozen=True)
class SetAway(Action, stored_as="SetAway"):
    user: int
    name: str
    until: int | None
    """In Unix time. None is back."""


@dataclass(frozen=True)
class FireTimer(Action, stored_as="FireTimer"):
    """Only the bot's own clock asks for this."""

    timer: int
    can_post: bool
