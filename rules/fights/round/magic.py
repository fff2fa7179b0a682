"""Step 1. Spells and items. Their damage lands whoever wins, ignores armour and counts in the side's total."""

from rules.characters.gear.powers import after_use, usable, use_of
from rules.consequences.setting import Cause
from rules.fights.orders import FIGHT, ItemUse, Magic
from rules.fights.round.readiness import heed_state
from rules.fights.round.scene import Combatant, Scene
from rules.fights.round.setting import RoundSetting
from rules.magic.casting import can_pay, killed_by_casting, pay
from rules.magic.spells import Casting, cause_of_use, outcome_of


def cast_spells(scene: Scene) -> None:
    """Whoever stands as the step begins gets to act. What it does to the rest holds from the next step."""
    acting = [each for each in scene.standing() if type(each.order) in (Magic, ItemUse)]
    for who in acting:
        if isinstance(who.order, Magic):
            _cast(scene, who, who.order)
        elif isinstance(who.order, ItemUse):
            _use(scene, who, who.order)
    for who in scene.standing() if acting else ():
        if who.order and who.sheet.effects != who.fighter.sheet.effects:
            heed_state(scene, who)


def _cast(scene: Scene, caster: Combatant, order: Magic) -> None:
    casting, target = order.casting, scene.target(order.target)
    if not can_pay(casting, caster.sheet, scene.switches):
        scene.tell(caster, f"cannot pay for {casting}, and fights instead")
        caster.order = FIGHT
        return
    payment = pay(casting, caster.sheet, scene.switches, scene.dice(caster, "strain"))
    caster.put(payment.caster)
    caster.order = None
    scene.earn(caster, payment.cost, str(casting))
    setting = RoundSetting(scene, caster, "spell", is_spell=True)
    if payment.roll is not None:
        scene.reward(caster, payment.roll, "roll to cast")
        scene.tell(caster, f"{'fails' if payment.failed else 'makes'} the roll to cast", str(payment.roll))
    outcome = "it fails" if payment.failed else _work(setting, caster, casting, target)
    spent = f"{payment.cost} {scene.switches.magic_pool.upper()}"
    scene.tell(caster, f"casts {casting.upon(target.name if target else '')}" + (outcome and f": {outcome}"), spent)
    setting.tell_remarks()
    consequence = scene.reader.consequence(casting.spell.wording) if casting.spell.wording else ()
    for sentence in [] if payment.failed else casting.for_gm(consequence, scene.switches):
        scene.tell(caster, f"leaves this for the GM: {sentence}")
    if payment.killed:
        caster.put(killed_by_casting(caster.sheet, scene.switches))
        scene.tell(caster, "has spent the last of their ST, and dies")
    if payment.strain is not None:
        scene.reward(caster, payment.strain, "strain")
        minutes = payment.minutes_unable_to_walk
        outcome = f"is strained, and cannot walk for {minutes} min" if minutes else "bears the strain"
        scene.tell(caster, outcome, str(payment.strain))


def _work(setting: RoundSetting, caster: Combatant, casting: Casting, target: Combatant | None) -> str:
    if target and (reason := setting.why_immune(target)):
        return reason
    cause = casting.cause(caster.fighter.sheet, (target or caster).sheet.id, setting.scene.switches)
    return _take_effect(setting, caster, casting.spell.wording, cause) or casting.spell.text


def _use(scene: Scene, user: Combatant, order: ItemUse) -> None:
    item, target = usable(user.sheet, order.item), scene.target(order.target) or user
    user.order = None
    if item is None:
        scene.tell(user, f"has no {order.item} left to use")
        return
    sheet, left = after_use(user.sheet, item)
    user.put(sheet)
    setting = RoundSetting(scene, user, "item")
    cause = cause_of_use(item, scene.reader.consequence(use_of(item)), user.fighter.sheet, target.id)
    outcome = _take_effect(setting, user, use_of(item), cause)
    scene.tell(user, f"{order.words(user.sheet, target.name)}: {outcome}", left)
    setting.tell_remarks()


def _take_effect(setting: RoundSetting, source: Combatant, wording: str, cause: Cause) -> str:
    if not wording:
        return ""
    scene = setting.scene
    consequence = scene.reader.consequence(wording)
    setting.interpreter.apply(consequence, cause)
    for victim, change in setting.victims():
        damage = max(0, -change.points)
        victim.spell += damage
        if victim.side != source.side:
            tally = scene.tally_against(victim)
            tally.total += damage
            tally.direct += damage
    return outcome_of(setting.interpreter.changes, consequence, setting.sheet(cause.target or cause.subject).name)
