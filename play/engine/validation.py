"""Holds records that come from a file to the limits that play would have held them to."""

import re
from collections.abc import Callable, Iterable
from functools import singledispatch
from typing import Any

from pydantic import BaseModel

from data.lists.presets import presets
from grammar.consequences.language import read_wording
from rules.base import limits
from rules.base.errors import NotationError, Refusal
from rules.base.values import Gauge, Record
from rules.calls.call import Call
from rules.characters.character import Character
from rules.characters.d20_stats import D20Weapon
from rules.characters.gear.items import Item, Powers
from rules.characters.health.effects import CONDITIONS_HELD, Recurrence
from rules.characters.health.injuries import Effects, Injury
from rules.characters.portraits import Portrait
from rules.characters.sheets import require_within_limits
from rules.characters.spellbook import Spell
from rules.consequences.records import Dilemma
from rules.consequences.stakes import Stakes
from rules.dice.shortcuts import require_shortcut
from rules.fights.fight import Fight
from rules.fights.foes import Encounter, Special, Traits
from rules.fights.muster import require_few_enough_dice
from rules.saved.entries import ROWS, Saved
from rules.saves.saving_roll import Option, Save
from rules.table.switches import Switches
from rules.table.table import Table

_ID = limits.Limit(2**63 - 1, "a number is at most {}")
_PORTRAIT = limits.Limit(200_000, "a portrait has at most {} characters of base 64")
_WORDING = limits.Limit(4_000, "a consequence in a file has at most {} characters")
_LONGEST_LINK = limits.Limit(2_000, "a picture's address has at most {} characters")


def require_valid(record: Record) -> None:
    """Refuse a record that holds anything over a limit, however deep, and say whose it is."""
    try:
        for value in _within(record):
            require_playable(value)
    except Refusal as refusal:
        whose = str(getattr(record, "name", ""))[: limits.NAME.most] or f"a {record.KIND}"
        raise Refusal(f"That file cannot be used, because of {whose}. {refusal.message}") from None


@singledispatch
def require_playable(value: object) -> None:
    """Refuse one value that play could not have made. Its parts have passed already.

    A kind of value registers its own check, here or in the module of `play` that handles it.
    """


@require_playable.register
def _number(number: int) -> None:
    _ID.check(number)


@require_playable.register
def _gauge(gauge: Gauge) -> None:
    limits.ATTRIBUTE.check(max(abs(gauge.current), abs(gauge.max)))


@require_playable.register
def _item(item: Item) -> None:
    limits.TEXT.check(len(item.note))
    if item.per < 1 or not 0 <= item.small_change < 100:
        raise Refusal("An item's price is for one or more, and its small change is from 0 to 99 copper.")


@require_playable.register
def _call(call: Call) -> None:
    limits.ALTERNATIVES.check(len(call.options))


@require_playable.register
def _option(option: Option) -> None:
    limits.SAVES.check(len(option.saves))


@require_playable.register
def _save(save: Save) -> None:
    limits.LEVEL.check(save.level or 0)
    if not save.attributes:
        raise Refusal("A saving roll names no attribute.")


@require_playable.register
def _character(character: Character) -> None:
    require_within_limits(character)
    require_link(character.portrait)
    CONDITIONS_HELD.check(len(character.effects))
    for part in _within(character.but(owner=0, id=0)):
        if isinstance(part, int):
            limits.VALUE.check(part)


@require_playable.register
def _fight(fight: Fight) -> None:
    limits.FOES.check(len(fight.side("foes")))
    require_few_enough_dice(fight, Switches())
    require_link(fight.picture)
    if len({fighter.id for fighter in fight.fighters}) < len(fight.fighters):
        raise Refusal("Two of its fighters have the same id.")


@require_playable.register
def _d20_weapon(weapon: D20Weapon) -> None:
    weapon.require_sound()


@require_playable.register
def _encounter(encounter: Encounter) -> None:
    encounter.require_within_limits()


@require_playable.register
def _saved(saved: Saved) -> None:
    limits.NAME.check(len(saved.name))
    limits.TEXT.check(len(saved.text))
    ROWS.check(len(saved.rows))


@require_playable.register
def _injury(injury: Injury | Effects) -> None:
    if min(injury.speed) < 0 or not injury.speed[1]:
        raise Refusal("An injury's speed is a fraction, such as [3, 4].")


@require_playable.register
def _portrait(portrait: Portrait) -> None:
    _PORTRAIT.check(len(portrait.webp))
    if not re.fullmatch(r"(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?", portrait.webp):
        raise Refusal("A portrait is not whole base 64.")


@require_playable.register
def _table(table: Table) -> None:
    if table.preset not in (preset.name for preset in presets()):
        raise Refusal(f"There is no preset called “{table.preset[:60]}”.")
    require_shortcut(table.switches.dice)


_WORDINGS: dict[type, Callable[[Any], Iterable[str]]] = {
    Stakes: lambda stakes: [stakes.applies],
    Powers: lambda powers: [powers.use, powers.worn, powers.poison],
    Special: lambda special: [special.does],
    Traits: lambda traits: [traits.poison, *traits.each_round],
    Spell: lambda spell: [spell.does],
    Dilemma: lambda dilemma: dilemma.options,
}


@require_playable.register
def _worded(value: Stakes | Powers | Special | Traits | Spell | Dilemma) -> None:
    for wording in filter(None, _WORDINGS[type(value)](value)):
        _require_readable(wording)


@require_playable.register
def _recurrence(recurrence: Recurrence) -> None:
    _require_readable(recurrence.does)
    if not 1 <= recurrence.due <= recurrence.every:
        raise Refusal("A condition recurs every round at most, and is next due within that time.")


def _require_readable(wording: str) -> None:
    _WORDING.check(len(wording))
    try:
        read_wording(wording)
    except NotationError:
        raise Refusal(f"“{wording[:100]}” is not a consequence that I can read.") from None


def require_link(link: str) -> None:
    _LONGEST_LINK.check(len(link))
    if link and not (link.startswith(("https://", "http://", "attachment://")) and link.split() == [link]):
        raise Refusal("A picture's address must start with https://.")


def _within(whole: object) -> list[object]:
    """A value and its parts at every depth, each after its own parts. Text is checked by the value that holds it."""
    found = [whole]
    for value in found:
        if isinstance(value, BaseModel):
            parts: Iterable[object] = vars(value).values()
        elif isinstance(value, dict):
            parts = (*value, *value.values())
        else:
            parts = value if isinstance(value, tuple | list | frozenset) else ()
        found += [part for part in parts if part is not None and not isinstance(part, str)]
    return found[::-1]
