"""How far one run of a book has come."""

from rules.adventures.book import Place
from rules.base.values import Value
from rules.consequences.tree import Node

Path = tuple[int, ...]
"""The way down to a step: a branch of the place and a part of that, then a branch of the part, and so on."""


class Bookmark(Value):
    place: str
    path: Path = (0, 0)
    """Empty once its steps are done."""
    miss: int = 0
    margin: int = 0
    """Of its latest saving roll."""


class Progress(Value):
    bookmarks: tuple[Bookmark, ...] = ()
    """Where play is, last, and before it the places that visits will come back to."""
    came_from: str = ""
    visited: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    counters: dict[str, int] = {}
    done: tuple[str, ...] = ()
    """The steps and choices that are for once, and have been taken."""
    rounds: int = 0
    """The time that has passed in it."""
    struck: dict[str, int] = {}
    """How many times each timer has gone off."""
    ending: str = ""


def node_at(place: Place, path: Path) -> Node | None:
    """None past the end of a branch, or where the book has since been rewritten."""
    node: Node = place
    try:
        for level in range(0, len(path), 2):
            node = node.branches[path[level]][path[level + 1]]
    except IndexError:
        return None
    return node


def after(path: Path) -> Path:
    return (*path[:-1], path[-1] + 1) if path else ()


def once_key(place: str, path: Path) -> str:
    return f"{place}:{'.'.join(map(str, path))}"
