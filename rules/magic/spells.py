"""One use of a spell."""

from collections.abc import Sequence

from rules.base.values import Value
from rules.characters.character import Character
from rules.characters.gear.items import Item
from rules.characters.spellbook import Spell
from rules.consequences.changes import Changed
from rules.consequences.setting import Cause
from rules.consequences.tree import Consequence, Flight, Upon, nodes_of


class Casting(Value):
    spell: Spell
    times: int = 1
    """The level or the points, for a spell that scales."""
    weapon: str = ""
    """The weapon whose dice it multiplies; empty means the first in its target's hand."""

    @property
    def level(self) -> int:
        return max(self.spell.level, self.times) if self.spell.scales == "level" else self.spell.level

    def cause(self, caster: Character, target: int) -> Cause:
        return Cause(target, caster, scale=self.times, name=self.spell.name, weapon=self.weapon, is_magic=True)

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


def outcome_of(changes: Sequence[Changed], consequence: Consequence, target: str) -> str:
    """What a spell or an item did, with no figure from anyone's sheet: `15 damage`, `heals 4, the bleeding stops`."""
    told = []
    for each in changes:
        whose = "" if each.name == target else f"{each.name}: "
        said = each.without_figures.removeprefix("has ")
        told.append(whose + ("it flees" if said == "flees" and not whose else said))
        if each.points > 0 and each.remark:
            told.append(each.remark)
    if told or not consequence:
        return ", ".join(told)
    return "it stands its ground" if any(isinstance(node, Flight) for node in nodes_of(consequence)) else "no effect"


def cause_of_use(item: Item, consequence: Consequence, user: Character, target: int) -> Cause:
    """An item that does not say `target:` falls on whomever it is used on, as a potion does."""
    says_target = any(isinstance(node, Upon) and node.whom == "target" for node in nodes_of(consequence))
    subject = user.id if says_target else target
    return Cause(subject, None if target == user.id else user, target, name=item.name, is_magic=True)
