"""What a character brings to a fight: adds, extra dice and protection."""

from collections.abc import Iterable

from rules.base.attributes import Attribute, attribute_adds
from rules.characters.character import Character
from rules.characters.gear.items import Armour, Weapon
from rules.characters.gear.wielding import crowded_out
from rules.table.switches import Switches


def personal_adds(character: Character, switches: Switches) -> int:
    """Adds in melee."""
    return _adds(character, _personal_attributes(switches), switches)


def missile_adds(character: Character, weapon: Weapon | None, switches: Switches) -> int:
    """Adds with a thrown or fired weapon. None stands for any fired one."""
    attributes = _personal_attributes(switches)
    if switches.missile_adds == "double_dex":
        attributes = (*attributes, "dex")
    elif switches.missile_adds == "fired" and (weapon is None or weapon.missile == "fired"):
        attributes = tuple("dex" if attribute == "st" else attribute for attribute in attributes)
    return _adds(character, attributes, switches) + character.missile_bonus


def warrior_adds(character: Character, switches: Switches) -> int:
    if character.type != "warrior":
        return 0
    if switches.warrior == "cumulative_adds":
        return character.level * (character.level + 1) // 2
    return character.level if switches.warrior in ("level_adds", "adds_and_armour") else 0


def warrior_dice(character: Character, switches: Switches) -> int:
    """Extra dice with a melee weapon."""
    return character.level if character.type == "warrior" and switches.warrior == "level_dice" else 0


def protection(character: Character, switches: Switches) -> int:
    """The hits that worn armour stops in a round."""
    hits = 0
    if character.armour:
        idle = crowded_out(character)
        for piece in character.armour:
            if piece.worn and piece not in idle:
                hits += armour_hits(piece, character, switches)
    for effect in character.all_effects:
        hits += effect.armour
    return max(0, hits)


def armour_hits(piece: Armour, character: Character, switches: Switches) -> int:
    """What one piece stops. A doubling that the sheet already holds counts once, and only where the table doubles."""
    if doubles_armour(character, switches):
        return piece.hits if piece.doubled else piece.hits * 2
    return piece.hits // 2 if piece.doubled else piece.hits


def doubles_armour(character: Character, switches: Switches) -> bool:
    return character.type == "warrior" and switches.warrior in ("double_armour", "adds_and_armour")


def _personal_attributes(switches: Switches) -> tuple[Attribute, ...]:
    return ("st", "dex", "lk", "spd") if switches.speed_adds else ("st", "dex", "lk")


def _adds(character: Character, attributes: Iterable[Attribute], switches: Switches) -> int:
    total = warrior_adds(character, switches) + character.adds_bonus
    gauges, is_affected = character.attributes, character.is_affected
    for key in attributes:
        if key in gauges:
            adds = attribute_adds(character.value(key) if is_affected else gauges[key].current)
            total += adds if adds > 0 or switches.negative_adds else 0
    return total + sum(effect.adds for effect in character.all_effects) if is_affected else total
