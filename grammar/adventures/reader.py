"""From an adventure's text to its book, with every fault by line."""

import re
from dataclasses import dataclass, replace

from grammar.adventures.blocks import Headed, noting, read_block, steps_of
from grammar.adventures.lists import LISTS, BookLists
from grammar.adventures.markdown import ChoiceItem, Document, Section, anchor_of
from grammar.adventures.plain_books import read_plain_book
from grammar.adventures.steps import parse_term
from grammar.consequences.language import parse_predicate
from rules.adventures.book import (
    CHOICES,
    EACH_PLACE,
    FILE,
    PLACES,
    START,
    Book,
    Choice,
    Fault,
    Place,
    Requirement,
    key_of,
)
from rules.adventures.steps import Battle, BookTest, Combined, End, GoBack, GoTo, Lottery, Return, Step
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.consequences.tree import ROUNDS_IN, Compared, Consequence, Fact, Node, nodes_of

_ANY = {"spells": "magic", "spell": "magic", "missile": "missiles", "missile weapons": "missiles"}
_HAS_PLACES = re.compile(r"^[ \t]{0,8}##(?!#)", re.MULTILINE)
_NO_PLACES = "I found no places. Start each with a heading such as “## 1. The door”, or number the paragraphs."


@dataclass(frozen=True)
class BookReading:
    book: Book | None
    """None if it has no places."""
    errors: list[Fault]
    warnings: list[Fault]
    unread: frozenset[str] = frozenset()
    """The places that have an error in them."""


def read_book(text: str, lists: BookLists) -> BookReading:
    FILE.check(len(text))
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    outer = LISTS.set(lists)
    try:
        if _HAS_PLACES.search(text) and len((document := Document(text)).sections) > 1:
            return _BookReader(document).read()
        if plain := read_plain_book(text):
            return BookReading(plain[0], [], plain[1])
        return BookReading(None, [Fault(1, _NO_PLACES)], [])
    finally:
        LISTS.reset(outer)


def _label_of(heading: str) -> str:
    return heading.partition(".")[0].strip()


