"""What is in a character's hands."""

import re
from collections.abc import Sequence

from rules.base import names
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.character import Character
from rules.characters.gear.items import BARE_HANDS, Armour, Weapon
from rules.characters.health.injuries import hands, hindered_by

WIZARDS_DICE = 2
REQUIREMENTS: tuple[Attribute, ...] = ("st", "dex")
UNARMED = ("bare hands", "hands", "fists", "fist", "nothing", "unarmed")
SHIELD = re.compile(r"shield|buckler")
_TO_THROW = re.compile(r"dex (\d{1,6}) to throw", re.IGNORECASE)


def in_hand(character: Character) -> list[Weapon]:
    held: list[Weapon] = []
    for weapon in character.weapons:
        held += [weapon] * weapon.held
    return held


def melee_weapons(character: Character) -> list[Weapon]:
    """Those in hand. An archer draws the first other weapon they carry, and with none it is bare hands."""
    held = in_hand(character)
    if at_hand := [weapon for weapon in held if weapon.missile != "fired"]:
        return at_hand
    sidearms = [weapon for weapon in character.weapons if weapon.missile != "fired"] if held else []
    drawn = [weapon for weapon in sidearms if not lacks_hands(character, [weapon])]
    return drawn[:1] or [BARE_HANDS]


def crowded_out(character: Character) -> list[Armour]:
    """The shields that stop nothing, since no hand is left for them."""
    shields = [piece for piece in character.armour if piece.worn and SHIELD.search(names.fold(piece.name))]
    held = in_hand(character) if shields else []
    if not held or sum(1 + weapon.two_handed for weapon in held) < len(hands(character.injuries)):
        return []
    return shields


def weapons_named(character: Character, typed: Sequence[str]) -> list[Weapon]:
    """A name that is given twice goes on to its next entry on the sheet, if it has one."""
    weapons: list[Weapon] = []
    for name in (name for name in typed if names.fold(name) not in UNARMED):
        first = names.find(name, character.weapons, f"weapon of {character.name}'s")
        alike = (each for each in character.weapons if names.fold(each.name) == names.fold(first.name))
        weapons.append(next((each for each in alike if times_in(each, weapons) < each.count), first))
    return weapons


def times_in(weapon: Weapon, weapons: Sequence[Weapon]) -> int:
    """Two entries on a sheet may be equal, and are still two weapons."""
    return sum(weapon is each for each in weapons)


def replacement(character: Character) -> Weapon | None:
    """What someone whom an injury has disarmed can take up: the weapon that they dropped, or else another."""
    dropped_first = sorted(character.weapons, key=lambda weapon: (not weapon.dropped, weapon.missile == "fired"))
    return next((weapon for weapon in dropped_first if not hindrance(character, [weapon])), None)


def shortfall(character: Character, weapons: Sequence[Weapon], attribute: Attribute) -> int:
    """How much ST or DEX is lacking for these weapons together."""
    needed = 0
    for weapon in weapons:
        needed += getattr(weapon, attribute)
    return max(0, needed - character.value(attribute)) if needed and attribute in character.attributes else 0


def hindrance(character: Character, weapons: Sequence[Weapon]) -> str:
    """Why the character cannot wield these weapons together; empty if they can."""
    both = names_of(weapons)
    if injury := lacks_hands(character, weapons):
        return f"{character.name} cannot wield {both} with {injury}."
    if len(weapons) > 1 and (large := next((weapon for weapon in weapons if weapon.two_handed), None)):
        return f"{character.name} cannot wield {both}: the {large.name} takes both hands."
    lacks = [
        f"{short} {key.upper()} short (needs {character.value(key) + short}, has {character.value(key)})"
        for key in REQUIREMENTS
        if (short := shortfall(character, weapons, key))
    ]
    if lacks:
        return f"{character.name} cannot wield {both}: {' and '.join(lacks)}."
    return too_few(character, weapons)


def too_few(character: Character, weapons: Sequence[Weapon]) -> str:
    short = next((weapon for weapon in weapons if times_in(weapon, weapons) > weapon.count), None)
    return f"{character.name} has only {short.count} {short.name}." if short else ""


def throwing_hindrance(character: Character, weapon: Weapon) -> str:
    """Why the character cannot shoot or throw it. A note such as `DEX 10 to throw` is a requirement."""
    stated = _TO_THROW.search(weapon.note)
    thrown = weapon.but(dex=int(stated[1])) if stated else weapon
    return hindrance(character, [thrown]).replace("cannot wield", "cannot throw" if stated else "cannot wield", 1)


def lacks_hands(character: Character, weapons: Sequence[Weapon]) -> str:
    """The injury that leaves too few hands for these weapons, if any."""
    injury = hindered_by(character.injuries, "holds no weapon")
    needed = len(weapons) + any(weapon.two_handed for weapon in weapons)
    return injury.a_name if injury and needed > len(hands(character.injuries)) else ""


def wielding(character: Character, weapons: Sequence[Weapon]) -> Character:
    """With just these weapons in hand."""
    if len(weapons) > 2:
        raise Refusal(f"{character.name} has two hands. Name one weapon or two: sabre and dirk.")
    held = (weapon.but(held=times_in(weapon, weapons), dropped=False) for weapon in character.weapons)
    return character.but(weapons=tuple(held))


def warning(character: Character, weapons: Sequence[Weapon]) -> str:
    if character.type == "wizard" and any(weapon.dice > WIZARDS_DICE for weapon in weapons):
        return f"A wizard's weapon has {WIZARDS_DICE} dice at most."
    return ""
