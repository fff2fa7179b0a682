"""Dice shortcuts, berserk dice and the dice used in play."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data import entropy
from rules.base.errors import Refusal
from rules.dice.berserk import roll_berserk
from rules.dice.shortcuts import in_halves, parse_shortcut
from tests.support.dice import Loaded


@pytest.mark.parametrize(
    ("word", "count", "groups"),
    [
        ("max6", 6, [(6, 1)]),
        ("max6", 7, [(5, 1), (1, 2)]),
        ("max6", 12, [(6, 2)]),
        ("max6", 14, [(4, 2), (2, 3)]),
        ("max6", 62, [(4, 10), (2, 11)]),
        ("max10", 67, [(3, 6), (7, 7)]),
        ("factor10", 31, [(3, 10), (1, 1)]),
        ("halve", 13, [(6, 2), (1, 1)]),
        ("all", 0, []),
    ],
)
def test_groups(word, count, groups):
    assert [group[:2] for group in parse_shortcut(word).groups(count)] == groups


@pytest.mark.parametrize(
    ("word", "count", "faces", "total", "spite"),
    [("max6", 10, [3, 6, 1, 6, 2, 5], 37, 3), ("factor10", 31, [6, 4, 4, 3], 143, 10), ("avg6", 31, [1] * 6, 93, 4)],
)
def test_a_multiplier_applies_to_spite_too(word, count, faces, total, spite):
    pool = parse_shortcut(word).roll(count, Loaded(*faces))
    assert (pool.total, pool.spite) == (total, spite)


def test_how_much_wider_results_get():
    assert [round(parse_shortcut(word).deviation(60), 1) for word in ("all", "max6")] == [13.2, 41.8]


def test_halves():
    assert [in_halves(13, 15), in_halves(4, -1), in_halves(2, 0)] == ["6.5d6+7.5", "2d6-0.5", "1d6"]


@pytest.mark.parametrize("word", ["max7", "factor0", "avg", "quick", "factor99999"])
def test_other_words_are_refused(word):
    with pytest.raises(Refusal):
        parse_shortcut(word)


@given(st.sampled_from(["all", "max6", "max10", "factor3", "factor10", "halve", "avg6"]), st.integers(0, 500))
def test_shortcuts_keep_the_mean(word, count):
    shortcut = parse_shortcut(word)
    lowest, highest = (shortcut.roll(count, Loaded(*[face] * count)).total for face in (1, 6))
    assert (lowest + highest) / 2 == 3.5 * count - 0.5 * (shortcut.averaged(count) % 2)


def test_berserk_sets_are_rolled_again_in_order_of_arrival_low_face_first():
    roll = roll_berserk(5, Loaded(5, 2, 5, 2, 5, 6, 6, 1, 3, 4, 1, 2))
    assert roll.throws == ((5, 2, 5, 2, 5), (6, 6), (1, 3, 4), (1, 2))
    assert (roll.total, roll.spite, roll.matched) == (42, 2, True)


def test_a_later_round_forces_a_match():
    assert not roll_berserk(3, Loaded(4, 1, 6)).matched
    roll = roll_berserk(3, Loaded(4, 1, 6, 2, 3), force_match=True)
    assert (roll.throws, roll.total) == (((1, 1, 6), (2, 3)), 13)
    assert roll_berserk(1, Loaded(4), force_match=True).total == 4


@pytest.mark.parametrize("sides", [1, 6, 20, 100, 255])
def test_every_byte_of_entropy_gives_each_face_the_same_share(sides, monkeypatch):
    monkeypatch.setattr(entropy.os, "urandom", lambda count: bytes(reversed(range(256))))
    share = 256 // sides
    assert Counter(entropy.SystemDice().roll(share * sides, sides)) == dict.fromkeys(range(1, sides + 1), share)


@pytest.mark.parametrize("sides", [2, 129, 256, 1_000_000])
def test_system_dice_give_as_many_faces_as_asked(sides):
    faces = entropy.SystemDice().roll(1000, sides)
    assert len(faces) == 1000
    assert 1 <= min(faces) <= sides / 2 < max(faces) <= sides
    assert entropy.SystemDice().roll(0, sides) == []
