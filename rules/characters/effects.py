"""Conditions, boons and banes: whatever lies on a character for a time."""

from rules.base.attributes import Attribute
from rules.base.values import Value
from rules.characters.injuries import Hindrance

_HELPLESS: tuple[Hindrance, ...] = ("cannot act",)
CONDITIONS: dict[str, tuple[Hindrance, ...]] = {
    "asleep": _HELPLESS,
    "blind": ("blind",),
    "held": ("cannot walk", "cannot strike"),
    "paralysed": _HELPLESS,
    "petrified": _HELPLESS,
    "silenced": ("cannot speak", "cannot cast"),
    "stunned": _HELPLESS,
    "unconscious": _HELPLESS,
}
"""The conditions with a rule of their own. One of any other name does only what it is said to."""


class Recurrence(Value):
    """Something that a condition does again and again."""

    does: str
    """A consequence, in its own wording."""
    every: int
    due: int
    """Both in rounds: how often it comes, and how long until the next time."""


class Effect(Value):
    """A condition, boon or bane."""

    name: str
    rounds: int | None = None
    """What is left of it. None lasts until it is cured, or `for_the_fight`."""
    for_the_fight: bool = False
    attributes: dict[Attribute, int] = {}
    adds: int = 0
    dice: int = 0
    armour: int = 0
    dice_factor: int = 1
    """What one weapon's dice are multiplied by."""
    weapon: str = ""
    """The weapon that `dice_factor` is for; empty means the first in hand."""
    cannot_walk: bool = False
    recurs: tuple[Recurrence, ...] = ()
    named: bool = False
    """Whether it was given its name, rather than being called by what it does."""

    @property
    def hindrances(self) -> tuple[Hindrance, ...]:
        return ("cannot walk",) if self.cannot_walk else CONDITIONS.get(self.name, ())
