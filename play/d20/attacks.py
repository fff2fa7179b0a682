"""Attacks, called shots and falls at a d20 table."""

from grammar.d20.phrases import weapon_from
from play.d20.narration import Mood, Told, new_story, told
from play.d20.roster import current, keep, one_run_by_user, run_by_user, target_named, touching
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.users.rights import require_consent
from play.shots.locations import locations_of
from rules.base import limits
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.d20_stats import D20Weapon
from rules.characters.health.ability import require_able, why_unable
from rules.d20 import attacks
from rules.d20.actions import Attack
from rules.d20.attacks import INFLICT_SPELLS, TUMBLE_DC, Swing
from rules.d20.body import require_living
from rules.d20.harm import Hit, exerted, hurt, require_action, struck
from rules.d20.story import Story
from rules.feats.actions import Fall
from rules.shots.actions import CallShot
from rules.shots.locations import Spot, aimed_at


@performs(Attack, system="d20", instead="the fight card's buttons, /do fight or /shot")
async def attack(game: Game, action: Attack) -> list[Told]:
    attacker = require_action(one_run_by_user(game, action.who), game.switches, to="attack")
    target, spot = await _aim(game, action)
    if target.id == attacker.id:
        raise Refusal(f"{attacker.name} cannot attack themselves. For damage from elsewhere, use /wound.")
    weapon = _spell(action, attacker) if action.inflict else attacks.weapon_of(attacker, action.weapon)
    bonus = limits.ATTRIBUTE.check(action.bonus)
    swing = Swing(weapon, spot, action.sneak, action.backstab, bool(action.inflict), action.flanking, bonus)
    require_able(attacker, game.switches, *swing.barred_by, to="make that attack")
    attacks.require_possible(swing, attacker, require_living(target))
    if action.backstab:
        require_consent(game, None, f"backstab {target.name}, having been unseen behind them for two rounds")
    touching(game, target, f"attack {target.name}")
    story = new_story(game)
    story.work(attacker, swing.manner)
    if hit := attacks.attack(story, attacker, target, swing):
        keep(game, struck(story, target, hit))
    weary = after_acting(game, story, attacker, assisted=action.assisted)
    mood: Mood = "good" if bool(hit) == (attacker.id > 0) else "bad"
    return told(game, _headline(attacker, target, swing, hit), story, [target, *weary], mood)


def after_acting(game: Game, story: Story, who: Character, *, assisted: bool = False) -> list[Character]:
    """Roll the saves that an action forces. The one who acted comes back only if there was anything to tell."""
    steps = len(story.steps)
    keep(game, exerted(story, current(game, who), assisted=assisted))
    return [who] if len(story.steps) > steps else []


@performs(CallShot, system="d20")
async def shot(game: Game, action: CallShot) -> list[Told]:
    target, spot = aimed_at(action, await locations_of(game))
    return await attack(
        game, Attack(target, action.weapon, location=spot.name, backstab=action.backstab, who=action.who)
    )


@performs(Fall, system="d20")
async def fall(game: Game, action: Fall) -> list[Told]:
    if action.drop.shed:
        raise Refusal(
            "Shedding dice belongs to Tunnels & Trolls tables. Here, a Tumble check softens a fall: 30 ft dc 15."
        )
    fallers = [require_living(each) for each in run_by_user(game, action.who)]
    dice, dc = attacks.fall_dice(action.drop.feet), TUMBLE_DC if action.tumble is None else action.tumble
    story, headline = new_story(game), ""
    for faller in fallers:
        tries = dc and not why_unable(faller, game.switches, "cannot walk")
        tumble_dc = dc if tries else None
        hit = attacks.landing(story, faller, dice, tumble_dc) if dice else Hit()
        if hit.points:
            keep(game, hurt(story, faller, hit))
        headline = f"{faller.name} falls {action.drop.feet:,g} ft: {hit.points or 'no'} damage"
    return told(
        game, headline if len(fallers) == 1 else f"{len(fallers)} fall {action.drop.feet:,g} ft", story, fallers
    )


async def _aim(game: Game, action: Attack) -> tuple[Character, Spot | None]:
    """A backstab is always a called shot; another attack is one if it names a location."""
    unknown = None
    if not action.location:
        try:
            target = target_named(game, action.target)
        except Refusal as refusal:
            unknown = refusal
        else:
            if action.backstab:
                raise Refusal(f"A backstab is a called shot, so name the location: backstab {target.name}'s neck.")
            return target, None
    try:
        typed, spot = aimed_at(CallShot(action.target, action.location, action.backstab), await locations_of(game))
    except Refusal:
        if unknown and not action.backstab and "'" not in action.target:
            raise unknown from None
        raise
    return target_named(game, typed), spot


def _spell(action: Attack, caster: Character) -> D20Weapon:
    if action.weapon:
        raise Refusal("An inflict spell is a touch. Leave out either the spell or the weapon.")
    strength = next((word for word in action.inflict.lower().split() if word in INFLICT_SPELLS), None)
    if strength:
        return attacks.inflict_spell(strength, caster.level)
    if (spell := weapon_from("an inflict spell", action.inflict)) is None:
        raise Refusal("An inflict spell is minor, light, moderate, serious or critical, or else its dice: 2d8+3.")
    spell.require_sound()
    return spell


def _headline(attacker: Character, target: Character, swing: Swing, hit: Hit | None) -> str:
    whom = f"{target.name}'s {swing.spot.name}" if swing.spot else target.name
    if hit is None:
        return f"{attacker.name} misses {whom}"
    headline = f"{attacker.name} hits {whom} for {hit.points:,}"
    return f"{headline}: a critical" if hit.critical else headline
