"""Rolling expressions, from left to right and within one budget of dice."""

import operator

from rules.base import limits
from rules.base.chance import Dice
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.dice.pools import RolledOver, Thrown, roll_pool
from rules.dice.references import bound
from rules.dice.results import Rolled, RollResult
from rules.dice.syntax import Chain, Comparison, Expression, Node, Number, Pool, Rolls, SaveTest, Wrapped
from rules.saves.saving_roll import Prospect, Save, SaveResult
from rules.table.switches import Switches

HOUSE_RULES = Switches()

_OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "/": operator.floordiv}


def roll_all(
    rolls: Rolls, dice: Dice, character: Character | None = None, switches: Switches = HOUSE_RULES
) -> RollResult:
    roller = _Roller(dice, character, switches)
    if len(rolls.expressions) == 1:
        return RollResult((roller.rolled(bound(rolls.expressions[0], character, switches)),), rolls.hints)
    expressions = [bound(expression, character, switches) for expression in rolls.expressions]
    return RollResult(tuple(map(roller.rolled, expressions)), rolls.hints)


def evaluate(
    expression: Expression, dice: Dice, character: Character | None = None, switches: Switches = HOUSE_RULES
) -> Rolled:
    return _Roller(dice, character, switches).rolled(bound(expression, character, switches))


def operate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal("That divides by zero.")
    value = _OPERATIONS[sign](left, right)
    return limits.VALUE.check(value)


def level_bonus(expression: Expression, character: Character | None, switches: Switches) -> int:
    """What a saving roll written as dice may add for its roller's level: nothing, unless it draws on their sheet."""
    named = any(isinstance(node, Wrapped) and node.how == "name" for node in expression.parts())
    return character.level if character and switches.level_bonus and named else 0


class _Roller:
    """Works expressions out, and stands between them and the dice to keep the budget."""

    __slots__ = ("character", "dice", "drawn", "pools", "sixes", "switches")

    def __init__(self, dice: Dice, character: Character | None, switches: Switches) -> None:
        self.dice = dice
        self.character = character
        self.switches = switches
        self.drawn = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self.drawn = limits.DICE.check(self.drawn + count)
        return [*self.dice.roll(count, sides)] if count else []

    def rolled(self, expression: Expression) -> Rolled:
        self.pools: list[Thrown] = []
        self.sixes: int | None = None
        total = self.value(expression.node)
        rolled = Rolled(expression, total, self.sixes, self.pools)
        if isinstance(expression.test, Comparison):
            rolled.against = self.value(expression.test.against)
        elif expression.test is not None:
            rolled.save = self.saving_roll(expression, expression.test, total)
            rolled.total = rolled.save.total
        return rolled

    def saving_roll(self, expression: Expression, test: SaveTest, total: int) -> SaveResult:
        dice = self.pools[0]
        assert isinstance(dice, RolledOver)
        prospect = Prospect(
            save=Save(attributes=(), level=test.level),
            value=total - dice.total,
            level_bonus=level_bonus(expression, self.character, self.switches),
            fumble=self.switches.fumble,
        )
        return SaveResult(prospect=prospect, throws=dice.throws)

    def value(self, node: Node) -> int:
        if isinstance(node, Pool):
            pool = roll_pool(node, node.count if isinstance(node.count, int) else self.value(node.count), self)
            self.pools.append(pool)
            if node.sides == 6:
                self.sixes = (self.sixes or 0) + pool.spite
            return pool.total
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            total = self.value(node.first)
            for sign, term in node.rest:
                total = operate(total, sign, term.value if isinstance(term, Number) else self.value(term))
            return total
        assert isinstance(node, Wrapped), "names are looked up before anything is rolled"
        return -self.value(node.inner) if node.how == "negated" else self.value(node.inner)
