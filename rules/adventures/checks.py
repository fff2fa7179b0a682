"""What can be found wrong with a book without playing it."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from rules.adventures.book import START, Book, Fault, Place, key_of, numbered, reachable
from rules.adventures.steps import (
    Battle,
    BookTest,
    CameFrom,
    Count,
    Counted,
    End,
    Flagged,
    GoBack,
    GoTo,
    Lottery,
    Once,
    Return,
    SetFlag,
    Trial,
    Visit,
    Visited,
    When,
    clauses_of,
)
from rules.base import names
from rules.base.chance import Ledger
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.health.effects import NAMED_CONDITIONS
from rules.consequences.reader import Reader
from rules.consequences.tree import Choosing, Condition, Consequence, Death, Fact, Node, Passing, TableRoll

_ON, _STOP = "#on", "#stop"
"""Among the places that steps can lead to: whatever is below them, and anything that breaks a loop."""
_TYPES = ("warrior", "wizard", "rogue", "warrior-wizard", "citizen", "up", "down", "dead")
_MOST_SUGGESTED = 50


def errors_in(book: Book, reader: Reader, unread: Collection[str] = ()) -> list[Fault]:
    """`unread` are the places with a line that could not be read, whose flow is therefore unknown."""
    found = list(_broken_links(book))
    for line, node in _every_node(book):
        if isinstance(node, Lottery):
            found += (Fault(line, message) for message in _faults_of_rows(node, reader))
    return [*found, *_loops(book, unread)]


def warnings_in(book: Book, kindreds: Collection[str], unread: Collection[str] = ()) -> list[Fault]:
    found = [] if unread else [*_unreached(book), *_unknown_names(book, kindreds)]
    visited = {place for each in book.parts.values() for place in _links(each, Visit)}
    for place in book.places.values():
        if not (place.choices or place.id in visited or place.id in unread) and _ON in _exits(place.steps, book):
            advice = "" if book.is_plain else " Give it a choice, a “go to” or an “end”."
            found.append(Fault(place.line, f"{place.label} is a dead end.{advice}"))
    if book.timers and not any(isinstance(node, Passing) for _, node in _every_node(book)):
        message = "Only fights and rests move the clock here. To make walking take time, add “each place: pass 1 turn”."
        found.append(Fault(book.routines[next(iter(book.timers))].line, message))
    return found


def _every_node(book: Book) -> Iterator[tuple[int, Node]]:
    for place in book.parts.values():
        yield from numbered((place,), place.line)


def _every_clause(book: Book) -> Iterator[tuple[int, BookTest]]:
    tests = [(line, node.test) for line, node in _every_node(book) if isinstance(node, When)]
    tests += [(each.step.line, test) for place in book.places.values() for each in place.choices for test in each.tests]
    return ((line, clause) for line, test in tests for clause in clauses_of(test))


def _broken_links(book: Book) -> Iterator[Fault]:
    mentions = (*_every_node(book), *_every_clause(book))
    links = [(line, each.place) for line, each in mentions if isinstance(each, GoTo | Visit | Visited | CameFrom)]
    labels = [place.label for place in book.places.values()]
    for number, (line, place) in enumerate(link for link in links if link[1] not in book.places):
        advice = names.suggestion(place, labels) if number < _MOST_SUGGESTED else ""
        yield Fault(line, f"There is no place “{place[:60]}”. {advice}".strip())


class _Extreme:
    def __init__(self, *, high: bool) -> None:
        self.high = high

    def roll(self, count: int, sides: int) -> list[int]:
        return [sides if self.high else 1 for _ in range(count)]


def _faults_of_rows(lottery: Lottery, reader: Reader) -> Iterator[str]:
    """Multiplied dice skip most totals, so only their lowest and highest are looked for."""
    spans = [span for row in lottery.rows for span in row.spans]
    if twice := [min(a[1], b[1]) for a, b in pairwise(sorted(spans)) if b[0] <= a[1]]:
        yield f"Two rows have {twice[0]:.0f}. Each total belongs to one row."
    if any(not row.spans for row in lottery.rows):
        return
    try:
        ends = [reader.total(lottery.dice, Character(name=""), Ledger(_Extreme(high=high))) for high in (False, True)]
    except Refusal:
        if not any(high == float("inf") for _, high in spans):
            yield f"{lottery.dice} has no highest total. End with a row such as “12+:” or “else:”."
        return
    if re.search("[x×*]", lottery.dice):
        gaps = [(total, total) for total in ends if not any(row.covers(total) for row in lottery.rows)]
    else:
        gaps = list(_gaps(spans, min(ends), max(ends)))
    if missing := [str(low) if low == high else f"{low}-{high}" for low, high in gaps]:
        yield f"No row of {lottery.dice} has {names.listed(missing, 'or')}. Add one, as in “{missing[0]}: nothing”."


def _gaps(spans: list[tuple[float, float]], lowest: int, highest: int) -> Iterator[tuple[int, int]]:
    for low, high in sorted(spans):
        if lowest < low and lowest <= highest:
            yield lowest, int(min(low - 1, highest))
        lowest = int(max(lowest, min(high, highest) + 1))
    if lowest <= highest:
        yield lowest, highest


def _exits(parts: Consequence, book: Book) -> set[str]:
    found: set[str] = set()
    for node in parts:
        own = _exits_of(node, book)
        found |= own - {_ON}
        if _ON not in own:
            return found
    return found | {_ON}


def _exits_of(node: Node, book: Book) -> set[str]:
    match node:
        case GoTo():
            return {node.place}
        case End() | Death() | Return() | GoBack():
            return {_STOP}
        case Visit() if visited := book.places.get(node.place):
            stops = any(isinstance(each, GoTo | End | Death | Battle | Choosing) for each in visited.nodes)
            return {_ON, _STOP} if stops else {_ON}
        case Battle():
            return {_STOP}.union(*(_exits(each, book) for each in (node.won, *filter(None, node.branches))))
        case Trial():
            return _exits(node.made, book) | _exits(node.missed, book) | _exits(node.fumbled or node.missed, book)
        case Once() | Choosing():
            return _exits(node.branches[0], book) | {_ON}
    return set().union(*(_exits(each, book) for each in node.branches)) or {_ON}


def _loops(book: Book, unread: Collection[str]) -> Iterator[Fault]:
    """Each is told once, at the first place that is part of it."""
    exits = {id: sorted(_exits(place.steps, book)) for id, place in book.places.items()}
    sources: dict[str, list[str]] = {}
    for id, ways in exits.items():
        for way in ways:
            sources.setdefault(way if way in book.places else _STOP, []).append(id)
    left = book.places.keys() - reachable([_STOP, *unread], sources)
    for id, place in book.places.items():
        if id in left and id in (loop := reachable(exits[id], exits)):
            left -= loop
            labels = names.listed([each.label for each in book.places.values() if each.id in loop])
            yield Fault(place.line, f"Play goes round {labels} for ever. Give it a choice, or a way out.")


def _links(place: Place, kind: type[GoTo | Visit]) -> Iterator[str]:
    for node in place.nodes:
        if isinstance(node, kind):
            yield node.place
        elif isinstance(node, TableRoll) and kind is Visit:
            yield key_of(node.table)


def _unreached(book: Book) -> Iterator[Fault]:
    links = {id: [*_links(place, GoTo), *_links(place, Visit)] for id, place in book.parts.items()}
    reached = reachable([START, book.first.id, *book.routines], links)
    for id, place in book.places.items():
        if id not in reached:
            yield Fault(place.line, f"{place.label} is never reached: nothing leads to it from the start.")


def _unknown_names(book: Book, kindreds: Collection[str]) -> Iterator[Fault]:
    nodes = [node for _, node in _every_node(book)]
    kept = sorted({node.name for node in nodes if isinstance(node, Count) or (isinstance(node, SetFlag) and node.on)})
    states = {*NAMED_CONDITIONS, *_TYPES, *kindreds, *(node.name for node in nodes if isinstance(node, Condition))}
    for line, clause in _every_clause(book):
        if not isinstance(clause, Flagged | Counted) or clause.name in kept:
            continue
        state = clause.otherwise if isinstance(clause, Flagged) else None
        if not (isinstance(state, Fact) and state.name in states):
            advice = names.suggestion(clause.name, kept)
            yield Fault(line, f"Nothing sets or counts “{clause.name}”. {advice}".strip())
    for line, node in _every_node(book):
        if isinstance(node, TableRoll) and key_of(node.table) not in book.places:
            yield Fault(line, f"“{node.table}” is no place in the book, so only a GM who has saved it can roll on it.")
