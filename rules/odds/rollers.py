"""The odds of saving rolls and feats, which need no more than plain arithmetic."""

import math
from dataclasses import dataclass, replace

from rules.characters.character import Character
from rules.feats.falls import expected_damage
from rules.feats.kinds import Drop, Feat, Jump
from rules.saves.feat_rolls import hindrance, option_for, saves_for, shedding, sheddings
from rules.saves.saving_roll import Option, Prospect, Save, prospect, target_for
from rules.table.switches import Switches

_MOST_RUNGS = 8
_HOPELESS = 0.001


@dataclass(frozen=True, slots=True)
class Chance:
    """One roller's odds on one way of meeting a challenge."""

    name: str
    what: str
    prospects: tuple[Prospect, ...] = ()
    """The saving rolls, all of which must be made. There are none where no roll is needed."""
    working: str = ""
    barred: str = ""
    """Why it cannot be tried."""
    damage: float | None = None
    """What a fall does on average."""
    ladder: tuple[tuple[str, float], ...] = ()
    """The chance at other levels, or at other values of the attribute."""
    known: bool = True
    """False when there is no roller, and so only the ladder."""

    @property
    def chance(self) -> float:
        return 0.0 if self.barred else math.prod(each.chance for each in self.prospects)


def chances(option: Option, character: Character | None, switches: Switches) -> list[Chance]:
    """One chance, or for a fall that is yet to be broken one for each number of dice that could be shed."""
    feat = option.feat
    if feat is None:
        return [_at_saves(" and ".join(map(str, option.saves)), option.saves, character, switches)]
    if isinstance(feat, Drop) and feat.shed is None:
        choices = [each.shed for each in sheddings(feat, character, switches)] if character else [0]
        return [_at_feat(feat.but(shed=shed), character, switches) for shed in choices]
    return [_at_feat(feat, character, switches)]


def by_level(roll: Prospect) -> list[tuple[int, float]]:
    """The same roller's chance at each level that is in doubt."""
    first = max(1, (roll.value + roll.bonus + roll.level_bonus - 11) // 5)
    rungs = [(level, roll.but(save=roll.save.but(level=level)).chance) for level in range(first, first + _MOST_RUNGS)]
    return rungs[:1] + [(level, chance) for level, chance in rungs[1:] if chance >= _HOPELESS]


def _at_saves(what: str, saves: tuple[Save, ...], character: Character | None, switches: Switches) -> Chance:
    given = all(save.given is not None for save in saves)
    if character is None and not given:
        return Chance("", what, ladder=_by_value(saves, switches), known=False)
    prospects = tuple(prospect(save, character, switches) for save in saves)
    ladder = [(f"L{level}", chance) for level, chance in by_level(prospects[0])] if len(prospects) == 1 else []
    return Chance(character.name if character and not (saves and given) else "", what, prospects, ladder=tuple(ladder))


def _at_feat(feat: Feat, character: Character | None, switches: Switches) -> Chance:
    what = f"{feat}, shedding {feat.shed}" if isinstance(feat, Drop) and feat.shed else str(feat)
    if character and (reason := hindrance(feat, character, switches)):
        return Chance(character.name, what, working=feat.working, barred=reason)
    saves = saves_for(feat, character, switches) if character else option_for(feat).saves
    found = replace(_at_saves(what, saves, character, switches), working=feat.working)
    if not found.known:
        unrolled = feat.speed_needed if isinstance(feat, Jump) and not feat.stressed else math.inf
        return replace(found, ladder=_by_value(saves, switches, unrolled))
    if not isinstance(feat, Drop):
        return replace(found, ladder=())
    damage = shedding(feat, character, switches).damage if character else expected_damage(feat, 1, 0)
    return replace(found, ladder=(), damage=damage)


def _by_value(saves: tuple[Save, ...], switches: Switches, unrolled: float = math.inf) -> tuple[tuple[str, float], ...]:
    """The chance for a range of attributes, from a long shot up to one that only a fumble can miss.

    From a value of `unrolled` up, it needs no roll.
    """
    sure = max(target_for(save.level or 1) - save.modifier for save in saves) - 4
    label = "/".join(dict.fromkeys(key.upper() for save in saves if save.given is None for key in save.attributes))

    def chance(value: int) -> float:
        given = (save.but(given=value if save.given is None else save.given, talent="") for save in saves)
        return math.prod(prospect(save, None, switches).chance for save in given)

    return tuple(
        (f"{label} {value}", chance(value) if value < unrolled else 1.0) for value in range(sure - 14, sure + 1, 2)
    )
