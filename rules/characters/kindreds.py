"""The peoples of the game, and how each differs from a human."""

from fractions import Fraction

from rules.base.attributes import Attribute
from rules.base.values import Value


class Kindred(Value):
    name: str
    aliases: tuple[str, ...] = ()
    multipliers: dict[Attribute, Fraction] = {}
    height: Fraction = Fraction(1)

    def multiplier(self, attribute: Attribute) -> Fraction:
        return self.multipliers.get(attribute, Fraction(1))

    def scaled(self, attribute: Attribute, rolled: int) -> int:
        return max(1, int(rolled * self.multiplier(attribute)))
