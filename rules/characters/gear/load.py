"""What a character carries, and how fast they go with it."""

from fractions import Fraction

from rules.characters.character import Character
from rules.characters.growth.kindreds import Kindred
from rules.characters.health.ability import why_hindered

_LOAD_FACTORS = ((Fraction(1, 2), Fraction(1)), (Fraction(3, 4), Fraction(3, 4)), (Fraction(1), Fraction(1, 2)))
"""Up to each share of the weight possible, the share of stride that is left."""


def weight_carried(character: Character) -> int:
    """In weight units, of which a coin is one."""
    items = (*character.weapons, *character.armour, *character.gear)
    return sum(item.weight_of_all for item in items) + sum(count for _, count in character.coins)


def weight_possible(character: Character) -> int | None:
    """None for a sheet without ST."""
    return max(0, character.value("st")) * 100 if "st" in character.attributes else None


def load_factor(character: Character) -> Fraction:
    carried, possible = weight_carried(character), weight_possible(character)
    factors = (factor for share, factor in _LOAD_FACTORS if possible is None or carried <= possible * share)
    return next(factors, Fraction(0))


def stride(character: Character, kindred: Kindred) -> int | None:
    """SPD × load factor × kindred height. None for a sheet without SPD."""
    if "spd" not in character.attributes:
        return None
    if why_hindered(character, "cannot walk"):
        return 0
    return int(max(0, character.value("spd")) * load_factor(character) * kindred.height)
