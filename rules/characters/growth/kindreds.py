"""The peoples of the game, and how each differs from a human."""

import math
import re
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.limits import Limit
from rules.base.values import Value
from rules.table.switches import Switches

MULTIPLIER = Limit(1_000, "a kindred's multiplier is at most {}")
HUMAN = ("human", "man", "woman")


def _require_ratio(stored: object) -> object:
    """`Fraction` would also take `1e999999999`, and work it out."""
    if not re.fullmatch(r"\d{1,9}(?:/[1-9]\d{0,8})?", str(stored)):
        raise ValueError("a multiplier is written like 3/2")
    return stored


Ratio = Annotated[Fraction, BeforeValidator(_require_ratio)]


class Kindred(Value):
    name: str
    aliases: tuple[str, ...] = ()
    multipliers: dict[Attribute, Ratio] = {}
    height: Ratio = Fraction(1)

    def multiplier(self, attribute: Attribute) -> Fraction:
        return self.multipliers.get(attribute, Fraction(1))

    def scaled(self, attribute: Attribute, rolled: int, switches: Switches) -> int:
        times = self.multiplier(attribute)
        rounds_up = switches.rounding == "toward_roll" and times < 1
        return max(1, math.ceil(rolled * times) if rounds_up else math.floor(rolled * times))

    @property
    def differences(self) -> list[str]:
        """`ST × 2`, `height × 2/3`."""
        figures = {**{key.upper(): times for key, times in self.multipliers.items()}, "height": self.height}
        return [f"{name} × {written(times)}" for name, times in figures.items() if times != 1]

    def require_sound(self) -> None:
        for times in (*self.multipliers.values(), self.height):
            if MULTIPLIER.check(math.ceil(times)) < 1:
                raise Refusal("A kindred's multiplier is more than 0.")


def written(times: Fraction) -> str:
    """`2/3`, but `0.67`."""
    return str(times) if times.denominator <= 10 else f"{float(times):.4g}"
