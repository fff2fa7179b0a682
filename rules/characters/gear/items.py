"""What a character carries. Weights are in weight units, and prices in gold."""

from typing import Literal

from rules.base.values import Value


class Item(Value):
    name: str
    count: int = 1
    weight: int = 0
    price: int = 0
    note: str = ""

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


class Armour(Item):
    hits: int
    st: int = 0
    magic: bool = False
    bonus: int = 0
    """The part of `hits` that is enchantment."""
    worn: bool = True
    doubled: bool = False
    """Whether `hits` already holds a warrior's doubling."""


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
