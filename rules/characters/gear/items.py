"""What a character carries. Weights are in weight units, and prices in gold."""

import math
from fractions import Fraction
from typing import Literal, Self

from rules.base.names import counted
from rules.base.values import Value
from rules.characters.health.effects import Effect


class Powers(Value):
    """What an item does. Each consequence is kept as its wording."""

    use: str = ""
    charges: int | None = None
    """With none, using it uses it up."""
    worn: str = ""
    effect: Effect | None = None
    """What `worn` comes to."""
    poison: str = ""
    note: str = ""
    """A secret that is only words."""

    def written(self) -> list[str]:
        """As a sheet has them, between semicolons."""
        charges = "" if self.charges is None else f", {counted(self.charges, 'charge')}"
        parts = (
            self.use and f"use: {_whole(self.use)}{charges}",
            self.worn and f"worn: {_whole(self.worn)}",
            self.poison and f"poison [{self.poison}]",
            self.note,
        )
        return [part for part in parts if part]


def _whole(wording: str) -> str:
    return f"[{wording}]" if ";" in wording else wording


class Item(Value):
    name: str
    count: int = 1
    weight: int = 0
    price: int = 0
    small_change: int = 0
    """The copper in its price beyond whole gold."""
    per: int = 1
    """How many the price and the weight are for: 24 arrows."""
    note: str = ""
    powers: Powers | None = None
    secret: Powers | None = None
    """Powers that only the GM sees. They work all the same."""
    equipped: bool = False
    """For what is neither a weapon nor armour."""

    @property
    def is_in_use(self) -> bool:
        return self.equipped

    @property
    def all_powers(self) -> list[Powers]:
        return [each for each in (self.powers, self.secret) if each]

    @property
    def aside(self) -> str:
        """Its note and the powers that anyone may see."""
        return "; ".join(filter(None, (self.note, *(self.powers.written() if self.powers else ()))))

    def after_rounds(self, rounds: int) -> Self:
        """While it is in use, whatever recurs from it draws nearer."""
        sets = {"powers": self.powers, "secret": self.secret} if self.is_in_use else {}
        return self.but(
            **{key: each.but(effect=each.effect.after(rounds)) for key, each in sets.items() if each and each.effect}
        )

    def price_of(self, count: int) -> "Coins":
        gp, copper = divmod(math.ceil(Fraction((100 * self.price + self.small_change) * count, self.per)), 100)
        return Coins(gp=gp, sp=copper // 10, cp=copper % 10)

    def priced(self, price: "Coins", count: int) -> Self:
        """As it is if that many cost so much."""
        gold, copper = divmod(price.in_copper * self.per // count, 100)
        return self.but(price=gold, small_change=copper)

    @property
    def weight_of_all(self) -> int:
        return self.weight * self.count if self.per == 1 else math.ceil(Fraction(self.weight * self.count, self.per))

    def times(self, count: int) -> str:
        """`dirk`, or `3 × dirk`."""
        return self.name if count == 1 else f"{count:,} × {self.name}"


class Weapon(Item):
    dice: int
    adds: int = 0
    st: int = 0
    dex: int = 0
    two_handed: bool = False
    missile: Literal["thrown", "fired"] | None = None
    ammo: int | None = None
    magic: bool = False
    poison: str = ""
    held: int = 0
    """How many of these are in hand."""
    dropped: bool = False
    """Whether an injury made it fall, and nothing has been taken up since."""

    @property
    def is_in_use(self) -> bool:
        return self.held > 0


class Armour(Item):
    hits: int
    st: int = 0
    magic: bool = False
    bonus: int = 0
    """The part of `hits` that is enchantment."""
    worn: bool = True
    doubled: bool = False
    """Whether `hits` already holds a warrior's doubling."""

    @property
    def is_in_use(self) -> bool:
        return self.worn


class Coins(Value):
    gp: int = 0
    sp: int = 0
    cp: int = 0

    @property
    def in_copper(self) -> int:
        return 100 * self.gp + 10 * self.sp + self.cp

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {coin}" for coin, count in self if count) or "0 gp"


BARE_HANDS = Weapon(name="bare hands", dice=1)
