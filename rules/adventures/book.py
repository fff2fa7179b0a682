"""An adventure as it has been read. It is never stored: a table keeps its text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rules.adventures.steps import BookTest, GoTo, Return, Step
from rules.base import limits
from rules.base.names import fold
from rules.consequences.tree import Consequence, Node, nodes_of

FILE = limits.Limit(2**20, "an adventure is at most 1 MiB")
PLACES = limits.Limit(2_000, "an adventure has at most {} places")
CHOICES = limits.Limit(25, "a place has at most {} choices")

START, EACH_PLACE = "#start", "#each place"
"""The ids of the book's own steps. No place's id begins so."""


@dataclass(frozen=True)
class Fault:
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


@dataclass(frozen=True)
class ProseRun:
    text: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class Paragraph:
    phrases: tuple[ProseRun, ...]
    kind: Literal["text", "heading", "item"] = "text"

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.phrases)


@dataclass(frozen=True)
class Choice:
    label: str
    step: Step
    """Its cost, and then the way on."""
    tests: tuple[BookTest, ...] = ()
    terms: str = ""
    """Its tests and cost, as written."""
    cost: str = ""
    once: bool = False

    @property
    def leads_to(self) -> str | None:
        """None for what a plain book offers, which stays in the place."""
        last = self.step.parts[-1]
        return last.place if isinstance(last, GoTo) else None


@dataclass(frozen=True)
class Place(Node):
    id: str
    """As it is looked up, which `key_of` gives."""
    label: str = ""
    """Its id as it was written."""
    heading: str = ""
    line: int = 1
    prose: tuple[Paragraph, ...] = ()
    notes: tuple[Paragraph, ...] = ()
    pictures: tuple[str, ...] = ()
    steps: Consequence = ()
    choices: tuple[Choice, ...] = ()

    @cached_property
    def branches(self) -> tuple[Consequence, ...]:
        """Its steps, and then what each choice does."""
        return self.steps, *((each.step,) for each in self.choices)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(nodes_of((self,)))


@dataclass(frozen=True)
class Requirement:
    """`for level 1-2`."""

    text: str
    test: BookTest


@dataclass(frozen=True)
class Book:
    title: str
    """Empty if it has none."""
    opening: Place
    """What stands before the first place. Its steps are done once, as play starts."""
    places: Mapping[str, Place]
    routines: Mapping[str, Place] = field(default_factory=dict)
    """What is done at each place, and what is done every so often."""
    timers: Mapping[str, int] = field(default_factory=dict)
    """The rounds between one doing of a routine and the next."""
    requirements: tuple[Requirement, ...] = ()
    barred: tuple[str, ...] = ()
    """The spells and items that do not work in it. `magic` is every spell, and `missiles` every shot."""
    is_plain: bool = False

    @property
    def first(self) -> Place:
        return next(iter(self.places.values()))

    @cached_property
    def parts(self) -> Mapping[str, Place]:
        """Everything that has steps."""
        return {START: self.opening, **self.routines, **self.places}

    @cached_property
    def returning(self) -> frozenset[str]:
        """The places that can lead to a `return`. Going to any other gives up a visit."""
        sources: dict[str, list[str]] = {}
        for place in self.places.values():
            for node in place.nodes:
                if isinstance(node, GoTo):
                    sources.setdefault(node.place, []).append(place.id)
        return reachable([id for id, place in self.places.items() if Return() in place.nodes], sources)


def key_of(id: str) -> str:
    return fold(id).lstrip("#§ ")


def reachable(starts: list[str], links: Mapping[str, list[str]]) -> frozenset[str]:
    found, waiting = set(starts), list(starts)
    while waiting:
        new = set(links.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return frozenset(found)


def numbered(parts: Consequence, line: int) -> Iterator[tuple[int, Node]]:
    """Every part at any depth, after the number of the line that it is on."""
    for node in parts:
        own = node.line if isinstance(node, Step) else line
        yield own, node
        for branch in node.branches:
            yield from numbered(branch, own)
