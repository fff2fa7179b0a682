"""Which modifiers a pool can take, and what each makes of it."""

from dataclasses import replace

from rules.base import limits
from rules.base.errors import Refusal
from rules.dice.pools import require_can_roll_over
from rules.dice.shortcuts import Shortcut
from rules.dice.syntax import Again, Keep, Modifier, Pool

_MOST_MODIFIERS = limits.Limit(10, "at most {} modifiers on one pool of dice")


def modified(pool: Pool, modifier: Modifier) -> Pool:
    _require_open(pool)
    earlier = pool.modifiers
    _MOST_MODIFIERS.check(sum([len(each.on) if isinstance(each, Again) else 1 for each in earlier]) + 1)
    if isinstance(modifier, Again):
        if earlier and isinstance(last := earlier[-1], Again) and last.how == modifier.how:
            earlier, modifier = earlier[:-1], Again(last.how, last.on + modifier.on)
        if modifier.how != "ro" and _matches_every_face(modifier, pool):
            raise Refusal("That would never end: every face would be rolled again.")
    if isinstance(modifier, Keep) and not earlier:
        _require_dice_left(pool, modifier)
    return Pool(pool.count, pool.sides, pool.kind, (*earlier, modifier))


def with_advantage(pool: Pool, *, best: bool) -> Pool:
    """One more die, and the worst (or the best) of them dropped."""
    if not isinstance(pool.count, int):
        raise Refusal("Advantage needs a plain number of dice.")
    return modified(replace(pool, count=pool.count + 1), Keep("kh" if best else "kl", pool.count))


def counting(pool: Pool, target: int) -> Pool:
    _require_open(pool)
    return replace(pool, target=target)


def rolling_over(pool: Pool) -> Pool:
    _require_bare(pool, "Rolling over")
    require_can_roll_over(pool.count if isinstance(pool.count, int) else 2, pool.sides)
    return replace(pool, rolls_over=True)


def shortened(pool: Pool, shortcut: Shortcut) -> Pool:
    _require_bare(pool, "A shortcut")
    if pool.sides != 6:
        raise Refusal("Shortcuts are for six-sided dice.")
    return replace(pool, shortcut=shortcut)


def _require_dice_left(pool: Pool, keep: Keep) -> None:
    if keep.how in ("dh", "dl") and isinstance(pool.count, int) and keep.count > pool.count:
        raise Refusal(f"That drops {keep.count} dice out of {pool.count}. To add more dice, put + between.")


def _require_open(pool: Pool) -> None:
    if pool.target is not None:
        raise Refusal(f"t{pool.target} counts the dice, so it comes last.")
    if pool.kind == "berserk" or pool.rolls_over or pool.shortcut:
        raise Refusal("Dice that go berserk, roll over or use a shortcut take no other modifier.")


def _require_bare(pool: Pool, what: str) -> None:
    _require_open(pool)
    if pool.modifiers or pool.kind != "plain":
        raise Refusal(f"{what} needs plain dice, with no other modifier.")


def _matches_every_face(again: Again, pool: Pool) -> bool:
    """Matching can change only beside a selector's face, so a die of a million sides needs few faces tried."""
    faces = pool.faces
    if len(faces) > 100:
        beside = {selector.face + step for selector in again.on for step in (-1, 0, 1)}
        faces = [faces[0], faces[-1], *(face for face in beside if face in faces)]
    return all(map(again.matches, faces))
