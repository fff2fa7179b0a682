"""A number that is spelt out reads as its digits do."""

import pytest

from grammar.characters.gear import parse_wanted
from grammar.characters.rest import parse_rest
from grammar.consequences.language import parse_consequence
from grammar.text.lengths import feet_of


@pytest.mark.parametrize(
    ("words", "digits"),
    [("seven", 7), ("eighteen", 18), ("sixty", 60), ("twenty-five", 25), ("forty two", 42)],
)
@pytest.mark.parametrize(
    ("read", "phrase"),
    [
        (parse_consequence, "st +2 for {} rounds"),
        (parse_wanted, "{} arrows"),
        (feet_of, "{} ft"),
        (parse_rest, "{} hours"),
    ],
)
def test_words_read_as_digits(read, phrase, words, digits):
    assert read(phrase.format(words)) == read(phrase.format(digits))


@pytest.mark.parametrize("name", ["ten foot pole", "twenty five feet of rope", "seven league boots", "two handed axe"])
def test_a_measure_in_an_items_name_is_no_count(name):
    wanted = parse_wanted(name)
    assert (wanted.count, wanted.words) == (1, name)
