"""Versus rolls: one attribute, two sides."""

from rules.base.attributes import Attribute, attribute_adds
from rules.base.chance import Dice, Throws, roll_over, total_of, written
from rules.base.values import Value


class Contender(Value):
    name: str
    value: int
    level: int
    throws: Throws = ()
    roll_off: tuple[int, ...] = ()
    veiled: bool = False
    """Whether only its total may be shown."""

    @property
    def total(self) -> int:
        return total_of(self.throws) + attribute_adds(self.value)

    @property
    def working(self) -> str:
        adds = attribute_adds(self.value)
        roll_off = f", roll-off {', '.join(map(str, self.roll_off))}" if self.roll_off else ""
        if self.veiled:
            return f"{self.total}{roll_off}"
        return f"{written(self.throws)} {'-' if adds < 0 else '+'} {abs(adds)} = {self.total}{roll_off}"


class Contest(Value):
    attribute: Attribute
    first: Contender
    second: Contender

    @property
    def winner(self) -> Contender | None:
        first, second = ((side.total, side.roll_off) for side in (self.first, self.second))
        if first == second:
            return None
        return self.first if first > second else self.second

    @property
    def verdict(self) -> str:
        if self.winner is None:
            return f"{self.first.name} and {self.second.name} tie"
        margin = abs(self.first.total - self.second.total)
        return f"{self.winner.name} wins " + (f"by {margin}" if margin else "the roll-off")

    @property
    def ap(self) -> tuple[int, int]:
        """What each side earns: its dice times the other's level."""
        return total_of(self.first.throws) * self.second.level, total_of(self.second.throws) * self.first.level


def contest(attribute: Attribute, first: Contender, second: Contender, dice: Dice, *, roll_off: bool) -> Contest:
    first = first.but(throws=roll_over(dice, 2))
    second = second.but(throws=roll_over(dice, 2))
    while roll_off and (first.total, first.roll_off) == (second.total, second.roll_off):
        first = first.but(roll_off=(*first.roll_off, *dice.roll(1, 6)))
        second = second.but(roll_off=(*second.roll_off, *dice.roll(1, 6)))
    return Contest(attribute=attribute, first=first, second=second)
