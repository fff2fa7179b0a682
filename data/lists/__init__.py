"""The starter lists: weapons, armour, spells and kindreds."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.base.names import fold
from rules.characters.gear.items import Armour, Weapon
from rules.characters.kindreds import Kindred
from rules.characters.spellbook import Spell


def toml(name: str) -> dict[str, Any]:
    return tomllib.loads((files("data.lists") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def gear() -> tuple[Weapon | Armour, ...]:
    listed = toml("gear")
    return (*(Weapon(**each) for each in listed["weapons"]), *(Armour(**each) for each in listed["armour"]))


@cache
def everyday_names() -> dict[str, list[str]]:
    """The listed gear that someone who asks for a `dagger` or a `club` may mean."""
    return dict(toml("gear")["everyday_names"])


@cache
def spells() -> tuple[Spell, ...]:
    return tuple(Spell(name=name, **fields) for name, fields in toml("spells").items())


@cache
def kindreds() -> tuple[Kindred, ...]:
    return tuple(Kindred(name=name, **fields) for name, fields in toml("kindreds").items())


def kindred_called(name: str) -> Kindred:
    """The listed kindred that a name such as `halfling` or `wood elf` ends in. Any other has a human's figures."""
    word = fold(name).rpartition(" ")[2] if not fold(name).startswith("half ") else name
    return next((each for each in kindreds() if word in (each.name, *each.aliases)), Kindred(name=name))
