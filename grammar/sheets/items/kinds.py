"""Reads one item: whether it is a weapon, armour or neither, and what its bare numbers mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grammar.sheets.facts import quoted
from grammar.sheets.items.figures import TOTAL, Parts, parts_of
from grammar.sheets.vocabulary import missile_by_name, sounds_like, value_label
from grammar.text.listed import listed_as
from rules.characters.gear.items import Armour, Item, Weapon

_MOST_DICE = 9
"""A bare number above this is an unlikely count of a weapon's dice."""
_TREATED = re.compile(
    r"^(?:(?:magic(?:al)?|enchanted|\+(?P<plus>\d{1,9})|(?P<poison>poisoned|envenomed)) )+", re.IGNORECASE
)
_OTHER_DICE = re.compile(r"\b\d*d(?!6\b)\d+", re.IGNORECASE)


@dataclass(frozen=True)
class ItemPhrase:
    """What a phrase turned out to be. With no item, it was not understood."""

    item: Item | None = None
    question: str = ""
    hands_stated: bool = False
    doubling_stated: bool = False


def read_item(phrase: str, section: str, known: Mapping[str, Item]) -> ItemPhrase:
    """An item under some heading. `known` has the figures of listed items, by folded name."""
    parts = parts_of(phrase)
    name, figures = parts.name or {"weapons": "weapon", "armour": "armour"}.get(section, ""), dict(parts.figures)
    treated = None if f'"{name}"' in phrase else _TREATED.match(name)
    listed = listed_as(name, known) or (listed_as(name[treated.end() :], known) if treated else None)
    if treated and (listed or figures.keys() & {"dice", "hits", "bare"}):
        figures = _treatment(treated, is_rolled="dice" in figures) | figures
    if not name or len(name) > 60 or TOTAL.fullmatch(re.sub(r"(?i) armou?r$", "", name)):
        return ItemPhrase()
    seems = section if section in ("weapons", "armour") else _kind_of(listed) or sounds_like(name)
    if section in ("weapons", "armour", "arms") and (meaning := value_label(name)) and meaning[0] != "protection":
        return ItemPhrase()
    question = ""
    if "bare" in figures and not figures.keys() & {"dice", "hits"}:
        question = _settle_bare_number(parts, figures, seems, section)
    elif "bare" in figures and "count" not in figures and re.match(r"[^(]+[^s]s \(\d+\)", phrase, re.IGNORECASE):
        figures["count"] = figures.pop("bare")
    elif "bare" in figures:
        question = f"What is the {figures['bare']} in {quoted(phrase)}?"
    elif apart := re.search(r"\d ?d6? \(([+-]\d+)\)", phrase, re.IGNORECASE):
        question = f"I took the {apart[1]} of {quoted(name)} as the weapon's own adds. Does it hold personal adds?"
    hands_stated = bool(figures.keys() & {"held", "stowed"})
    if "dice" in figures and (seems == "weapons" or section not in ("gear", "money")):
        if section == "loose" and (len(name.split()) > 5 or (parts.note and not parts.bracketed and not seems)):
            return ItemPhrase()
        weapon = _completed(_weapon(name, figures, parts.note, listed), listed, ("dice", "adds"))
        return ItemPhrase(weapon, question, hands_stated)
    if "hits" in figures or isinstance(listed, Armour):
        _settle_enchantment(figures, listed)
    if "hits" in figures and (seems == "armour" or len(name.split()) <= 4):
        piece = _completed(Armour(name=name, **_fields(Armour, figures, parts.note)), listed, ("hits",))
        return ItemPhrase(piece, question, doubling_stated="doubled" in figures)
    if isinstance(listed, Weapon) and "adds" in figures and "dice" not in figures and "add" not in phrase.casefold():
        question = f"I added the {figures['adds']:+} of {quoted(name)} to its listed adds. Is that right?"
        figures["adds"] += listed.adds
    if listed is not None and "bare" not in figures and not _OTHER_DICE.search(parts.note):
        return ItemPhrase(listed.but(name=name, **_fields(type(listed), figures, parts.note)), question, hands_stated)
    if seems and section != "gear" and len(name.split()) <= 4:
        wanted = "dice and adds" if seems == "weapons" else "hits"
        question = f"What {wanted} does {quoted(name)} have? Until then it is carried as gear."
    elif section == "loose":
        return ItemPhrase(question=question)
    if figures.keys() - {"count", "weight", "price"}:
        name, note = (
            (phrase, "") if name.casefold().endswith(" of") else (name, phrase.partition(name)[2].strip(" ()[]:"))
        )
        return ItemPhrase(Item(name=name, count=figures.get("count", 1), note=note), question)
    return ItemPhrase(Item(name=name, **_fields(Item, figures, parts.note)), question)


