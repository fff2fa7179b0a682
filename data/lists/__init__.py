"""The starter lists and standard tables, in the very form that a GM edits."""

from importlib.resources import files

EVERYDAY_NAMES = {
    "dagger": ("dirk", "poniard", "sax"),
    "knife": ("dirk", "poniard", "sax"),
    "longsword": ("broadsword",),
    "club": ("bludgeon",),
    "cudgel": ("bludgeon",),
    "halberd": ("poleaxe",),
    "battleaxe": ("broadaxe", "great axe"),
    "shortbow": ("light bow",),
    "helmet": ("full helm", "steel cap"),
}
"""The listed gear that someone who asks for a `dagger` or a `club` may mean."""


def starter_file(name: str) -> str:
    return (files("data.lists") / f"{name}.csv").read_text(encoding="utf-8")
