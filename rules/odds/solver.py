"""Answering a question about dice: exactly where that can be afforded, and otherwise by rolling."""

import math

import numpy as np

from rules.base.chance import Dice
from rules.dice.evaluation import evaluate
from rules.dice.syntax import Chain, Comparison, Expression, Node, Number, SaveTest, walk
from rules.dice.wording import echo
from rules.odds.answers import Bars, DiceOdds, Duel, Spread
from rules.odds.distribution import Distribution, matching
from rules.odds.effort import TooLarge, bounded
from rules.odds.exact import distribution_of
from rules.odds.questions import DiceQuestion, Side
from rules.odds.rollers import by_level
from rules.saves.saving_roll import Prospect, Save, chance_of_reaching, target_for

_MOST_BARS = 60
_MOST_TRIALS = 40_000
_FEWEST_TRIALS = 100
_SAMPLING_EFFORT = 6_000_000
"""In dice drawn; each draw and each part of the expression costs a few more."""


def solve(question: DiceQuestion, dice: Dice) -> DiceOdds:
    """`dice` are used only for an estimate."""
    totals = [_totals(side.expression.node, dice) for side in question.sides]
    grid = _grid([total for total, _ in totals])
    spreads = tuple(
        _spread(side, total, trials, grid, question.fumble, dice)
        for side, (total, trials) in zip(question.sides, totals, strict=True)
    )
    if not question.contest:
        return DiceOdds(spreads)
    (first, _), (second, _) = totals
    wins, ties, loses = (compared(first, comparison, second) for comparison in [">", "=", "<"])
    return DiceOdds(
        spreads, Duel(wins + ties / 2, 0, loses + ties / 2) if question.roll_off else Duel(wins, ties, loses)
    )


def compared(first: Distribution, comparison: str, second: Distribution) -> float:
    """The chance that one roll stands so against another."""
    below = np.concatenate([[0], np.cumsum(second.chances)])
    under, up_to = (below[np.searchsorted(second.totals, first.totals, side)] for side in ("left", "right"))
    lead = Distribution(
        np.array([-1, 0, 1]),
        np.array([first.chances @ share for share in (below[-1] - up_to, up_to - under, under)]),
        first.lowest - second.highest,
        first.highest - second.lowest,
    )
    return lead.chance(comparison, 0)


def _totals(node: Node, dice: Dice) -> tuple[Distribution, int]:
    """The distribution, and the number of trials behind it if it is an estimate."""
    try:
        with bounded():
            return distribution_of(node), 0
    except TooLarge:
        metered = _Metered(dice)
        expression, overhead = Expression(node), 20 * len(walk(node))
        seen: list[int] = []
        while len(seen) < _FEWEST_TRIALS or (metered.effort < _SAMPLING_EFFORT and len(seen) < _MOST_TRIALS):
            seen.append(evaluate(expression, metered).total)
            metered.effort += overhead
        return Distribution.of(seen), len(seen)


class _Metered:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.effort = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self.effort += count + 20
        return self.dice.roll(count, sides)


def _spread(side: Side, total: Distribution, trials: int, grid: range, fumble: int, dice: Dice) -> Spread:
    node, test = side.expression.node, side.expression.test
    success, passes, levels = None, None, []
    if isinstance(test, Comparison):
        against, other_trials = _totals(test.against, dice)
        success = compared(total, test.comparison, against)
        trials = min(filter(None, (trials // (1 + bool(other_trials)), other_trials // (1 + bool(trials)))), default=0)
        if len(against.totals) == 1:
            passes = matching(total.totals, test.comparison, int(against.totals[0]))
    elif isinstance(test, SaveTest):
        added, _ = _totals(Chain(Number(0), node.rest) if isinstance(node, Chain) else Number(0), dice)
        added = added.shifted(side.level_bonus)
        success = _saving_chance(added, test.level or 1, fumble)
        if test.level is None:
            typical = Prospect(save=Save(attributes=()), value=added.quantile(0.5), fumble=fumble)
            levels = [(level, _saving_chance(added, level, fumble)) for level, _ in by_level(typical)]
    landmarks = sorted({total.quantile(share) for share in (0.1, 0.25, 0.5, 0.75, 0.9, 0.99)})
    return Spread(
        name=side.name,
        echo=echo(side.expression),
        mean=total.mean,
        deviation=total.deviation,
        lowest=total.lowest,
        highest=total.highest,
        usual=(-(-total).quantile(0.95), total.quantile(0.95)),
        at_least=tuple((value, total.chance(">=", value)) for value in landmarks if value > total.lowest),
        bars=Bars(
            grid.start,
            grid.step,
            _binned(total.totals, total.chances, grid),
            single=not ((total.totals - grid.start) % grid.step).any(),
            passing=() if passes is None else _binned(total.totals, total.chances * passes, grid),
        ),
        success=success,
        levels=tuple(levels),
        trials=trials,
    )


def _saving_chance(added: Distribution, level: int, fumble: int) -> float:
    needed = added.mapped(lambda totals: np.clip(target_for(level) - totals, 0, 1_000)).trimmed()
    return float(needed.chances @ [chance_of_reaching(total, fumble) for total in needed.totals.tolist()])


def _grid(totals: list[Distribution]) -> range:
    """Where the bars begin: all but the thinnest tails, in a width that keeps their number legible."""
    low = min(total.totals[0] if _is_short(total) else total.quantile(0.0002) for total in totals)
    high = max(total.totals[-1] if _is_short(total) else total.quantile(0.9995) for total in totals)
    spacing = math.gcd(*(int(np.gcd.reduce(total.totals - low)) for total in totals)) or 1
    least = math.ceil(((high - low) // spacing + 1) / _MOST_BARS)
    power = 10 ** (len(str(least)) - 1)
    width = spacing * next(size * power for size in (1, 2, 5, 10) if size * power >= least)
    return range(int(low), int(high) + 1, width)


def _is_short(total: Distribution) -> bool:
    return len(total.totals) <= 40


def _binned(totals: np.ndarray, chances: np.ndarray, grid: range) -> tuple[float, ...]:
    places = (totals - grid.start) // grid.step
    shown = (places >= 0) & (places < len(grid))
    return tuple(np.bincount(places[shown], chances[shown], len(grid)).tolist())
