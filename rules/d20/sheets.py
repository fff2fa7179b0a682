"""How the d20 numbers that a text states become a character's."""

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import fold
from rules.base.values import Gauge, Value
from rules.characters.character import Character
from rules.characters.d20_stats import D20Stats, D20Weapon
from rules.d20.body import full_score, refitted, settled, stats, vitality_points, with_stats

WEAPONS = limits.Limit(20, "a d20 sheet holds at most {} weapons")
WEAPON_DICE = limits.Limit(100, "a weapon rolls at most {} dice")
MULTIPLIER = limits.Limit(10, "a critical multiplier is at most {}")
USUAL_HIT_DIE = 8
WRITTEN_STATS = frozenset(
    {"size", "wisdom", "toughness", "ac", "touch_ac", "attack", "fortitude", "reflex", "will", "initiative", "tumble"}
    | {"heal", "sneak", "speed", "weapons"}
)
"""What a sheet can say, besides its points."""
BLANK = D20Stats(vitality=Gauge.full(0), wounds=Gauge.full(0))


class D20Draft(Value):
    stats: D20Stats
    stated: frozenset[str] = frozenset()
    """The fields of `stats` that the text gave, with `vitality now`, `wounds now` and `no weapons`."""
    hit_dice: int | None = None
    """Their total, without Con."""


def hit_dice_total(count: int, sides: int) -> int:
    """Unrolled hit dice: the first counts in full, and each later one as its average, rounded up."""
    return sides + (count - 1) * (sides // 2 + 1) if count > 0 else 0


def fitted(character: Character, typed: D20Draft | None) -> Character:
    """With what a text stated laid over any d20 numbers that it had. A bare total of points keeps the damage taken."""
    old = character.d20
    if typed is None:
        return character
    draft, stated, hit_dice, base = typed.stats, typed.stated, typed.hit_dice, old or BLANK
    changes = {name: getattr(draft, name) for name in WRITTEN_STATS if name in stated}
    kept = () if "no weapons" in stated else base.weapons
    changes["weapons"] = tuple({fold(each.name): each for each in (*kept, *draft.weapons)}.values())
    if "vitality" in stated:
        most = draft.vitality.max
    elif hit_dice is not None or old is None:
        total = hit_dice_total(character.level, USUAL_HIT_DIE) if hit_dice is None else hit_dice
        most = vitality_points(total, full_score(character, "con"), character.level)
    else:
        most = old.vitality.max
    now = (
        draft.vitality.current if "vitality now" in stated else max(0, base.vitality.current + most - base.vitality.max)
    )
    character = refitted(character.but(d20=base.but(**changes, vitality=Gauge(current=min(now, most), max=most))))
    if "wounds now" in stated:
        wounds = stats(character).wounds
        character = with_stats(character, wounds=wounds.but(current=min(draft.wounds.current, wounds.max)))
    _check(character)
    return settled(with_stats(character, dead=base.dead))


def blanked_d20(character: Character) -> Character:
    """With what its d20 sheet lists rubbed out, ready to be written afresh. Points and abilities stay."""
    old = character.d20
    blank = old and old.but(**{name: getattr(BLANK, name) for name in WRITTEN_STATS})
    return character.but(d20=blank, kindred="", type=None, gear=(), spells=())


def check_weapon(weapon: D20Weapon) -> D20Weapon:
    limits.NAME.check(len(weapon.name))
    WEAPON_DICE.check(weapon.dice)
    MULTIPLIER.check(weapon.multiplier)
    limits.SIDES.check(weapon.sides)
    limits.ATTRIBUTE.check(max(abs(weapon.bonus), abs(weapon.attack or 0)))
    if min(weapon.dice, weapon.sides) < 1:
        raise Refusal(f"{weapon.name} needs at least one die with at least one side, as in 1d6.")
    if not 2 <= weapon.threat <= 20 or weapon.multiplier < 2:
        raise Refusal(f"{weapon.name} needs a threat range within 2-20 and a multiplier of 2 or more, as in 19-20/x2.")
    return weapon


def _check(character: Character) -> None:
    body = stats(character)
    WEAPONS.check(len(body.weapons))
    for weapon in body.weapons:
        check_weapon(weapon)
    numbers = [value for name, value in body if name in WRITTEN_STATS and isinstance(value, int)]
    for number in (*numbers, body.vitality.max, body.wounds.current):
        limits.ATTRIBUTE.check(number)
    if min(body.vitality.current, body.vitality.max) < 0 or full_score(character, "con") < 1:
        raise Refusal(f"{character.name} needs a Con of at least 1, and hit points cannot be below 0.")
