"""What `/odds` can be asked about dice. Saving rolls, versus rolls and feats are asked as their own actions."""

from dataclasses import dataclass

from rules.base.attributes import attribute_adds
from rules.dice.syntax import Chain, Expression, Number, Pool


@dataclass(frozen=True, slots=True)
class Side:
    """One roll in a question. Its expression has no names left in it by the time that it is worked out."""

    expression: Expression
    name: str = ""
    level_bonus: int = 0


@dataclass(frozen=True, slots=True)
class DiceQuestion:
    """Rolls to be described, or with `contest` two rolls to be set against each other."""

    sides: tuple[Side, ...]
    contest: bool = False
    roll_off: bool = False
    fumble: int = 3


def contender(name: str, value: int) -> Side:
    """One side of a versus roll."""
    adds = attribute_adds(value)
    return Side(Expression(Chain(Pool(2, rolls_over=True), (("-" if adds < 0 else "+", Number(abs(adds))),))), name)
