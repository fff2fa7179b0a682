"""What a d20 character's numbers come to, as hurt as it is now."""

from typing import Any

from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.d20_stats import SIZES, D20Stats, Size
from rules.characters.health import injuries
from rules.characters.health.ability import why_hindered
from rules.table.rulesets import D20

ABILITIES = dict(D20.abilities)
AVERAGE = 10
WOUND_MODIFIER = dict(zip(SIZES, (-16, -8, -4, -2, 0, 4, 8, 16, 32), strict=True))
MASSIVE_DAMAGE = dict(zip(SIZES, (20, 20, 30, 40, 50, 60, 70, 90, 130), strict=True))
WOUNDS_PER_TOUGHNESS = 3
FATIGUED, STAGGERED = -4, -8


def modifier(score: int) -> int:
    return (score - AVERAGE) // 2


def wound_points(con: int, size: Size, toughness: int = 0) -> int:
    return max(1, con + WOUND_MODIFIER[size]) + WOUNDS_PER_TOUGHNESS * toughness


def vitality_points(hit_dice: int, con: int, level: int) -> int:
    """From the total of the hit dice. Each level gives at least 1."""
    return max(level, hit_dice + modifier(con) * level)


def stats(character: Character) -> D20Stats:
    if character.d20 is None:
        raise _no_numbers(character)
    return character.d20


def require_numbers(character: Character) -> Character:
    if character.d20 is None:
        raise _no_numbers(character)
    return character


def _no_numbers(character: Character) -> Refusal:
    return Refusal(f"{character.name} has no d20 numbers yet. Add them with /char edit: hp 8, AC 12, attack +1.")


def with_stats(character: Character, **changes: Any) -> Character:
    return character.but(d20=stats(character).but(**changes))


def full_score(character: Character, ability: Attribute) -> int:
    """An ability as the sheet gives it. One that it lacks is average."""
    return character.attributes[ability].max if ability in character.attributes else AVERAGE


def own_score(character: Character, ability: Attribute) -> int:
    """After ability damage, but before anything that passes."""
    return character.attributes[ability].current if ability in character.attributes else AVERAGE


def score(character: Character, ability: Attribute) -> int:
    """An ability as it stands now, with conditions, injuries and timed effects."""
    passing = sum(amount for _, amount in character.modifiers(ability))
    if ability in ("st", "dex"):
        passing += _weariness(stats(character))
    return max(0, own_score(character, ability) + passing)


def _weariness(body: D20Stats) -> int:
    if body.staggered:
        return STAGGERED
    return FATIGUED if body.fatigued else 0


def shift(character: Character, ability: Attribute) -> int:
    """How far an ability's modifier has moved from the sheet's."""
    return modifier(score(character, ability)) - modifier(full_score(character, ability))


def _bonus(character: Character, stated: int | None, ability: Attribute, base: int = 0) -> int:
    return base + modifier(score(character, ability)) if stated is None else stated + shift(character, ability)


def _wise(character: Character, stated: int | None) -> int:
    if stated is not None:
        return stated
    wisdom = stats(character).wisdom
    return modifier(AVERAGE if wisdom is None else wisdom)


def armour_class(character: Character, *, touch: bool = False) -> int:
    body = stats(character)
    return _bonus(character, body.touch_ac if touch and body.touch_ac is not None else body.ac, "dex", base=10)


def attack_bonus(character: Character, stated: int | None = None, *, ranged: bool = False) -> int:
    return _bonus(character, stats(character).attack if stated is None else stated, "dex" if ranged else "st")


def fortitude(character: Character) -> int:
    return _bonus(character, stats(character).fortitude, "con")


def reflex(character: Character) -> int:
    return _bonus(character, stats(character).reflex, "dex")


def will(character: Character) -> int:
    return _wise(character, stats(character).will)


def heal_bonus(character: Character) -> int:
    return _wise(character, stats(character).heal)


def initiative(character: Character) -> int:
    return _bonus(character, stats(character).initiative, "dex")


def tumble(character: Character) -> int:
    return _bonus(character, stats(character).tumble, "dex")


def checks(character: Character) -> dict[str, int]:
    """By name, the bonus to each save and check that the sheet has numbers for."""
    own = stats(character)
    bonuses = {"Fort": fortitude(character), "Ref": reflex(character), "Will": will(character)}
    bonuses |= {name: modifier(score(character, key)) for key, name in ABILITIES.items() if key in character.attributes}
    if own.wisdom is not None:
        bonuses["Wis"] = modifier(own.wisdom)
    if own.tumble is not None:
        bonuses["Tumble"] = tumble(character)
    if own.heal is not None:
        bonuses["Heal"] = heal_bonus(character)
    return bonuses


def speed(character: Character) -> int:
    """In feet a round."""
    body = stats(character)
    if body.unconscious or why_hindered(character, "cannot walk", "cannot act"):
        return 0
    by_size = 30 if SIZES.index(body.size) >= SIZES.index("medium") else 20
    usual = by_size if body.speed is None else body.speed
    return int(usual * injuries.speed_factor(character.injuries) / (2 if body.fatigued else 1))


def is_unconscious(character: Character) -> bool:
    return stats(character).unconscious or injuries.hindered_by(character.injuries, "unconscious") is not None


def is_bleeding(character: Character) -> bool:
    body = stats(character)
    return not body.dead and (body.bleeding or injuries.bleeding(character.injuries) > 0)


def conditions(character: Character) -> list[str]:
    body = stats(character)
    if body.dead:
        return ["Dead"]
    present = {
        "Fatigued": body.fatigued and not body.staggered,
        "Staggered": body.staggered,
        "Unconscious": is_unconscious(character),
        "bleeding": is_bleeding(character),
        "out for this round": body.out,
        "action spent on a dream": body.dreaming > 0,
        "loses the next round": body.out_next,
    }
    return [name for name, holds in present.items() if holds]


def require_living(character: Character) -> Character:
    if stats(character).dead:
        raise Refusal(f"{character.name} is dead. If that is a mistake, the GM can /undo it or use /wound revive.")
    return character


def settled(character: Character) -> Character:
    """With the conditions that its points allow: they lift as points return, and death comes at -Con."""
    body = stats(character)
    con = own_score(character, "con")
    return with_stats(
        character,
        fatigued=body.fatigued and body.vitality.current <= 0,
        unconscious=body.unconscious and body.staggered,
        bleeding=body.bleeding and body.staggered,
        dead=body.dead or con <= 0 or body.wounds.current <= -con,
    )


def refitted(character: Character) -> Character:
    """With wound points that follow a change of Con, size or Toughness."""
    body = stats(character)
    most = wound_points(own_score(character, "con"), body.size, body.toughness)
    return settled(with_stats(character, wounds=body.wounds.raised(most - body.wounds.max)))
