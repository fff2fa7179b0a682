"""The chance of each total, and the ways in which independent totals combine."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.base import limits
from rules.base.errors import Refusal
from rules.odds.effort import TooLarge, spend

Totals = NDArray[np.int64]
Chances = NDArray[np.float64]

TAIL = 1e-17
"""The most chance that is cut from one endless tail. Ten thousand such cuts together stay below 1e-12."""
_NEGLIGIBLE = 1e-150
"""A chance that is dropped, since the product of two would leave the range in which floats are fast."""
_MOST_TOTALS = 2**20
"""Enough for the largest die. Memory grows by about 200 bytes a total."""
_MOST_DIRECT = 300_000_000
_OVERHEAD = 40_000


@dataclass(frozen=True, slots=True, eq=False)
class Distribution:
    totals: Totals
    """Rising, and each only once."""
    chances: Chances
    lowest: float
    highest: float
    """The true bounds, infinite for an endless roll. `totals` may stop short of them where chances vanish."""

    @classmethod
    def of(cls, totals: ArrayLike, weights: ArrayLike | None = None) -> Self:
        """From totals in any order, with repeats. They are equally likely unless weighted."""
        flat = np.asarray(totals, dtype=np.int64).ravel()
        spend(_OVERHEAD + 100 * _checked(flat.size))
        distinct, places = np.unique(flat, return_inverse=True)
        chances = np.bincount(places, None if weights is None else np.ravel(weights)).astype(np.float64)
        kept = chances > _NEGLIGIBLE
        return cls(distinct[kept], chances[kept] / chances.sum(), int(distinct[0]), int(distinct[-1]))

    @classmethod
    def always(cls, total: int) -> Self:
        return cls(np.array([total], dtype=np.int64), np.ones(1), total, total)

    @property
    def mean(self) -> float:
        return int(self.totals[0]) + float((self.totals - self.totals[0]) @ self.chances)

    @property
    def deviation(self) -> float:
        return math.sqrt(float((self.totals - self.mean) ** 2 @ self.chances))

    def quantile(self, share: float) -> int:
        """The lowest total that has at least this share of rolls at or below it."""
        place = int(np.searchsorted(np.cumsum(self.chances), share - 1e-13))
        return int(self.totals[min(place, len(self.totals) - 1)])

    def chance(self, comparison: str, value: int) -> float:
        """The chance of `>= 10` and the like. It is 0 or 1 only for what is impossible or certain."""
        test = _TESTS[comparison]
        chance = float(self.chances[test(self.totals, value)].sum())
        bounds = (self.lowest, self.highest, min(max(value, self.lowest), self.highest))
        if len(outcomes := {bool(test(total, value)) for total in bounds}) == 1:
            return float(outcomes.pop())
        if comparison == "=" and self.totals[0] <= value <= self.totals[-1]:
            return chance
        return min(max(chance, _NEGLIGIBLE), math.nextafter(1, 0))

    def within(self, lowest: float, highest: float) -> "Distribution":
        return Distribution(self.totals, self.chances, lowest, highest)

    def given(self, holds: NDArray[np.bool_]) -> tuple[float, "Distribution"]:
        """The chance of some of the totals, and the distribution among just those."""
        chance = float(self.chances[holds].sum())
        return chance, Distribution.of(self.totals[holds], self.chances[holds]) if chance else self

    def mapped(self, function: Callable[[Totals], ArrayLike]) -> "Distribution":
        return Distribution.of(function(self.totals), self.chances)

    def shifted(self, amount: int) -> "Distribution":
        return Distribution(self.totals + amount, self.chances, self.lowest + amount, self.highest + amount)

    def __neg__(self) -> "Distribution":
        return Distribution(-self.totals[::-1], self.chances[::-1], -self.highest, -self.lowest)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + -other

    def __add__(self, other: "Distribution") -> "Distribution":
        bounds = self.lowest + other.lowest, self.highest + other.highest
        if len(self.totals) == 1 or len(other.totals) == 1:
            spend(_OVERHEAD / 4 + 4 * (len(self.totals) + len(other.totals)))
            return Distribution(self.totals + other.totals, self.chances * other.chances, *bounds)
        step = math.gcd(self._step(), other._step())
        span = int(self.totals[-1] - self.totals[0] + other.totals[-1] - other.totals[0]) // step + 1
        if span > len(self.totals) * len(other.totals):
            return self._paired(other, np.add).within(*bounds)
        chances = _convolved(self._spread_out(step, span), other._spread_out(step, span))
        places = np.flatnonzero(chances > _NEGLIGIBLE)
        return Distribution(self.totals[0] + other.totals[0] + step * places, chances[places], *bounds)

    def __mul__(self, other: "Distribution") -> "Distribution":
        limits.VALUE.check(int(abs(self.totals).max()) * int(abs(other.totals).max()))
        corners = [a * b if a and b else 0 for a in (self.lowest, self.highest) for b in (other.lowest, other.highest)]
        return self._paired(other, np.multiply).within(min(corners), max(corners))

    def __floordiv__(self, other: "Distribution") -> "Distribution":
        if 0 in other.totals:
            raise Refusal("That could divide by zero.")
        divisors = [other.lowest, other.highest]
        for side in (other.totals[other.totals < 0][-1:], other.totals[other.totals > 0][:1]):
            divisors += side.tolist()
        corners = [_quotient(a, b) for a in (self.lowest, self.highest) for b in divisors if b]
        return self._paired(other, np.floor_divide).within(min(corners), max(corners))

    def times(self, count: int) -> "Distribution":
        """The sum of `count` independent rolls."""
        if count <= 1:
            return self if count else Distribution.always(0)
        half = self.times(count // 2)
        return half + half + self if count % 2 else half + half

    def repeated(self, chance: float) -> "Distribution":
        """The sum of a run of these rolls, each of which happens with `chance` if the one before it did.

        The binary digits of the run's length are independent, so a long run takes few steps.
        """
        total, block = Distribution.always(0), self
        while chance > TAIL:
            total = (total + mixed([(1, Distribution.always(0)), (chance, block)])).trimmed()
            chance *= chance
            block = block + block if chance > TAIL else block
        return total.within(-math.inf if self.lowest < 0 else 0, math.inf if self.highest > 0 else 0)

    def trimmed(self) -> "Distribution":
        kept = (np.cumsum(self.chances) > TAIL) & (np.cumsum(self.chances[::-1])[::-1] > TAIL)
        return Distribution(self.totals[kept], self.chances[kept], self.lowest, self.highest)

    def _step(self) -> int:
        """The spacing of the grid that every total lies on."""
        if self.totals[-1] - self.totals[0] == len(self.totals) - 1:
            return 1
        return int(np.gcd.reduce(np.diff(self.totals)))

    def _spread_out(self, step: int, span: int) -> Chances:
        _checked(span)
        length = (self.totals[-1] - self.totals[0]) // step + 1
        if length == len(self.totals):
            return self.chances
        chances = np.zeros(length)
        chances[(self.totals - self.totals[0]) // step] = self.chances
        return chances

    def _paired(self, other: "Distribution", operation: np.ufunc) -> "Distribution":
        _checked(len(self.totals) * len(other.totals))
        return Distribution.of(operation.outer(self.totals, other.totals), np.outer(self.chances, other.chances))


def mixed(cases: Iterable[tuple[float, Distribution]]) -> Distribution:
    """One of several rolls, each with its weight."""
    possible: Sequence[tuple[float, Distribution]] = [(weight, case) for weight, case in cases if weight > 0]
    if len(possible) == 1:
        return possible[0][1]
    _checked(sum(len(case.totals) for _, case in possible))
    whole = sum(weight for weight, _ in possible)
    totals = np.concatenate([case.totals for _, case in possible])
    chances = np.concatenate([weight / whole * case.chances for weight, case in possible])
    bounds = min(case.lowest for _, case in possible), max(case.highest for _, case in possible)
    return Distribution.of(totals, chances).within(*bounds)


def binomial(count: int, chance: float) -> Chances:
    """The chance of each number of hits, from 0 to `count`."""
    hits = np.arange(count + 1)
    if not 0 < chance < 1:
        return np.asarray(hits == (count if chance > 0 else 0), dtype=np.float64)
    # Built outwards from the likeliest number, where rounding matters most.
    ratios = (count - hits[:-1]) / hits[1:] * (chance / (1 - chance))
    peak = min(count, int((count + 1) * chance))
    weights = np.concatenate([np.cumprod(1 / ratios[:peak][::-1])[::-1], [1.0], np.cumprod(ratios[peak:])])
    return np.asarray(weights / weights.sum())


_TESTS: dict[str, np.ufunc] = {
    "=": np.equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def matching(totals: Totals, comparison: str, value: int) -> NDArray[np.bool_]:
    return np.asarray(_TESTS[comparison](totals, value))


def _checked(size: int) -> int:
    if size > _MOST_TOTALS:
        raise TooLarge
    return size


def _quotient(top: float, bottom: float) -> float:
    return top * math.copysign(1, bottom) if math.isinf(top) else top // bottom


def _convolved(first: Chances, second: Chances) -> Chances:
    if (products := len(first) * len(second)) <= _MOST_DIRECT:
        spend(_OVERHEAD + products / 3 + 30 * (len(first) + len(second)))
        return np.asarray(np.convolve(first, second))
    length = len(first) + len(second) - 1
    size = 1 << (length - 1).bit_length()
    spend(150 * size)
    chances = np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size), size)[:length]
    return np.where(chances > chances.max() * 1e-15, chances, 0.0)
