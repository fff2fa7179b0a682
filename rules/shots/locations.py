"""Where a called shot can land, and what it does there."""

import re
from collections.abc import Sequence
from typing import ClassVar

from rules.base import names
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.base.values import Record, Value
from rules.characters.health.injuries import HANDS, Effects, Hand, Injury, Severity, degree
from rules.shots.actions import CallShot

_SIDE_WORDS: dict[str, Hand] = {"left": "left", "l": "left", "right": "right", "r": "right"}
_SYNONYMS = {"feet": "foot", "torso": "chest", "belly": "abdomen", "stomach": "abdomen", "gut": "abdomen"}
_SYNONYMS |= {"throat": "neck", "skull": "head"}


class Location(Value):
    """One row of a location table."""

    name: str
    d20: int
    """What is added to a d20 attack roll: a negative number."""
    level: int
    """The level of the saving roll at a Tunnels & Trolls table."""
    paired: bool = False
    """Whether there is a left one and a right one."""
    shock: bool = False
    backstab: bool = True
    """Whether it can be reached from behind."""
    injured: Effects = Effects()
    crippled: Effects = Effects()
    maimed: Effects = Effects()
    """What maiming adds to crippling."""


class Spot(Value):
    """A location on one body: `left arm`."""

    location: Location
    side: Hand | None = None

    @property
    def name(self) -> str:
        return f"{self.side} {self.location.name}" if self.side else self.location.name

    def injury(self, severity: Severity, *, severed: bool = False) -> Injury:
        row = self.location
        *lesser, effects = (row.injured, row.crippled, row.crippled.plus(row.maimed))[: degree(severity)]
        return Injury(**dict(effects), location=self.name, severity=severity, severed=severed, lesser=tuple(lesser))


class LocationTable(Record):
    """A table's own locations, in place of the standard ones."""

    KIND: ClassVar[str] = "location table"
    TAG: ClassVar[str] = "locations"

    locations: tuple[Location, ...]

    @property
    def tag(self) -> str:
        return self.TAG


def spots(locations: Sequence[Location]) -> list[Spot]:
    return [Spot(location=each, side=side) for each in locations for side in (HANDS if each.paired else (None,))]


def find_spot(typed: str, locations: Sequence[Location], *, backstab: bool = False) -> Spot:
    """`left arm`, `arm (L)`, `the head`. Of a pair, the right one is meant unless the left is named."""
    side, found = _matches(typed, locations)
    if len(found) != 1:
        known = names_of(found or locations, "or", most=len(locations))
        lead = "Which location do you mean:" if found else f"There is no location called “{typed[:80]}”. Choose from"
        raise Refusal(f"{lead} {known}{'?' if found else '.'}")
    [location] = found
    if side and not location.paired:
        raise Refusal(f"The {location.name} has no left or right. Name just the {location.name}.")
    if backstab and not location.backstab:
        raise Refusal(f"A backstab cannot take the {location.name}. Pick another location, or leave out the backstab.")
    return Spot(location=location, side=(side or "right") if location.paired else None)


def aimed_at(shot: CallShot, locations: Sequence[Location]) -> tuple[str, Spot]:
    """The target as typed, and the spot."""
    target, location = (shot.target, shot.location) if shot.location else _split(shot.target, locations)
    return target, find_spot(location, locations, backstab=shot.backstab)


def _split(both: str, locations: Sequence[Location]) -> tuple[str, str]:
    """The location is the longest ending that names one, or else the last word. A lone enemy needs no naming."""
    words = both.split()
    if _matches(both, locations)[1]:
        return "", both
    if len(words) < 2:
        raise Refusal("Name the target and the location: aim at ogre's left arm.")
    cut = next((at for at in range(1, len(words)) if _matches(" ".join(words[at:]), locations)[1]), len(words) - 1)
    return " ".join(words[:cut]), " ".join(words[cut:])


def _matches(typed: str, locations: Sequence[Location]) -> tuple[Hand | None, list[Location]]:
    if exact := [each for each in locations if names.fold(each.name) == names.fold(typed)]:
        return None, exact
    words = [word for word in re.split(r"[\s(),.]+", names.fold(typed)) if word not in ("", "the", "his", "her", "its")]
    sides = {_SIDE_WORDS[word] for word in words if word in _SIDE_WORDS}
    rest = " ".join(word for word in words if word not in _SIDE_WORDS)
    readings = (rest, rest.removesuffix("s"), _SYNONYMS.get(rest, ""))
    found = next(filter(None, (names.matches(each, locations) for each in readings)), [])
    return (None, []) if len(sides) > 1 else (next(iter(sides), None), found)
