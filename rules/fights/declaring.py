"""Turning what someone declares into an order, or saying why it cannot be done."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.base import limits, names
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.names import names_of, singular
from rules.characters.gear.items import Weapon
from rules.characters.gear.wielding import throwing_hindrance
from rules.characters.health.ability import require_able, why_helpless
from rules.characters.health.injuries import LOST_ROUND, hindered_by
from rules.fights.fight import Fight, Fighter, Proviso
from rules.fights.foes import OTHER
from rules.fights.orders import FIGHT, Missile, Order, Stunt
from rules.fights.round.fatigue import BERSERK_ENDS_AT, is_spent
from rules.saves.saving_roll import Save
from rules.table.switches import Switches

NO_ENEMY = "No enemy is left standing."
BERSERK_IQ = 16
CALMING_CHARISMA = 15
PROVISOS = limits.Limit(5, "a fighter has at most {} standing orders with a test")
TASK = limits.Limit(200, "a stunt is told in at most {} characters")


@dataclass(frozen=True)
class Declarer:
    """A fighter who is choosing what to do."""

    fighter: Fighter
    fight: Fight
    switches: Switches
    by_gm: bool


def declared(
    fight: Fight, fighter: Fighter, order: Order, switches: Switches, *, standing: bool = False, when: str = ""
) -> Fighter:
    """`when` is the test of a standing order. A plain `always fight`, with no other to replace, clears those."""
    require_choice(fight, fighter, switches, later=standing)
    if reason := order.why_not(fighter.sheet):
        raise Refusal(f"{fighter.name} {reason}. Declare something else.")
    if order.kind == "berserk" and (reason := why_not_berserk(fighter)):
        raise Refusal(reason)
    if standing and when:
        provisos = (Proviso(test=when, order=order), *(each for each in fighter.provisos if each.test != when))
        PROVISOS.check(len(provisos))
        return fighter.but(provisos=provisos)
    if standing and order == FIGHT and fighter.standing == FIGHT:
        fighter = fighter.but(provisos=())
    return fighter.but(standing=order, declared=order) if standing else fighter.but(declared=order)


def require_choice(fight: Fight, fighter: Fighter, switches: Switches, *, later: bool = False) -> None:
    """`later` allows what only this round rules out."""
    if not fighter.stands(switches):
        raise Refusal(f"{fighter.name} is out of the fight: {fighter.looks(switches)}.")
    if fighter.berserk:
        raise Refusal(f"{fighter.name} is berserk, and fights on until spent or calmed. An ally can try: /do calm.")
    if later:
        return
    if fighter.collapsed:
        raise Refusal(f"{fighter.name} has collapsed, and gets up in round {fight.round + fighter.collapsed}.")
    require_able(fighter.sheet, switches, to="declare")
    if injury := hindered_by(fighter.sheet.injuries, LOST_ROUND):
        raise Refusal(f"{fighter.name} loses this round to {injury.a_name}.")
    if fight.is_surprised(fighter):
        raise Refusal(f"{fighter.name} is surprised, and can do nothing until round 2.")


def weapons_meant(named: tuple[str, ...], fighter: Fighter, fight: Fight) -> tuple[str, ...]:
    """`fight sabre` names a weapon. `fight the orc` names none, since a melee has no targets."""
    if not named:
        return ()
    first = re.sub(r"^(?:against )?(?:the )?", "", names.fold(named[0]))
    is_someone = names.matches(singular(first), fight.fighters) and not names.matches(first, fighter.sheet.weapons)
    return () if is_someone else named


def enemies_of(fighter: Fighter, fight: Fight, switches: Switches) -> list[Fighter]:
    """Those in the same melee first."""
    return sorted(fight.standing(OTHER[fighter.side], switches), key=lambda enemy: enemy.melee != fighter.melee)


def target_named(typed: str, attacker: Fighter, fight: Fight, switches: Switches) -> Fighter:
    """The enemy that is meant, or failing that anyone else. A lone enemy needs no naming."""
    enemies = enemies_of(attacker, fight, switches)
    if not typed:
        if len(enemies) != 1:
            choice = names_of(enemies, "or")
            raise Refusal(f"At whom? Name {choice}." if enemies else NO_ENEMY)
        return enemies[0]
    anyone = names.matches(typed, fight.fighters) or names.matches(typed.partition("the ")[2], fight.fighters)
    likely = [each for each in anyone if each in enemies] or anyone
    target = likely[0] if len(likely) == 1 else names.find(typed, likely or enemies, "target")
    if not target.stands(switches):
        raise Refusal(f"{target.name} is out of the fight: {target.looks(switches)}. Choose another target.")
    if target.id == attacker.id:
        raise Refusal(f"{attacker.name} needs someone else to aim at.")
    return target


def missile_at(target: Fighter, by: Declarer, typed_weapon: str, level: int, english: int) -> Missile:
    """The GM can allow a weapon too heavy."""
    shooter = by.fighter
    weapon = _missile_weapon(typed_weapon, shooter)
    shooter.sheet.require("dex")
    if weapon is not None and not by.by_gm and (reason := throwing_hindrance(shooter.sheet, weapon)):
        raise Refusal(f"{reason} The GM can allow it by declaring it for them.")
    _require_level(level, english)
    name = weapon.name if weapon else typed_weapon
    return Missile(target=target.id, weapon=name, level=level, english=english, by_player=not by.by_gm)


def missile_weapons(fighter: Fighter) -> list[Weapon]:
    """The likeliest first: one that has ammunition, is fired rather than thrown, and is in hand."""
    weapons = (weapon for weapon in fighter.sheet.weapons if weapon.missile)
    return sorted(weapons, key=lambda weapon: (weapon.ammo == 0, weapon.missile != "fired", not weapon.held))


def stunt_of(
    by: Declarer, kind: Literal["stunt", "flee"], task: str, attribute: Attribute | None, level: int | None
) -> Stunt:
    """A stunt is on DEX and flight on SPD, both at level 1, until someone says otherwise."""
    TASK.check(len(task))
    sheet, earlier = by.fighter.sheet, by.fighter.declared
    is_specified = level is not None or attribute is not None
    usual: tuple[Attribute, ...] = ("dex", "lk") if kind == "stunt" else ("spd", "dex", "lk")
    save = Save(attributes=(next(filter(sheet.has, usual), usual[0]),))
    if isinstance(earlier, Stunt) and earlier.kind == kind and task in ("", earlier.task):
        if not (by.by_gm or earlier.by_player or is_specified):
            return earlier
        save, task = earlier.save, earlier.task
    if attribute:
        save = save.but(attributes=(attribute,))
    if level is not None:
        save = save.but(level=_require_level(level))
    sheet.require(save.attributes[0])
    return Stunt(kind=kind, save=save, task=task, by_player=is_specified and not by.by_gm)


def repeated(by: Declarer) -> Order:
    """The last shot or spell again, at the next enemy if its target has fallen."""
    fighter, fight, order = by.fighter, by.fight, by.fighter.previous
    if order is None:
        raise Refusal(f"{fighter.name} has not shot or cast anything in this fight yet.")
    target = fight.fighter(order.aimed_at)
    if not order.is_attack or (target and target.stands(by.switches)):
        return order
    enemies = enemies_of(fighter, fight, by.switches)
    if not enemies:
        raise Refusal(NO_ENEMY)
    return order.but(target=enemies[0].id)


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


def _require_level(level: int, english: int = 0) -> int:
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


def require_can_calm(ally: Fighter, berserker: Fighter, switches: Switches) -> None:
    if not berserker.berserk:
        raise Refusal(f"{berserker.name} is not berserk.")
    if ally.side != berserker.side or ally.berserk or ally.fled or why_helpless(ally.sheet, switches):
        raise Refusal(f"It takes an ally who is standing, and not berserk, to calm {berserker.name}.")
    if ally.id in berserker.calmers and not is_calming(ally):
        raise Refusal(f"{ally.name} has had their one roll to calm {berserker.name}. Another ally can try.")
