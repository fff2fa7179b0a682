"""How the rules read what is kept as text: dice, and the wording of consequences. The grammar is passed in."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.base.chance import Dice
from rules.characters.character import Character
from rules.characters.gear.items import Item
from rules.consequences.tree import Consequence, Predicate
from rules.dice.evaluation import evaluate
from rules.dice.results import Rolled
from rules.dice.syntax import Expression
from rules.table.switches import Switches


@dataclass(frozen=True)
class Reader:
    switches: Switches
    expression: Callable[[str], Expression]
    consequence: Callable[[str], Consequence]
    predicate: Callable[[str], Predicate]
    item: Callable[[str], Item]

    def roll(self, text: str, character: Character, dice: Dice) -> Rolled:
        """A dice expression, which may name the character's attributes."""
        return evaluate(self.expression(text), dice, character, self.switches)

    def total(self, text: str, character: Character, dice: Dice) -> int:
        return self.roll(text, character, dice).total
