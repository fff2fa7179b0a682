"""Rolling one pool of dice."""

from dataclasses import dataclass

from rules.base import limits
from rules.base.chance import Dice, Throws, roll_over, total_of
from rules.base.errors import Refusal
from rules.dice.berserk import BerserkRoll, roll_berserk
from rules.dice.shortcuts import PoolRoll
from rules.dice.syntax import Again, Clamp, Keep, Pool


@dataclass(slots=True)
class Handful:
    """What became of a pool's dice. Only `kept` counts."""

    kept: list[int]
    target: int | None = None
    dropped: tuple[int, ...] = ()
    rerolled: tuple[int, ...] = ()
    clamped: tuple[int, ...] = ()
    """The faces, as rolled, that were raised or lowered."""
    exploded: int = 0

    @property
    def total(self) -> int:
        return sum(self.kept) if self.target is None else sum(face >= self.target for face in self.kept)

    @property
    def spite(self) -> int:
        return self.kept.count(6)


@dataclass(slots=True)
class RolledOver:
    throws: Throws

    @property
    def total(self) -> int:
        return total_of(self.throws)

    @property
    def spite(self) -> int:
        return sum(throw.count(6) for throw in self.throws)


Thrown = Handful | RolledOver | BerserkRoll | PoolRoll


def roll_pool(pool: Pool, count: int, dice: Dice) -> Thrown:
    if count < 0:
        raise Refusal(f"That comes to {count} dice, and fewer than none cannot be rolled.")
    if pool.shortcut:
        return pool.shortcut.roll(limits.DICE.check(count), dice)
    if pool.kind == "berserk":
        return roll_berserk(count, dice, force_match=True)
    if pool.rolls_over:
        require_can_roll_over(count, pool.sides)
        return RolledOver(roll_over(dice, count, pool.sides))
    hand = Handful(_draw(pool, count, dice), pool.target)
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            _keep(hand, modifier)
        elif isinstance(modifier, Clamp):
            hand.clamped += tuple(face for face in hand.kept if modifier.of(face) != face)
            hand.kept = [modifier.of(face) for face in hand.kept]
        elif modifier.how == "e":
            _explode(hand, modifier, pool, dice)
        else:
            _reroll(hand, modifier, pool, dice)
    return hand


def require_can_roll_over(count: int, sides: int) -> None:
    if count < 2 or sides < 2:
        raise Refusal("That would never end: those dice always match. Rolling over needs the like of 2d6 or 3d6.")


def _draw(pool: Pool, count: int, dice: Dice) -> list[int]:
    if pool.kind == "fudge":
        return [face - 2 for face in dice.roll(count, 3)]
    if pool.kind == "d66":
        digits = dice.roll(2 * count, 6)
        return [10 * tens + units for tens, units in zip(digits[::2], digits[1::2], strict=True)]
    return dice.roll(count, pool.sides)


def _keep(hand: Handful, keep: Keep) -> None:
    faces = hand.kept
    ranked = sorted(range(len(faces)), key=faces.__getitem__)
    staying = keep.kept(len(faces))
    hand.kept = [faces[place] for place in sorted(ranked[staying])]
    hand.dropped += tuple([faces[place] for place in sorted(ranked[: staying.start] + ranked[staying.stop :])])


def _explode(hand: Handful, explode: Again, pool: Pool, dice: Dice) -> None:
    fresh = hand.kept
    while extra := sum(map(explode.matches, fresh)):
        fresh = _draw(pool, extra, dice)
        hand.kept += fresh
        hand.exploded += extra


def _reroll(hand: Handful, reroll: Again, pool: Pool, dice: Dice) -> None:
    places, rerolled = list(range(len(hand.kept))), []
    while places := [place for place in places if reroll.matches(hand.kept[place])]:
        for place, face in zip(places, _draw(pool, len(places), dice), strict=True):
            rerolled.append(hand.kept[place])
            hand.kept[place] = face
        if reroll.how == "ro":
            break
    hand.rerolled += tuple(rerolled)
