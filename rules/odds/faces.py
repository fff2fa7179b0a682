"""The chances of a single die's faces, as modifiers change them."""

import math
from collections.abc import Iterator

import numpy as np

from rules.dice.syntax import Again, Clamp, Pool
from rules.odds.distribution import Distribution, matching, mixed
from rules.odds.effort import spend

_TAIL = 1e-15

Share = tuple[float, Distribution]
"""The chance of some faces, and the distribution among them."""


def fresh_die(pool: Pool) -> Distribution:
    return Distribution.of(np.arange(1, pool.sides + 1) if pool.kind == "plain" else pool.faces)


def split(showing: Distribution, again: Again) -> tuple[Share, Share]:
    """The faces that a modifier acts on, and the rest."""
    hit = np.any([matching(showing.totals, selector.comparison, selector.face) for selector in again.on], axis=0)
    return showing.given(hit), showing.given(~hit)


def replacement(reroll: Again, die: Distribution) -> Distribution:
    """What a re-rolled die ends up showing."""
    return die if reroll.how == "ro" else split(die, reroll)[1][1]


def after(modifier: Again | Clamp, showing: Distribution, die: Distribution) -> Distribution:
    """What a die shows after a clamp or a re-roll."""
    if isinstance(modifier, Clamp):
        return showing.mapped(lambda faces: (np.maximum if modifier.how == "mi" else np.minimum)(faces, modifier.face))
    (rerolled, _), staying = split(showing, modifier)
    return mixed([staying, (rerolled, replacement(modifier, die))])


def scored(showing: Distribution, pool: Pool) -> Distribution:
    """What a face is worth: itself, or 1 if it reaches the pool's target."""
    target = pool.target
    return showing if target is None else showing.mapped(lambda faces: faces >= target)


def explosions(count: int, goes_on: float) -> Iterator[tuple[int, float]]:
    """Each number of extra dice that `count` exploding dice can bring, with its chance, until that fades away."""
    extra, log_chance = 0, count * math.log1p(-goes_on)
    while math.exp(log_chance) > _TAIL * (1 - goes_on) or extra < count * goes_on / (1 - goes_on):
        spend(50_000)
        yield extra, math.exp(log_chance)
        if not goes_on or not count:
            return
        log_chance += math.log(goes_on * (count + extra) / (extra + 1))
        extra += 1


def is_endless(pool: Pool) -> bool:
    """Whether dice can explode after the last modifier that keeps a fixed number."""
    return next((each.how == "e" for each in reversed(pool.modifiers) if each.how in ("kh", "kl", "e")), False)
