"""A feat for one character: whether they can try it, and the roll it takes."""

from dataclasses import dataclass
from math import prod

from rules.base import limits
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.health.ability import why_hindered, why_unable
from rules.characters.health.injuries import hands
from rules.feats import falls
from rules.feats.kinds import Drop, Feat, Jump
from rules.saves.saving_roll import Option, Save, prospect
from rules.table.switches import Switches

_MOST_CHOICES = 19
_LONG_SHOTS = 4


@dataclass(frozen=True)
class Shedding:
    """One way to meet a fall."""

    shed: int
    level: int
    chance: float
    damage: float
    """On average, whether the roll is made or missed."""


def option_for(feat: Feat) -> Option:
    """The feat as anyone would roll it, or the reason why nobody can."""
    feat.require_possible()
    if feat.level > limits.LEVEL.most:
        raise Refusal(f"{feat} would be level {feat.level:,}. That is over the limit: a level is at most 100.")
    save = Save(attributes=(feat.ATTRIBUTE,), level=feat.level, modifier=feat.modifier, talent=feat.talent)
    return Option(saves=(save,) if feat.level else (), feat=feat)


def saves_for(feat: Feat, character: Character, switches: Switches) -> tuple[Save, ...]:
    """What this character has to roll, which for an unhurried jump within reach is nothing."""
    if reason := hindrance(feat, character, switches):
        raise Refusal(reason)
    if isinstance(feat, Jump) and not feat.stressed and character.value("spd") >= feat.speed_needed:
        return ()
    return option_for(feat).saves


def hindrance(feat: Feat, character: Character, switches: Switches) -> str:
    """Why a character cannot try it; empty if they can."""
    if not (needs := feat.hindrances):
        return ""
    if reason := why_unable(character, switches, *needs):
        return f"{character.name} {reason}, and cannot try that."
    if feat.NEEDS_A_HAND and (not hands(character.injuries) or why_hindered(character, "cannot strike")):
        return f"{character.name} has no hand that can do that."
    return ""


def shedding(drop: Drop, character: Character, switches: Switches) -> Shedding:
    chance = prod(prospect(save, character, switches).chance for save in option_for(drop).saves)
    cushion = sum(points for _, points in falls.cushions(character, switches))
    return Shedding(drop.shed or 0, drop.level, chance, falls.expected_damage(drop, chance, cushion))


def sheddings(drop: Drop, character: Character, switches: Switches) -> list[Shedding]:
    """Shedding nothing, then each number of dice. Of a very long list, those around the best."""
    able = character.has("spd") and not hindrance(drop.but(shed=1), character, switches)
    most = min(drop.dice, limits.LEVEL.most - drop.pushed) if able else 0
    choices = [shedding(drop.but(shed=shed), character, switches) for shed in range(most + 1)]
    last = min(max(_MOST_CHOICES, safest(choices).shed + _LONG_SHOTS), len(choices) - 1)
    return [choices[0], *choices[max(1, last - _MOST_CHOICES + 1) : last + 1]]


def safest(choices: list[Shedding]) -> Shedding:
    return min(choices, key=lambda each: each.damage)
