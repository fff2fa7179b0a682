"""Laying a condition on a character, and lifting it."""

import re
from typing import cast

from rules.base import limits, names
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.character import Character
from rules.characters.health.effects import CONDITIONS_HELD, Effect, Recurrence
from rules.consequences.changes import Changed, step_of
from rules.consequences.tree import ROUNDS_IN, Change, Recurring
from rules.consequences.wording import worded

FACTOR = limits.Limit(20, "dice are multiplied by at most {}")


def with_boon(effect: Effect, change: Change, amount: int, character: Character | None) -> Effect:
    """An effect that also holds this change to one named thing. Only adding and taking away need no `character`."""
    if change.what == "dice" and change.how == "×":
        return effect.but(dice_factor=FACTOR.check(max(1, amount)))
    if change.what in ("adds", "dice", "armour"):
        total = getattr(effect, change.what) + step_of(change, amount, 0)
        return effect.but(**{change.what: (limits.LEVEL if change.what == "dice" else limits.ATTRIBUTE).check(total)})
    key = cast(Attribute, change.what)
    step = effect.attributes.get(key, 0) + step_of(change, amount, character.value(key) if character else 0)
    return effect.but(attributes={**effect.attributes, key: limits.ATTRIBUTE.check(step)})


def recurrence_of(part: Recurring) -> Recurrence:
    every = ROUNDS_IN[part.every]
    return Recurrence(does=worded(part.parts), every=every, due=every)


def without_namesake(character: Character, name: str) -> Character:
    return character.but(effects=tuple(each for each in character.effects if each.name != name))


def afflicted(character: Character, effect: Effect) -> Character:
    """One of the same name is renewed, and never cut short."""
    old = next((each for each in character.effects if _renews(effect, each)), None)
    if old is not None:
        longer = max(effect, old, key=lambda each: (each.rounds is None, not each.for_the_fight, each.rounds or 0))
        effect = (effect if effect.does else old).but(rounds=longer.rounds, for_the_fight=longer.for_the_fight)
    effects = (*(each for each in character.effects if each is not old), effect)
    CONDITIONS_HELD.check(len(effects))
    return character.but(effects=effects)


def _renews(new: Effect, old: Effect) -> bool:
    return old.named and new.named and (old.name, old.weapon) == (new.name, new.weapon)


def cured(character: Character, name: str) -> tuple[Character, list[Effect]]:
    """`poison` cures `poisoned`, and `all` everything. Also gives what was lifted."""
    stem = names.fold(name)[:6].removesuffix("e")
    exact = [each for each in character.effects if name == "all" or names.fold(each.name) == names.fold(name)]
    lifted = exact or [each for each in character.effects if stem in names.fold(each.name)]
    if not lifted:
        held = f"Conditions now: {names_of(character.effects)}." if character.effects else "They have none."
        raise Refusal(f"{character.name} has no condition called “{name}”. {held}")
    return character.but(effects=tuple(each for each in character.effects if each not in lifted)), lifted


def after_the_fight(character: Character) -> Character:
    return character.but(effects=tuple(each for each in character.effects if not each.for_the_fight))


def account_of(before: Character, after: Character, *, is_boon: bool) -> Changed:
    """What the newest effect does: `ST 13 → 15 (for 3 rounds)`, `is stunned for 1 round`."""
    effect = after.effects[-1]
    lasts = effect.lasts if effect.rounds is None else f"for {effect.lasts}"
    amounts = [*effect.attributes.values(), effect.adds, effect.dice, effect.armour, effect.dice_factor - 1]
    gain = max(amounts) > 0 or any(re.search(r"heal|gain|\+", each.does) for each in effect.recurs)
    changed = Changed(name=after.name, what="", gain=gain)
    does = ", ".join(effect.does)
    if is_boon and len(effect.does) == len(effect.attributes) == 1:
        [key] = effect.attributes
        return changed.but(
            what=key.upper(), before=f"{before.value(key):,}", after=f"{after.value(key):,}", remark=lasts
        )
    if is_boon:
        return changed.but(text=f"has {does or 'no change'} {lasts}")
    return changed.but(text=f"{'is' if effect.is_a_state else 'has'} {effect.name} {lasts}", remark=does)
