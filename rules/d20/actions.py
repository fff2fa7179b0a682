"""What can be asked for at a d20 table, beyond the shots, falls, rests and fights that both systems have."""

from dataclasses import dataclass
from typing import Literal

from rules.base.actions import Action, Tap
from rules.d20.mending import Pool


@dataclass(frozen=True)
class Attack(Action, stored_as="Attack"):
    target: str
    """For a called shot it may end in the location: `orc 2's left arm`."""
    weapon: str = ""
    location: str = ""
    sneak: bool = False
    backstab: bool = False
    inflict: str = ""
    """The strength of the spell, such as `light`, or its dice."""
    flanking: bool = False
    bonus: int = 0
    assisted: bool = False


@dataclass(frozen=True)
class Damage(Action, stored_as="Damage"):
    """Damage that was rolled elsewhere."""

    amount: str
    to_wounds: bool = False
    types: tuple[str, ...] = ()
    critical: bool = False
    location: str = ""
    weapon_size: str = ""
    multiplier: int = 2
    """For a critical whose amount is a weapon's dice."""


@dataclass(frozen=True)
class Act(Action, stored_as="Act"):
    """An action that the bot did not see, but that may force saves."""

    assisted: bool = False


@dataclass(frozen=True)
class Heal(Action, stored_as="Heal"):
    amount: str
    pool: Pool | None = None


@dataclass(frozen=True)
class Treat(Action, stored_as="Treat"):
    """A Heal check by `healer` on `who`. With no healer, it is the user's active character."""

    healer: str = ""
    bonus: int | None = None
    total: int | None = None
    """A check that was rolled elsewhere."""


@dataclass(frozen=True)
class Decree(Action, stored_as="Decree"):
    """What only the GM can simply declare."""

    what: Literal["stabilise", "revive", "wake", "new meeting"]


@dataclass(frozen=True)
class PassRound(Action, stored_as="PassRound"):
    """A round of bleeding outside a fight."""


@dataclass(frozen=True)
class Dream(Action, stored_as="Dream"):
    patient: str = ""
    stop_bleeding: bool = False


@dataclass(frozen=True)
class DreamAway(Tap, stored_as="DreamAway", code="dream"):
    """Reverse one attack. Dreamer 0 is the victim itself if it is the user's, and otherwise their active character."""

    victim: int
    blow: int
    dreamer: int = 0

    def spends(self, other: Tap) -> bool:
        return other == self


@dataclass(frozen=True)
class EndTurn(Action, stored_as="EndTurn"):
    pass


@dataclass(frozen=True)
class NextTurn(Tap, stored_as="NextTurn", code="turn"):
    fight: int
    round: int
    turn: int


@dataclass(frozen=True)
class ShowD20Foes(Tap, stored_as="ShowD20Foes", code="d20foes"):
    fight: int