def _treatment(treated: re.Match[str], is_rolled: bool) -> dict[str, Any]:
    """What the first word of `magic mail`, `+2 leather` or `poisoned dirk` says. Stated dice hold any bonus."""
    if treated["poison"]:
        return {"poison": "poison"}
    return {"magic": True} | ({"adds": int(treated["plus"])} if treated["plus"] and not is_rolled else {})


def _settle_enchantment(figures: dict[str, Any], listed: Item | None) -> None:
    """The +2 of armour is its bonus. Stated hits hold it already, and listed ones do not."""
    if figures.get("adds", 0) > 0:
        figures |= {"bonus": figures.pop("adds"), "magic": True}
        if isinstance(listed, Armour):
            figures.setdefault("hits", listed.hits + figures["bonus"])


def _settle_bare_number(parts: Parts, figures: dict[str, Any], seems: str | None, section: str) -> str:
    """`Poniard (2)` is dice, `Cuirboille (7)` is hits and `Torches (5)` is a count. Returns any doubt."""
    number, name = figures["bare"], quoted(parts.name)
    if seems == "weapons":
        figures["dice"], doubtful = figures.pop("bare"), section == "gear" or number > _MOST_DICE
        return f"I took the {number} of {name} as its dice. Is it a count?" if doubtful else ""
    if seems == "armour":
        figures["hits"] = figures.pop("bare")
    elif section in ("gear", "money") and "count" not in figures:
        figures["count"] = figures.pop("bare")
    elif section == "arms" and parts.bracketed:
        figures["hits"] = figures.pop("bare")
        return f"I took {name} as armour that stops {number}. Is it a weapon?"
    elif parts.bracketed:
        return f"Is the {number} of {name} its dice, its hits or a count?"
    return ""


def _kind_of(item: Item | None) -> str | None:
    return "weapons" if isinstance(item, Weapon) else "armour" if isinstance(item, Armour) else None


def _fields(kind: type[Item], figures: Mapping[str, Any], note: str) -> dict[str, Any]:
    """The figures that this kind of item has a place for. The rest join its note."""
    fields = {key: value for key, value in figures.items() if key in kind.model_fields}
    if figures.get("stowed") and kind is not Item:
        fields |= {"worn": False} if kind is Armour else {"held": 0}
    placed = {*fields, "stowed", "held"}
    extra = [f"{key} {value}".removeprefix("bare ") for key, value in figures.items() if key not in placed]
    note = ", ".join(filter(None, (note, *(words.removesuffix(" True") for words in extra))))
    return fields | {"note": note} if note else fields


def _completed(item: Item, listed: Item | None, telling: tuple[str, ...]) -> Item:
    """An item with the list's name and telling figures is the listed one, and has its other figures too."""
    if listed is None or any(getattr(listed, figure, None) != getattr(item, figure) for figure in telling):
        return item
    return item.but(**{key: value for key, value in listed if value and key not in item.model_fields_set})


def _weapon(name: str, figures: Mapping[str, Any], note: str, listed: Item | None) -> Weapon:
    """How it is handled comes from the list or from its name, unless the sheet says."""
    fields = {"adds": 0, **_fields(Weapon, figures, note)}
    missile = listed.missile if isinstance(listed, Weapon) else missile_by_name(name)
    if missile:
        fields.setdefault("missile", missile)
    if (isinstance(listed, Weapon) and listed.two_handed) or re.search(r"\b(2|two)[ -]?h(anded)?\b", name, re.I):
        fields.setdefault("two_handed", True)
    return Weapon(name=name, **fields)
