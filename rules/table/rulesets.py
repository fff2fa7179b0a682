"""The game systems: what each is called, what it calls things, and which switches it has."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.base.attributes import Attribute
from rules.base.names import Named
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
EDITIONS = {
    "st_iq_pow": TNT,
    "str_int_wiz": replace(TNT, abilities={"st": "STR", "iq": "INT", "pow": "WIZ"}),
    "str_iq_wiz": replace(TNT, abilities={"st": "STR", "pow": "WIZ"}),
}
"""By the switch `attribute_names`."""


USUAL_NAMES = re.compile(r"\b(?:ST|IQ|POW)\b|(?:(?<=\d )|(?<=/)|(?<=Open )|(?<=against ))Power\b|\bPower(?=/| against)")
"""Where the rules name an attribute that some edition calls otherwise. `Power` is one only in a roll's name."""


@dataclass(frozen=True)
class Renaming:
    """Turns what the rules have written into what a table's edition would write. It is false if that is the same."""

    words: Mapping[str, str] = field(default_factory=dict)
    kept: tuple[str, ...] = ()
    """Characters' names that hold one of those words."""

    @classmethod
    def under(cls, ruleset: Ruleset, characters: Iterable[Named]) -> Self:
        words = {key.upper(): label for key, label in ruleset.abilities.items()} | {"Power": "Wizardry"}
        return cls(words, tuple(each.name for each in characters if USUAL_NAMES.search(each.name)))

    def __bool__(self) -> bool:
        return bool(self.words)

    def __call__(self, text: str) -> str:
        if not self:
            return text
        kept = (rf"(?P<name{place}>{re.escape(name)})" for place, name in enumerate(self.kept))
        pattern = "|".join((*kept, USUAL_NAMES.pattern))
        return re.sub(pattern, lambda found: found[0] if found.lastgroup else self.words.get(found[0], found[0]), text)
