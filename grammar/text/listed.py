"""Finds an item of the starter lists by its name as people spell it."""

import re
from collections.abc import Iterable, Mapping

from rules.base.names import fold
from rules.characters.gear.items import Item

_MOST_WORDS = 4
_OPTIONAL_WORDS = re.compile(r"(?<=\w) ?armou?r$|(?<=plate|scale) ?mail$|^chain ?(?=mail)")


def gear_key(name: str) -> str:
    """A name without its spaces, or the words that people may or may not put after armour."""
    bare = _OPTIONAL_WORDS.sub("", fold(name))
    return bare.replace("saber", "sabre").replace(" ", "")


def by_name(items: Iterable[Item]) -> dict[str, Item]:
    return {gear_key(item.name): item for item in items}


def listed_as(name: str, known: Mapping[str, Item]) -> Item | None:
    key = gear_key(name)
    return known.get(key) or known.get(key.removesuffix("s"))


def opening_items(words: str, known: Mapping[str, Item]) -> tuple[list[Item], str]:
    """The listed items that some words open with, as `sabre leather` does, and the words that are left."""
    items: list[Item] = []
    left = words.split()
    while found := [size for size in range(_MOST_WORDS, 0, -1) if listed_as(" ".join(left[:size]), known)]:
        items += filter(None, [listed_as(" ".join(left[: found[0]]), known)])
        left = left[found[0] :]
    return items, words.split(maxsplit=len(words.split()) - len(left))[-1] if left else ""
