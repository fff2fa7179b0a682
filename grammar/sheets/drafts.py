"""Gathers one character's facts into a sheet, and notes what is left in doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from grammar.sheets.doubts import about_the_unread, is_a_sentence, numbers_in, unaccounted
from grammar.sheets.facts import SheetFact, quoted
from grammar.sheets.items.figures import TOTAL, is_wordy, parts_of
from grammar.sheets.items.kinds import read_item
from grammar.sheets.lines.statements import ITEM_LISTS
from grammar.sheets.vocabulary import COINS, NOTHING, missile_by_name, unquoted
from grammar.text.listed import listed_as, opening_items
from grammar.text.patterns import any_of
from rules.base.attributes import ALIASES, ATTRIBUTES, attribute_adds
from rules.base.names import fold
from rules.base.values import Gauge
from rules.characters.character import Character, Talent
from rules.characters.gear.items import Armour, Coins, Item, Weapon
from rules.characters.gear.wielding import UNARMED
from rules.characters.sheets import ENTRIES, Sheet

_ATTRIBUTE = rf"(?P<attribute>{any_of(ALIASES)})"
_TALENT = re.compile(
    rf'(?:"(?P<quoted>[^"]+)"|(?P<name>[^()\[\]:+]+?))[ :-]{{0,3}}(?:[(\[]? ?{_ATTRIBUTE}\b[)\],:]? ?)?'
    rf"(?:[(\[]?(?P<bonus>[+-] ?\d{{1,9}})[)\]]?)?(?: ?[(\[]?(?P<later>{any_of(ALIASES)}))?[)\]]?",
    re.IGNORECASE,
)
_ARMOUR_TOTAL = re.compile(
    r"(?:[(\[]?\btotal\b[a-z :=]{0,12}|(?:(?<=[)\]] )|(?<=hits )|(?<=hit )|(?<=[a-z] \d ))= ?)"
    r"(\d{1,9})(?![\d+d])[^()\[\]]{0,40}(?:[)\]]|\([^()]{0,40}\))?$",
    re.IGNORECASE,
)
_AFTER_A_SPELL = re.compile(r"(?<=\w) ?[(\[][^()\[\]]{0,80}\d.*|(?<=\w)(?:: | +- +).*| \d+ (?:wiz|str?|pow)$", re.I)
"""Its cost, level or effect, which the spell list already has."""
_OF_A_WEAPON = re.compile(r"\d{1,9} (?:arrows|bolts|quarrels|stones|pebbles|bullets)$|range\b", re.I)
_MOST_PLAIN_ADDS = 10
_SIDES: dict[str, Literal["current", "max"]] = {"now": "current", "max": "max"}
_FIELD_OF = {"arms": ("weapons", "armour"), "money": ("gp", "sp", "cp")}


@dataclass
class SheetDraft:
    known: Mapping[str, Item]
    shared: Set[str]
    """The lines that are also another character's."""
    numbers: dict[str, SheetFact] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    phrases: list[SheetFact] = field(default_factory=list)
    """Items and all that may be one, in order, with the unread among them. Later facts can add to the last."""
    lists: dict[str, list[Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    stated: set[str] = field(default_factory=set)
    questions: list[str] = field(default_factory=list)
    unread: list[SheetFact] = field(default_factory=list)
    hands_stated: bool = False
    doubling_stated: bool = False
    last: SheetFact = field(default_factory=lambda: SheetFact("", ""))
    times_said: Counter[str] = field(default_factory=Counter)
    placed: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each line of which some part has been understood, the numbers that went on to the sheet."""

    def sheet_of(self, facts: list[SheetFact]) -> Sheet:
        self.times_said.update(fact.kind for fact in facts)
        for fact in facts:
            self._add(self._coin_or_speed(fact))
        for fact in self.phrases:
            self._add_phrase(fact)
        told = (
            fact.line for fact in facts if fact.number or fact.kind in ("name", "loose", "weapons", "armour", "arms")
        )
        if prose := next((line for line in dict.fromkeys(told) if line in self.placed and is_a_sentence(line)), ""):
            self.questions.append(f"I read this from prose: {quoted(prose)}. Have I got it right?")
        return self._sheet()

    def _add(self, fact: SheetFact) -> None:
        if self._extends_an_item(fact):
            self.times_said[fact.kind] -= 1
            self.phrases[-1] = replace(self.phrases[-1], text=f"{self.phrases[-1].text} | {fact.text}")
            self._place(fact, fact.text)
            return
        self.last = fact
        self.questions.append(fact.question)
        if fact.number is not None:
            self._add_number(fact)
        elif fact.kind in ("name", "kindred", "type"):
            self._place(fact, fact.text)
            if self.words.setdefault(fact.kind, fact.text) != fact.text:
                self._conflict(self.words[fact.kind], fact)
        elif fact.kind == "hint":
            self.hints[fact.part] = fact.text
        elif fact.kind == "empty":
            self.stated.update(_FIELD_OF.get(fact.text, (fact.text,)))
        elif fact.kind in ("talents", "spells", "notes"):
            {"talents": self._add_talent, "spells": self._add_spell, "notes": self._add_note}[fact.kind](fact)
        elif fact.kind not in ("", "nameless", "stray"):
            self.phrases.append(fact)

    def _sheet(self) -> Sheet:
        fields: dict[str, Any] = {**self.hints, **self.words, **{key: tuple(each) for key, each in self.lists.items()}}
        fields["notes"] = "\n".join(self.notes).strip()
        fields["attributes"] = {key: gauge for key in ATTRIBUTES if (gauge := self._gauge(key))}
        fields["mr"] = self._gauge("mr")
        for key in ("level", "ap", "ap_spent", "adds_bonus", "missile_bonus"):
            fields[key] = self._number(key)
        coins = {coin.replace("silver", "sp"): count for coin in COINS if (count := self._number(coin)) is not None}
        fields = {key: value for key, value in fields.items() if value or value == 0}
        character = Character(**{"name": "", **fields}, coins=Coins(**coins))
        lacking = {"type", "kindred", "weapons", "armour", "money"} - {*fields, *self.stated}
        still_open = [self._shown(each) for each in self.unread if self._is_open(each)]
        self.questions += about_the_unread(zip(still_open, still_open, strict=True), lacking)
        return Sheet(
            character=character,
            stated=frozenset({*fields, *coins, *self.stated}),
            one_sided={key: side for key in ATTRIBUTES if (side := self._only_side(key))},
            adds=self._number("adds"),
            missile_adds=self._number("missile_adds"),
            protection=self._number("protection"),
            hands_stated=self.hands_stated,
            may_be_doubled=self._may_be_doubled(character),
            unread=tuple(dict.fromkeys(self._listed())),
        )

    def _place(self, fact: SheetFact, *made: object) -> None:
        self.placed[fact.line] |= numbers_in(*made)

    def _shown(self, fact: SheetFact) -> str:
        return fact.text if fact.line in self.placed else fact.line

    def _is_open(self, fact: SheetFact) -> bool:
        """Whether something unread is still to be asked about. A whole attack only repeats its weapon and adds."""
        is_a_sum = "weapons" in self.lists and (TOTAL.match(fact.text) or TOTAL.match(fact.line))
        return fact.kind != "remark" and not fact.question and not is_a_sum

    def _listed(self) -> Iterator[str]:
        """What was not read, and then each line that was read but for some number in it."""
        for fact in self.unread:
            yield self._shown(fact)
            if fact.line in self.placed:
                self._place(fact, fact.text)
        yield from (line for line in self.placed if line not in self.shared and unaccounted([line], self.placed[line]))

    def _coin_or_speed(self, fact: SheetFact) -> SheetFact:
        """`SP` is Speed among attributes and silver among coins; with neither beside it, `48 sp` is silver."""
        if fact.kind not in ("coin or speed", "speed or coin"):
            return fact
        among_attributes = self.last.kind in ATTRIBUTES and self.last.text[:1].isdigit() == fact.text[:1].isdigit()
        silver = self.last.kind in COINS or (fact.kind == "coin or speed" and not among_attributes)
        return replace(fact, kind="silver" if silver or "spd" in self.numbers else "spd")

    def _extends_an_item(self, fact: SheetFact) -> bool:
        """Whether a fact is a figure of the item just named, as the ST and DEX under a weapon are."""
        if not self.phrases or self.last.kind not in (*ITEM_LISTS, "loose"):
            return False
        if fact.kind not in ("figures", "st", "dex", "adds") and not _OF_A_WEAPON.match(fact.text):
            return False
        written = self.phrases[-1].text
        figures = parts_of(written).figures
        if fact.kind == "figures":
            more = parts_of(fact.text).figures.keys()
            clashes = figures.keys() & more - {"bare"} or {"dice", "hits"} <= {*figures, *more}
            return not clashes and (fact.line == self.last.line or "bare" not in more)
        if fact.kind in ("st", "dex"):
            return (
                bool(figures.keys() & {"dice", "hits"}) and self.times_said[fact.kind] > 1 and fact.kind not in figures
            )
        return "dice" in figures and self._extends_a_weapon(fact, written)

    def _extends_a_weapon(self, fact: SheetFact, written: str) -> bool:
        figures, text = parts_of(written).figures, fact.text.casefold()
        if fact.kind in ("loose", "weapons"):
            return text.startswith("range") or ("ammo" not in figures and missile_by_name(written) is not None)
        beside = self.last.kind == "weapons" and fact.line == self.last.line
        is_its_own = beside and (text[0].isdigit() or (text.startswith("adds") and written[-1] != ")"))
        return fact.kind == "adds" and "adds" not in figures and (is_its_own or "| dice" in written.casefold())

    def _add_number(self, fact: SheetFact) -> None:
        first = self.numbers.setdefault(fact.kind + fact.part, fact)
        if first.number != fact.number:
            self._conflict(first.text, fact)
        elif gauge := fact.number:
            shares = map(attribute_adds, (gauge.current, gauge.max)) if fact.kind in ATTRIBUTES else ()
            self._place(fact, gauge.current, gauge.max, *shares)
            if unaccounted([fact.text], self.placed[fact.line]):
                self.phrases.append(replace(fact, kind="remark"))

    def _conflict(self, kept: str, other: SheetFact) -> None:
        self._ask(other, f"The sheet says both {quoted(kept)} and {quoted(other.text)}. I kept the first; is it right?")

    def _ask(self, fact: SheetFact, question: str) -> None:
        self.questions.append(question)
        self._place(fact)
        self.phrases.append(replace(fact, kind="remark"))

    def _add_note(self, fact: SheetFact) -> None:
        self.notes.append(fact.text)
        self._place(fact, fact.text)

    def _add_spell(self, fact: SheetFact) -> None:
        """Once a line has gone on to say what a spell does, its commas part no more spells."""
        text = fact.text
        name = unquoted(text) if text.startswith('"') else _AFTER_A_SPELL.sub("", text[:200])
        is_described = re.search(r"\w +- +[a-z]", fact.line.partition(text)[0], re.IGNORECASE) and name == text
        if not is_described:
            self._keep("spells", name)
        self._place(fact, name, fact.line.partition(":")[0])
        if is_described or name != unquoted(text):
            self.phrases.append(replace(fact, kind="remark"))

    def _add_talent(self, fact: SheetFact) -> None:
        text = re.sub(r":? \d+(?= \(\w+ ?[+-] ?\d+\)$)", "", fact.text)
        found = _TALENT.fullmatch(text) if len(text) < 200 else None
        if found and not re.search(r"\d$", found["name"] or ""):
            attribute = ALIASES.get((found["attribute"] or found["later"] or "").casefold())
            bonus = int((found["bonus"] or "0").replace(" ", ""))
            self._keep("talents", Talent(name=found["quoted"] or found["name"], bonus=bonus, attribute=attribute))
            self._place(fact, text)
        else:
            self._ask(fact, f"What does the talent {quoted(text)} add to a roll? Write it as Climbing (DEX +3).")

    def _add_phrase(self, fact: SheetFact) -> None:
        if fact.kind not in (*ITEM_LISTS, "loose") or (fact.kind == "loose" and is_wordy(fact.text)):
            self.unread.append(fact)
            return
        text = self._without_its_total(fact) if fact.kind in ("armour", "arms") else fact.text
        listed, rest = opening_items(text, self.known) if fact.kind == "loose" else ([], text)
        if len(listed) > 1 and not rest and isinstance(listed[0], Weapon):
            for item in listed:
                self._add_item(fact, item.name)
        elif not NOTHING.fullmatch(text):
            self._add_item(fact, text)

    def _without_its_total(self, fact: SheetFact) -> str:
        text = fact.text.replace(" | ", " ")
        if parts_of(fact.text).powers or not (total := _ARMOUR_TOTAL.search(text)):
            return fact.text
        if text.count("(", 0, total.start()) > text.count(")", 0, total.start()):
            return fact.text
        stated = SheetFact("protection", total[0], Gauge.full(hits := int(total[1])), line=fact.line)
        self._place(fact, hits, 2, 2 * hits)
        if self.numbers.setdefault("protection", stated).number != stated.number:
            self.unread.append(stated)
        return text[: total.start()].strip()

    def _add_item(self, fact: SheetFact, text: str) -> None:
        entry = read_item(text, fact.kind, self.known)
        is_idle = isinstance(entry.item, Weapon) and self._adds_nothing(entry.item, text)
        if entry.item is None or is_idle:
            kind = "remark" if is_idle or entry.question else fact.kind
            self.unread.append(replace(fact, kind=kind, text=text.replace(" | ", ", ")))
        else:
            item = self._with_its_own_adds(entry.item) if isinstance(entry.item, Weapon) else entry.item
            self._keep({Weapon: "weapons", Armour: "armour"}.get(type(item), "gear"), item)
            self._place(fact, *vars(entry.item).values(), *((2, 2 * item.hits) if isinstance(item, Armour) else ()))
            self.hands_stated |= entry.hands_stated
            self.doubling_stated |= entry.doubling_stated
        self.questions.append("" if is_idle else entry.question)

    def _adds_nothing(self, weapon: Weapon, text: str) -> bool:
        """Bare hands beside real weapons, or `5d6+2 (mace)` in the working of an attack with a `heavy mace`."""
        if fold(weapon.name).removesuffix(" combat") in UNARMED:
            others = (each for each in self.phrases if each.text != text)
            return text[0] != '"' and any(each.kind == "weapons" for each in others) and not weapon.held
        return text[0].isdigit() and any(
            (each.dice, each.adds) == (weapon.dice, weapon.adds) and fold(each.name).endswith(f" {fold(weapon.name)}")
            for each in self.lists.get("weapons", ())
        )

    def _with_its_own_adds(self, weapon: Weapon) -> Weapon:
        """Some sheets write the whole roll beside a weapon, which would count the personal adds twice."""
        listed, personal, name = listed_as(weapon.name, self.known), self._number("adds"), quoted(weapon.name)
        if weapon.magic:
            return weapon
        if (
            isinstance(listed, Weapon)
            and personal
            and (listed.dice, listed.adds + personal) == (weapon.dice, weapon.adds)
        ):
            self.questions.append(f"I took the personal adds out of the {weapon.adds:+} of {name}. Is that right?")
            return listed.but(**{key: getattr(weapon, key) for key in weapon.model_fields_set - {"adds"}})
        if weapon.adds > max(_MOST_PLAIN_ADDS, getattr(listed, "adds", 0)) and weapon.adds >= (personal or 0):
            self.questions.append(f"I took the {weapon.adds:+} of {name} as its own adds. Does it hold personal adds?")
        return weapon

    def _keep(self, kind: str, entry: object) -> None:
        entries = self.lists.setdefault(kind, [])
        entries.append(entry)
        ENTRIES.check(len(entries))

    def _number(self, key: str) -> int | None:
        gauge = self.numbers[key].number if key in self.numbers else None
        return gauge.max if gauge else None

    def _gauge(self, key: str) -> Gauge | None:
        whole, now, most = (
            self.numbers[key + part].number if key + part in self.numbers else None for part in ("", "now", "max")
        )
        current, maximum = now or whole or most, most or whole or now
        return Gauge(current=current.current, max=maximum.max) if current and maximum else None

    def _only_side(self, key: str) -> Literal["current", "max"] | None:
        parts = [part for part in ("", "now", "max") if key + part in self.numbers]
        return _SIDES.get(parts[0]) if len(parts) == 1 else None

    def _may_be_doubled(self, character: Character) -> bool:
        """Doubled figures are all even, and are not those of the list or half of the sheet's own total."""
        total = self._number("protection")
        hits = [piece.hits for piece in character.armour] or ([total] if total else [])
        if character.type != "warrior" or self.doubling_stated or not any(hits) or any(each % 2 for each in hits):
            return False
        as_listed = (
            getattr(listed_as(piece.name, self.known), "hits", None) == piece.hits for piece in character.armour
        )
        return total != 2 * sum(hits) and not any(as_listed)
