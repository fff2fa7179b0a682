"""The last exact resort: listing every hand, for pools whose dice are both ranked and rolled again."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations_with_replacement

from rules.dice.syntax import Again, Clamp, Keep, Modifier, Pool
from rules.odds.distribution import Distribution
from rules.odds.effort import spend
from rules.odds.faces import explosions, fresh_die, is_endless, replacement, split

Hand = tuple[int, ...]
"""Faces, lowest first."""
Hands = dict[Hand, float]

_STEPS_A_HAND = 4_000


def by_hands(pool: Pool, count: int) -> Distribution:
    die, modifiers = fresh_die(pool), pool.modifiers
    if isinstance(first := modifiers[0], Again) and first.how == "e":
        hands, modifiers = _exploding(count, first, die), modifiers[1:]
    else:
        hands = _throws(count, die)
    for modifier in modifiers:
        hands = _after(modifier, hands, die)
    target = pool.target
    totals = [sum(hand) if target is None else sum(face >= target for face in hand) for hand in hands]
    listed = Distribution.of(totals, list(hands.values()))
    if is_endless(pool):
        return listed.within(-math.inf if listed.lowest < -count else listed.lowest, math.inf)
    return listed


def _after(modifier: Modifier, hands: Hands, die: Distribution) -> Hands:
    becomes = _rule(modifier, die)
    spend(_STEPS_A_HAND * len(hands))
    changed: Hands = defaultdict(float)
    for hand, chance in hands.items():
        for new, share in becomes(hand):
            changed[new] += chance * share
    return changed


def _rule(modifier: Modifier, die: Distribution) -> Callable[[Hand], Iterator[tuple[Hand, float]]]:
    """What each hand can become under a modifier, and how likely that is."""

    @cache
    def drawn(again: Again, count: int) -> Hands:
        return _exploding(count, again, die) if again.how == "e" else _throws(count, replacement(again, die))

    def becomes(hand: Hand) -> Iterator[tuple[Hand, float]]:
        if isinstance(modifier, Keep):
            yield hand[modifier.kept(len(hand))], 1.0
        elif isinstance(modifier, Clamp):
            yield tuple(map(modifier.of, hand)), 1.0
        else:
            unmatched = tuple(face for face in hand if not modifier.matches(face))
            staying = hand if modifier.how == "e" else unmatched
            yield from _joined({staying: 1.0}, drawn(modifier, len(hand) - len(unmatched)))

    return becomes


def _throws(count: int, die: Distribution) -> Hands:
    spend((_STEPS_A_HAND + 200 * count) * min(math.comb(count + len(die.totals) - 1, count), 10**12))
    chances = dict(zip(die.totals.tolist(), die.chances.tolist(), strict=True))
    hands = {}
    for hand in combinations_with_replacement(chances, count):
        logs = (times * math.log(chances[face]) - math.lgamma(times + 1) for face, times in Counter(hand).items())
        hands[hand] = math.exp(math.lgamma(count + 1) + sum(logs))
    return hands


def _exploding(count: int, explode: Again, die: Distribution) -> Hands:
    """`count` dice with all their explosions: as many faces that stop, and any number that went on."""
    (goes_on, going), (_, stopping) = split(die, explode)
    last_faces = _throws(count, stopping)
    hands: Hands = {}
    for extra, chance in explosions(count, goes_on):
        hands |= {hand: chance * share for hand, share in _joined(last_faces, _throws(extra, going))}
    return hands


def _joined(first: Hands, second: Hands) -> Iterator[tuple[Hand, float]]:
    spend(_STEPS_A_HAND / 2 * len(first) * len(second))
    return ((tuple(sorted(one + two)), a * b) for one, a in first.items() for two, b in second.items())
