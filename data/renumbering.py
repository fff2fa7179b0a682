"""Rewrites the ids inside a record, wherever its types say that one is."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from rules.base.values import ChannelId, Record, RecordId

R = TypeVar("R", bound=Record)
Rewrite = Callable[[int], int]


def renumbered(record: R, record_id: Rewrite, channel_id: Rewrite) -> R:
    """Record ids of 0 and below point to no record, and stay as they are."""

    def rewritten(value: Any, hint: Any) -> Any:
        kinds = _arms(hint)
        if isinstance(value, BaseModel):
            return value.model_copy(update={name: rewritten(held, _hints(type(value))[name]) for name, held in value})
        if isinstance(value, dict):
            key_hint, value_hint = next((get_args(kind) for kind in kinds if get_origin(kind) is dict), (Any, Any))
            return {rewritten(key, key_hint): rewritten(each, value_hint) for key, each in value.items()}
        if isinstance(value, tuple | list | frozenset):
            hints = next((get_args(kind) for kind in kinds if get_origin(kind) is type(value)), (Any,))
            hints = hints if len(hints) == len(value) and ... not in hints else hints[:1] * len(value)
            return type(value)(map(rewritten, value, hints))
        if type(value) is int and RecordId in kinds:
            return record_id(value) if value > 0 else value
        return channel_id(value) if type(value) is int and ChannelId in kinds else value

    result: R = rewritten(record, Any)
    return result


def ids_in(record: Record) -> set[int]:
    """Its own id, and those of all that it points to."""
    found: set[int] = set()

    def noted(id: int) -> int:
        found.add(id)
        return id

    renumbered(record, noted, int)
    return found


@cache
def _hints(model: type[BaseModel]) -> dict[str, Any]:
    return get_type_hints(model, include_extras=True) | ({"id": RecordId} if issubclass(model, Record) else {})


def _arms(hint: Any) -> list[Any]:
    if get_origin(hint) in (Union, UnionType):
        return [arm for each in get_args(hint) for arm in _arms(each)]
    return [hint, *_arms(get_args(hint)[0])] if get_origin(hint) is Annotated else [hint]
