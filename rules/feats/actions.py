"""Feats, falls and jumps, as they are asked for."""

from dataclasses import dataclass

from rules.base.actions import Action, Tap
from rules.feats.kinds import Drop, Feat
from rules.feats.offers import UNCHOSEN
from rules.table.switches import Importance


@dataclass(frozen=True)
class Fall(Action, stored_as="Fall"):
    drop: Drop
    tumble: int | None = None
    """The DC of the Tumble check at a d20 table. None is the usual one, and 0 is no check."""
    importance: Importance | None = None
    task: str = ""


@dataclass(frozen=True)
class TakeOffer(Tap, stored_as="TakeOffer", code="feat"):
    offer: int
    choice: int = 0
    shed: int = UNCHOSEN

    def spends(self, other: Tap) -> bool:
        return isinstance(other, TakeOffer | GiveDepth) and other.offer == self.offer


@dataclass(frozen=True)
class GiveDepth(Tap, stored_as="GiveDepth", code="depth"):
    offer: int

    def spends(self, other: Tap) -> bool:
        return TakeOffer(self.offer).spends(other)


@dataclass(frozen=True)
class TryFeat(Action, stored_as="TryFeat"):
    feat: Feat
    importance: Importance | None = None
    task: str = ""
