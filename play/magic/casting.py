"""Casting a spell. It happens at once, unless a fight takes it over as a declaration."""

from dataclasses import dataclass

from grammar.consequences.language import read_wording
from play.consequences.setting import TableSetting
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.systems import is_engaged, monsters
from play.engine.users.rights import acting_one, active_character, require_alive, require_consent
from play.magic.spells import casting_of, known_spells
from play.saves.awards import book
from rules.base import names
from rules.base.chance import TrialDice
from rules.base.errors import Refusal
from rules.characters.character import SCHOOLED, Character
from rules.characters.differences import gauges_changed
from rules.characters.health.ability import require_able
from rules.consequences.interpreter import Interpreter
from rules.consequences.tree import Consequence, needs_a_subject
from rules.consequences.wording import worded
from rules.magic.actions import Cast
from rules.magic.casting import RESISTS, Payment, killed_by_casting, pay, require_can_pay, resists
from rules.magic.spells import Casting, outcome_of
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
    casting, typed = casting_of(game, action, caster, game.characters)
    target = _target(game, casting, typed, caster)
    require_castable(game, casting, caster)
    consequence = read_wording(casting.spell.wording) if casting.spell.wording else ()
    setting = TableSetting(game, by_gm=game.is_gm)
    setting.require_rights(consequence)
    before = game.characters
    payment = pay(casting, caster, game.switches, game.dice)
    game.save(payment.caster)
    if payment.failed:
        outcome, working = "it fails", ""
    elif target and resists(target, caster, game.switches):
        outcome, working = RESISTS, ""
    else:
        outcome, working = await _take_effect(game, setting, consequence, casting, caster, target)
    if payment.killed:
        game.save(killed_by_casting(await game.load(Character, caster.id), game.switches))
    changes = [f"{each.name}: {change}" for each in before for change in _changes(game, each)]
    headline = f"{caster.name} casts {casting.upon(target.name if target else typed)}" + (outcome and f": {outcome}")
    award = _earn(game, payment)
    strain = f"Strain: {payment.strain}" if payment.strain else ""
    roll = f"To cast: {payment.roll}" if payment.roll else ""
    game.log(". ".join(filter(None, (headline, roll, working, *changes, strain, str(award)))))
    remarks = [*setting.interpreter.remarks, *_remarks(game, casting, caster)]
    if not payment.failed:
        remarks += [f"For the GM: {each}" for each in casting.for_gm(consequence, game.switches)]
        if casting.spell.hostile and target is None and needs_a_subject(consequence):
            remarks.append("The target has no sheet here, so the GM applies this.")
    return SpellCast(headline, casting, payment, game.switches.magic_pool, changes, working, award, remarks)


def require_castable(game: Game, casting: Casting, caster: Character) -> None:
    """Whatever could refuse a spell does so before its first die."""
    require_can_pay(casting, caster, game.switches)
    if casting.spell.wording:
        trial = Interpreter(TableSetting(game, by_gm=False), game.reader, TrialDice())
        trial.settled(read_wording(casting.spell.wording), casting.cause(caster, caster.id, game.switches))
    if not casting.spell.listed:
        game.allow_veto()


async def _take_effect(
    game: Game,
    setting: TableSetting,
    consequence: Consequence,
    casting: Casting,
    caster: Character,
    target: Character | None,
) -> tuple[str, str]:
    """What the spell does, and the working of its amounts."""
    interpreter, cause = setting.interpreter, casting.cause(caster, (target or caster).id, game.switches)
    if target is None and needs_a_subject(consequence):
        settled, working = interpreter.settled(consequence, cause)
        return worded(settled), working
    await setting.apply(consequence, cause)
    outcome = outcome_of(interpreter.changes, consequence, (target or caster).name)
    return outcome, ", ".join(each.working for each in interpreter.changes if each.working)


def _changes(game: Game, before: Character) -> list[str]:
    after = game.get(Character, before.id) or before
    changes = gauges_changed(before, after)
    if (condition := after.condition(game.switches)) != before.condition(game.switches):
        changes.append(f"{after.name} is {'up again' if condition == 'up' else condition}")
    return changes


def caster_meant(game: Game, action: Cast) -> str | None:
    """The `who` of a cast."""
    usual = None if action.who else usual_caster(game)
    return usual.name if usual and usual != active_character(game) else action.who


def usual_caster(game: Game) -> Character | None:
    """The active character, unless it knows no spell and just one other of the user's does."""
    casters = [each for each in game.party if each.owner == game.actor.user and (each.spells or each.type in SCHOOLED)]
    return casters[0] if len(casters) == 1 else active_character(game)


def _able(game: Game, caster: Character) -> Character:
    require_able(require_alive(game, caster), game.switches, to="cast")
    if is_engaged(game, caster):
        raise Refusal(f"{caster.name} is in a fight in another channel or thread. Cast it there.")
    return caster


def _target(game: Game, casting: Casting, typed: str, caster: Character) -> Character | None:
    """None for something that has no sheet, such as a door or a guard."""
    needs_a_sheet = bool(casting.spell.wording) and not casting.spell.hostile
    if not typed:
        return caster if needs_a_sheet else None
    if names.matches(typed, [each for each in monsters(game) if is_engaged(game, each)]):
        raise Refusal(f"{caster.name} is not in this fight. /fight add brings them in.")
    if not (needs_a_sheet or names.matches(typed, game.characters)):
        return None
    target = names.find(typed, game.characters, "character")
    if target.id == caster.id:
        return caster
    if casting.spell.wording:
        target.require("con")
        require_alive(game, target)
        if is_engaged(game, target):
            raise Refusal(f"{target.name} is in a fight, and {caster.name} is not. /fight add brings them in.")
    require_can_pay(casting, caster, game.switches)
    require_consent(game, target.owner, f"cast {casting} on {target.name}")
    return target


def _earn(game: Game, payment: Payment) -> Award:
    """The points spent, with the AP of any roll to cast or for strain, count as one own roll."""
    rolls = [each for each in (payment.roll, payment.strain) if each]
    for roll in rolls:
        game.tally(roll)
    award = award_for(payment.caster, rolls, "color", game.switches)
    return book(game, award.but(fixed=award.fixed + payment.cost), own=True, long_shot=any(map(is_long_shot, rolls)))


def _remarks(game: Game, casting: Casting, caster: Character) -> list[str]:
    spell, remarks = casting.spell, []
    if not spell.listed:
        remarks.append("An unlisted spell, with the caster's own figures.")
    elif spell.name not in (each.name for each in known_spells(game.lists, caster)):
        game.allow_veto()
        remarks.append(f"{spell.name} is not on {caster.name}'s sheet. /char learn adds it.")
    return remarks
