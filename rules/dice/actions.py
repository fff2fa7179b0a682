"""A plain roll of dice, as it is asked for."""

from dataclasses import dataclass

from rules.base.actions import Action


@dataclass(frozen=True)
class RollDice(Action, stored_as="RollDice"):
    """Roll dice that change nothing."""

    text: str
    secret: bool = False
