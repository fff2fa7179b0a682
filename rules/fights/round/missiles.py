"""Shots and catches, in step 2. A hit lands whoever wins."""

from rules.base.names import fold
from rules.characters.gear.items import Weapon
from rules.dice.shortcuts import ALL
from rules.fights.attacks import is_magical, missile_attack, working_of
from rules.fights.orders import Missile
from rules.fights.round.scene import Combatant, Scene
from rules.fights.round.sixes import count_sixes, venom_of
from rules.saves.saving_roll import Save

EASIEST_CATCH = 3
_BULLETS_AND_BOLTS = ("sling", "bullet", "bolt", "crossbow", "arbalest", "gun", "pistol", "musket")
_ARROWS = ("arrow", "bow", "atlatl", "spear thrower")


def catch_level(missile: str, *, fired: bool = False) -> int:
    """A hurled weapon is 3, an arrow or a spear-thrower's dart 4, a sling bullet or a bolt 5."""
    name = fold(missile)
    if any(word in name for word in _BULLETS_AND_BOLTS):
        return 5
    return 4 if fired or any(word in name for word in _ARROWS) else EASIEST_CATCH


def in_duelling_order(scene: Scene, actors: list[Combatant]) -> list[Combatant]:
    """When two shoot at each other and both catch, the higher DEX chooses who goes first."""
    order = list(actors)
    for early, one in enumerate(actors):
        other = _catching_target(scene, one)
        if other in actors[early + 1 :] and other and _catching_target(scene, other) is one:
            chooser = max(one, other, key=lambda each: each.sheet.value("dex"))
            if (chooser is other) == (chooser.fighter.catching == "first"):
                order[early], order[actors.index(other)] = other, one
    return order


def _catching_target(scene: Scene, who: Combatant) -> Combatant | None:
    return scene.target(who.order.target) if isinstance(who.order, Missile) and who.fighter.catching else None


def shoot(scene: Scene, shooter: Combatant, shot: Missile) -> None:
    target, weapon = scene.by_id[shot.target], shot.weapon_on(shooter.sheet)
    spend(shooter, weapon)
    aim = Save(attributes=("dex",), level=shot.level + shot.english)
    result = scene.save(shooter, aim, "shot", by_player=shot.by_player)
    scene.tell(shooter, f"shoots at {target.name} and {'hits' if result.made else 'misses'}", str(result))
    if result.made and _is_caught(scene, target, shot, weapon):
        return
    counted = scene.switches.missiles_in_total
    if not result.made and counted != "always":
        return

    attack = missile_attack(shooter.as_it_stood, weapon, scene.switches)
    roll = ALL.roll(attack.dice, scene.dice(shooter, "missile"))
    damage, tally = max(0, roll.total + attack.adds), scene.tally_against(target)
    is_proof = shrugs_off(target, shooter)
    if result.made and not is_proof:
        target.missile += damage
        if wound := target.past_armour(damage):
            scene.wound(target, wound)
            scene.poison(target, venom_of(shooter.fighter, shooter.wielded))
    outcome = f"deals {damage:,}" if result.made else f"still adds {damage:,} to the total"
    scene.tell(shooter, outcome, working_of(attack, roll.working))
    if result.made and is_proof:
        scene.tell(target, "is harmed only by magic")
    if target.side != shooter.side:
        count_sixes(scene, shooter, roll.spite, tally)
        if counted != "never":
            tally.total += damage
            tally.direct += damage if result.made else 0


def shrugs_off(target: Combatant, attacker: Combatant) -> bool:
    return target.traits.only_magic and not is_magical(attacker.as_it_stood, attacker.wielded)


def spend(shooter: Combatant, weapon: Weapon | None) -> None:
    if weapon is None:
        return
    shooter.wielded = [weapon]
    if weapon.ammo:
        left = (each.but(ammo=weapon.ammo - 1) if each is weapon else each for each in shooter.sheet.weapons)
        shooter.put(shooter.sheet.but(weapons=tuple(left)))


def _is_caught(scene: Scene, catcher: Combatant, shot: Missile, weapon: Weapon | None) -> bool:
    """Success cancels the missile; failure costs the rest of the round."""
    if not (catcher.fighter.catching and catcher.can_catch and catcher.stands and catcher.sheet.has("dex")):
        return False
    level = catch_level(shot.weapon, fired=weapon is not None and weapon.missile == "fired") + shot.english
    if level > (catcher.fighter.catches_up_to or level):
        scene.tell(catcher, f"does not try a level {level} catch")
        return False
    result = scene.save(catcher, Save(attributes=("dex",), level=level), "catch")
    scene.tell(catcher, "catches it" if result.made else "fails to catch it, and loses the round", str(result))
    if not result.made:
        catcher.order, catcher.can_catch = None, False
    return result.made
