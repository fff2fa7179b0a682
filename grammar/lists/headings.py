"""Which list a row of headings begins, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.base.attributes import ALIASES, ATTRIBUTES
from rules.base.errors import Refusal
from rules.base.names import fold

Subject = Literal["spells", "items", "kindreds", "monsters"]

EXAMPLES = (
    "name, level, cost, effect for spells; name, dice, adds, price for weapons; name, hits, price for armour; "
    "name, price, weight for gear; kindred, st, iq, lk… for kindreds; name, mr, traits for monsters"
)
_NAME_HEADINGS: dict[Subject, str] = {
    "spells": "spell|spells",
    "items": "weapon|weapons|armour|shield|item|items|gear|equipment",
    "kindreds": "kindred|kindreds|kin|race|species",
    "monsters": "monster|monsters|foe|foes|creature|enemy",
}
_NOTES = "notes|note|description|about|comment|comments|remarks|text"
_ALIASES = "aliases|alias|abbreviation|abbr|aka|also called|short"
_ATTRIBUTES: dict[str, str] = {key: "|".join(word for word in ALIASES if ALIASES[word] == key) for key in ATTRIBUTES}
_COLUMNS: dict[Subject, dict[str, str]] = {
    "spells": {
        "level": "level|lvl|lv|l|spell level",
        "cost": "cost|points|kremm|casting cost|(pow|wiz|st|str|mana|kremm)( cost)?",
        "effect": "effect|effects|does|what it does|consequence",
        "damage": "damage|dmg",
        "scales": "scales|per",
        "aliases": _ALIASES,
        "notes": _NOTES,
    },
    "items": {
        "dice": "dice|damage|dmg|dice (and )?adds|d6",
        "adds": "adds|add|plus",
        "hits": "hits|hits (taken|absorbed|stopped)|protection|absorbs|stops",
        "st": _ATTRIBUTES["st"],
        "dex": _ATTRIBUTES["dex"],
        "price": "price|cost|gp|gold|value|(price|cost) (in )?gp",
        "weight": "weight|wt|wu|weight units",
        "per": "per|pack|pack of",
        "hands": "hands",
        "two-handed": "two handed|2 ?h|2 handed",
        "missile": "missile|ranged",
        "magic": "magic|magical",
        "effect": "effect|effects|powers|power|does",
        "notes": _NOTES,
    },
    "kindreds": {**_ATTRIBUTES, "height": "height|ht", "aliases": _ALIASES},
    "monsters": {
        "mr": "mr|m r|monster rating|rating",
        "armour": "armour|hits",
        "dice": "dice|combat dice|dice (and )?adds|attack",
        "adds": "adds|combat adds",
        "number": "number|count|no|(number|no) appearing",
        "level": "level|lvl",
        **_ATTRIBUTES,
        "traits": "traits|trait|special|specials|special (damage|abilities)|abilities|powers",
        "notes": _NOTES,
    },
}
_NEEDED: dict[Subject, tuple[str, ...]] = {"spells": ("level", "cost"), "monsters": ("mr",)}
_ASIDE = re.compile(r"\([^()]*\)|\b(?:req|reqd|required|needed|min|minimum|mult|multiplier|x)\b|[\W_]")
_ANY_NAME = re.compile("|".join(("name", *_NAME_HEADINGS.values())))
_ANY_COLUMN = re.compile("|".join(pattern for columns in _COLUMNS.values() for pattern in columns.values()))


@dataclass(frozen=True)
class Headings:
    subject: Subject
    written: Sequence[str]
    columns: Sequence[str]
    """What each heading means. Empty for one that means nothing in this list."""

    @property
    def unknown(self) -> list[str]:
        return [written for written, column in zip(self.written, self.columns, strict=True) if written and not column]


def is_heading(cell: str) -> bool:
    return len(cell) < 40 and bool(_ANY_NAME.fullmatch(_key(cell)) or _ANY_COLUMN.fullmatch(_key(cell)))


def are_headings(cells: Sequence[str]) -> bool:
    if any(cell.isdecimal() for cell in cells):
        return False
    known = [_key(cell) for cell in cells if is_heading(cell)]
    return len(known) > 1 and any(map(_ANY_NAME.fullmatch, known))


def headings_of(cells: Sequence[str]) -> Headings:
    keys = [_key(cell) for cell in cells]
    subject = _subject(keys)
    name = "name" if "name" in keys else next((key for key in keys if re.fullmatch(_NAME_HEADINGS[subject], key)), "")
    columns = ["name" if key and key == name else _column(subject, key) for key in keys]
    if twice := next((each for each in columns if each and columns.count(each) > 1), None):
        raise Refusal(f"Two of its columns hold the {twice}. Remove or rename one.")
    needed = ["name", *_NEEDED.get(subject, ())]
    needed += {"weapon": ["dice"], "armour": ["hits"]}.get(name.removesuffix("s"), [])
    if missing := [each for each in needed if each not in columns]:
        raise Refusal(f"These look like {subject}, but there is no column headed {' or '.join(missing)}.")
    if subject == "spells" and "notes" in columns and not {"effect", "damage"} & {*columns}:
        columns[columns.index("notes")] = "effect"
    return Headings(subject, cells, columns)


def _subject(keys: Sequence[str]) -> Subject:
    """What heads the names says so. Under a plain `name`, a column that only one list has does."""
    has = {subject: {_column(subject, key) for key in keys} for subject in _COLUMNS}
    named = [subject for key in keys for subject, words in _NAME_HEADINGS.items() if re.fullmatch(words, key)]
    attributes = has["kindreds"] & {*ATTRIBUTES}
    if "mr" in has["monsters"]:
        return "monsters"
    if named and "name" not in keys:
        return named[0]
    if len(attributes) > 2 and (named or "level" in has["spells"]):
        raise Refusal("That looks like a roster of characters, which /char add reads.")
    if "level" in has["spells"] and not has["items"] & {"weight", "hits", "adds"}:
        return "spells"
    if len(attributes) > 2 or (attributes and not has["items"] & {"dice", "hits", "price", "weight"}):
        return "kindreds"
    if has["items"] & {"dice", "hits", "weight"} or ("price" in has["items"] and {*keys} != {"name", "cost", "effect"}):
        return "items"
    raise Refusal(f"I cannot tell which list these headings begin. Use {EXAMPLES}.")


def _column(subject: Subject, key: str) -> str:
    return next((column for column, words in _COLUMNS[subject].items() if re.fullmatch(words, key)), "")


@lru_cache(maxsize=1024)
def _key(cell: str) -> str:
    words = _ASIDE.sub(" ", fold(cell.replace("_", " ")).replace("armor", "armour")).split()
    return "name" if words[-1:] == ["name"] and len(words) <= 2 and words[0] != "short" else " ".join(words)
