"""The eight attributes, and every name that people give them."""

from typing import Literal, get_args

Attribute = Literal["st", "iq", "lk", "con", "dex", "chr", "spd", "pow"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

_SPELLINGS: dict[Attribute, tuple[str, ...]] = {
    "st": ("strength", "str"),
    "iq": ("intelligence", "int"),
    "lk": ("luck", "luk"),
    "con": ("constitution", "cn"),
    "dex": ("dexterity", "dx"),
    "chr": ("charisma", "cha", "ch"),
    "spd": ("speed", "sp"),
    "pow": ("power", "wiz", "wz", "mana", "wizardry"),
}
ALIASES: dict[str, Attribute] = {word: key for key, words in _SPELLINGS.items() for word in (key, *words)}
FULL_NAMES: dict[Attribute, str] = {key: words[0].title() for key, words in _SPELLINGS.items()}
AP_ALIASES = ("ap", "ep", "xp")


def attribute_adds(value: int) -> int:
    """One add for each point over 12, less one for each point under 9."""
    if value > 12:
        return value - 12
    return value - 9 if value < 9 else 0
