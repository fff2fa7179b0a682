"""The numbers that a d20 character has beyond its abilities."""

from typing import Literal, get_args

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.values import Gauge, Value
from rules.characters.health.injuries import Injury

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
DamageType = Literal["slashing", "piercing", "bludgeoning"]

WEAPON_DICE = limits.Limit(100, "a weapon rolls at most {} dice")
MULTIPLIER = limits.Limit(10, "a critical multiplier is at most {}")


class D20Weapon(Value):
    name: str
    dice: int = 1
    sides: int
    bonus: int = 0
    size: Size | None = None
    """None is its wielder's size."""
    types: tuple[DamageType, ...] = ()
    threat: int = 20
    """The lowest natural roll that threatens a critical."""
    multiplier: int = 2
    ranged: bool = False
    attack: int | None = None
    """Its own attack bonus, in place of its wielder's."""
    hands: Literal[1, 2] | None = None
    """None is as many as its name and size call for."""

    @property
    def damage(self) -> str:
        return f"{self.dice}d{self.sides}{self.bonus:+}".removesuffix("+0")

    def require_sound(self) -> None:
        limits.NAME.check(len(self.name))
        WEAPON_DICE.check(self.dice)
        MULTIPLIER.check(self.multiplier)
        limits.SIDES.check(self.sides)
        limits.ATTRIBUTE.check(max(abs(self.bonus), abs(self.attack or 0)))
        if min(self.dice, self.sides) < 1:
            raise Refusal(f"{self.name} needs at least one die with at least one side, as in 1d6.")
        if not 2 <= self.threat <= 20 or self.multiplier < 2:
            raise Refusal(
                f"{self.name} needs a threat range within 2-20 and a multiplier of 2 or more, as in 19-20/x2."
            )


class BlowTaken(Value):
    """What one attack did, kept until the round ends so that Dream Twisting can reverse it."""

    number: int
    critical: bool = False
    vitality: int = 0
    wounds: int = 0
    caused: tuple[str, ...] = ()
    """The conditions that it brought on, by their field in `D20Stats`."""
    location: str = ""
    earlier: Injury | None = None
    """The injury that was at that location before."""


class D20Stats(Value):
    """Stated bonuses are totals for an unhurt character: abilities count only by how far they have changed."""

    vitality: Gauge
    wounds: Gauge
    size: Size = "medium"
    wisdom: int | None = None
    toughness: int = 0
    """How many times the feat was taken."""
    ac: int | None = None
    """None, here and below, is what the ability alone gives."""
    touch_ac: int | None = None
    attack: int | None = None
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    initiative: int | None = None
    tumble: int | None = None
    """None is untrained."""
    heal: int | None = None
    sneak: int = 0
    """Dice of sneak attack."""
    speed: int | None = None
    weapons: tuple[D20Weapon, ...] = ()

    fatigued: bool = False
    unconscious: bool = False
    dead: bool = False
    bleeding: bool = False
    """Whether it is losing 1 WP a round for having been cut down to 0."""
    dreamt: bool = False
    """Whether it has tried Dream Twisting this meeting."""

    freshly_cut: bool = False
    """Whether the bleeding began this round, too soon to stabilise."""
    acted: bool = False
    """Whether it has acted this round while Staggered."""
    busy: bool = False
    """Whether it has acted this round at all."""
    dreaming: int = 0
    """For how many rounds, counting this one, Dream Twisting leaves it no action."""
    out: bool = False
    """Whether it can do nothing more this round."""
    out_next: bool = False
    blows: tuple[BlowTaken, ...] = ()
    blows_taken: int = 0

    @property
    def staggered(self) -> bool:
        return self.wounds.current <= 0

    @property
    def why_out(self) -> str:
        """What keeps the living from acting, to follow a name. Empty if nothing does."""
        if self.unconscious:
            return "is unconscious"
        return "is out for this round" if self.out else ""
