"""A list as a CSV file to edit, which `read_lists` reads back unchanged."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from rules.base.attributes import ATTRIBUTES
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.growth.kindreds import Kindred
from rules.characters.ratings import CombatDice
from rules.characters.spellbook import Spell
from rules.fights.foes import FoeSpec
from rules.lists.lists import Entry, ListName

_NOT_TEXT = re.compile(r"[=+@']|-(?!\d+$)|\d+[-/]\d+$")
"""What a spreadsheet would take for a formula or a date."""


def write_list(name: ListName, entries: Sequence[Entry]) -> str:
    headings, row_of = _FORMATS[name]
    text = io.StringIO()
    rows = ([_as_text("" if cell is None else str(cell)) for cell in row_of(each)] for each in entries)
    csv.writer(text, lineterminator="\n").writerows([headings.split(), *rows])
    return text.getvalue()


def traits_of(foe: FoeSpec) -> list[str]:
    """What is said of it beyond its MR, armour and dice."""
    traits = [*map(str, foe.specials), foe.poison, *foe.traits.written()]
    traits += [f"{key.upper()} {gauge}" for key, gauge in foe.attributes.items()]
    traits += [f"{each.name} {CombatDice(dice=each.dice, adds=each.adds)}" for each in foe.weapons]
    return list(filter(None, (*traits, f"{foe.count} per delver" if foe.per_delver else "")))


def powers_of(item: Item) -> list[str]:
    secrets = (f"secret {each}" for each in item.secret.written()) if item.secret else ()
    return [*(item.powers.written() if item.powers else ()), *secrets]


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def _spell(spell: Spell) -> list[object]:
    return [spell.name, spell.level, spell.cost, spell.text, spell.scales, ", ".join(spell.aliases), spell.note]


def _item(item: Item, *figures: object) -> list[object]:
    price = f"{item.price}.{item.small_change:02}" if item.small_change else item.price
    per = item.per if item.per > 1 else None
    return [item.name, *figures, price, item.weight, per, "; ".join(powers_of(item)), item.note]


def _weapon(weapon: Weapon) -> list[object]:
    handling = (2 if weapon.two_handed else 1, weapon.missile, "yes" if weapon.magic else "")
    return _item(weapon, weapon.dice, weapon.adds, weapon.st, weapon.dex, *handling)


def _armour(armour: Armour) -> list[object]:
    return _item(armour, armour.hits, armour.st, "yes" if armour.magic else "")


def _kindred(kindred: Kindred) -> list[object]:
    figures = (*map(kindred.multiplier, ATTRIBUTES), kindred.height)
    return [kindred.name, *map(_multiplier, figures), ", ".join(kindred.aliases)]


def _multiplier(times: Fraction) -> str:
    """A spreadsheet would make a date of a bare 2/3."""
    return f"x{times}" if 100 % times.denominator else f"{float(times):g}"


def _monster(foe: FoeSpec) -> list[object]:
    number = None if foe.per_delver else foe.count
    return [foe.name, foe.mr, foe.armour, foe.attack, number, foe.level, ", ".join(traits_of(foe)), foe.notes]


_FORMATS: dict[ListName, tuple[str, Callable[[Any], list[object]]]] = {
    "spells": ("name level cost effect scales aliases notes", _spell),
    "weapons": ("name dice adds st dex hands missile magic price weight per effect notes", _weapon),
    "armour": ("name hits st magic price weight per effect notes", _armour),
    "gear": ("name price weight per effect notes", _item),
    "kindreds": (f"kindred {' '.join(ATTRIBUTES)} height aliases", _kindred),
    "monsters": ("name mr armour dice number level traits notes", _monster),
}
