"""The grammar, as it is passed to the rules."""

from data import lists
from grammar.characters.gear import item_described
from grammar.consequences.language import parse_predicate, read_wording
from grammar.dice.expressions import parse_expression
from rules.characters.gear.items import Item
from rules.consequences.reader import Reader
from rules.table.switches import Switches


def reader_for(switches: Switches) -> Reader:
    return Reader(switches, parse_expression, read_wording, parse_predicate, _item)


def _item(words: str) -> Item:
    return item_described(words, lists.gear())
