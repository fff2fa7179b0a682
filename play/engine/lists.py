"""The starter lists, which are read as a table's own are."""

from functools import cache
from typing import Any

from data.lists import starter_file
from grammar.lists.reader import read_lists
from rules.lists.lists import ListName, Lists, overlaid


@cache
def starter_list(name: ListName, edition: str) -> tuple[Any, ...]:
    """A later edition's kindreds are laid over the 5th's. There are no starter monsters."""
    if name == "monsters":
        return ()
    if edition == "5e":
        return read_lists(starter_file(name)).entries[name]
    changed = read_lists(starter_file(f"{name}-{edition}")).entries[name] if name == "kindreds" else ()
    return overlaid(starter_list(name, "5e"), changed)


STARTER_LISTS = Lists(lambda name: starter_list(name, "5e"))
"""For what is read away from any table."""
