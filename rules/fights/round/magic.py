"""Step 1. Spell damage lands whoever wins, ignores armour and counts in the side's total."""

from rules.fights.orders import FIGHT, Magic
from rules.fights.round.scene import Combatant, Scene
from rules.magic.casting import can_pay, pay
from rules.magic.spells import impact


def cast_spells(scene: Scene) -> None:
    for caster in scene.standing():
        if isinstance(caster.order, Magic):
            _cast(scene, caster, caster.order)


def _cast(scene: Scene, caster: Combatant, order: Magic) -> None:
    casting, target = order.casting, scene.target(order.target)
    if not can_pay(casting, caster.sheet, scene.switches):
        scene.tell(caster, f"cannot pay for {casting}, and fights instead")
        caster.order = FIGHT
        return
    payment = pay(casting, caster.sheet, scene.switches, scene.dice(caster, "strain"))
    caster.sheet, caster.order = payment.caster, None
    scene.earn(caster, payment.cost, str(casting))

    dice = scene.dice(caster, "spell")
    done = impact(casting, caster.fighter.sheet, target.sheet if target else None, dice, scene.reckon)
    if target is not None and done.target is not None:
        target.sheet = done.target
        target.spell += done.damage
        scene.wound(target, done.damage)
        if done.routs:
            target.fighter = target.fighter.but(fled=True)
    if target is not None and target.side != caster.side:
        tally = scene.tally_against(target)
        tally.total += done.damage
        tally.direct += done.damage

    spent = f"{payment.cost} {scene.switches.magic_pool.upper()}"
    scene.tell(caster, f"casts {casting.upon(target.name if target else '')}" + (done.text and f": {done.text}"), spent)
    if payment.strain is not None:
        scene.reward(caster, payment.strain, "strain")
        minutes = payment.minutes_unable_to_walk
        outcome = f"is strained, and cannot walk for {minutes} min" if minutes else "bears the strain"
        scene.tell(caster, outcome, str(payment.strain))
