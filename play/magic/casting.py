"""Casting a spell. It happens at once, unless a fight takes it over as a declaration."""

from dataclasses import dataclass

from grammar.dice.expressions import parse_expression
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.rights import acting_one, active_character, require_alive, require_consent
from play.engine.systems import is_engaged, monsters
from play.magic.spells import casting_of, known_spells
from play.saves.awards import book
from rules.base import names
from rules.base.chance import Dice, TrialDice
from rules.base.errors import Refusal
from rules.characters.ability import require_able
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.dice.evaluation import evaluate
from rules.magic.actions import Cast
from rules.magic.casting import Payment, check_can_pay, pay
from rules.magic.spells import Casting, Impact, impact
from rules.saves.awards import Award, award_for, is_long_shot


@dataclass(frozen=True)
class SpellCast:
    headline: str
    casting: Casting
    payment: Payment
    pool: str
    changes: list[str]
    working: str
    award: Award
    remarks: list[str]


@performs(Cast, system="tnt", instead="/attack for an inflict spell, or /wound for damage and healing")
async def cast(game: Game, action: Cast) -> object:
    caster = _able(game, acting_one(game, caster_meant(game, action)))
    casting, typed = casting_of(action, caster, game.characters, game.switches)
    target = _target(game, casting, typed, caster)
    check_can_pay(casting, caster, game.switches)
    _land(game, casting, caster, target, TrialDice())

    payment = pay(casting, caster, game.switches, game.dice)
    game.save(payment.caster)
    target = payment.caster if target is caster else target
    done, working = _land(game, casting, caster, target, game.dice)
    changes = [f"{caster.name}: {change}" for change in gauges_changed(caster, payment.caster)]
    if target is not None and done.target is not None:
        after = game.save(done.target.hurt(done.damage) if done.damage else done.target)
        changes += [f"{after.name}: {change}" for change in gauges_changed(target, after)]
        if (condition := after.condition(game.switches)) != target.condition(game.switches):
            changes.append(f"{after.name} is {'up again' if condition == 'up' else condition}")

    at = f" {'at' if casting.spell.hostile else 'on'} {name}" if (name := target.name if target else typed) else ""
    result = f": {done.text}" if casting.spell.effect != "text" else ""
    headline = f"{caster.name} casts {casting}{at}{result}"
    award = _earn(game, payment)
    strain = f"Strain: {payment.strain}" if payment.strain else ""
    game.log(". ".join(filter(None, (headline, working, *changes, strain, str(award)))))
    remarks = _remarks(game, casting, caster, target)
    return SpellCast(headline, casting, payment, game.switches.magic_pool, changes, working, award, remarks)


def caster_meant(game: Game, action: Cast) -> str | None:
    """The `who` of a cast."""
    usual = None if action.who else usual_caster(game)
    return usual.name if usual and usual != active_character(game) else action.who


def usual_caster(game: Game) -> Character | None:
    """The active character, unless it knows no spell and just one other of the user's does."""
    casters = [each for each in game.party if each.owner == game.actor.user and (each.spells or known_spells(each))]
    return casters[0] if len(casters) == 1 else active_character(game)


def _able(game: Game, caster: Character) -> Character:
    require_able(require_alive(game, caster), game.switches, to="cast")
    if is_engaged(game, caster):
        raise Refusal(f"{caster.name} is in a fight in another channel or thread. Cast it there.")
    return caster


def _target(game: Game, casting: Casting, typed: str, caster: Character) -> Character | None:
    """None for something that has no sheet, such as a door or a guard."""
    needs_a_sheet = casting.spell.effect in ("healing", "dice")
    if not typed:
        return caster if needs_a_sheet else None
    if names.matches(typed, [each for each in monsters(game) if is_engaged(game, each)]):
        raise Refusal(f"{caster.name} is not in this fight. /fight add brings them in.")
    if not (needs_a_sheet or names.matches(typed, game.characters)):
        return None
    target = names.find(typed, game.characters, "character")
    if target.id == caster.id:
        return caster
    if casting.spell.effect != "text":
        require_alive(game, target)
        if is_engaged(game, target):
            raise Refusal(f"{target.name} is in a fight, and {caster.name} is not. /fight add brings them in.")
    check_can_pay(casting, caster, game.switches)
    require_consent(game, target.owner, f"cast {casting} on {target.name}")
    return target


def _land(game: Game, casting: Casting, caster: Character, target: Character | None, dice: Dice) -> tuple[Impact, str]:
    """What the spell does, and the working of its amount. Trial dice find any refusal before the real roll."""
    workings = []

    def reckon(text: str, sheet: Character, dice: Dice) -> int:
        expression = parse_expression(text)
        rolled = evaluate(expression, dice, sheet, game.switches)
        if not text.isdecimal():
            working = f"{rolled.echo}: {rolled.working}" if expression.has_dice else rolled.echo
            workings.append(working + f", × {casting.times}" * (casting.times > 1))
        return rolled.total

    if target is not None and casting.spell.effect == "damage":
        target.hurt(0)
    return impact(casting, caster, target, dice, reckon), "".join(workings)


def _earn(game: Game, payment: Payment) -> Award:
    """The points spent, with any strain roll's AP, count as one own roll."""
    rolls = [payment.strain] if payment.strain else []
    for roll in rolls:
        game.tally(roll)
    award = award_for(payment.caster, rolls, "color", game.switches)
    return book(game, award.but(fixed=award.fixed + payment.cost), own=True, long_shot=any(map(is_long_shot, rolls)))


def _remarks(game: Game, casting: Casting, caster: Character, target: Character | None) -> list[str]:
    spell, remarks = casting.spell, []
    if not spell.listed:
        game.allow_veto()
        remarks.append("An unlisted spell, with the caster's own figures.")
    elif spell.name not in (each.name for each in known_spells(caster)):
        game.allow_veto()
        remarks.append(f"{spell.name} is not on {caster.name}'s sheet. /char learn adds it.")
    if spell.hostile and target is None:
        remarks.append("The target has no sheet here, so the GM applies this.")
    return remarks
