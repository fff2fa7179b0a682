"""What a called shot leaves behind, at either kind of table: how bad it is, what it does and how it mends."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod
from typing import Literal, get_args

from rules.base.attributes import Attribute
from rules.base.values import Value
from rules.table.rulesets import TNT, Ruleset

Severity = Literal["injured", "crippled", "maimed"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
Hand = Literal["left", "right"]
HANDS: tuple[Hand, ...] = get_args(Hand)
Hindrance = Literal[
    "cannot run",
    "cannot walk",
    "cannot stand",
    "holds no weapon",
    "holds no shield",
    "cannot speak",
    "cannot cast",
    "loses the next round",
    "unconscious",
    "blind",
    "cannot strike",
    "cannot act",
]
HINDRANCES: tuple[Hindrance, ...] = get_args(Hindrance)
LOST_ROUND: Hindrance = "loses the next round"

DAYS_TO_MEND = 7
IMPLIED_BY: dict[Hindrance, tuple[Hindrance, ...]] = {
    "cannot run": ("cannot walk", "cannot stand", "unconscious"),
    "cannot walk": ("cannot stand", "unconscious"),
    "cannot stand": ("unconscious",),
    "cannot speak": ("unconscious",),
    "cannot cast": ("unconscious",),
    "cannot act": ("unconscious",),
}


class Effects(Value):
    """What one class of injury does."""

    penalties: dict[Attribute, int] = {}
    """What it adds to each attribute: negative numbers."""
    speed: tuple[int, int] = (1, 1)
    """What speed is multiplied by, as a numerator and a denominator."""
    hindrances: tuple[Hindrance, ...] = ()
    bleed: int = 0
    """The points lost each round."""

    def plus(self, more: "Effects") -> "Effects":
        keys = {**self.penalties, **more.penalties}
        return Effects(
            penalties={key: self.penalties.get(key, 0) + more.penalties.get(key, 0) for key in keys},
            speed=(Fraction(*self.speed) * Fraction(*more.speed)).as_integer_ratio(),
            hindrances=tuple(dict.fromkeys((*self.hindrances, *more.hindrances))),
            bleed=self.bleed + more.bleed,
        )

    def words(self, ruleset: Ruleset = TNT) -> str:
        """`-4 DEX, SPD × 1/2, cannot stand, bleed 1`, in the terms of a system's sheets."""
        parts = [f"{amount:+} {ruleset.label(key)}" for key, amount in self.penalties.items()]
        if (speed := Fraction(*self.speed)) != 1:
            parts.append(f"{ruleset.speed} × {speed}")
        parts += self.hindrances
        if self.bleed:
            parts.append(f"bleed {self.bleed}")
        return ", ".join(parts).replace("weapon, holds no", "weapon or").replace("speak, cannot cast", "speak or cast")


class Injury(Effects):
    """The worst harm to one location. It holds its own effects, so a later location table cannot change it.

    Its `bleed` goes when it is staunched, and the lost round leaves its `hindrances` once that round is over.
    """

    location: str
    """With its side: `left arm`."""
    severity: Severity
    severed: bool = False
    lesser: tuple[Effects, ...] = ()
    """What it does in each lesser class, mildest first."""
    days_rested: int = 0
    """Toward the next class."""

    @property
    def name(self) -> str:
        """`crippled left arm`."""
        return f"{'severed' if self.severed else self.severity} {self.location}"

    @property
    def a_name(self) -> str:
        return f"{'an' if self.name.startswith('i') else 'a'} {self.name}"

    def described(self, ruleset: Ruleset = TNT) -> str:
        return f"{self.name} ({words})" if (words := self.words(ruleset)) else self.name

    def __str__(self) -> str:
        return self.described()


Injuries = tuple[Injury, ...]


def severity_of(fortitude: int, *, critical: bool = False) -> Severity | None:
    """What a hit does to someone whose Fortitude check has this total. None is uninjured."""
    uninjured, injured, crippled = (20, 15, 6) if critical else (15, 10, 1)
    if fortitude >= uninjured:
        return None
    if fortitude >= injured:
        return "injured"
    return "crippled" if fortitude >= crippled else "maimed"


def degree(severity: Severity) -> int:
    """1 for injured, 2 for crippled and 3 for maimed, which is also the number of dice in its shock."""
    return SEVERITIES.index(severity) + 1


def shock_dc(severity: Severity) -> int:
    return 5 + 5 * degree(severity)


