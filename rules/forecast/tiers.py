"""The traditional measure of an encounter: party strength, the even MR, and the tiers on top of it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.base.names import singular
from rules.characters.character import Character
from rules.characters.ratings import CombatDice, mr_adds, mr_dice
from rules.fights.attacks import melee_attack
from rules.fights.fight import Fighter
from rules.fights.foes import FoeSpec
from rules.table.switches import Switches


class Tier(NamedTuple):
    name: str
    above_even: int


TIERS = (
    Tier("Sword-Fodder, low", -15),
    Tier("Even", 0),
    Tier("Sword-Fodder, high", 15),
    Tier("Good Fight", 25),
    Tier("Tough Fight", 30),
    Tier("Epic Battle", 40),
    Tier("Hopeless Battle", 50),
)


def party_attack(party: Sequence[Character], switches: Switches) -> CombatDice:
    attacks = [melee_attack(Fighter(sheet=each, side="delvers"), switches) for each in party]
    return CombatDice(dice=sum(each.dice for each in attacks), adds=sum(each.adds for each in attacks))


def strength(attack: CombatDice) -> float:
    return attack.dice * 3.5 + attack.adds


def rating_strength(mr: int) -> float:
    return strength(CombatDice(dice=mr_dice(mr), adds=mr_adds(mr)))


def even_mr(party_strength: float) -> int:
    """The multiple of 10 with the nearest average roll; of two as near, the lower."""
    step = rating_strength(10) - rating_strength(0)
    below = 10 * max(1, int((party_strength - rating_strength(0)) // step))
    return min(below, below + 10, key=lambda mr: abs(rating_strength(mr) - party_strength))


def likely_victim(party: Sequence[Character]) -> Character:
    """Whom a killing attack is expected to take."""
    return min(party, key=lambda each: each.value("con"))


def split(mr: int, monsters: int, name: str = "") -> tuple[FoeSpec, ...]:
    """A rating shared as evenly as it can be: 80 among three is 27, 27 and 26."""
    share, odd = divmod(mr, monsters)
    name = name or "monster"
    kind = singular(name) if monsters > 1 else name
    groups = ((odd, share + 1), (monsters - odd, share))
    first, *rest = (FoeSpec(name=kind, count=str(count), mr=str(each)) for count, each in groups if count)
    # One of a kind would be mustered without a number.
    return (first.but(name=f"{kind} 1") if rest and odd == 1 else first, *rest)
