"""The dice and adds that a fighter brings."""

from collections.abc import Sequence
from functools import lru_cache

from rules.base.names import fold
from rules.characters.adds import missile_adds, personal_adds, warrior_dice
from rules.characters.character import Character
from rules.characters.gear.items import BARE_HANDS, Weapon
from rules.characters.gear.wielding import melee_weapons
from rules.characters.ratings import CombatDice, mr_adds, mr_dice
from rules.fights.fight import Fighter
from rules.table.switches import Switches


def melee_attack(fighter: Fighter, switches: Switches, weapons: Sequence[Weapon] = ()) -> CombatDice:
    """`weapons` are its `melee_weapons`, for a caller that has them already."""
    sheet = fighter.sheet
    if sheet.mr is not None:
        return rated_attack([fighter], switches)
    weapons = weapons or melee_weapons(sheet)
    dice, adds = _weapon_dice(sheet, weapons), personal_adds(sheet, switches) - fighter.adds_lost
    if (extra := warrior_dice(sheet, switches)) and list(weapons) != [BARE_HANDS]:
        dice += extra
    for weapon in weapons:
        adds += weapon.adds
    return _attack(dice, adds)


def missile_attack(fighter: Fighter, weapon: Weapon | None, switches: Switches) -> CombatDice:
    """A monster that has no such weapon shoots for its usual roll."""
    if weapon is None:
        return melee_attack(fighter, switches)
    adds = weapon.adds + missile_adds(fighter.sheet, weapon, switches)
    return CombatDice(dice=_weapon_dice(fighter.sheet, [weapon]), adds=adds - fighter.adds_lost)


def rated_attack(monsters: Sequence[Fighter], switches: Switches) -> CombatDice:
    """The roll of one rated monster, or of a horde, whose ratings are pooled."""
    now = full = dice = adds = 0
    for monster in monsters:
        sheet = monster.sheet
        if mr := sheet.mr:
            now, full = now + mr.current, full + mr.max
        dice += monster.extra_dice
        adds += sheet.adds_bonus - monster.adds_lost
        for effect in sheet.all_effects:
            dice += mr_dice(sheet.value("con")) * (effect.dice_factor - 1) + effect.dice
            adds += effect.adds
        for injury in sheet.injuries:
            dice -= injury.severity != "injured"
            adds += sum(injury.penalties.values())
    dice += mr_dice(now if switches.monster_dice == "shrink" else max(now, full))
    return _attack(max(1, dice), adds + mr_adds(now))


@lru_cache(maxsize=1024)
def _attack(dice: int, adds: int) -> CombatDice:
    """The same few come up round after round."""
    return CombatDice(dice=dice, adds=adds)


def working_of(attack: CombatDice, faces: str) -> str:
    """`3d6+4: (2+2+6) + 4`."""
    dice, adds = attack.dice, attack.adds
    if not adds:
        return f"{dice}d6: {faces}"
    return f"{dice}d6+{adds}: {faces} + {adds}" if adds > 0 else f"{dice}d6{adds}: {faces} - {-adds}"


def _weapon_dice(sheet: Character, weapons: Sequence[Weapon]) -> int:
    """Their dice together. A spell multiplies one weapon's, and of two spells on it the stronger counts."""
    effects = sheet.all_effects
    if not effects:
        return max(0, sum([weapon.dice for weapon in weapons]))
    factors = [1] * len(weapons)
    held = [fold(weapon.name) for weapon in weapons]
    for effect in effects:
        name = fold(effect.weapon) or held[0]
        if name in held:
            factors[held.index(name)] = max(factors[held.index(name)], effect.dice_factor)
    dice = sum(weapon.dice * factor for weapon, factor in zip(weapons, factors, strict=True))
    return max(0, dice + sum(effect.dice for effect in effects))


def is_magical(fighter: Fighter, weapons: Sequence[Weapon]) -> bool:
    """Whether its blows count against a foe that only magic harms. A spell on a weapon makes it magic."""
    is_enchanted = any(effect.named and effect.dice_factor > 1 for effect in fighter.sheet.effects)
    return is_enchanted or fighter.traits.only_magic or any(weapon.magic for weapon in weapons)
