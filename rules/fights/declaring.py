"""Turning what someone declares into an order, or saying why it cannot be done."""

import re

from rules.base import limits, names
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.gear.items import Weapon
from rules.characters.gear.wielding import throwing_hindrance
from rules.characters.injuries import LOST_ROUND, hindered_by
from rules.fights.actions import Engage, Shoot, Try
from rules.fights.fight import Fight, Fighter
from rules.fights.foes import OTHER
from rules.fights.muster import singular
from rules.fights.orders import Missile, Order, Stunt
from rules.fights.round.called_shots import forbidden
from rules.fights.round.deeds import can_walk
from rules.fights.round.fatigue import BERSERK_ENDS_AT, is_spent
from rules.fights.round.missiles import can_shoot, shot_level
from rules.saves.saving_roll import Save, prospect
from rules.table.switches import Switches

BERSERK_IQ = 16
CALMING_CHARISMA = 15
TASK = limits.Limit(200, "a stunt is told in at most {} characters")


def declared(fight: Fight, fighter: Fighter, order: Order, switches: Switches, *, standing: bool = False) -> Fighter:
    check_can_choose(fight, fighter, switches, later=standing)
    if reason := forbidden(fighter, order):
        raise Refusal(f"{fighter.name} {reason}.")
    if order.kind == "berserk" and (reason := why_not_berserk(fighter)):
        raise Refusal(reason)
    if isinstance(order, Missile) and not can_shoot(order, fighter.sheet):
        raise Refusal(f"{fighter.name} has nothing left to shoot from the {order.weapon}.")
    if order.kind == "flee" and not can_walk(fighter.sheet):
        raise Refusal(f"{fighter.name} cannot walk, let alone flee.")
    return fighter.but(standing=order, declared=order) if standing else fighter.but(declared=order)


def check_can_choose(fight: Fight, fighter: Fighter, switches: Switches, *, later: bool = False) -> None:
    """`later` allows what only this round rules out."""
    if not fighter.stands(switches):
        raise Refusal(f"{fighter.name} is out of the fight: {fighter.looks(switches)}.")
    if fighter.berserk:
        raise Refusal(f"{fighter.name} is berserk, and fights on until spent or calmed. An ally can try: /do calm.")
    if fighter.collapsed and not later:
        raise Refusal(f"{fighter.name} has collapsed, and gets up in round {fight.round + fighter.collapsed}.")
    if (injury := hindered_by(fighter.sheet.injuries, LOST_ROUND)) and not later:
        raise Refusal(f"{fighter.name} loses this round to {injury.a_name}.")
    if fight.is_surprised(fighter) and not later:
        raise Refusal(f"{fighter.name} is surprised, and can do nothing until round 2.")


def weapons_meant(engage: Engage, fighter: Fighter, fight: Fight) -> tuple[str, ...]:
    """`fight sabre` names a weapon. `fight the orc` names none, since a melee has no targets."""
    if engage.weapons or not engage.named:
        return engage.weapons
    first = re.sub(r"^(?:against )?(?:the )?", "", names.fold(engage.named[0]))
    is_someone = names.matches(singular(first), fight.fighters) and not names.matches(first, fighter.sheet.weapons)
    return () if is_someone else engage.named


def enemies_of(fighter: Fighter, fight: Fight, switches: Switches) -> list[Fighter]:
    """Those in the same melee first."""
    return sorted(fight.standing(OTHER[fighter.side], switches), key=lambda enemy: enemy.melee != fighter.melee)


def target_named(typed: str, attacker: Fighter, fight: Fight, switches: Switches) -> Fighter:
    """The enemy that is meant, or failing that anyone else. A lone enemy needs no naming."""
    enemies = enemies_of(attacker, fight, switches)
    if not typed:
        if len(enemies) != 1:
            choice = names_of(enemies, "or")
            raise Refusal(f"At whom? Name {choice}." if enemies else "No enemy is left standing.")
        return enemies[0]
    anyone = names.matches(typed, fight.fighters) or names.matches(typed.partition("the ")[2], fight.fighters)
    likely = [each for each in anyone if each in enemies] or anyone
    target = likely[0] if len(likely) == 1 else names.find(typed, likely or enemies, "target")
    if not target.stands(switches):
        raise Refusal(f"{target.name} is out of the fight: {target.looks(switches)}. Choose another target.")
    if target.id == attacker.id:
        raise Refusal(f"{attacker.name} needs someone else to aim at.")
    return target


