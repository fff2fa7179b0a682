"""Called shots in step 2, and bleeding at the round's end."""

from rules.characters.character import Character
from rules.characters.gear.items import Weapon
from rules.characters.gear.wielding import melee_weapons, wielding
from rules.characters.health.injuries import bleeding
from rules.characters.ratings import CombatDice
from rules.dice.shortcuts import ALL
from rules.fights.attacks import melee_attack, missile_attack, working_of
from rules.fights.fight import Fighter
from rules.fights.orders import Aim
from rules.fights.round.missiles import shrugs_off, spend
from rules.fights.round.scene import Combatant, Scene
from rules.fights.round.sixes import venom_of
from rules.shots.hits import bow_in_hand, is_critical, land, save_for
from rules.table.switches import Switches


def missile_for(sheet: Character, named: str, *, shoots: bool) -> Weapon | None:
    """What a called shot fires or throws: the weapon that was named, or else a bow in hand. None if it is struck."""
    weapon = _carried(sheet, named)
    if weapon is None:
        return bow_in_hand(sheet)
    flies = weapon.missile == "fired" or (shoots and weapon.missile)
    return weapon if flies and weapon.ammo != 0 else None


def aimed_attack(fighter: Fighter, switches: Switches, named: str = "", *, shoots: bool = False) -> CombatDice:
    if missile := missile_for(fighter.sheet, named, shoots=shoots):
        return missile_attack(fighter, missile, switches)
    return melee_attack(fighter.but(sheet=_holding(fighter.sheet, named)), switches)


def _carried(sheet: Character, name: str) -> Weapon | None:
    return next((weapon for weapon in sheet.weapons if weapon.name == name), None)


def _holding(sheet: Character, named: str) -> Character:
    weapon = _carried(sheet, named)
    return wielding(sheet, [weapon]) if weapon else sheet


def aim(scene: Scene, who: Combatant, order: Aim) -> None:
    """Hit or miss, it adds nothing to the side's total, and its sixes are no spite."""
    target = scene.by_id[order.target]
    who.wielded = melee_weapons(_holding(who.fighter.sheet, order.weapon))
    if missile := missile_for(who.sheet, order.weapon, shoots=order.shoots):
        spend(who, missile)
    result = scene.save(who, save_for(order.spot, backstab=order.backstab), "called shot", by_player=order.by_player)
    deed = order.words(who.sheet, target.name)
    if not result.made:
        scene.tell(who, f"{deed} and misses", str(result))
        return
    attack = aimed_attack(who.as_it_stood, scene.switches, order.weapon, shoots=order.shoots)
    roll = ALL.roll(attack.dice, scene.dice(who, "called shot damage"))
    damage, critical = max(0, roll.total + attack.adds), is_critical(result)
    working = f"{result}. {working_of(attack, roll.working)}"
    scene.tell(who, f"{deed} and hits{' critically' if critical else ''} for {damage:,}", working)
    if shrugs_off(target, who):
        scene.tell(target, "is harmed only by magic")
        return
    dice = scene.dice(who, "victim's Fortitude")
    blow = land(target.sheet, order.spot, damage, target.armour, dice, scene.switches, critical=critical)
    target.past_armour(blow.stopped)
    target.put(blow.victim)
    target.other += damage
    if damage > blow.stopped:
        scene.poison(target, venom_of(who.fighter, who.wielded))
    for text, figures in blow.told():
        scene.tell(target, text, figures)


def bleed(scene: Scene) -> None:
    for who in scene.everyone:
        injuries = who.sheet.injuries
        if injuries and (points := bleeding(injuries)) and who.sheet.condition(scene.switches) != "dead":
            who.other += points
            scene.wound(who, points)
            scene.tell(who, f"bleeds for {points}")
