"""Whether dice have fallen as fair dice do, and saving rolls as their chances said."""

import math
import operator
from dataclasses import astuple, dataclass, field
from typing import Literal

_FEWEST_A_FACE = 5
"""Below this many rolls expected on each face, the chi-squared test is not to be trusted."""
_UNEVEN, _SUSPECT = 0.05, 0.001


@dataclass(frozen=True)
class FaceTally:
    counts: tuple[int, ...]
    """How often each face of one kind of die has come up, from 1."""

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.rolls

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def rolls_needed(self) -> int:
        return _FEWEST_A_FACE * self.sides

    @property
    def chance(self) -> float:
        """The chance that a fair die, rolled as often, would fall at least this unevenly."""
        even = self.rolls / self.sides
        return chi_squared_tail(sum((count - even) ** 2 / even for count in self.counts), self.sides - 1)

    @property
    def verdict(self) -> Literal["too few", "fair", "uneven", "suspect"]:
        if self.rolls < self.rolls_needed:
            return "too few"
        if self.chance >= _UNEVEN:
            return "fair"
        return "uneven" if self.chance >= _SUSPECT else "suspect"


@dataclass(frozen=True)
class SaveTally:
    rolls: int
    made: int
    expected: float
    variance: float

    def __add__(self, other: "SaveTally") -> "SaveTally":
        return SaveTally(*map(operator.add, astuple(self), astuple(other)))

    @property
    def verdict(self) -> Literal["as expected", "lucky", "unlucky"]:
        """Luck is being two standard deviations out, and half a roll more since rolls come whole."""
        surplus = self.made - self.expected
        if abs(surplus) <= 0.5 + 2 * math.sqrt(max(0, self.variance)):
            return "as expected"
        return "lucky" if surplus > 0 else "unlucky"


@dataclass
class Luck:
    """All that one user has rolled in the open at a table."""

    user: int
    dice: list[FaceTally] = field(default_factory=list)
    saves: SaveTally | None = None


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-squared statistic at least this large."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, odd * math.erfc(math.sqrt(half)) + sum(terms))
