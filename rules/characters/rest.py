"""Rest, and the lengths of time that the game counts in."""

from rules.base import limits
from rules.base.attributes import Attribute
from rules.base.durations import DAY, TURN
from rules.base.values import Gauge
from rules.characters.actions import Rest
from rules.characters.character import Character
from rules.characters.injuries import after_rest

LONGEST = limits.Limit(3_650 * DAY, "a rest lasts at most ten years")

_ROUNDS_A_POINT: dict[Attribute, int] = {"st": TURN, "con": DAY, "pow": TURN}


def rested(character: Character, rest: Rest) -> Character:
    """ST and POW return 1 a turn and CON 1 a day, as does a hireling's MR. Timed effects run out."""

    def recovered(gauge: Gauge, rounds_a_point: int | None) -> Gauge:
        return gauge.changed(rest.rounds // rounds_a_point) if rounds_a_point else gauge

    return character.after_rounds(rest.rounds).but(
        attributes={key: recovered(gauge, _ROUNDS_A_POINT.get(key)) for key, gauge in character.attributes.items()},
        mr=character.mr and recovered(character.mr, DAY),
        injuries=after_rest(character.injuries, rest.days),
    )
