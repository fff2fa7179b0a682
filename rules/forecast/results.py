"""What a forecast says."""

import math
from dataclasses import dataclass

from rules.characters.ratings import CombatDice
from rules.fights.foes import Side

_Z95 = 1.96


@dataclass(frozen=True)
class Fate:
    """How the fight ends for one of the delvers."""

    name: str
    dead: float
    down: float


@dataclass(frozen=True)
class Forecast:
    """Each chance is a share of the fights played."""

    fights: int
    lineups: int
    """How many times the foes' numbers and ratings were rolled up; 0 if they are fixed."""
    win: float
    loss: float
    """No delver stands, whether or not a foe does, and none got away."""
    escape: float
    """No delver stands, but at least one got away."""
    stalemate: float
    any_death: float
    fates: tuple[Fate, ...]
    mean_rounds: float
    rounds: tuple[int, int, int]
    """The 10th, 50th and 90th percentiles of the rounds still to play."""
    harmless: tuple[Side, ...]
    in_real_rounds: bool = False
    """Whether it played everyone's orders, traits and conditions, and not just plain melee."""
    unplayed: tuple[str, ...] = ()
    """What came up in real rounds that only the GM could apply."""

    @property
    def samples(self) -> int:
        """Fights against one line-up are alike, so to be safe they count as one."""
        return self.lineups or self.fights

    @property
    def margin(self) -> float:
        """How far the 95% Wilson interval reaches from the chance of winning, on its longer side."""
        weight = _Z95**2 / self.samples
        reach = math.sqrt(weight * self.win * (1 - self.win) + weight**2 / 4)
        return (reach + weight * abs(0.5 - self.win)) / (1 + weight)


@dataclass(frozen=True)
class Proposal:
    """A total MR, and how the party would fare against it. One that was searched for has no tier."""

    tier: str
    mr: int
    forecast: Forecast


EqualHits = dict[str, float]
"""By name, what each loser takes past armour in a round in which both sides roll their average."""


@dataclass(frozen=True)
class Advice:
    attack: CombatDice
    """The party's dice and adds, all told."""
    even: int
    proposals: tuple[Proposal, ...]
    equal_hits: dict[int, EqualHits]
    """By each proposal's MR."""
    fair: Proposal | None = None
    """Beside the tiers, which leap from a sure win to a sure loss: a fight that the party should win, but may not."""