def shot_of(shoot: Shoot, shooter: Fighter, target: Fighter, *, by_gm: bool) -> Missile:
    """Unless told otherwise, it is point-blank at something man-sized. The GM can allow a weapon too heavy."""
    weapon = _missile_weapon(shoot.weapon, shooter)
    shooter.sheet.value("dex")
    if weapon is not None and not by_gm and (reason := throwing_hindrance(shooter.sheet, weapon)):
        raise Refusal(f"{reason} The GM can allow it by declaring it for them.")
    level = shot_level(shoot.range or "point-blank", shoot.size or "man-sized") if shoot.level is None else shoot.level
    _check_level(level, shoot.english)
    name = weapon.name if weapon else shoot.weapon
    return Missile(target=target.id, weapon=name, level=level, english=shoot.english, by_player=not by_gm)


def missile_weapons(fighter: Fighter) -> list[Weapon]:
    """The likeliest first: one that has ammunition, is fired rather than thrown, and is in hand."""
    weapons = (weapon for weapon in fighter.sheet.weapons if weapon.missile)
    return sorted(weapons, key=lambda weapon: (weapon.ammo == 0, weapon.missile != "fired", not weapon.held))


def attempt_of(attempt: Try, fighter: Fighter, switches: Switches, *, by_gm: bool) -> Stunt:
    """A stunt is on DEX and flight on SPD, both at level 1, until someone says otherwise."""
    TASK.check(len(attempt.task))
    earlier = (
        fighter.declared if isinstance(fighter.declared, Stunt) and fighter.declared.kind == attempt.kind else None
    )
    usual: tuple[Attribute, ...] = ("dex", "lk") if attempt.kind == "stunt" else ("spd", "dex", "lk")
    save = Save(attributes=(next(filter(fighter.sheet.has, usual), usual[0]),))
    if earlier is not None and attempt.task in ("", earlier.task):
        if not by_gm and not earlier.by_player and attempt.level is None and attempt.attribute is None:
            return earlier
        save, attempt = earlier.save, Try(attempt.kind, earlier.task, attempt.attribute, attempt.level)
    save = save.but(attributes=(attempt.attribute,)) if attempt.attribute else save
    save = save if attempt.level is None else save.but(level=_check_level(attempt.level))
    prospect(save, fighter.sheet, switches)
    chosen = not by_gm and (attempt.level is not None or attempt.attribute is not None)
    return Stunt(kind=attempt.kind, save=save, task=attempt.task, by_player=chosen)


def _missile_weapon(typed: str, shooter: Fighter) -> Weapon | None:
    """None for a monster that shoots for its usual roll."""
    rated = shooter.is_monster or shooter.sheet.mr is not None
    if typed and (names.matches(typed, shooter.sheet.weapons) or not rated):
        return names.find(typed, shooter.sheet.weapons, f"weapon of {shooter.name}'s")
    limits.NAME.check(len(typed))
    weapon = None if typed else next(iter(missile_weapons(shooter)), None)
    if weapon is None and not rated:
        raise Refusal(f"{shooter.name} has no missile weapon. To throw another, name it: shoot orc with axe.")
    return weapon


def _check_level(level: int, english: int = 0) -> int:
    if level < 1:
        raise Refusal("A saving roll's level is at least 1.")
    limits.LEVEL.check(level + english)
    return level


def why_not_berserk(fighter: Fighter) -> str:
    """Empty for a warrior with IQ under 16, and for any monster that the GM says."""
    sheet = fighter.sheet
    if sheet.type != "warrior" and not fighter.is_monster:
        return f"Only a warrior can go berserk, and {fighter.name} is not one."
    if "iq" in sheet.attributes and sheet.value("iq") >= BERSERK_IQ and not fighter.is_monster:
        return f"{fighter.name} is too clever to go berserk: that takes an IQ under {BERSERK_IQ}."
    if is_spent(sheet):
        return f"{fighter.name} is too spent to go berserk: that takes a ST over {BERSERK_ENDS_AT}."
    return ""


def is_calming(ally: Fighter) -> bool:
    """Whether it calms a berserker without a roll."""
    return ally.sheet.has("chr") and ally.sheet.value("chr") >= CALMING_CHARISMA


def check_can_calm(ally: Fighter, berserker: Fighter, switches: Switches) -> None:
    if not berserker.berserk:
        raise Refusal(f"{berserker.name} is not berserk.")
    if ally.side != berserker.side or ally.berserk or ally.collapsed or not ally.stands(switches):
        raise Refusal(f"It takes an ally who is standing, and not berserk, to calm {berserker.name}.")
    if ally.id in berserker.calmers and not is_calming(ally):
        raise Refusal(f"{ally.name} has had their one roll to calm {berserker.name}. Another ally can try.")
