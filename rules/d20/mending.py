"""Healing, first aid, rest and Dream Twisting."""

from fractions import Fraction
from typing import Literal

from rules.base.errors import Refusal
from rules.characters.actions import Care
from rules.characters.character import Character
from rules.characters.d20_stats import BlowTaken
from rules.characters.health import injuries
from rules.d20.body import conditions, heal_bonus, is_bleeding, settled, stats, will, with_stats
from rules.d20.harm import points_moved
from rules.d20.rounds import out_of_rounds
from rules.d20.story import Story

Pool = Literal["vitality", "wounds"]
HEAL_DC = 15
DREAM_DC, DREAM_DC_CRITICAL = 15, 20
CARE = {"none": Fraction(1), "bed": Fraction(3, 2), "healer": Fraction(2)}
HOURS_A_DAY = 24


def healed(patient: Character, points: int, pool: Pool | None = None) -> Character:
    """After healing magic, which stops all bleeding. With no pool named, wounds fill before vitality."""
    body = stats(patient)
    wounds = body.wounds.changed(0 if pool == "vitality" else points)
    vitality = body.vitality.changed(0 if pool == "wounds" else points - (wounds.current - body.wounds.current))
    return settled(staunched(with_stats(patient, vitality=vitality, wounds=wounds)))


def staunched(patient: Character) -> Character:
    return with_stats(patient.but(injuries=injuries.staunched(patient.injuries)), bleeding=False)


def require_bleeding(patient: Character) -> Character:
    if not is_bleeding(patient):
        raise Refusal(f"{patient.name} is not bleeding. Points come back with /rest or /wound heal.")
    return patient


def first_aid(story: Story, healer: Character, bonus: int | None = None) -> bool:
    outcomes = ("stops the bleeding", "fails, and the bleeding goes on")
    return story.check(healer, "Heal", heal_bonus(healer) if bonus is None else bonus, HEAL_DC, outcomes, natural=False)


def nursed(story: Story, healer: Character, patient: Character, bonus: int | None = None) -> Care:
    """The care that a healer's check comes to. One who fails still has the patient in bed."""
    outcomes = (f"doubles {patient.name}'s recovery", f"fails, and {patient.name} has only the bed")
    bonus = heal_bonus(healer) if bonus is None else bonus
    return "healer" if story.check(healer, "Heal", bonus, HEAL_DC, outcomes, natural=False) else "bed"


def rested(who: Character, hours: Fraction, care: Care) -> Character:
    """Wounds are bound as a rest begins. Each pool is rounded down once, over the whole rest."""
    body, days = stats(who), hours / HOURS_A_DAY
    vitality = body.vitality.changed(int(max(1, who.level) * hours * CARE[care]))
    wounds = body.wounds.changed(int(days * CARE[care]))
    who = staunched(with_stats(who, vitality=vitality, wounds=wounds, blows=()))
    return out_of_rounds(settled(who.but(injuries=injuries.after_rest(who.injuries, int(days)))))


def revived(who: Character) -> Character:
    wounds = stats(who).wounds
    return settled(staunched(with_stats(who, dead=False, wounds=wounds.but(current=max(1, wounds.current)))))


def recovery(before: Character, after: Character) -> list[str]:
    """What has got better, besides points."""
    lifted = [each for each in conditions(before) if each not in conditions(after)]
    if stats(after).fatigued and not stats(after).dead and "Fatigued" in lifted:
        lifted.remove("Fatigued")
    news = ["the bleeding stops" if each == "bleeding" else f"no longer {each}" for each in lifted]
    return list(dict.fromkeys(news + injuries.mending(before.injuries, after.injuries)))


def tell_recovery(story: Story, before: Character, after: Character) -> Character:
    news = recovery(before, after)
    told, veiled = (", ".join(filter(None, parts)) for parts in ([points_moved(before, after), *news], news))
    story.tell(after, f"{after.name}: {told or 'no change'}", veiled and f"{after.name}: {veiled}")
    return after


def dream_holds(story: Story, dreamer: Character, blow: BlowTaken | None) -> bool:
    dc = DREAM_DC_CRITICAL if blow and blow.critical else DREAM_DC
    return story.check(dreamer, "Will", will(dreamer), dc, ("saves, and the dream twists", "fails"))


def dream_spent(dreamer: Character) -> Character:
    """It takes this round's action or, from someone who has had that, the next one's too."""
    return with_stats(dreamer, dreamt=True, dreaming=2 if stats(dreamer).busy else 1)


def reversed_blow(victim: Character, blow: BlowTaken) -> Character:
    """As if that attack had missed. What other attacks did stays."""
    body = stats(victim)
    others = tuple(each for each in body.blows if each != blow)
    if blow.location and not any(each.location == blow.location and each.number > blow.number for each in others):
        put_back = (blow.earlier if each.location == blow.location else each for each in victim.injuries)
        victim = victim.but(injuries=tuple(filter(None, put_back)))
    points = {"vitality": body.vitality.changed(blow.vitality), "wounds": body.wounds.changed(blow.wounds)}
    return settled(with_stats(victim, blows=others, **points, **dict.fromkeys(blow.caused, False)))
