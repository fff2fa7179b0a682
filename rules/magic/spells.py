"""One use of a spell."""

from collections.abc import Sequence

from rules.base.values import Value
from rules.characters.character import Character
from rules.characters.gear.items import Item
from rules.characters.spellbook import Spell
from rules.consequences.changes import Changed
from rules.consequences.setting import Cause
from rules.consequences.tree import Change, Consequence, Flight, Upon, nodes_of
from rules.table.switches import Switches


class Casting(Value):
    spell: Spell
    times: int = 1
    """The points, for a spell that is bought by the point. Release 0.1.0 also kept a higher level here."""
    levels_up: int = 0
    weapon: str = ""
    """The weapon whose dice it multiplies; empty means the first in its target's hand."""
    to_the_death: bool = False
    """Whether the caster has agreed to spend their last ST on it."""

    @property
    def points(self) -> int:
        return self.times if self.spell.scales == "point" else 1

    @property
    def level(self) -> int:
        return max(self.spell.level + self.levels_up, self.times if self.spell.scales == "level" else 0)

    @property
    def full_cost(self) -> int:
        return self.spell.cost * self.points * (1 + self.level - self.spell.level)

    def strength(self, switches: Switches) -> int:
        """What its higher level multiplies its effect by."""
        up = self.level - self.spell.level
        return 1 << up if switches.higher_spells == "double" else 1 + up

    def cause(self, caster: Character, target: int, switches: Switches) -> Cause:
        scale = self.points * self.strength(switches)
        return Cause(target, caster, scale=scale, name=self.spell.name, weapon=self.weapon, is_magic=True)

    def for_gm(self, consequence: Consequence, switches: Switches) -> list[str]:
        """What it leaves undone. A higher level multiplies gains and losses, and nothing else."""
        has_amount = any(isinstance(node, Change) and node.how in ("+", "-") for node in nodes_of(consequence))
        if has_amount or self.level == self.spell.level:
            return list(self.spell.for_gm)
        return [*self.spell.for_gm, f"At level {self.level} its reach or duration is × {self.strength(switches):,}."]

    def upon(self, target: str) -> str:
        """`Poor Baby on Fang`."""
        preposition = "at" if self.spell.hostile else "on"
        return f"{self} {preposition} {target}" if target else str(self)

    def __str__(self) -> str:
        parts = (
            self.spell.name,
            f"({self.weapon})" if self.weapon else "",
            f"× {self.points}" if self.points > 1 else "",
            f"at level {self.level}" if self.level > self.spell.level else "",
        )
        return " ".join(filter(None, parts))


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
