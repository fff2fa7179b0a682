"""Dice and rules applied to many fights at once. Rows are fighters, and columns are fights."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.dice.shortcuts import ALL, Group, PoolRoll, Shortcut

Array = NDArray[Any]
Chance = np.random.Generator

_FACES = np.arange(1, 7)
_FAIR = [1 / 6] * 6


class ChanceDice:
    """The forecast's own dice, for the real rules to roll."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance

    def roll(self, count: int, sides: int) -> list[int]:
        return [int(share * sides) + 1 for share in self._chance.random(count).tolist()]


def apply(rule: Callable[[int], object], values: Array) -> Array:
    """A rule written for one number, on each of many. It is asked about each number once."""
    low, high = int(values.min()), int(values.max())
    if high - low < values.size:
        asked, places = np.arange(low, high + 1), values - low
    else:
        asked, places = np.unique(values, return_inverse=True)
    answers: Array = np.array(list(map(rule, asked.tolist())))[places.reshape(values.shape)]
    return answers


def roll(counts: Array, chance: Chance, shortcut: Shortcut = ALL) -> tuple[Array, Array]:
    """The total and the sixes of each pool. Counting faces is exact, and costs the same for any number of dice."""
    if shortcut == ALL:
        faces = chance.multinomial(counts, _FAIR)
        return faces @ _FACES, faces[..., 5]
    total, sixes, *groups = apply(lambda count: _shortened(count, shortcut), counts).T
    for dice, weight in zip(groups[::2], groups[1::2], strict=True):
        rolled, rolled_sixes = roll(dice, chance)
        total, sixes = total + weight * rolled, sixes + weight * rolled_sixes
    return total, sixes


@lru_cache(maxsize=2**15)
def _shortened(count: int, shortcut: Shortcut) -> tuple[int, ...]:
    """The total and spite of the dice that are not rolled, then the size and weight of two groups that are."""
    first, second, *_ = (*shortcut.groups(count), Group(0, 0), Group(0, 0))
    unrolled = PoolRoll((), (), shortcut.averaged(count))
    return unrolled.total, unrolled.spite, first.dice, first.weight, second.dice, second.weight


def scatter(points: Array, life: Array, chance: Chance) -> Array:
    """Each point to a random fighter with life left. Those that would overkill are thrown again among the rest."""
    struck = np.zeros_like(life)
    left = np.minimum(points, life.sum(axis=0))
    while (fights := np.flatnonzero(left)).size:
        room = life[:, fights] - struck[:, fights]
        living = room > 0
        landed = np.minimum(room, chance.multinomial(left[fights], (living / living.sum(axis=0)).T).T)
        struck[:, fights] += landed
        left[fights] -= landed.sum(axis=0)
    return struck
