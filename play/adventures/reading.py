"""An adventure's text, read and checked with the starter lists to hand. Nothing here needs a table."""

from dataclasses import replace
from functools import lru_cache

from grammar.adventures.lists import BookLists
from grammar.adventures.reader import BookReading, read_book
from play.engine.lists import STARTER_LISTS
from play.engine.reader import reader_for
from play.magic.spells import spell_described, spell_meant
from rules.adventures.book import Book, Fault
from rules.adventures.checks import errors_in, warnings_in
from rules.base import names
from rules.base.errors import Refusal
from rules.characters.spellbook import Spell
from rules.magic.actions import Cast
from rules.table.switches import Switches


@lru_cache(maxsize=16)
def checked(text: str) -> BookReading:
    """With every error and warning, in order of line."""
    reading = read_book(text, BookLists(STARTER_LISTS.items, _spell))
    errors, warnings = reading.errors, reading.warnings
    if book := reading.book:
        kindreds = {name for each in STARTER_LISTS.kindreds for name in (each.name, *each.aliases)}
        errors = errors + errors_in(book, reader_for(Switches()), reading.unread)
        warnings = warnings + warnings_in(book, kindreds, reading.unread)
    return replace(reading, errors=_in_order(errors), warnings=_in_order(warnings))


def book_in(text: str) -> Book:
    reading = checked(text)
    if reading.errors or reading.book is None:
        raise Refusal("That adventure has a fault. The GM can add it again with /adventure add, which shows where.")
    return reading.book


def _in_order(faults: list[Fault]) -> list[Fault]:
    return sorted(dict.fromkeys(faults), key=lambda each: each.line)


def _spell(cast: Cast) -> Spell:
    if cast.cost is not None:
        return spell_described(STARTER_LISTS, cast)
    if spell := spell_meant(STARTER_LISTS, cast.spell):
        return spell
    nearest = names.suggestion(cast.spell, [each.name for each in STARTER_LISTS.spells])
    raise Refusal(
        f"“{cast.spell[:60]}” is not a listed spell. {nearest} Any other needs figures: cast fly level 3 cost 7."
    )
