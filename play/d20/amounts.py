"""Amounts that may be dice. Whatever is wrong with one is found before a die is drawn."""

from grammar.dice.expressions import parse_amount
from rules.base import limits
from rules.base.chance import TrialDice
from rules.dice.evaluation import evaluate
from rules.dice.syntax import Expression


def require_rollable(amount: str, limit: limits.Limit) -> Expression:
    """Refuse an amount that cannot be worked out, or that is over the limit on trial dice.

    The real dice may still pass the limit. They stand, so the caller takes the most that it allows.
    """
    expression = parse_amount(amount)
    limit.check(evaluate(expression, TrialDice()).total)
    return expression
