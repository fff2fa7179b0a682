"""Finds an item of the starter lists by its name as people spell it."""

import re
from collections.abc import Iterable, Mapping

from rules.base.names import fold
from rules.characters.gear.items import Item

_MOST_WORDS = 4


def by_name(items: Iterable[Item]) -> dict[str, Item]:
    return {fold(item.name).replace(" ", ""): item for item in items}


def listed_as(name: str, known: Mapping[str, Item]) -> Item | None:
    key = fold(name).replace("saber", "sabre").replace(" ", "")
    spellings = (key, key.removesuffix("s"), re.sub("armou?r$", "", key))
    return next((known[spelling] for spelling in spellings if spelling in known), None)


def opening_items(words: str, known: Mapping[str, Item]) -> tuple[list[Item], str]:
    """The listed items that some words open with, as `sabre leather` does, and the words that are left."""
    items: list[Item] = []
    left = words.split()
    while found := [size for size in range(_MOST_WORDS, 0, -1) if listed_as(" ".join(left[:size]), known)]:
        items += filter(None, [listed_as(" ".join(left[: found[0]]), known)])
        left = left[found[0] :]
    return items, words.split(maxsplit=len(words.split()) - len(left))[-1] if left else ""
