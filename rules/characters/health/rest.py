"""Rest, and the lengths of time that the game counts in."""

from rules.base import limits
from rules.base.durations import DAY, TURN
from rules.characters.character import Character
from rules.characters.health.injuries import after_rest

LONGEST = limits.Limit(3_650 * DAY, "a rest, a condition or a wait lasts at most ten years")


def rested(character: Character, rounds: int, healing: int) -> Character:
    """ST and POW return 1 a turn. CON, or a hireling's MR, 1 for each day of `healing`. Part days add up."""
    days, left = divmod(character.rested + healing, DAY)
    points = {"st": rounds // TURN, "pow": rounds // TURN, "con": days}
    is_hurt = bool(character.injuries) or (
        character.life is not None and character.life.current + days < character.life.max
    )
    return character.but(
        attributes={key: gauge.changed(points.get(key, 0)) for key, gauge in character.attributes.items()},
        mr=character.mr and character.mr.changed(days),
        injuries=after_rest(character.injuries, days),
        rested=left if is_hurt else 0,
    )
