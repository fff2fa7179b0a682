"""The id that a button carries: an action's code and its fields, as in `tb:answer:12:0:0`."""

from dataclasses import fields
from functools import cache
from urllib.parse import quote, unquote

from pydantic import TypeAdapter, ValidationError

from rules.base.actions import Tap
from rules.base.errors import UNKNOWN_BUTTON, Refusal

PREFIX = "tb"
MENU = "menu"
"""The id of a menu, whose choices carry the actions."""
TWIN = "#"
"""Sets off a number that only keeps two like ids in one message apart."""


def id_of(tap: Tap) -> str:
    values = (getattr(tap, name) for name in _field_names(tap.CODE))
    words = (str(int(value)) if isinstance(value, int) else quote(value, safe=" ") for value in values)
    return ":".join((PREFIX, tap.CODE, *words))


def tap_of(custom_id: str, typed: dict[str, str] | None = None) -> Tap:
    try:
        _, code, *words = custom_id.partition(TWIN)[0].split(":")
        values = dict(zip(_field_names(code), map(unquote, words), strict=False))
        return _adapter(code).validate_python({**values, "typed": typed or {}})
    except (KeyError, ValueError, ValidationError):
        raise Refusal(UNKNOWN_BUTTON) from None


@cache
def _field_names(code: str) -> list[str]:
    return [field.name for field in fields(Tap.CODES[code]) if not field.kw_only]


@cache
def _adapter(code: str) -> TypeAdapter[Tap]:
    return TypeAdapter(Tap.CODES[code])
