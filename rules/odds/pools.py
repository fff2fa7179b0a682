"""The exact distribution of one pool of dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from rules.dice.berserk import matching_sets, with_forced_pair
from rules.dice.pools import require_can_roll_over
from rules.dice.shortcuts import Shortcut, average_of
from rules.dice.syntax import Again, Clamp, Keep, Modifier, Pool
from rules.odds.distribution import Distribution, binomial, mixed
from rules.odds.enumeration import by_hands
from rules.odds.faces import Share, after, explosions, fresh_die, is_endless, scored, split
from rules.odds.ranks import of_ranks

_D6 = Distribution.of(range(1, 7))
_NOTHING = Distribution.always(0)


def of_pool(pool: Pool, count: int) -> Distribution:
    if pool.rolls_over:
        require_can_roll_over(count, pool.sides)
        return _rolling_over(fresh_die(pool), count)
    if count == 0:
        return _NOTHING
    if pool.shortcut:
        return _shortened(pool.shortcut, count)
    if pool.kind == "berserk":
        return _berserk(count)
    die = fresh_die(pool)
    if not any(isinstance(modifier, Keep) for modifier in pool.modifiers):
        return _worth(die, pool.modifiers, pool).times(count)
    return _with_keeps(pool, count, die)


def _worth(showing: Distribution, modifiers: Sequence[Modifier], pool: Pool) -> Distribution:
    """What one die comes to in the end, with any that it brings, when no die depends on its neighbours."""
    if not modifiers:
        return scored(showing, pool)
    modifier, *later = modifiers
    assert not isinstance(modifier, Keep)
    die = fresh_die(pool)
    if isinstance(modifier, Clamp) or modifier.how != "e":
        return _worth(after(modifier, showing, die), later, pool)
    (explodes, exploding), (stays, staying) = split(showing, modifier)
    if not explodes:
        return _worth(showing, later, pool)
    (goes_on, going), (_, stopping) = split(die, modifier)
    extra = _worth(stopping, later, pool)
    if goes_on:
        extra += _worth(going, later, pool).repeated(goes_on)
    return mixed([(stays, _worth(staying, later, pool)), (explodes, _worth(exploding, later, pool) + extra)])


def _with_keeps(pool: Pool, count: int, die: Distribution) -> Distribution:
    """While the dice stay alike and independent, keeping is a matter of ranks. Otherwise every hand is listed."""
    first, *later = pool.modifiers
    keeps = [modifier for modifier in later if isinstance(modifier, Keep)]
    if isinstance(first, Again) and first.how == "e" and keeps == later:
        (goes_on, going), (_, stopping) = split(die, first)
        if goes_on and going.lowest > stopping.highest:
            return _kept_of_exploding(pool, count, keeps, (goes_on, going), stopping)
    showing, ranks = die, range(count)
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            ranks = ranks[modifier.kept(len(ranks))]
        elif isinstance(modifier, Again) and (modifier.how == "e" or len(ranks) < count):
            return by_hands(pool, count)
        else:
            showing = after(modifier, showing, die)
    return of_ranks(showing, count, ranks, pool.target)


def _kept_of_exploding(pool: Pool, count: int, keeps: list[Keep], high: Share, stopping: Distribution) -> Distribution:
    """`10d10!k5`: in the end `count` dice show a face that stops, and all the others rank above them."""
    goes_on, going = high
    low_part = cache(lambda ranks: of_ranks(stopping, count, ranks, pool.target))
    cases = []
    for extra, chance in explosions(count, goes_on):
        ranks = range(count + extra)
        for keep in keeps:
            ranks = ranks[keep.kept(len(ranks))]
        above = range(max(0, ranks.start - count), max(0, ranks.stop - count))
        below = range(ranks.start, min(count, ranks.stop))
        cases.append((chance, low_part(below) + of_ranks(going, extra, above, pool.target)))
    total = mixed(cases)
    return total.within(total.lowest, math.inf) if is_endless(pool) else total


def _rolling_over(die: Distribution, count: int) -> Distribution:
    sides = len(die.totals)
    throw, all_alike = die.times(count), math.exp(-count * math.log(sides))
    matched = die.mapped(lambda faces: faces * count)
    unmatched = np.maximum(throw.chances - all_alike * np.isin(throw.totals, matched.totals), 0)
    possible = (throw.totals > count) & (throw.totals < count * sides)
    last = Distribution.of(throw.totals[possible], unmatched[possible]).within(count + 1, count * sides - 1)
    return last + matched.repeated(sides * all_alike)


def _shortened(shortcut: Shortcut, count: int) -> Distribution:
    total = Distribution.always(average_of(shortcut.averaged(count)))
    for group in shortcut.groups(count):
        total += _D6.times(group.dice) * Distribution.always(group.weight)
    return total


def _berserk(count: int) -> Distribution:
    """Worked up from one die: a throw's matching sets are smaller berserk rolls, unless all of its dice match.

    `among[face][n]` is what n dice come to, re-rolls included, given that none of them shows more than `face`.
    """
    again = [_NOTHING, _NOTHING]
    among = {face: [_NOTHING] for face in range(1, 7)}

    def throw(
        dice: int, face: int, lower: tuple[float, Distribution], *, all_alike: bool
    ) -> tuple[float, Distribution]:
        """The weight and total of throws up to `face`, by how many dice show it. `lower` is for when none does."""
        chances = binomial(dice, 1 / face)
        cases = [(chances[0] * lower[0], lower[1])]
        for showing in range(1, dice + all_alike):
            if chances[showing] > 1e-20:
                rest = among[face - 1][dice - showing] if showing < dice else _NOTHING
                cases.append((chances[showing], (rest + again[showing]).shifted(face * showing)))
        weight = sum(chance for chance, _ in cases)
        return weight, mixed(cases).trimmed() if weight else _NOTHING

    for dice in range(1, count + 1):
        if dice > 1:
            last = (0.0, _NOTHING)
            for face in range(1, 7):
                last = throw(dice, face, last, all_alike=False)
            again.append(last[1] + (_D6 * Distribution.always(dice)).repeated(6.0 ** (1 - dice)))
        lower = (0.0, _NOTHING)
        for face in range(1, 7):
            lower = throw(dice, face, lower, all_alike=True)
            among[face].append(lower[1])
    # Seven dice always match, so no pair is ever forced.
    return among[6][count] if count > 6 else _with_forced_pair(count, again)


def _with_forced_pair(count: int, again: list[Distribution]) -> Distribution:
    """A few berserk dice, by every first throw. `again[n]` is what a set of n dice comes to when rolled again."""
    totals: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
    for thrown in combinations_with_replacement(range(1, 7), count):
        orders = math.factorial(count) // math.prod(map(math.factorial, Counter(thrown).values()))
        faces, _ = with_forced_pair(thrown)
        totals[tuple(sorted(matching_sets(faces)))][sum(faces)] += orders
    cases = []
    for sets, ways in totals.items():
        first = Distribution.of(list(ways), list(ways.values()))
        cases.append((ways.total() / 6**count, sum((again[size] for size in sets), first)))
    return mixed(cases).trimmed()
