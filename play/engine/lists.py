"""The starter lists."""

from typing import Any

from data import lists
from rules.lists.lists import ListName, Lists


def starter_list(name: ListName) -> tuple[Any, ...]:
    listed = {"spells": lists.spells, "weapons": lists.gear, "kindreds": lists.kindreds}
    return listed[name]() if name in listed else ()


STARTER_LISTS = Lists(starter_list)
"""For what is read away from any table."""
