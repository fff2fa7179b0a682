"""Which spell a cast means, how much of it, and at whom."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from data.lists import spells
from grammar.consequences.language import parse_consequence
from grammar.consequences.stakes import parse_stakes
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.base.names import SELF, names_of
from rules.characters.character import SCHOOLED, Character
from rules.characters.spellbook import Spell
from rules.consequences.conditions import FACTOR
from rules.consequences.tree import Consequence, is_harmful
from rules.consequences.wording import worded
from rules.magic.actions import Cast
from rules.magic.casting import as_much_as_helps
from rules.magic.spells import Casting
from rules.table.switches import Switches

UNLISTED = "cast fireball level 3 cost 8 damage 5d6 at ogre"
_AMOUNT = re.compile(r"(?:(?P<name>.*\S) +)?(?P<amount>\d{1,9})")
_OWNED = re.compile(r"(?:my|his|her|their|(?P<owner>.+)'s?) +(?P<weapon>.+)", re.IGNORECASE)


@lru_cache(maxsize=1024)
def listed_spell(name: str) -> Spell | None:
    """The spell of just that name or abbreviation, however it is punctuated: `Take That, You Fiend! (6)`."""
    wanted = _letters(name.partition("(")[0])
    return next((spell for spell in spells() if wanted in map(_letters, (spell.name, *spell.aliases))), None)


def spell_meant(typed: str) -> Spell | None:
    """The same, or the one whose name begins so."""
    found = names.matches(re.sub(r"[,!]", "", typed), spells())
    return listed_spell(typed) or (found[0] if len(found) == 1 else None)


def known_spells(caster: Character) -> list[Spell]:
    """Its own, and the listed spells on its sheet. A wizard also knows every listed one up to its level."""
    own = [spell for spell in caster.spellbook if spell.name in caster.spells]
    written = [listed_spell(name) for name in caster.spells]
    listed = (each for each in spells() if each in written or (caster.type in SCHOOLED and each.level <= caster.level))
    return [*own, *(each for each in listed if each.name not in (spell.name for spell in own))]


def casting_of(cast: Cast, caster: Character, others: Sequence[Character], switches: Switches) -> tuple[Casting, str]:
    """The casting, and the name of its target without any amount or weapon. That is empty if none was named."""
    cast = _with_times_placed(cast)
    spell, after_name = _spell_of(cast, caster)
    target, amounts = _target_and_amounts(cast, spell, after_name, others)
    times = _times(spell, cast, amounts)
    target, weapon = _owner_and_weapon(target, caster, others) if "dice ×" in spell.wording else (target, "")
    if names.fold(target) in SELF and not names.matches(target, others):
        target = caster.name
    if times is None and spell.scales == "point":
        patient = names.find(target, others, "target") if target else caster
        if patient.life and patient.life.current >= patient.life.max and not patient.injuries and patient.id > 0:
            raise Refusal(f"{patient.name} is unhurt, so {spell.name} would be wasted. Name someone who needs it.")
        return as_much_as_helps(spell, caster, patient, switches), target
    return Casting(spell=spell, times=times or 1, weapon=weapon), target


def _target_and_amounts(
    cast: Cast, spell: Spell, after_name: str, others: Sequence[Character]
) -> tuple[str, list[int | None]]:
    """The words after a spell's name are its target or, for one that scales, how much of it."""
    if after_name and cast.target and not after_name.isdecimal():
        raise _not_listed(cast.spell)
    if not spell.scales:
        if after_name.isdecimal():
            raise Refusal(f"{spell.name} is always the same size, so the {after_name} means nothing. Leave it out.")
        return cast.target or after_name, []
    target, amount = _target_and_amount(cast.target or after_name, others)
    return target, [amount, int(after_name) if after_name and cast.target else None]


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, names.fold(name)))


def _with_times_placed(cast: Cast) -> Cast:
    """After a spell that scales, `× 2` is its level or its points rather than a multiplier of dice."""
    spell = spell_meant(cast.spell)
    if cast.factor is None or cast.cost is not None or spell is None or not spell.scales:
        return cast
    return replace(cast, spell=f"{spell.name} {cast.factor}", factor=None)


def _spell_of(cast: Cast, caster: Character) -> tuple[Spell, str]:
    """The spell, and any words that followed its name: `ttyf 2`, `poor baby Fang`."""
    if cast.cost is not None or cast.damage or cast.healing or cast.factor is not None:
        return spell_described(cast), ""
    words, own = cast.spell.split(), [each for each in known_spells(caster) if each in caster.spellbook]
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(min(len(words), 6), 0, -1)]
    for name, rest in splits:
        if spell := next((each for each in own if names.fold(each.name) == names.fold(name)), None):
            return spell, rest
        if not name[-1].isdigit() and (spell := listed_spell(name)):
            return spell.but(text=cast.text or spell.text), rest
    for name, rest in splits:
        if (not rest or rest.isdecimal()) and not name[-1].isdigit() and (spell := spell_meant(name)):
            return spell.but(text=cast.text or spell.text), rest
    if len(begun := names.matches(cast.spell, own)) == 1:
        return begun[0], ""
    raise _not_listed(cast.spell)


