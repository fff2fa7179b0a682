"""How the d20 numbers that a text states become a character's."""

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import fold
from rules.base.values import Gauge
from rules.characters.character import Character
from rules.characters.d20_stats import D20Stats
from rules.characters.sheets import Supplement
from rules.d20.body import full_score, refitted, settled, stats, vitality_points, with_stats

WEAPONS = limits.Limit(20, "a d20 sheet holds at most {} weapons")
USUAL_HIT_DIE = 8
WRITTEN_STATS = frozenset(
    {"size", "wisdom", "toughness", "ac", "touch_ac", "attack", "fortitude", "reflex", "will", "initiative", "tumble"}
    | {"heal", "sneak", "speed", "weapons"}
)
"""What a sheet can say, besides its points."""
BLANK = D20Stats(vitality=Gauge.full(0), wounds=Gauge.full(0))


class D20Draft(Supplement):
    """Its `stated` has the fields of `stats` that the text gave, with `vitality now`, `wounds now` and `no weapons`."""

    stats: D20Stats
    hit_dice: int | None = None
    """Their total, without Con."""

    def laid_over(self, character: Character) -> Character:
        """A bare total of points keeps the damage taken."""
        old = character.d20 or BLANK
        changes = {name: getattr(self.stats, name) for name in WRITTEN_STATS & self.stated}
        kept = () if "no weapons" in self.stated else old.weapons
        changes["weapons"] = tuple({fold(each.name): each for each in (*kept, *self.stats.weapons)}.values())
        character = refitted(character.but(d20=old.but(**changes, vitality=self._vitality(character))))
        if "wounds now" in self.stated:
            wounds = stats(character).wounds
            character = with_stats(character, wounds=wounds.but(current=min(self.stats.wounds.current, wounds.max)))
        _require_within_limits(character)
        return settled(with_stats(character, dead=old.dead))

    def _vitality(self, character: Character) -> Gauge:
        old = (character.d20 or BLANK).vitality
        if "vitality" in self.stated:
            most = self.stats.vitality.max
        elif self.hit_dice is not None or character.d20 is None:
            total = hit_dice_total(character.level, USUAL_HIT_DIE) if self.hit_dice is None else self.hit_dice
            most = vitality_points(total, full_score(character, "con"), character.level)
        else:
            most = old.max
        now = self.stats.vitality.current if "vitality now" in self.stated else max(0, old.current + most - old.max)
        return Gauge(current=min(now, most), max=most)


def hit_dice_total(count: int, sides: int) -> int:
    """Unrolled hit dice: the first counts in full, and each later one as its average, rounded up."""
    return sides + (count - 1) * (sides // 2 + 1) if count > 0 else 0


def blanked_d20(character: Character) -> Character:
    """With what its d20 sheet lists rubbed out, ready to be written afresh. Points and abilities stay."""
    old = character.d20
    blank = old and old.but(**{name: getattr(BLANK, name) for name in WRITTEN_STATS})
    return character.but(d20=blank, kindred="", type=None, gear=(), spells=())


def _require_within_limits(character: Character) -> None:
    body = stats(character)
    WEAPONS.check(len(body.weapons))
    for weapon in body.weapons:
        weapon.require_sound()
    numbers = [value for name, value in body if name in WRITTEN_STATS and isinstance(value, int)]
    for number in (*numbers, body.vitality.max, body.wounds.current):
        limits.ATTRIBUTE.check(number)
    if min(body.vitality.current, body.vitality.max) < 0 or full_score(character, "con") < 1:
        raise Refusal(f"{character.name} needs a Con of at least 1, and hit points cannot be below 0.")
