"""Berserk dice: every matching set is rolled again and added."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from rules.base import limits
from rules.base.chance import Dice, Throws, total_of
from rules.base.faces import thrown


@dataclass(frozen=True, slots=True)
class BerserkRoll:
    throws: Throws
    """The first throw, as it stands after any forced match, and then each set rolled again."""
    lowered: tuple[int, int] | None = None
    """The face that was dropped to force a match, and what it became."""

    @property
    def total(self) -> int:
        return total_of(self.throws)

    @property
    def spite(self) -> int:
        """Every six that was rolled, even one that then dropped to force a match."""
        return sum(throw.count(6) for throw in self.throws) + (self.lowered is not None and self.lowered[0] == 6)

    @property
    def matched(self) -> bool:
        """Whether any dice matched, which is what sets a warrior off."""
        return len(self.throws) > 1

    @property
    def working(self) -> str:
        forced = " [the {} drops to {}]".format(*self.lowered) if self.lowered else ""
        return thrown(self.throws) + forced


def roll_berserk(count: int, dice: Dice, *, force_match: bool = False) -> BerserkRoll:
    """Roll `count` dice. `force_match` is for the rounds after the one in which the berserk began."""
    first = tuple(dice.roll(count, 6)) if count > 0 else ()
    lowered = None
    if force_match:
        first, lowered = with_forced_pair(first)
    throws = [first]
    waiting = deque(matching_sets(first))
    while waiting:
        limits.ROUND_DICE.check(len(throws))
        throws.append(tuple(dice.roll(waiting.popleft(), 6)))
        waiting += matching_sets(throws[-1])
    return BerserkRoll(tuple(throws), lowered)


def with_forced_pair(faces: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, int] | None]:
    """With no match, the second-lowest die drops to the lowest. Also gives that die's face, before and after."""
    if len(faces) < 2 or matching_sets(faces):
        return faces, None
    lowest, second = sorted(faces)[:2]
    return tuple(lowest if face == second else face for face in faces), (second, lowest)


def matching_sets(faces: Sequence[int]) -> list[int]:
    """The size of each set of two or more equal faces, low face first."""
    return [size for face in range(1, 7) if (size := faces.count(face)) > 1]
