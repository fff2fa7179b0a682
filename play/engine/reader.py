"""The grammar, as it is passed to the rules."""

from grammar.characters.gear import item_described
from grammar.consequences.language import parse_predicate, read_wording
from grammar.dice.expressions import parse_expression
from play.engine.lists import STARTER_LISTS
from rules.consequences.reader import Reader
from rules.lists.lists import Lists
from rules.table.switches import Switches


def reader_for(switches: Switches, lists: Lists = STARTER_LISTS) -> Reader:
    """At a table, use `Game.reader`, which knows the table's own gear."""
    return Reader(
        switches, parse_expression, read_wording, parse_predicate, lambda words: item_described(words, lists.items)
    )
