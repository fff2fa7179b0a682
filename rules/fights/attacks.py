"""The dice and adds that a fighter brings."""

from collections.abc import Sequence

from rules.base.names import fold
from rules.characters.adds import missile_adds, personal_adds, warrior_dice
from rules.characters.character import Character
from rules.characters.gear.items import BARE_HANDS, Weapon
from rules.characters.gear.wielding import melee_weapons
from rules.characters.ratings import CombatDice, mr_adds, mr_dice
from rules.fights.fight import Fighter
from rules.table.switches import Switches


def melee_attack(fighter: Fighter, switches: Switches) -> CombatDice:
    sheet = fighter.sheet
    if sheet.mr is not None:
        return rated_attack([fighter], switches)
    weapons = melee_weapons(sheet)
    dice = _weapon_dice(sheet, weapons) + (warrior_dice(sheet, switches) if weapons != [BARE_HANDS] else 0)
    adds = sum(weapon.adds for weapon in weapons) + personal_adds(sheet, switches)
    return CombatDice(dice=dice, adds=adds - fighter.adds_lost)


def missile_attack(fighter: Fighter, weapon: Weapon | None, switches: Switches) -> CombatDice:
    """A monster that has no such weapon shoots for its usual roll."""
    if weapon is None:
        return melee_attack(fighter, switches)
    adds = weapon.adds + missile_adds(fighter.sheet, weapon, switches)
    return CombatDice(dice=_weapon_dice(fighter.sheet, [weapon]), adds=adds - fighter.adds_lost)


def rated_attack(monsters: Sequence[Fighter], switches: Switches) -> CombatDice:
    """The roll of one rated monster, or of a horde, whose ratings are pooled."""
    ratings = [monster.sheet.mr for monster in monsters if monster.sheet.mr is not None]
    now, full = sum(mr.current for mr in ratings), sum(mr.max for mr in ratings)
    dice = mr_dice(now if switches.monster_dice == "shrink" else max(now, full))
    adds = mr_adds(now)
    for monster in monsters:
        sheet = monster.sheet
        dice += monster.extra_dice - sum(injury.severity != "injured" for injury in sheet.injuries)
        dice += sum(mr_dice(sheet.value("con")) * (effect.dice_factor - 1) for effect in sheet.all_effects)
        dice += sum(effect.dice for effect in sheet.all_effects)
        adds += sheet.adds_bonus - monster.adds_lost + sum(effect.adds for effect in sheet.all_effects)
        adds += sum(sum(injury.penalties.values()) for injury in sheet.injuries)
    return CombatDice(dice=max(1, dice), adds=adds)


def working_of(attack: CombatDice, faces: str) -> str:
    """`3d6+4: (2+2+6) + 4`."""
    if not attack.adds:
        return f"{attack}: {faces}"
    return f"{attack}: {faces} {'-' if attack.adds < 0 else '+'} {abs(attack.adds)}"


def _weapon_dice(sheet: Character, weapons: Sequence[Weapon]) -> int:
    """Their dice together. A spell multiplies one weapon's, and of two spells on it the stronger counts."""
    factors = [1] * len(weapons)
    held = [fold(weapon.name) for weapon in weapons]
    for effect in sheet.all_effects:
        name = fold(effect.weapon) or held[0]
        if name in held:
            factors[held.index(name)] = max(factors[held.index(name)], effect.dice_factor)
    dice = sum(weapon.dice * factor for weapon, factor in zip(weapons, factors, strict=True))
    return max(0, dice + sum(effect.dice for effect in sheet.all_effects))


def is_magical(fighter: Fighter, weapons: Sequence[Weapon]) -> bool:
    """Whether its blows count against a foe that only magic harms. A spell on a weapon makes it magic."""
    is_enchanted = any(effect.named and effect.dice_factor > 1 for effect in fighter.sheet.effects)
    return is_enchanted or fighter.traits.only_magic or any(weapon.magic for weapon in weapons)
