"""Shortcuts that stand a few weighted dice in for a bucketful of d6. They keep the mean and widen the spread."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.base import limits
from rules.base.chance import Dice
from rules.base.errors import Refusal
from rules.base.faces import added

_WORD = re.compile(r"(?P<kind>max|factor|avg|average)\s*(?P<size>[0-9]{1,9})")
_KINDS: dict[str, Literal["max", "factor", "avg"]] = {"max": "max", "factor": "factor", "avg": "avg", "average": "avg"}
_D6_VARIANCE = 35 / 12


class Group(NamedTuple):
    """Dice that are rolled together, each of which stands for `weight` dice."""

    dice: int
    weight: int
    colour: str = ""


@dataclass(frozen=True, slots=True)
class Shortcut:
    kind: Literal["all", "max", "factor", "halve", "avg"] = "all"
    size: int = 0
    """The K of `maxK`, `factorK` and `avgK`."""

    def __str__(self) -> str:
        return self.kind if self.kind in ("all", "halve") else f"{self.kind}{self.size}"

    def groups(self, count: int) -> tuple[Group, ...]:
        """The dice that are really rolled in place of `count`, in the order that they are rolled."""
        groups = [Group(count, 1)]
        if self.kind == "max" and count > self.size:
            weight, red = divmod(count, self.size)
            groups = [Group(self.size - red, weight, "white"), Group(red, weight + 1, "red")]
        elif self.kind in ("factor", "halve"):
            groups = [Group(count // self.size, self.size), Group(count % self.size, 1)]
        elif self.kind == "avg":
            groups = [Group(min(count, self.size), 1)]
        return tuple(group for group in groups if group.dice > 0)

    def averaged(self, count: int) -> int:
        """How many of `count` dice are not rolled, but taken as 3.5 each."""
        return max(0, count - self.size) if self.kind == "avg" else 0

    def deviation(self, count: int) -> float:
        """The standard deviation of the total of `count` dice."""
        return math.sqrt(_D6_VARIANCE * sum(group.dice * group.weight**2 for group in self.groups(count)))

    def roll(self, count: int, dice: Dice) -> "PoolRoll":
        groups = self.groups(count)
        return PoolRoll(groups, tuple(tuple(dice.roll(group.dice, 6)) for group in groups), self.averaged(count))


ALL = Shortcut()
"""No shortcut: every die is rolled."""


@dataclass(frozen=True, slots=True)
class PoolRoll:
    groups: tuple[Group, ...]
    faces: tuple[tuple[int, ...], ...]
    """The faces of each group."""
    averaged: int = 0

    @property
    def total(self) -> int:
        rolled = sum(group.weight * sum(faces) for group, faces in zip(self.groups, self.faces, strict=True))
        return rolled + average_of(self.averaged)

    @property
    def spite(self) -> int:
        rolled = sum(group.weight * faces.count(6) for group, faces in zip(self.groups, self.faces, strict=True))
        return rolled + self.averaged // 6

    @property
    def working(self) -> str:
        """`white (3+6) + red (1+6+2+5) × 2`."""
        parts = [
            f"{group.colour} ({added(faces)}){f' × {group.weight}' if group.weight > 1 else ''}".lstrip()
            for group, faces in zip(self.groups, self.faces, strict=True)
        ]
        if self.averaged:
            parts.append(f"{average_of(self.averaged)} for {self.averaged} more at 3.5")
        return " + ".join(parts) or "0"


def average_of(count: int) -> int:
    """What `count` unrolled dice are worth."""
    return count * 7 // 2


@lru_cache(maxsize=64)
def parse_shortcut(word: str) -> Shortcut:
    """The shortcut that `all`, `max6`, `max10`, `factor10`, `halve` or `avg6` names."""
    typed = word.strip().rstrip(".").lower()
    if typed in ("all", "off", "none"):
        return ALL
    if typed in ("halve", "halved", "halves", "half"):
        return Shortcut("halve", 2)
    match = _WORD.fullmatch(typed)
    size = int(match["size"]) if match else 0
    if not match or size == 0 or (match["kind"] == "max" and size not in (6, 10)):
        raise Refusal(
            f"“{word[:40]}” is not a shortcut. Choose all, max6, max10, halve, or the like of factor10 or avg6."
        )
    return Shortcut(_KINDS[match["kind"]], limits.DICE.check(size))


def require_shortcut(word: str) -> None:
    """Refuse a word that names no shortcut."""
    parse_shortcut(word)


def half(value: int) -> str:
    """A whole number as the `halve` shortcut shows it: 13 is `6.5`."""
    return f"{value / 2:.1f}".removesuffix(".0")


def in_halves(count: int, adds: int) -> str:
    """13d6+15 as the `halve` shortcut shows it: `6.5d6+7.5`."""
    sign = "+" if adds > 0 else ""
    return f"{half(count)}d6{sign}{half(adds)}" if adds else f"{half(count)}d6"