class _BookReader:
    def __init__(self, document: Document) -> None:
        self.opening, *self.sections = document.sections
        PLACES.check(len(self.sections))
        self.errors, self.warnings = document.errors, document.warnings
        self.anchors = {anchor_of(each.heading): key_of(_label_of(each.heading)) for each in self.sections}
        self.ids = set(self.anchors.values())

    def read(self) -> BookReading:
        places: dict[str, Place] = {}
        unread = set()
        for section in self.sections:
            known, place = len(self.errors), self._place(section)
            with noting(self.errors, section.line):
                _require_own_id(place, places)
                places[place.id] = place
            if len(self.errors) > known:
                unread.add(place.id)
        title = self.opening.heading
        with noting(self.errors, 1):
            limits.NAME.check(len(title))
        for item in self.opening.items:
            self.warnings.append(Fault(item.line, "A link before the first place is no choice, and is left out."))
        book = self._with_rules(Book(title, Place(START), places))
        return BookReading(book if places else None, self.errors, self.warnings, frozenset(unread))

    def _lines(self, section: Section) -> list[Headed]:
        return [each for line, text in section.blocks for each in read_block(text, line, self.errors)]

    def _place(self, section: Section) -> Place:
        label, choices = _label_of(section.heading), []
        steps = steps_of(self._lines(section), self.errors)
        for number, item in enumerate(section.items, 1):
            with noting(self.errors, item.line):
                CHOICES.check(number)
                choices.append(self._choice(item))
        return replace(_shown(section, key_of(label)), label=label, steps=steps, choices=tuple(choices))

    def _choice(self, item: ChoiceItem) -> Choice:
        if not item.label:
            raise Refusal("A choice needs words for its button: - [Go on](#2)")
        tests: list[BookTest] = []
        parts: list[Node] = []
        costs, spans = [], [each.strip() for each in item.spans]
        for span in (each for each in spans if each.lower() != "once"):
            if isinstance(term := parse_term(span), tuple):
                _require_a_cost(term)
                parts += term
                costs += [] if re.match(r"(?i)(?:set|clear|count) ", span) else [span]
            else:
                tests.append(term)
        place = key_of(item.anchor)
        step = Step(item.line, item.label, (*parts, GoTo(self._meant(place, item.anchor))))
        once = "once" in map(str.lower, spans)
        return Choice(item.label, step, tuple(tests), "; ".join(spans), "; ".join(costs), once)

    def _meant(self, id: str, anchor: str) -> str:
        return id if id in self.ids else self.anchors.get(anchor.lower(), id)

    def _with_rules(self, book: Book) -> Book:
        """With what the block before the first place says."""
        routines: dict[str, Place] = {}
        timers, requirements, barred, steps = dict[str, int](), [], list[str](), []
        for each in self._lines(self.opening):
            word, _, rest = each.head.partition(" ")
            with noting(self.errors, each.step.line):
                if word == "for":
                    requirements.append(Requirement(each.head, _requirement(rest)))
                elif word == "no":
                    barred += (_ANY.get(name, name) for name in map(names.fold, re.split(r",| or | and ", rest)))
                elif word in ("each", "every"):
                    id = EACH_PLACE if rest == "place" else f"#{_rounds(rest)} rounds"
                    earlier = routines.get(id, Place(id, each.head, line=each.step.line))
                    routines[id] = replace(earlier, steps=(*earlier.steps, each.step))
                    timers |= {} if id == EACH_PLACE else {id: _rounds(rest)}
                else:
                    steps.append(each)
        opening = replace(_shown(self.opening, START), heading=book.title, steps=steps_of(steps, self.errors))
        return Book(book.title, opening, book.places, routines, timers, tuple(requirements), tuple(barred))


def _shown(section: Section, id: str) -> Place:
    prose, notes, pictures = tuple(section.prose), tuple(section.notes), tuple(section.pictures)
    return Place(id, heading=section.heading, line=section.line, prose=prose, notes=notes, pictures=pictures)


def _require_own_id(place: Place, earlier: dict[str, Place]) -> None:
    if not place.id:
        raise Refusal("A place needs an id before its first full stop: ## 12. The well")
    limits.NAME.check(len(place.label))
    if place.id in earlier:
        raise Refusal(f"There is a place “{place.label}” already, on line {earlier[place.id].line}. Rename one.")


def _require_a_cost(parts: Consequence) -> None:
    if any(isinstance(node, GoTo | GoBack | Return | End | Battle | Lottery) for node in nodes_of(parts)):
        raise Refusal("A choice takes a test or a cost, such as `pay 10 gp`. Put that step in the place it leads to.")


def _rounds(period: str) -> int:
    *count, unit = period.split()
    rounds = int(count[0] if count else 1) * next(each for name, each in ROUNDS_IN.items() if unit.startswith(name))
    if not rounds:
        raise Refusal("Nothing can happen that often. Try: every 3 turns: visit wander")
    return rounds


def _requirement(text: str) -> BookTest:
    """`level 1-2`, `warriors and rogues`, or any test of a sheet."""
    if levels := re.fullmatch(r"levels? +(\d{1,3})(?: *(?:-|to) *(\d{1,3})| *(\+))?", text):
        most = str(limits.LEVEL.most) if levels[3] else levels[2] or levels[1]
        return Combined("and", (Compared(("level",), ">=", levels[1]), Compared(("level",), "<=", most)))
    kinds = [
        names.singular(each.strip()) for each in re.split(r",(?: +(?:and|or))? | and | or ", text.removesuffix(" only"))
    ]
    if all(re.fullmatch(r"[a-z-]+", each) for each in kinds):
        return Combined("or", tuple(Fact("is", each) for each in kinds))
    return parse_predicate(text)
