"""Monsters: what a rating is worth, and a foe as the GM types it."""

import re
from typing import ClassVar, Literal

from rules.base import limits
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.values import Gauge, Record, Value
from rules.characters.d20_stats import D20Stats
from rules.characters.gear.items import Weapon
from rules.characters.ratings import CombatDice

Side = Literal["delvers", "foes"]
SIDES: tuple[Side, Side] = ("delvers", "foes")
OTHER: dict[Side, Side] = {"delvers": "foes", "foes": "delvers"}


class Special(Value):
    """What a number of sixes brings: `3/stun` stuns on three, and `1/2` is 2 spite for each one."""

    sixes: int
    spite: int | None = None
    effect: str = ""
    """A name, which is announced for the GM."""
    does: str = ""
    """A consequence, which is applied."""

    def __str__(self) -> str:
        if self.does:
            return f"{self.sixes}/[{self.does}]"
        return f"{self.sixes}/{self.effect or self.spite}"


class Traits(Value):
    """What a foe does beyond rolling its dice. Each consequence is kept as its wording."""

    poison: str = ""
    each_round: tuple[str, ...] = ()
    regenerates: int = 0
    only_magic: bool = False
    immune_to_spells: bool = False
    flees_at: int = 0
    at_a_time: int = 0
    carries: str = ""

    def written(self) -> list[str]:
        """As they are typed."""
        words = (
            self.poison and f"poison [{self.poison}]",
            *(f"each round [{each}]" for each in self.each_round),
            self.regenerates and f"regenerates {self.regenerates}",
            self.only_magic and "only magic",
            self.immune_to_spells and "immune to spells",
            self.flees_at and f"flees at MR {self.flees_at}",
            self.at_a_time and f"{self.at_a_time} at a time",
            self.carries and f"carries {self.carries}",
        )
        return [str(each) for each in words if each]


class FoeSpec(Value):
    """One kind of foe, as typed. Its dice are rolled when it joins a fight."""

    name: str
    """As typed, so `orcs` in `3 orcs`."""
    count: str = "1"
    """A dice expression."""
    per_delver: bool = False
    """Whether there are `count` for each delver."""
    horde: bool = False
    mr: str | None = None
    """A dice expression for each one's full rating. None if it has attributes instead."""
    mr_now: int | None = None
    """The 11 of `MR 11/20`."""
    armour: int = 0
    specials: tuple[Special, ...] = ()
    poison: str = ""
    """The name of its venom, or just `poison`."""
    traits: Traits = Traits()
    attributes: dict[Attribute, Gauge] = {}
    weapons: tuple[Weapon, ...] = ()
    """What a foe without an MR fights with. Its personal adds come on top."""
    attack: CombatDice | None = None
    """Its whole roll when unhurt, if that was stated. It wins over what the MR or the weapons give."""
    level: int = 1
    notes: str = ""
    d20: D20Stats | None = None

    def __str__(self) -> str:
        """As it was read: `horde of 10 orcs: MR 30, armour 2`."""
        mr = self.mr and f"MR {f'{self.mr_now}/' if self.mr_now else ''}{self.mr}"
        facts = [mr, self.attack, self.armour and f"armour {self.armour}", *self.specials, self.poison]
        facts += [*self.traits.written(), f"{self.count} per delver" if self.per_delver else ""]
        facts += [f"{key.upper()} {gauge}" for key, gauge in self.attributes.items()]
        facts += [f"{weapon.name} {CombatDice(dice=weapon.dice, adds=weapon.adds)}" for weapon in self.weapons]
        count = "" if self.count == "1" or self.per_delver else f"{self.count} "
        return (
            f"{'horde of ' if self.horde else ''}{count}{self.name}: {', '.join(str(fact) for fact in facts if fact)}"
        )


class Encounter(Record):
    """One foe or many, ready to post."""

    KIND: ClassVar[str] = "encounter"

    name: str = ""
    text: str
    """The foes as they were typed."""
    foes: tuple[FoeSpec, ...]
    description: str = ""
    picture: str = ""
    surprised: Side | None = None
    remarks: tuple[str, ...] = ()
    """What in the text was unclear or not read."""

    @property
    def tag(self) -> str:
        return "saved"

    def require_within_limits(self) -> None:
        limits.TEXT.check(max(len(self.description), len(self.picture)))
        if self.picture and not re.fullmatch(r"https?://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][!-~]*)?", self.picture):
            raise Refusal("A picture is a link to an image, starting with https://.")
