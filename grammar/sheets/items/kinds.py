"""Reads one item: whether it is a weapon, armour or neither, and what its bare numbers mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from grammar.sheets.doubts import numbers_in
from grammar.sheets.facts import quoted
from grammar.sheets.items.figures import TOTAL, Parts, parts_of
from grammar.sheets.vocabulary import VALUE_LABEL, VALUE_LABELS, missile_by_name, sounds_like, value_label
from grammar.text.listed import listed_as
from grammar.text.patterns import any_of
from rules.characters.gear.items import Armour, Item, Weapon

_MOST_DICE = 9
"""A bare number above this is an unlikely count of a weapon's dice."""
_TREATED = re.compile(
    r"^(?:(?:magic(?:al)?|enchanted|\+(?P<plus>\d{1,9})|(?P<poison>poisoned|envenomed)) )+", re.IGNORECASE
)
_HOLDS_A_VALUE = re.compile(rf"(?<!of )\b{any_of(VALUE_LABELS)}\W{{1,3}}\d|^{VALUE_LABEL}$|^..?$", re.IGNORECASE)
_KINDS: dict[type, str] = {Weapon: "weapons", Armour: "armour"}
_UNFINISHED = re.compile(r"\b(?:to|for|of|at|by|is|are|has|does|deals|with|take|roll|lost)$", re.IGNORECASE)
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
    name = parts.name or {"weapons": "weapon", "armour": "armour"}.get(section, "")
    is_a_value = section in ("weapons", "armour", "arms") and (value_label(name) or ("protection",))[0] != "protection"
    if not name or len(name) > 60 or is_a_value or TOTAL.fullmatch(re.sub(r"(?i)(?<=.) armou?r$", "", name)):
        return ItemPhrase()
    draft = _ItemDraft(phrase, section, replace(parts, name=name, figures=dict(parts.figures)), listed_as(name, known))
    draft.settle_treatment(known)
    draft.settle_bare_number()
    item = draft.item()
    if (
        item
        and not draft.question
        and f'"{name}"' not in phrase
        and name.casefold() not in ("armour", "armor")
        and _HOLDS_A_VALUE.search(name)
    ):
        draft.question = f"I took {quoted(name)} as an item's name. Is it one?"
    if item and parts.powers:
        item = item.but(note="; ".join(filter(None, (draft.own_note(item), parts.powers))), powers=None)
    figures = draft.parts.figures
    return ItemPhrase(item, draft.question, bool(figures.keys() & {"held", "stowed"}), "doubled" in figures)


