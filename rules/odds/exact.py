"""The exact distribution of a whole expression."""

import operator

from rules.base import limits
from rules.base.errors import Refusal
from rules.dice.syntax import Chain, Node, Number, Pool, Wrapped
from rules.odds.distribution import Distribution, mixed
from rules.odds.pools import of_pool

_OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "/": operator.floordiv}


def distribution_of(node: Node) -> Distribution:
    """For an expression whose names have been looked up. Raises `TooLarge` if it runs out of effort."""
    if isinstance(node, Number):
        return Distribution.always(node.value)
    if isinstance(node, Pool):
        return of_pool(node, node.count) if isinstance(node.count, int) else _counted(node, distribution_of(node.count))
    if isinstance(node, Chain):
        total = distribution_of(node.first)
        for sign, term in node.rest:
            total = _OPERATIONS[sign](total, distribution_of(term))
            limits.VALUE.check(int(max(-total.totals[0], total.totals[-1])))
        return total
    assert isinstance(node, Wrapped)
    return -distribution_of(node.inner) if node.how == "negated" else distribution_of(node.inner)


def _counted(pool: Pool, counts: Distribution) -> Distribution:
    """`(1d4)d6`."""
    if counts.totals[0] < 0:
        raise Refusal("That could come to fewer than no dice, which cannot be rolled.")
    limits.DICE.check(int(counts.totals[-1]))
    cases = zip(counts.chances.tolist(), counts.totals.tolist(), strict=True)
    total = mixed((chance, of_pool(pool, count)) for chance, count in cases)
    capped = any(modifier.how in ("kh", "kl") for modifier in pool.modifiers)
    return total.within(total.lowest, counts.highest) if counts.highest == float("inf") and not capped else total
