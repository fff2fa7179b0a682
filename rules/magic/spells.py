"""Spells: what one is, and what it does to its target."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.base.chance import Dice
from rules.base.errors import Refusal
from rules.base.values import Value
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.characters.injuries import after_healing_magic, mending

Reckon = Callable[[str, Character, Dice], int]
"""Works out a dice expression, which may name the character's attributes."""


class Spell(Value):
    """A spell from a list, or one whose caster gave its level, cost and effect."""

    name: str
    level: int
    cost: int
    aliases: tuple[str, ...] = ()
    effect: Literal["damage", "healing", "dice", "rout", "text"] = "text"
    amount: str = ""
    """A dice expression on the caster's sheet: the damage, the healing, the multiplier, or the MR to be below."""
    scales: Literal["level", "point"] | None = None
    """Whether cost and amount are multiplied by the level it is cast at, or by the points asked for."""
    text: str = ""
    listed: bool = True

    @property
    def hostile(self) -> bool:
        return self.effect in ("damage", "rout")


class Casting(Value):
    """One use of a spell."""

    spell: Spell
    times: int = 1
    """The level or the points, for a spell that scales."""
    weapon: str = ""
    """The weapon whose dice it multiplies; empty means the first in its target's hand."""

    @property
    def level(self) -> int:
        return max(self.spell.level, self.times) if self.spell.scales == "level" else self.spell.level

    def upon(self, target: str) -> str:
        """`Poor Baby on Fang`."""
        preposition = "at" if self.spell.hostile else "on"
        return f"{self} {preposition} {target}" if target else str(self)

    def __str__(self) -> str:
        if self.weapon:
            return f"{self.spell.name} ({self.weapon})"
        if self.times == 1:
            return self.spell.name
        return f"{self.spell.name} " + (f"at level {self.level}" if self.spell.scales == "level" else f"× {self.times}")


@dataclass(frozen=True)
class Impact:
    """What a spell did. Damage is left for the caller to deal, since a round counts it in a total."""

    target: Character | None = None
    damage: int = 0
    routs: bool = False
    text: str = ""
    """Never a figure from the target's sheet, which may be hidden."""


def impact(casting: Casting, caster: Character, target: Character | None, dice: Dice, reckon: Reckon) -> Impact:
    spell = casting.spell
    if spell.effect == "text":
        return Impact(target, text=spell.text)
    amount = max(0, reckon(spell.amount, caster, dice)) * casting.times
    if spell.effect == "damage":
        return Impact(target, damage=amount, text=f"{amount:,} damage")
    if target is None and spell.effect == "rout":
        return Impact(text=f"it flees if its MR is below {amount:,}")
    if target is None:
        raise Refusal(f"{spell.name} needs a target. Name one: cast {spell.name} on Fang.")
    return _ON_TARGET[spell.effect](casting, target, amount)


def _heal(_: Casting, target: Character, amount: int) -> Impact:
    healed = target.hurt(-amount)
    unhurt = healed.life is not None and healed.life.current >= healed.life.max
    healed = healed.but(injuries=after_healing_magic(target.injuries, unhurt=unhurt))
    return Impact(healed, text=", ".join((f"heals {amount:,}", *mending(target.injuries, healed.injuries))))


def _multiply_dice(casting: Casting, target: Character, factor: int) -> Impact:
    effect = Effect(name=casting.spell.name, rounds=1, dice_factor=factor, weapon=casting.weapon)
    return Impact(target.but(effects=(*target.effects, effect)), text=f"dice × {factor} for a round")


def _rout(_: Casting, target: Character, power: int) -> Impact:
    routs = target.life is not None and target.life.current < power
    return Impact(target, routs=routs, text="it flees" if routs else "it stands its ground")


_ON_TARGET = {"healing": _heal, "dice": _multiply_dice, "rout": _rout}
