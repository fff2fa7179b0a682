"""Called shots in step 2, what injuries then forbid, and bleeding at the round's end."""

from rules.characters.gear.wielding import melee_weapons
from rules.characters.injuries import LOST_ROUND, Hindrance, bleeding, hands, hindered_by, round_lost
from rules.characters.ratings import CombatDice
from rules.dice.shortcuts import ALL
from rules.fights.attacks import melee_attack, missile_attack, working_of
from rules.fights.fight import Fighter
from rules.fights.orders import FIGHT, Aim, Missile, Order
from rules.fights.round.missiles import spend, weapon_for
from rules.fights.round.scene import Combatant, Scene
from rules.shots.hits import bow_in_hand, is_critical, land, save_for
from rules.table.switches import Switches

_RULED_OUT_BY: dict[str, Hindrance] = {"cast": "cannot cast", "flee": "cannot run", "shoot": "blind", "aim": "blind"}


def aimed_attack(fighter: Fighter, switches: Switches) -> CombatDice:
    return (
        missile_attack(fighter, bow, switches)
        if (bow := bow_in_hand(fighter.sheet))
        else melee_attack(fighter, switches)
    )


def aim(scene: Scene, who: Combatant, order: Aim) -> None:
    """Hit or miss, it adds nothing to the side's total, and its sixes are no spite."""
    target = scene.by_id[order.target]
    who.wielded = melee_weapons(who.fighter.sheet)
    if bow := bow_in_hand(who.sheet):
        spend(who, bow)
    result = scene.save(who, save_for(order.spot, backstab=order.backstab), "called shot", by_player=order.by_player)
    deed = f"{'backstabs' if order.backstab else 'aims at'} {target.name}'s {order.location}"
    if not result.made:
        scene.tell(who, f"{deed} and misses", str(result))
        return
    attack = aimed_attack(who.as_it_stood, scene.switches)
    roll = ALL.roll(attack.dice, scene.dice(who, "called shot damage"))
    damage, critical = max(0, roll.total + attack.adds), is_critical(result)
    working = f"{result}. {working_of(attack, roll.working)}"
    scene.tell(who, f"{deed} and hits{' critically' if critical else ''} for {damage:,}", working)
    dice = scene.dice(who, "victim's Fortitude")
    blow = land(target.sheet, order.spot, damage, target.armour, dice, scene.switches, critical=critical)
    target.past_armour(blow.stopped)
    target.sheet, target.other = blow.victim, target.other + damage
    for text, figures in blow.told():
        scene.tell(target, text, figures)


def forbidden(fighter: Fighter, order: Order) -> str:
    """How its injuries rule an order out, to follow its name; empty if they do not."""
    injuries = fighter.sheet.injuries
    hindrance = _RULED_OUT_BY.get(order.kind)
    if hindrance and (injury := hindered_by(injuries, hindrance)):
        return f"cannot {'run' if order.kind == 'flee' else order.kind} with {injury.a_name}"
    weapon = weapon_for(order, fighter.sheet) if isinstance(order, Missile) else None
    if weapon and len(hands(injuries)) <= weapon.two_handed and (injury := hindered_by(injuries, "holds no weapon")):
        return f"cannot use the {weapon.name} with {injury.a_name}"
    return ""


def heed_injuries(scene: Scene) -> None:
    """As the round begins. An order that was given before an injury, and that it rules out, becomes melee."""
    for who in scene.standing():
        if not who.sheet.injuries:
            continue
        who.can_catch &= not hindered_by(who.sheet.injuries, "blind") and bool(hands(who.sheet.injuries))
        if injury := hindered_by(who.fighter.sheet.injuries, LOST_ROUND):
            scene.tell(who, f"loses this round to {injury.a_name}")
            who.order, who.can_catch = None, False
            who.sheet = who.sheet.but(injuries=round_lost(who.sheet.injuries))
        elif who.order and (reason := forbidden(who.fighter, who.order)):
            scene.tell(who, f"{reason}, and fights instead")
            who.order = FIGHT


def bleed(scene: Scene) -> None:
    for who in scene.everyone:
        if (points := bleeding(who.sheet.injuries)) and who.sheet.condition(scene.switches) != "dead":
            who.other += points
            scene.wound(who, points)
            scene.tell(who, f"bleeds for {points}")
