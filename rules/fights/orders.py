"""What a fighter can declare for a round."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.values import RecordId, Value
from rules.magic.spells import Casting
from rules.saves.saving_roll import Save
from rules.shots.locations import Spot

FighterId = RecordId
"""A character's record id, or a monster's negative number within its fight."""


class Melee(Value):
    kind: Literal["fight", "berserk", "defend"] = "fight"


class Missile(Value):
    kind: Literal["shoot"] = "shoot"
    target: FighterId
    weapon: str = ""
    level: int
    """Range × size, or the GM's level, before English."""
    english: int = 0
    by_player: bool = False
    """Whether a player chose or raised the level."""
    improvised: bool = False
    """Whether `weapon` is any object, thrown, and not on the sheet."""


class Magic(Value):
    kind: Literal["cast"] = "cast"
    casting: Casting
    target: FighterId | None = None


class Stunt(Value):
    """A stunt or flight: a saving roll at the GM's level."""

    kind: Literal["stunt", "flee"]
    save: Save
    task: str = ""
    by_player: bool = False
    patient: FighterId | None = None
    """Whose bleeding the stunt stops."""


class Aim(Value):
    """A called shot."""

    kind: Literal["aim"] = "aim"
    target: FighterId
    spot: Spot
    backstab: bool = False
    by_player: bool = False

    @property
    def location(self) -> str:
        return self.spot.name


Order = Annotated[Melee | Missile | Magic | Stunt | Aim, Field(discriminator="kind")]
FIGHT = Melee()


def target_of(order: Order | None) -> int | None:
    return order.target if isinstance(order, Missile | Magic | Aim) else None