@dataclass
class _ItemDraft:
    phrase: str
    section: str
    parts: Parts
    listed: Item | None
    question: str = ""

    @property
    def seems(self) -> str | None:
        is_a_shield = sounds_like(self.parts.name) == "armour" and "dice" not in self.parts.figures
        if self.section in ("weapons", "armour") and not is_a_shield:
            return self.section
        return _KINDS.get(type(self.listed)) or sounds_like(self.parts.name)

    def own_note(self, item: Item) -> str:
        return "" if self.listed and item.note == self.listed.note else item.note

    def settle_treatment(self, known: Mapping[str, Item]) -> None:
        """What the first word of `magic mail`, `+2 leather` or `poisoned dirk` says. Stated dice hold any bonus."""
        name, figures = self.parts.name, self.parts.figures
        if f'"{name}"' in self.phrase or not (treated := _TREATED.match(name)):
            return
        self.listed = self.listed or listed_as(name[treated.end() :], known)
        if self.listed or figures.keys() & {"dice", "hits", "bare"}:
            figures.setdefault(*(("poison", "poison") if treated["poison"] else ("magic", True)))
            if treated["plus"] and "dice" not in figures:
                figures.setdefault("adds", int(treated["plus"]))

    def settle_bare_number(self) -> None:
        """`Poniard (2)` is dice, `Cuirboille (7)` is hits and `Torches (5)` is a count."""
        figures = self.parts.figures
        if (number := figures.get("bare")) is None:
            return
        key, self.question = self._meaning_of(number)
        if key:
            figures[key] = figures.pop("bare")

    def _meaning_of(self, number: int) -> tuple[str, str]:
        """Which figure a bare number is, if any, and any doubt of that."""
        name, figures = quoted(self.parts.name), self.parts.figures
        if figures.keys() & {"dice", "hits"}:
            is_a_count = "count" not in figures and re.match(r"[^(]+[^s]s \(\d+\)", self.phrase, re.IGNORECASE)
            return ("count", "") if is_a_count else ("", f"What is the {number} in {quoted(self.phrase)}?")
        if self.seems == "weapons":
            is_doubtful = self.section == "gear" or number > _MOST_DICE
            return "dice", f"I took the {number} of {name} as its dice. Is it a count?" if is_doubtful else ""
        if self.seems == "armour":
            return "hits", ""
        if self.section in ("gear", "money") and "count" not in figures:
            return "count", ""
        if self.section == "arms" and self.parts.bracketed:
            return "hits", f"I took {name} as armour that stops {number}. Is it a weapon?"
        return "", f"Is the {number} of {name} its dice, its hits or a count?" if self.parts.bracketed else ""

    def item(self) -> Item | None:
        name, figures = self.parts.name, self.parts.figures
        if "dice" in figures and (self.seems == "weapons" or self.section not in ("gear", "money")):
            return self._weapon()
        if "hits" in figures or isinstance(self.listed, Armour):
            _settle_enchantment(figures, self.listed)
        if "hits" in figures and (self.seems == "armour" or _is_a_thing(name, most_words=4)):
            return self._armour()
        if self.listed and "bare" not in figures and not _OTHER_DICE.search(self.parts.note):
            return self._as_listed(self.listed)
        if self.seems and self.section != "gear" and len(name.split()) <= 4:
            wanted = "dice and adds" if self.seems == "weapons" else "hits"
            self.question = f"What {wanted} does {quoted(name)} have? Until then it is carried as gear."
        elif "dice" in figures and not self.parts.note:
            self.question = f"Is {quoted(self.phrase)} a weapon? I took it as gear."
        elif self.section == "loose" and not self.parts.powers:
            return None
        return self._gear()

    def _weapon(self) -> Item | None:
        """How it is handled comes from the list or from its name, unless the sheet says."""
        parts, listed, name = self.parts, self.listed, quoted(self.parts.name)
        is_remarked_on = parts.note and not parts.bracketed and not self.seems
        if self.section == "loose" and (is_remarked_on or not _is_a_thing(parts.name, most_words=5)):
            return None
        if apart := re.search(r"\d ?d6? \(([+-]\d+)\)", self.phrase, re.IGNORECASE):
            self.question = f"I took the {apart[1]} of {name} as the weapon's own adds. Does it hold personal adds?"
        elif parts.note.startswith(("+", "{", "?")) and "adds" not in parts.figures:
            self.question = f"What are the adds of {name}? I could not read {quoted(parts.note)}."
        elif self.section == "loose" and not self.seems and not parts.bracketed:
            self.question = f"I took {name} as a weapon. Is it one?"
        fields = {"adds": 0, **_fields(Weapon, parts)}
        if missile := listed.missile if isinstance(listed, Weapon) else missile_by_name(parts.name):
            fields.setdefault("missile", missile)
        if getattr(listed, "two_handed", False) or re.search(r"\b(2|two)[ -]?h(anded)?\b", parts.name, re.IGNORECASE):
            fields.setdefault("two_handed", True)
        return _completed(Weapon(name=parts.name, **fields), listed, ("dice", "adds"))

    def _armour(self) -> Item:
        """Nobody wears two suits, so `x2` after one is a warrior's doubling."""
        figures = self.parts.figures
        if figures.get("count") == 2 and re.search(r"\d\D*[x×] ?2", self.phrase, re.IGNORECASE):
            del figures["count"]
            figures.setdefault("doubled", False)
        if numbers_in(self.parts.note) - numbers_in(2 * figures["hits"], 2) and '"' not in self.phrase:
            self.question = f"I took {figures['hits']} hits from {quoted(self.phrase)}. Is that right?"
        return _completed(Armour(name=self.parts.name, **_fields(Armour, self.parts)), self.listed, ("hits",))

    def _as_listed(self, listed: Item) -> Item:
        name, figures = self.parts.name, self.parts.figures
        if isinstance(listed, Weapon) and "adds" in figures and "add" not in self.phrase.casefold():
            self.question = f"I added the {figures['adds']:+} of {quoted(name)} to its listed adds. Is that right?"
            figures["adds"] += listed.adds
        return listed.but(name=name, **_fields(type(listed), self.parts))

    def _gear(self) -> Item:
        """Figures that gear has no place for stay in its note as they were written."""
        name, figures = self.parts.name, self.parts.figures
        if figures.keys() <= {"count", "weight", "price"} or self.parts.powers:
            return Item(name=name, **_fields(Item, self.parts))
        if name.casefold().endswith(" of"):
            return Item(name=self.phrase, count=figures.get("count", 1))
        return Item(name=name, count=figures.get("count", 1), note=self.phrase.partition(name)[2].strip(" ()[]:"))


def _is_a_thing(name: str, most_words: int) -> bool:
    """And not a piece of a sentence, such as `can absorb up to`."""
    return len(name.split()) <= most_words and not _UNFINISHED.search(name)


def _settle_enchantment(figures: dict[str, Any], listed: Item | None) -> None:
    """The +2 of armour is its bonus. Stated hits hold it already, and listed ones do not."""
    if figures.get("adds", 0) > 0:
        figures |= {"bonus": figures.pop("adds"), "magic": True}
        if isinstance(listed, Armour):
            figures.setdefault("hits", listed.hits + figures["bonus"])


def _fields(kind: type[Item], parts: Parts) -> dict[str, Any]:
    """The figures that this kind of item has a place for. The rest join its note."""
    figures, note = parts.figures, parts.note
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
