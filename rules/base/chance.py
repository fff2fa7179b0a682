"""The one door through which chance enters, and the ledger of what came through it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.base import limits

Faces = dict[str, list[int]]
"""Faces in the order drawn, under keys of the form `who/purpose/sides`."""


class Dice(Protocol):
    """A source of die rolls."""

    def roll(self, count: int, sides: int) -> list[int]:
        """`count` faces, each from 1 to `sides`."""


class Ledger:
    """Dice that note each face by who drew it and why, and keep one budget over all of them."""

    def __init__(self, dice: Dice, limit: limits.Limit = limits.DICE) -> None:
        self.limit = limit
        self.faces: Faces = {}
        """Every face used."""
        self.reused: dict[str, int] = {}
        """How many at the head of each list were not newly drawn."""
        self._dice = dice
        self._count = 0
        self._earlier: Mapping[str, Sequence[int]] = {}

    def reuse(self, earlier: Mapping[str, Sequence[int]]) -> None:
        """Serve these faces again, each list to its own purpose, and draw only what they lack."""
        self._earlier = earlier

    def within(self, limit: limits.Limit) -> "Ledger":
        """A ledger with a budget of its own. What it newly draws is noted here too, under the same keys."""
        return Ledger(self, limit)

    def of(self, who: str, purpose: str) -> Dice:
        """The dice that one combatant uses for one purpose."""
        return _Account(self, f"{who}/{purpose}")

    def roll(self, count: int, sides: int, account: str = "/") -> list[int]:
        if count <= 0:
            return []
        self._count = self.limit.check(self._count + count)
        key = f"{account}/{sides}"
        used = self.faces.setdefault(key, [])
        source = _Account(self._dice, account) if isinstance(self._dice, Ledger) else self._dice
        if key in self._earlier and (faces := list(self._earlier[key][len(used) : len(used) + count])):
            self.reused[key] = len(used) + len(faces)
            faces += source.roll(count - len(faces), sides) if len(faces) < count else []
        else:
            faces = list(source.roll(count, sides))
        used += faces
        return faces


@dataclass(slots=True)
class _Account:
    ledger: Ledger
    name: str

    def roll(self, count: int, sides: int) -> list[int]:
        return self.ledger.roll(count, sides, self.name)


Throws = tuple[tuple[int, ...], ...]
"""The successive throws of a roll that adds and rolls over."""


def roll_over(dice: Dice, count: int, sides: int = 6) -> Throws:
    """Throw again for as long as all the dice match: DARO with two dice, TARO with three."""
    throws = [tuple(dice.roll(count, sides))]
    while len(set(throws[-1])) == 1:
        limits.DICE.check(count * (len(throws) + 1))
        throws.append(tuple(dice.roll(count, sides)))
    return tuple(throws)


def total_of(throws: Throws) -> int:
    return sum(map(sum, throws))


def written(throws: Throws) -> str:
    """Throws as a player would note them: `(4+4) (2+3)`."""
    return " ".join(f"({'+'.join(map(str, throw))})" for throw in throws)


class TrialDice:
    """Stand-ins that show each face in turn, for finding out whether something can be worked out at all."""

    def __init__(self) -> None:
        self._drawn = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self._drawn = limits.DICE.check(self._drawn + count)
        return [place % sides + 1 for place in range(self._drawn - count, self._drawn)]


@dataclass(frozen=True)
class ExtremeDice:
    """Stand-ins that fall as high or as low as they can without all matching, which would roll over without end."""

    high: bool

    def roll(self, count: int, sides: int) -> list[int]:
        face, next_to_it = (sides, max(1, sides - 1)) if self.high else (1, min(2, sides))
        return [face] if count == 1 else [*[face] * (count - 1), next_to_it]
