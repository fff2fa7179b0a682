"""What a monster rating is worth."""

from rules.base.attributes import Attribute
from rules.base.values import Value


def mr_dice(mr: int) -> int:
    return max(0, mr) // 10 + 1


def mr_adds(mr: int) -> int:
    """Half the rating, rounded up."""
    return (max(0, mr) + 1) // 2


class CombatDice(Value):
    """Dice and adds, all told."""

    dice: int
    adds: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d6{self.adds:+}" if self.adds else f"{self.dice}d6"


def rated_attribute(mr: int, attribute: Attribute) -> int:
    """What a rated creature rolls on when nobody has given it the attribute."""
    return mr if attribute == "con" else mr // 2
