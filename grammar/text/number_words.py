"""Numbers that are spelt out: `seven`, `twenty-five`, `third`."""

import re

from grammar.text.patterns import any_word

_SMALL = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

CARDINALS = {word: value for value, word in enumerate(_SMALL.split(), 1)}
CARDINALS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}

SPELT = rf"(?:{any_word(_TENS.split())}[ -])?{any_word(CARDINALS)}"
"""A pattern for any number from one to ninety-nine."""


def spelt(words: str) -> int:
    """The value of a match of `SPELT`."""
    return sum(CARDINALS[word] for word in re.split("[ -]", words.lower()))
