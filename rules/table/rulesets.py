"""The game systems: what each is called, what it calls things, and which switches it has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.base.attributes import Attribute
from rules.table.switches import Switches

System = Literal["tnt", "d20"]


@dataclass(frozen=True)
class Ruleset:
    name: str
    abilities: Mapping[Attribute, str]
    """The attributes that it does not call by their letters in capitals."""
    speed: str
    switch_names: tuple[str, ...]

    def label(self, attribute: Attribute) -> str:
        return self.abilities.get(attribute, attribute.upper())


TNT = Ruleset(
    name="Tunnels & Trolls",
    abilities={},
    speed="SPD",
    switch_names=tuple(name for name in Switches.model_fields if name != "dream"),
)
D20 = Ruleset(
    name="d20-wounds",
    abilities={"st": "Str", "dex": "Dex", "con": "Con", "iq": "Int", "chr": "Cha"},
    speed="speed",
    switch_names=("hide_mr", "dream"),
)
RULESETS: dict[System, Ruleset] = {"tnt": TNT, "d20": D20}