def with_injury(injuries: Injuries, new: Injury) -> Injuries:
    """Within a location only the worst counts, though a fresh hit still costs its round and reopens its bleeding."""
    old = next((each for each in injuries if each.location == new.location), None)
    if old is None:
        return (*injuries, new)
    worst = max(new, old, key=lambda each: (each.severed, degree(each.severity)))
    if LOST_ROUND in (*old.hindrances, *new.hindrances) and LOST_ROUND not in worst.hindrances:
        worst = worst.but(hindrances=(*worst.hindrances, LOST_ROUND))
    worst = worst.but(bleed=max(old.bleed, new.bleed), days_rested=0)
    return tuple(worst if each is old else each for each in injuries)


def hindered_by(injuries: Iterable[Injury], hindrance: Hindrance) -> Injury | None:
    """The injury that brings this hindrance or a worse one: who cannot stand cannot run either."""
    for injury in injuries:
        if not {hindrance, *IMPLIED_BY.get(hindrance, ())}.isdisjoint(injury.hindrances):
            return injury
    return None


def speed_factor(injuries: Iterable[Injury]) -> Fraction:
    return prod((Fraction(*injury.speed) for injury in injuries), start=Fraction(1))


def slowing(injuries: Iterable[Injury], speed: int) -> list[tuple[str, int]]:
    """What each injury in turn takes off a speed. Rounded once, they come to `speed_factor`."""
    losses, left = [], Fraction(max(0, speed))
    for injury in injuries:
        before, left = int(left), left * Fraction(*injury.speed)
        if int(left) != before:
            losses.append((injury.name, int(left) - before))
    return losses


def hands(injuries: Injuries, hindrance: Hindrance = "holds no weapon") -> tuple[Hand, ...]:
    """The hands that are free of a hindrance. An injury that has no side takes both."""
    if not injuries:
        return HANDS
    hurt = [injury.location.split()[0] for injury in injuries if hindrance in injury.hindrances]
    return tuple(side for side in HANDS if all(each in HANDS and each != side for each in hurt))


def bleeding(injuries: Iterable[Injury]) -> int:
    """The points lost at the end of each round."""
    return sum(injury.bleed for injury in injuries)


def staunched(injuries: Injuries) -> Injuries:
    return tuple(injury.but(bleed=0) for injury in injuries)


def round_lost(injuries: Injuries) -> Injuries:
    """Once the round that they cost has been sat out."""
    return tuple(_without(injury, LOST_ROUND) for injury in injuries)


def improved(injury: Injury) -> Injury | None:
    """One class better; None is healed. A severed part stays as it is, except that its owner comes round."""
    if injury.severed:
        return _without(injury, "unconscious")
    if injury.severity == "injured":
        return None
    milder = injury.lesser[-1] if injury.lesser else Effects(penalties=injury.penalties)
    better = injury.but(**dict(milder), severity=SEVERITIES[degree(injury.severity) - 2], lesser=injury.lesser[:-1])
    return _without(better, LOST_ROUND).but(bleed=0)


def after_rest(injuries: Injuries, days: int) -> Injuries:
    """Each improves one class for a week of rest, and shorter rests add up."""
    mending = (_rested(injury, days) for injury in round_lost(injuries))
    return tuple(injury for injury in mending if injury)


def after_healing_magic(injuries: Injuries, *, unhurt: bool) -> Injuries:
    """Any healing magic stops bleeding. If it leaves its patient `unhurt`, each injury also improves one class."""
    return tuple(filter(None, map(improved, staunched(injuries)))) if unhurt else staunched(injuries)


def mending(before: Injuries, after: Injuries) -> list[str]:
    """What has got better, in words."""
    now = {injury.location: injury for injury in after}
    news = ["the bleeding stops"] if bleeding(before) and not bleeding(after) else []
    for old in before:
        new = now.get(old.location)
        if new is None or new.name != old.name:
            news.append(f"{old.name} → {new.severity if new else 'healed'}")
    return news


def _rested(injury: Injury, days: int) -> Injury | None:
    weeks, days = divmod(injury.days_rested + days, DAYS_TO_MEND)
    mended: Injury | None = injury.but(days_rested=days)
    for _ in range(min(weeks, len(SEVERITIES))):
        mended = mended and improved(mended)
    return mended


def _without(injury: Injury, hindrance: Hindrance) -> Injury:
    return injury.but(hindrances=tuple(each for each in injury.hindrances if each != hindrance))