def _not_listed(typed: str) -> Refusal:
    if len(found := names.matches(typed, spells())) > 1:
        return Refusal(f"Which spell do you mean: {names_of(found, 'or')}?")
    nearest = names.suggestion(typed, [spell.name for spell in spells()])
    return Refusal(f"“{typed[:80]}” is not a listed spell. {nearest}\nAny other needs its level and cost: {UNLISTED}.")


def spell_described(cast: Cast) -> Spell:
    """A listed spell with figures of its own keeps whichever of the list's it does not give."""
    listed = listed_spell(cast.spell)
    if listed is None and (cast.level is None or cast.cost is None):
        raise Refusal(f"An unlisted spell needs its level and cost: {UNLISTED}.")
    limits.NAME.check(len(cast.spell))
    spell = listed or Spell(name=cast.spell, level=1, cost=0)
    if cast.cost is not None:
        spell = spell.but(cost=limits.ATTRIBUTE.check(cast.cost))
    if does := _consequence_of(cast):
        spell = spell.but(does=worded(does), harms=is_harmful(does), scales=None)
    if cast.level is not None and spell.scales != "level":
        spell = spell.but(level=limits.LEVEL.check(_positive(cast.level)))
    return spell.but(text=cast.text or spell.text, listed=False)


def _consequence_of(cast: Cast) -> Consequence:
    """Its words are read as stakes are, unless it gives damage, healing or a multiplier."""
    if cast.damage or cast.healing:
        return parse_consequence(f"damage = {cast.damage}" if cast.damage else f"heal {cast.healing}")
    if cast.factor is not None:
        return parse_consequence(f"dice x{FACTOR.check(_positive(cast.factor))} for 1 round")
    wording = parse_stakes(cast.text).applies
    return parse_consequence(wording) if wording else ()


def _target_and_amount(typed: str, others: Sequence[Character]) -> tuple[str, int | None]:
    """In `orc 2` and `Fang 4`: the longest exact name first, then an amount, then a prefix."""
    parts = _AMOUNT.fullmatch(typed)
    if parts is None or any(names.fold(each.name) == names.fold(typed) for each in others):
        return typed, None
    name = parts["name"] or ""
    found = names.matches(name, others)
    numbered = len(found) == 1 and re.fullmatch(rf"{re.escape(names.fold(name))} \d+", names.fold(found[0].name))
    is_amount = not name or names.fold(name) in SELF or (len(found) == 1 and not numbered)
    return (name, int(parts["amount"])) if is_amount else (typed, None)


def _times(spell: Spell, cast: Cast, bare: list[int | None]) -> int | None:
    """The level or the points that a spell is cast for, if any were given."""
    if spell.scales != "level" and cast.level not in (None, spell.level):
        raise Refusal(f"{spell.name} is a level {spell.level} spell. For a version of your own, give its cost too.")
    if spell.scales != "point" and cast.points is not None:
        raise Refusal(f"{spell.name} is not paid for by the point. Leave out the {cast.points}.")
    given = {each for each in (*bare, cast.level if spell.scales == "level" else cast.points) if each is not None}
    if len(given) > 1:
        raise Refusal(f"That gives {spell.name} both {names.listed([str(each) for each in sorted(given)])}. Give one.")
    limit = limits.LEVEL if spell.scales == "level" else limits.ATTRIBUTE
    return limit.check(_positive(given.pop())) if given else None


def _owner_and_weapon(typed: str, caster: Character, others: Sequence[Character]) -> tuple[str, str]:
    """`Fang's dirk`, `my sabre`, or just `sabre`."""
    if not typed or names.matches(typed, others):
        return typed, ""
    owned = _OWNED.fullmatch(typed)
    if owned is None and not names.matches(typed, caster.weapons):
        return typed, ""
    owner = names.find(owned["owner"], others, "target") if owned and owned["owner"] else caster
    weapon = owned["weapon"] if owned else typed
    if names.fold(weapon) in ("weapon", "blade", "sword") and not names.matches(weapon, owner.weapons):
        return owner.name, ""
    return owner.name, names.find(weapon, owner.weapons, f"weapon of {owner.name}'s").name


def _positive(number: int) -> int:
    if number < 1:
        raise Refusal("A spell's level, points and multiplier are each at least 1.")
    return number
