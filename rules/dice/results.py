"""What rolled expressions came to."""

from dataclasses import dataclass

from rules.base.names import counted
from rules.dice.pools import Handful, Thrown
from rules.dice.shortcuts import PoolRoll
from rules.dice.syntax import COMPARISONS, Comparison, Expression, Number, Pool
from rules.dice.wording import echo, halved, worked
from rules.saves.saving_roll import SaveResult, target_for


@dataclass(slots=True)
class Rolled:
    """One expression, rolled. Its wording is worked out only when asked for."""

    expression: Expression
    total: int
    sixes: int | None
    """Sixes that count, each with its die's multiplier. None when no d6 was rolled."""
    pools: list[Thrown]
    against: int = 0
    """What a comparison tested the total against."""
    save: SaveResult | None = None

    @property
    def comment(self) -> str:
        return self.expression.comment

    @property
    def echo(self) -> str:
        """How the text was read."""
        return echo(self.expression)

    @property
    def success(self) -> bool | None:
        """Whether it passed its test, if it had one."""
        test = self.expression.test
        if isinstance(test, Comparison):
            return COMPARISONS[test.comparison](self.total, self.against)
        return self.save.made if self.save else None

    @property
    def headline(self) -> str:
        """`17`, `3 successes`, `yes`, `made by 2`."""
        if self.save:
            return _verdict(self.save)
        if self.expression.test:
            return "yes" if self.success else "no"
        if self.pools and all(isinstance(pool, Handful) and pool.target is not None for pool in self.pools):
            return counted(self.total, "success", "successes")
        return str(self.total)

    @property
    def working(self) -> str:
        """`(6+5+3; dropped 1) + 2 = 16`."""
        node, test = self.expression.node, self.expression.test
        pools = iter(self.pools)
        text = worked(node, pools)
        if self.save and self.save.level_bonus:
            text += f" + {self.save.level_bonus} for level"
        if isinstance(node, Pool) and text == f"({self.total})":
            text = str(self.total)
        elif not isinstance(node, Number):
            text = f"{text} = {self.total}"
        if self.save:
            return f"{text} against {target_for(self.save.level)}"
        if self.pools and isinstance(self.pools[0], PoolRoll):
            text += halved(node, self.pools, self.total)
        if isinstance(test, Comparison):
            other = "" if isinstance(test.against, Number) else f"{worked(test.against, pools)} = "
            text += f", needing {test.comparison} {other}{self.against}"
        return text

    @property
    def spite(self) -> str:
        """`2 sixes`, or nothing when there are none."""
        return counted(self.sixes, "six", "sixes") if self.sixes else ""

    def __str__(self) -> str:
        expression = self.expression
        text = f"{echo(expression)}: {self.working}"
        if expression.test:
            text += f": {self.headline}"
        elif isinstance(expression.node, Pool) and expression.node.target is not None:
            text += self.headline.removeprefix(str(self.total))
        if self.sixes:
            text += f" ({self.spite})"
        return f"{text} — {expression.comment}" if expression.comment else text


def _verdict(save: SaveResult) -> str:
    if save.fumbled:
        return f"fumbled, missed by {save.missed_by}" if save.margin < 0 else "fumbled"
    if not save.made:
        return f"missed by {save.missed_by}"
    if save.save.level is None:
        return f"made level {save.level}"
    return f"made by {save.margin}" if save.margin else "made exactly"


@dataclass(slots=True)
class RollResult:
    """All the rolls of one command. Its `str()` is the whole working."""

    rolls: tuple[Rolled, ...]
    hints: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        """The total of the roll, or the sum of the totals of several."""
        return sum([rolled.total for rolled in self.rolls])

    def __str__(self) -> str:
        if len(self.rolls) == 1 and not self.hints:
            return str(self.rolls[0])
        lines = list(map(str, self.rolls))
        if len(lines) > 1 and not any(rolled.expression.test for rolled in self.rolls):
            lines.append(f"Together: {self.total}")
        lines += self.hints
        return "\n".join(lines)
