"""A feat for one character: whether they can try it, the roll it takes, and what it leads to."""

from dataclasses import dataclass
from math import prod

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import counted
from rules.characters.character import Character
from rules.characters.injuries import Hindrance, hands, hindered_by
from rules.feats import falls
from rules.feats.kinds import Break, Bullseye, CatchMissile, Drop, Feat, HangOn, HoldBreath, Jump, Scramble, figure
from rules.saves.saving_roll import Option, Save, prospect
from rules.table.switches import Switches

_LIKELY_DEPTHS = (10, 20, 30)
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
    if isinstance(feat, Drop) and not 0 <= (feat.shed or 0) <= feat.dice:
        risk = f"A fall of {figure(feat.feet)} ft puts {counted(feat.dice, 'die', 'dice')} at risk"
        choice = f"Pick from 0 to {feat.dice:,}." if feat.dice else "There is nothing to break."
        raise Refusal(f"{risk}, so {feat.shed:,} cannot be shed. {choice}")
    if isinstance(feat, Bullseye) and feat.base < 1:
        raise Refusal("A bullseye is at the GM's level, so give it: throw playing card at guard level 4.")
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
    """Why a character cannot try it; empty if they can. Anyone can fall, but not everyone can break it."""
    if isinstance(feat, Drop) and not feat.shed:
        return ""
    if character.condition(switches) != "up" and not isinstance(feat, HoldBreath):
        return f"{character.name} is {character.condition(switches)}, and cannot try that."
    needs = _hindrances(feat)
    for each in needs:
        if injury := hindered_by(character.injuries, each):
            verb = each if each.startswith("cannot") else f"is {each}"
            return f"{character.name} {verb} with {injury.a_name}, and cannot try that."
    if "cannot walk" in needs and any(effect.cannot_walk for effect in character.effects):
        return f"{character.name} cannot walk just now, and cannot try that."
    if isinstance(feat, CatchMissile | Bullseye | HangOn) and not hands(character.injuries):
        return f"{character.name} has no hand that can do that."
    return ""


def _hindrances(feat: Feat) -> tuple[Hindrance, ...]:
    match feat:
        case HoldBreath():
            return ()
        case Jump(how="running"):
            return "cannot walk", "cannot run"
        case CatchMissile() | Bullseye():
            return "unconscious", "blind"
        case Break() | HangOn() | Drop():
            return ("unconscious",)
    return ("cannot walk",)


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


def sequels(feat: Feat, *, made: bool) -> tuple[Feat, ...]:
    """What a character is offered next."""
    match feat:
        case HoldBreath() if made and feat.minute < limits.LEVEL.most:
            return (feat.but(minute=feat.minute + 1),)
        case Scramble():
            return (HangOn(feet=feat.feet),) if made else (HangOn(feet=feat.feet), Drop(feet=feat.feet))
        case Jump(how="high") if not made:
            return Drop(feet=feat.depth or feat.feet), Scramble(feet=feat.feet)
        case Jump(depth=depth) | HangOn(feet=depth) if not made:
            return tuple(Drop(feet=feet) for feet in (_LIKELY_DEPTHS if depth is None else [depth]))
    return ()


def leaves_depth_open(feat: Feat) -> bool:
    """Whether failing it is a fall from a height that the feat does not give."""
    match feat:
        case Jump(how="running" | "standing", depth=None) | HangOn(feet=None):
            return True
    return False
