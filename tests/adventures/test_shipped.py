"""The adventures that come with the bot are fit to play, and so is the manual's example."""

from pathlib import Path

import pytest

from data.adventures import shipped
from play.adventures.newcomers import NEWCOMERS
from play.adventures.reading import checked
from tests.support.books import played

MANUAL = Path(__file__).parents[2] / "docs" / "writing-adventures.md"
FITS_A_PHONE = 38
RUNS = 200


@pytest.mark.parametrize("name", ["everlasting-soup", "five-to-six"])
def test_every_choice_fits_a_phone(name):
    places = checked(shipped()[name]).book.places.values()
    assert [choice.label for place in places for choice in place.choices if len(choice.label) > FITS_A_PHONE] == []


def test_newcomers_win_the_solo_a_fifth_to_a_half_of_the_time_and_between_them_see_every_place():
    solo = shipped()["everlasting-soup"]
    warrior, wizard = (played(solo, RUNS, NEWCOMERS[type], seed=1) for type in ("warrior", "wizard"))
    for summary in (warrior, wizard):
        assert RUNS / 5 <= summary.endings["won"] <= RUNS / 2
        assert summary.stuck == {}
    assert set(warrior.never_reached) & set(wizard.never_reached) == set()


def test_the_manuals_example_has_no_faults():
    reading = checked(MANUAL.read_text("utf-8").split("~~~")[1].removeprefix("markdown\n"))
    assert (reading.errors, reading.warnings) == ([], [])
    assert list(reading.book.places) == ["1", "2", "3", "home"]
