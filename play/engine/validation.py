"""Holds records that come from a file to the limits that play would have held them to."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from data.lists.presets import presets
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.values import Gauge, Record
from rules.calls.call import Call
from rules.characters.character import Character
from rules.characters.d20_stats import D20Weapon
from rules.characters.gear.items import Item
from rules.characters.injuries import Effects, Injury
from rules.characters.portraits import Portrait
from rules.characters.sheets import check_limits
from rules.d20.fight import D20Fight
from rules.d20.sheets import check_weapon
from rules.dice.shortcuts import parse_shortcut
from rules.fights.fight import Fight
from rules.fights.foes import Encounter
from rules.fights.muster import check_dice
from rules.saved.entries import ROWS, Saved
from rules.saves.saving_roll import Option, Save
from rules.table.switches import Switches
from rules.table.table import Table

_ID = limits.Limit(2**63 - 1, "a number is at most {}")
_PORTRAIT = limits.Limit(200_000, "a portrait has at most {} characters of base 64")
_LONGEST_LINK = limits.Limit(2_000, "a picture's address has at most {} characters")


def require_valid(record: Record) -> None:
    """Refuse a record that holds anything over a limit, however deep, and say whose it is."""
    try:
        for value in _within(record):
            _inspect(value)
    except Refusal as refusal:
        whose = str(getattr(record, "name", ""))[: limits.NAME.most] or f"a {record.KIND}"
        raise Refusal(f"That file cannot be used, because of {whose}. {refusal.message}") from None


def _inspect(value: object) -> None:
    match value:
        case int():
            _ID.check(value)
        case Gauge():
            limits.ATTRIBUTE.check(max(abs(value.current), abs(value.max)))
        case Item():
            limits.TEXT.check(len(value.note))
        case Call():
            limits.ALTERNATIVES.check(len(value.options))
        case Option():
            limits.SAVES.check(len(value.saves))
        case Save():
            limits.LEVEL.check(value.level or 0)
            if not value.attributes:
                raise Refusal("A saving roll names no attribute.")
        case Character():
            check_limits(value)
            _inspect_link(value.portrait)
            for number in _within(value.but(owner=0, id=0)):
                limits.VALUE.check(number if isinstance(number, int) else 0)
        case Fight():
            limits.FOES.check(len(value.side("foes")))
            check_dice(value, Switches())
            _inspect_link(value.picture)
            if len({fighter.id for fighter in value.fighters}) < len(value.fighters):
                raise Refusal("Two of its fighters have the same id.")
        case D20Fight():
            limits.FOES.check(sum(seat.hostile for seat in value.seats))
            _inspect_link(value.picture)
            if not 0 <= value.turn < max(1, len(value.seats)):
                raise Refusal("It is the turn of someone who is not in it.")
        case D20Weapon():
            check_weapon(value)
        case Encounter():
            value.check()
        case Saved():
            limits.NAME.check(len(value.name))
            limits.TEXT.check(len(value.text))
            ROWS.check(len(value.rows))
        case Injury() | Effects():
            if min(value.speed) < 0 or not value.speed[1]:
                raise Refusal("An injury's speed is a fraction, such as [3, 4].")
        case Portrait():
            _PORTRAIT.check(len(value.webp))
            if not re.fullmatch(r"(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?", value.webp):
                raise Refusal("A portrait is not whole base 64.")
        case Table():
            if value.preset not in (preset.name for preset in presets()):
                raise Refusal(f"There is no preset called “{value.preset[:60]}”.")
            if value.switches.dice != Switches().dice:
                parse_shortcut(value.switches.dice)


def _inspect_link(link: str) -> None:
    _LONGEST_LINK.check(len(link))
    if link and not (link.startswith(("https://", "http://", "attachment://")) and link.split() == [link]):
        raise Refusal("A picture's address must start with https://.")


def _within(value: object) -> Iterator[object]:
    """A value's parts at every depth, and then the value."""
    if isinstance(value, BaseModel | dict):
        parts = [part for pair in dict(value).items() for part in pair]
    else:
        parts = list(value) if isinstance(value, tuple | list | frozenset) else []
    for part in parts:
        yield from _within(part)
    yield value
