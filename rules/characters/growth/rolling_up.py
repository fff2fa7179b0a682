"""Rolling up a new character."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import get_args

from rules.base import limits
from rules.base.attributes import ATTRIBUTES, Attribute
from rules.base.chance import Dice, Throws, roll_over, total_of
from rules.base.errors import Refusal
from rules.base.values import Gauge
from rules.characters.character import SCHOOLED, Character, CharacterType
from rules.characters.gear.items import Coins
from rules.characters.growth.advancement import level_by_attributes
from rules.characters.growth.kindreds import Kindred
from rules.characters.sheets import ENTRIES
from rules.table.switches import Switches

GOLD_A_PIP = 10


@dataclass(frozen=True)
class RolledUp:
    character: Character
    throws: dict[Attribute, Throws]
    multipliers: dict[Attribute, Fraction]
    gold: Throws


def roll_up(
    name: str, kindred: Kindred, type: CharacterType, first_spells: Iterable[str], switches: Switches, dice: Dice
) -> RolledUp:
    """3d6 for each attribute in order, times the kindred's multiplier; then 3d6 × 10 gold."""
    if type not in types_under(switches):
        raise Refusal(f"This table's rules have no {type}s. The GM can bring them in with /table set further_types.")
    throws = {key: roll_attribute(dice, switches) for key in ATTRIBUTES}
    gold = (tuple(dice.roll(3, 6)),)
    character = Character(
        name=name,
        kindred=kindred.name,
        type=type,
        attributes={key: Gauge.full(kindred.scaled(key, total_of(throws[key]), switches)) for key in ATTRIBUTES},
        coins=Coins(gp=total_of(gold) * GOLD_A_PIP),
        spells=tuple(islice(first_spells, ENTRIES.most)) if type in SCHOOLED else (),
    )
    if switches.advancement == "buy":
        character = character.but(level=level_by_attributes(character, switches))
    return RolledUp(character, throws, kindred.multipliers, gold)


def types_under(switches: Switches) -> list[CharacterType]:
    """Those that can be rolled up."""
    barred = () if switches.further_types == "specialist_paragon" else ("specialist", "paragon")
    return [each for each in get_args(CharacterType) if each not in barred]


def roll_attribute(dice: Dice, switches: Switches) -> Throws:
    """3d6, with triples adding and rolling over where the table plays so."""
    return roll_over(dice, 3) if switches.taro else (tuple(dice.roll(3, 6)),)


def require_can_move(character: Character, points: int) -> None:
    if character.moved_st_to_pow:
        raise Refusal(f"{character.name} has moved ST to POW already, and that can be done only once.")
    st = character.gauge("st")
    most = min(st.current, st.max) - 1
    if not 1 <= points <= most:
        amounts = f"from 1 to {most:,} points" if most > 0 else "nothing now"
        raise Refusal(f"{character.name} has ST {st} and must keep at least 1, so can move {amounts}.")


def with_st_moved(character: Character, points: int) -> Character:
    """For good: both maximums move too."""
    require_can_move(character, points)
    power = character.gauge("pow").raised(points)
    limits.ATTRIBUTE.check(power.max)
    weaker = character.with_gauge("st", character.gauge("st").raised(-points))
    return weaker.with_gauge("pow", power).but(moved_st_to_pow=True)
