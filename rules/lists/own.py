"""What a table has made of one starter list."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Self

from rules.base.limits import Limit
from rules.base.names import fold
from rules.base.values import Record
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.growth.kindreds import Kindred
from rules.characters.spellbook import Spell
from rules.fights.foes import FoeSpec
from rules.lists.lists import Entry, ListName, overlaid

OWN_ROWS = Limit(2_000, "a list holds at most {} rows of a table's own")


class OwnList(Record):
    TAG: ClassVar[str] = "list"

    entries: tuple[Any, ...] = ()
    """Those that are not just as the starter list has them."""
    removed: tuple[str, ...] = ()
    """The folded names of the starter entries that the table does without."""
    last_sent: tuple[str, ...] = ()
    """The folded names in the latest file."""

    @property
    def tag(self) -> str:
        return self.TAG

    def over(self, starters: Sequence[Entry]) -> tuple[Any, ...]:
        return overlaid((each for each in starters if fold(each.name) not in self.removed), self.entries)

    def with_sent(self, sent: Sequence[Entry], starters: Sequence[Entry]) -> Self:
        usual, names = {fold(each.name): each for each in starters}, dict.fromkeys(fold(each.name) for each in sent)
        entries = tuple(each for each in overlaid(self.entries, sent) if each != usual.get(fold(each.name)))
        OWN_ROWS.check(len(entries))
        removed = tuple(name for name in self.removed if name not in names)
        return self.but(entries=entries, removed=removed, last_sent=tuple(names))

    def without(self, names: Collection[str], starters: Sequence[Entry]) -> Self:
        removed = (name for each in starters if (name := fold(each.name)) in names)
        return self.but(
            entries=tuple(each for each in self.entries if fold(each.name) not in names),
            removed=tuple(dict.fromkeys((*self.removed, *removed))),
        )


class OwnSpells(OwnList):
    KIND: ClassVar[str] = "spell list"
    entries: tuple[Spell, ...] = ()


class OwnWeapons(OwnList):
    KIND: ClassVar[str] = "weapon list"
    entries: tuple[Weapon, ...] = ()


class OwnArmour(OwnList):
    KIND: ClassVar[str] = "armour list"
    entries: tuple[Armour, ...] = ()


class OwnGear(OwnList):
    KIND: ClassVar[str] = "gear list"
    entries: tuple[Item, ...] = ()


class OwnKindreds(OwnList):
    KIND: ClassVar[str] = "kindred list"
    entries: tuple[Kindred, ...] = ()


class OwnMonsters(OwnList):
    KIND: ClassVar[str] = "monster list"
    entries: tuple[FoeSpec, ...] = ()


OWN_LISTS: dict[ListName, type[OwnList]] = {
    "spells": OwnSpells,
    "weapons": OwnWeapons,
    "armour": OwnArmour,
    "gear": OwnGear,
    "kindreds": OwnKindreds,
    "monsters": OwnMonsters,
}
