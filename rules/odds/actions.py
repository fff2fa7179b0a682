"""What can be asked about chances."""

from dataclasses import dataclass

from rules.base.actions import Action


@dataclass(frozen=True)
class ShowStats(Action, stored_as="ShowStats"):
    player: int | None = None


@dataclass(frozen=True)
class AskOdds(Action, stored_as="AskOdds"):
    text: str
    secret: bool = False
