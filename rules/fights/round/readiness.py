"""Before step 1. Orders were given earlier, and what has happened since may have overtaken them."""

from rules.characters.character import Character
from rules.characters.gear.wielding import in_hand, replacement, wielding
from rules.characters.health.ability import why_helpless, why_hindered
from rules.characters.health.injuries import LOST_ROUND, hands, hindered_by, round_lost
from rules.fights.orders import FIGHT, Melee
from rules.fights.round.scene import Combatant, Scene


def heed_hindrances(scene: Scene) -> None:
    """The helpless do nothing. An order that an injury or a condition rules out becomes melee, if that is possible."""
    for who in scene.standing():
        sheet = who.sheet
        if isinstance(who.order, Melee) and _is_fit(sheet):
            continue
        if why_hindered(sheet, "blind", "cannot strike") or not hands(sheet.injuries):
            who.can_catch = False
        if injury := hindered_by(sheet.injuries, LOST_ROUND):
            scene.sit_out(who, f"loses this round to {injury.a_name}")
            who.put(sheet.but(injuries=round_lost(sheet.injuries)))
        elif who.order:
            heed_state(scene, who)
            _rearm(scene, who)


def _is_fit(sheet: Character) -> bool:
    """Nothing keeps it from a melee, and it has dropped nothing."""
    strength = sheet.attributes.get("st")
    if sheet.is_affected or sheet.d20 or (strength and strength.current <= 0):
        return False
    return not [weapon for weapon in sheet.weapons if weapon.dropped]


def _rearm(scene: Scene, who: Combatant) -> None:
    """Whoever an injury has disarmed takes up a weapon as soon as they can wield one."""
    dropped = [weapon for weapon in who.sheet.weapons if weapon.dropped]
    if not dropped or who.order is None or in_hand(who.sheet):
        return
    if weapon := replacement(who.sheet):
        who.put(wielding(who.sheet, [weapon]))
        who.fighter = who.fighter.but(sheet=who.fighter.sheet.but(weapons=who.sheet.weapons))
        scene.tell(who, f"{'takes up' if weapon.dropped else 'draws'} the {weapon.name}")
    else:
        scene.tell(who, f"cannot wield the {dropped[0].name}, and is bare-handed")


def heed_state(scene: Scene, who: Combatant) -> None:
    reason = who.order.why_not(who.sheet) if who.order else ""
    if helpless := why_helpless(who.sheet, scene.switches) or (reason and FIGHT.why_not(who.sheet)):
        scene.sit_out(who, f"{helpless}, and does nothing")
    elif reason:
        scene.tell(who, f"{reason}, and fights instead")
        who.order = FIGHT


def find_targets(scene: Scene) -> None:
    """An attack on someone who has since fallen or fled finds the next enemy; any other lost order is melee."""
    for who in scene.everyone:
        order = who.order
        if order is None or order.aimed_at is None:
            continue
        target = scene.target(order.aimed_at)
        if target is None or (order.is_attack and not target.stands):
            enemies = (each for each in scene.standing() if each.side != who.side and order.is_attack)
            nearest = min(enemies, key=lambda each: each.melee != who.melee, default=None)
            who.order = order.but(target=nearest.id) if nearest else FIGHT
