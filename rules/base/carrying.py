"""Making a change to one value as it was made to another, whatever their kind."""

from collections import Counter
from typing import Any, TypeVar, cast

from rules.base.values import Gauge, Value

T = TypeVar("T")


def carried(base: T, old: T, new: T) -> T:
    """`base`, changed as `old` was to make `new`. Where both differ from `old`, numbers add up and else `new` wins."""
    return cast(T, _carried(base, old, new))


def _carried(base: Any, old: Any, new: Any) -> Any:
    if old == new:
        return base
    if base == old or not type(base) is type(old) is type(new):
        return new
    if isinstance(new, Gauge):
        return _moved(base, old, new)
    if isinstance(new, Value):
        return base.but(**{field: _carried(getattr(base, field), getattr(old, field), now) for field, now in new})
    if isinstance(new, dict):
        return _entries_carried(base, old, new)
    if isinstance(new, tuple):
        return tuple(_entries_carried(*map(_keyed, (base, old, new))).values())
    if type(new) is int:
        return max(base + new - old, min(0, base, new))
    return new


def _entries_carried(base: dict[Any, Any], old: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    """What either has removed is gone, and what either has added is there."""
    kept = (key for key in new | base if key not in old or (key in base and key in new))
    return {key: _carried(base.get(key), old.get(key), new.get(key)) for key in kept}


def _keyed(things: tuple[Any, ...]) -> dict[Any, Any]:
    """Each thing under what it is known by while it changes, and its place among its namesakes."""
    seen: Counter[object] = Counter()
    keyed = {}
    for thing in things:
        key = getattr(thing, "id", None) or getattr(thing, "name", None) or repr(thing)
        seen[key] += 1
        keyed[key, seen[key]] = thing
    return keyed


def _moved(base: Gauge, old: Gauge, new: Gauge) -> Gauge:
    """Recovery stops at the maximum, but a value that was set above it stays there."""
    raised = base.raised(new.max - old.max)
    highest = max(raised.max, raised.current, new.current)
    return raised.but(current=min(base.current + new.current - old.current, highest))
