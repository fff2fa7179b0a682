"""Reading loot: `300 gp, 4d6 silver`."""

import re

from grammar.dice.expressions import parse_amount
from grammar.dice.patterns import AMOUNT
from grammar.text.parsing import within
from grammar.text.typography import lowered, tidied
from rules.base.errors import NotationError
from rules.consequences.tree import Coin

_COINS: dict[str, Coin] = {"g": "gp", "s": "sp", "c": "cp"}
_HEAP = re.compile(
    rf"(?P<amount>{AMOUNT}) *(?:(?P<coin>[gsc]p|gold|silver|copper)(?: +(?:pieces?|coins?))?|$)"
    r"(?: *(?:, *and\b|,|;|\+|and\b))? *"
)


def parse_loot(text: str) -> list[tuple[str, Coin]]:
    """Each amount, as dice text, with its coin. A bare amount is gold."""
    text, heaps, position = tidied(text), [], 0
    while position < len(text):
        heap = _HEAP.match(lowered(text), position)
        if heap is None:
            message = "I expected an amount of gp, sp or cp. An item goes to one character, with /gear add."
            raise NotationError(message, text, position, "300 gp, 4d6 sp")
        with within(text, position):
            parse_amount(heap["amount"])
        heaps.append((heap["amount"], _COINS[(heap["coin"] or "g")[0]]))
        position = heap.end()
    return heaps
