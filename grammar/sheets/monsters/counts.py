"""How many there are: `3`, `three`, `a pair of`, `2d6`, `1-4`."""

import re

from grammar.text.number_words import SPELT, spelt
from grammar.text.patterns import any_of

_NUMBERS = {"pair of": 2, "couple of": 2, "brace of": 2, "trio of": 3, "single": 1, "lone": 1}
_NUMBERS |= {"dozen": 12, "half dozen": 6, "half a dozen": 6, "two dozen": 24, "score of": 20}
_USUAL_DICE = (3, 4, 6, 8, 10, 12, 20)

COUNT = (
    r"(?:\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?|\d{1,3}(?: ?- ?| to )\d{1,3}|\d{1,9}"
    rf"|{any_of(_NUMBERS)}|{SPELT})(?![^\W_x]|x\w|[-'%/]|[.,]\d)"
)
GROUP = (
    r"(?:(?:\w+ )?(?P<group>horde|band|pack|group|gang|patrol|party|squad|swarm|nest|flock|troop|mob|family|total) of )"
)
"""What may stand before a count: `a pack of 6 wolves`."""


def count_of(written: str) -> str:
    """As a dice expression. A range is the dice that give it."""
    written = written.casefold()
    if span := re.fullmatch(r"(\d+)(?: ?- ?| to )(\d+)", written):
        low, high = sorted(map(int, span.groups()))
        if low and high % low == 0 and high // low in _USUAL_DICE:
            return f"{low}d{high // low}"
        return f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")
    if re.fullmatch(SPELT, written):
        return str(spelt(written))
    return str(_NUMBERS.get(re.sub("[_-]", " ", written), written.replace(" ", "")))
