"""Feats: deeds whose saving roll is worked out from what is attempted. Lengths are in feet unless they say."""

import math
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.base.attributes import Attribute
from rules.base.values import Value
from rules.characters.gear.items import Weapon

JumpKind = Literal["running", "standing", "high"]
MATERIALS = {"soft wood": 1, "hard wood": 2, "reinforced wood": 2, "soft metal": 3, "stone": 4, "hard metal": 5}
ORDEALS = {
    "a day's hike": 1,
    "a marathon": 2,
    "a marathon in a passable time": 3,
    "a marathon in a good time": 4,
    "a marathon, placing near the top": 5,
    "days of forced march": 6,
    "a forced march, arriving fit to fight": 7,
}
MISSILES = {3: "a hurled weapon", 4: "an arrow or a spear-thrower's dart", 5: "a sling bullet or a bolt"}
STEP = 5
"""The feet to a die of falling damage, and to a level of scrambling."""


def figure(length: float) -> str:
    return f"{length:,.2f}".rstrip("0").rstrip(".")


def any_object(name: str) -> Weapon:
    """Thrown, it does 0 dice and personal adds."""
    return Weapon(name=name, dice=0, missile="thrown")


def stressed_jump_level(speed_needed: int) -> int:
    """The SR level for a jump that `speed_needed` would clear unhurried."""
    return max(1, math.ceil(speed_needed / 5) - 1)


class _Feat(Value):
    ATTRIBUTE: ClassVar[Attribute]

    modifier: int = 0
    talent: str = ""

    @property
    def level(self) -> int:
        """0 where there is no roll."""
        raise NotImplementedError

    @property
    def working(self) -> str:
        """How the level came about."""
        raise NotImplementedError


class Break(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "st"

    kind: Literal["break"] = "break"
    thing: str
    material: str
    inches: float = 1

    @property
    def doublings(self) -> int:
        return max(1, int(self.inches)).bit_length() - 1

    @property
    def level(self) -> int:
        return MATERIALS[self.material] + self.doublings

    @property
    def working(self) -> str:
        base = f"An inch of {self.material} is level {MATERIALS[self.material]}"
        return f"{base}, +{self.doublings} for doubling to {2**self.doublings:,} in" if self.doublings else base

    def __str__(self) -> str:
        return f"Break {figure(self.inches)} in {self.thing}"


class HoldBreath(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "con"

    kind: Literal["hold breath"] = "hold breath"
    minute: int = 1

    @property
    def level(self) -> int:
        return self.minute

    @property
    def working(self) -> str:
        return f"A level for each minute without air makes {self.level}"

    def __str__(self) -> str:
        return f"Hold breath, minute {self.minute}"


class Endure(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "con"

    kind: Literal["endure"] = "endure"
    ordeal: str
    laden: bool = False

    @property
    def level(self) -> int:
        return ORDEALS[self.ordeal] + self.laden

    @property
    def working(self) -> str:
        return f"Level {ORDEALS[self.ordeal]} for {self.ordeal}" + ", +1 for a light load" * self.laden

    def __str__(self) -> str:
        return f"Endure {self.ordeal}" + ", with a light load" * self.laden


class CatchMissile(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "dex"

    kind: Literal["catch"] = "catch"
    missile: str
    base: int
    english: int = 0

    @property
    def level(self) -> int:
        return self.base + self.english

    @property
    def working(self) -> str:
        return f"Level {self.base} for {MISSILES[self.base]}{_english(self.english)}"

    def __str__(self) -> str:
        return f"Catch the {self.missile}"


class Bullseye(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "dex"

    kind: Literal["bullseye"] = "bullseye"
    thing: str = ""
    target: str = ""
    base: int
    english: int = 0

    @property
    def level(self) -> int:
        return self.base + self.english

    @property
    def working(self) -> str:
        return f"Level {self.base} is the GM's to set{_english(self.english)}"

    def __str__(self) -> str:
        return (f"Throw {self.thing}" if self.thing else "Bullseye") + (self.target and f" at {self.target}")


class Scramble(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "spd"

    kind: Literal["scramble"] = "scramble"
    feet: float
    sheer: bool = False

    @property
    def level(self) -> int:
        return math.ceil(self.feet / STEP) + self.sheer

    @property
    def working(self) -> str:
        return f"A level for each 5 ft or part makes {self.level - self.sheer}" + ", +1 as it is sheer" * self.sheer

    def __str__(self) -> str:
        return f"Scramble {figure(self.feet)} ft" + " sheer" * self.sheer


class HangOn(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "st"

    kind: Literal["hang on"] = "hang on"
    feet: float | None = None
    """How far there is to fall, if that is known."""

    @property
    def level(self) -> int:
        return 1

    @property
    def working(self) -> str:
        return "Hanging on short of a ledge is level 1"

    def __str__(self) -> str:
        return "Hang on"


class Jump(_Feat):
    ATTRIBUTE: ClassVar[Attribute] = "spd"

    kind: Literal["jump"] = "jump"
    feet: float
    how: JumpKind = "running"
    stressed: bool = False
    depth: float | None = None
    """How far there is to fall, if that was said."""

    @property
    def speed_needed(self) -> int:
        """The SPD that clears it unhurried: a foot for each point with a run, half that standing, a fifth upward."""
        return math.ceil(self.feet) * {"running": 1, "standing": 2, "high": 5}[self.how]

    @property
    def level(self) -> int:
        """Unhurried, it is for those whose SPD falls short."""
        under_stress = stressed_jump_level(self.speed_needed)
        return under_stress if self.stressed else max(1, under_stress - 1)

    @property
    def working(self) -> str:
        needs = f"It takes SPD {self.speed_needed} to clear unhurried"
        stress = f"level {stressed_jump_level(self.speed_needed)} under stress"
        return f"{needs}, so {stress}" if self.stressed else f"{needs}; with less, {stress} and {self.level} unhurried"

    def __str__(self) -> str:
        below = "" if self.depth is None else f" over a {figure(self.depth)} ft drop"
        return f"Jump {figure(self.feet)} ft {self.how}{below}" + ", stressed" * self.stressed


class Drop(_Feat):
    """A fall."""

    ATTRIBUTE: ClassVar[Attribute] = "spd"

    kind: Literal["fall"] = "fall"
    feet: float
    pushed: bool = False
    shed: int | None = None
    """The dice that the faller tries to shed. None until they have chosen."""

    @property
    def dice(self) -> int:
        """The dice at risk: the first 5 ft are free, and each further full 5 ft is one."""
        return max(0, int(self.feet // STEP) - 1)

    @property
    def level(self) -> int:
        return self.shed + self.pushed if self.shed else 0

    @property
    def working(self) -> str:
        risk = f"The first 5 ft are free, then 1d6 for each full 5 ft: {self.dice:,}d6"
        shedding = f". Shedding {self.shed}{', +1 for the push,' * self.pushed} is level {self.level}"
        return risk + shedding * bool(self.shed)

    def __str__(self) -> str:
        return f"Fall {figure(self.feet)} ft" + ", pushed" * self.pushed


Feat = Annotated[
    Break | HoldBreath | Endure | CatchMissile | Bullseye | Scramble | HangOn | Jump | Drop, Field(discriminator="kind")
]


def _english(levels: int) -> str:
    return f", +{levels} for English" if levels else ""
