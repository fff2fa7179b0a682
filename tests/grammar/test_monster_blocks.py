"""Foes as they are pasted from a bestiary, a room's description or a random table."""

import pytest

from grammar.sheets import read_foes
from rules.base.errors import NotationError, Refusal
from rules.characters.ratings import CombatDice
from rules.fights.foes import Special

BESTIARY = """\
**Cave Bear**
MR: 70 (8d6+35)
Special Abilities: thick fur stops 4 hits
Number appearing: 1d3
Packs of 2-5 winter together. Treasure: 2d6 gp

Name: Giant Spider
Type: Vermin
Monster Rating: 30
Dice: 4
Adds: 15
Special: 2/paralyse, 1/2
INT 3  WIZ 8
"""
TABLE = """\
d4 What comes
1 A marsh light MR 14, WIZ 3 9 feet up.
2 An old badger. MR. 22. Bites.
3 A drowned monk MR 41 Wet robes stop 2 hits.
4 A heron MR 8
"""


def met(text):
    return [(foe.count, foe.name, foe.mr, foe.armour) for foe in read_foes(text).foes]


def test_bestiary_entries():
    reading = read_foes(BESTIARY)
    bear, spider = reading.foes
    assert met(BESTIARY) == [("1d3", "Cave Bear", "70", 4), ("1", "Giant Spider", "30", 0)]
    assert (bear.attack, spider.attack) == (CombatDice(dice=8, adds=35), CombatDice(dice=4, adds=15))
    assert spider.specials == (Special(sixes=2, effect="paralyse"), Special(sixes=1, spite=2))
    assert {key: gauge.max for key, gauge in spider.attributes.items()} == {"iq": 3, "pow": 8}
    assert "Packs of 2-5 winter together. Treasure: 2d6 gp" in reading.unread


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("3 orcs MR 20 each; ogre MR 60 armour 4", [("3", "orcs", "20", 0), ("1", "ogre", "60", 4)]),
        ("1 orc MR 20\n2 goblins MR 10", [("1", "orc", "20", 0), ("2", "goblins", "10", 0)]),
        ("Goblins (4), MR 10", [("4", "Goblins", "10", 0)]),
        ("Two ghouls (MR 24 each) and a wight (MR 50) lurk here.", [("2", "ghouls", "24", 0), ("1", "wight", "50", 0)]),
        ("It is 30 feet wide. Four newts swim here. Each newt has a monster rating of 12.", [("4", "newt", "12", 0)]),
        ("| Monster | MR | Armour | Number |\n|-|-|-|-|\n| Orc | 20 | 2 | 3 |", [("3", "Orc", "20", 2)]),
        ("Name,MR\nOrc,20\nTroll,80", [("1", "Orc", "20", 0), ("1", "Troll", "80", 0)]),
        ("Ooze / MR: 2d6 × 10\nIt drips for 1d6 damage.", [("1", "Ooze", "2d6 × 10", 0)]),
        ("Bandit Chief\nST 15 DEX 13 CON 14\nSabre 3d+4\nArmour: 6", [("1", "Bandit Chief", None, 6)]),
    ],
)
def test_names_counts_ratings_and_armour(text, foes):
    assert met(text) == foes


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Wolves / MR: 18\nThey hunt at dusk.", "How many wolves?"),
        ("Rat MR 5-10. It bites.", "Which rating"),
        ("Ogre\nMR: 60\nCombat dice: 3d+30", "MR 60 makes 7d6+30"),
    ],
)
def test_what_is_unclear_is_asked(text, question):
    assert question in " ".join(read_foes(text).questions)


@pytest.mark.parametrize("text", [TABLE, TABLE.replace("\n", " ")], ids=["lines", "run together"])
def test_a_rows_number_is_a_face_and_not_a_count(text):
    reading = read_foes(text)
    assert (reading.die, reading.foes) == ("1d4", ())
    rows = [(row.low, foe.count, foe.mr, foe.armour) for row in reading.rows for foe in row.foes]
    assert rows == [(1, "1", "14", 0), (2, "1", "22", 0), (3, "1", "41", 2), (4, "1", "8", 0)]


def test_rows_can_span_faces_and_hold_no_foe():
    reading = read_foes("2-6 nothing\n7-11 1d4 bats MR 4\n12 troll MR 80")
    assert reading.die == "2d6"
    assert [(row.low, row.high, len(row.foes)) for row in reading.rows] == [(2, 6, 0), (7, 11, 1), (12, 12, 1)]


def test_a_slip_in_typed_notation_is_an_error_and_not_prose():
    with pytest.raises(NotationError, match="armuor"):
        read_foes("orc MR 20 armuor 4")


def test_a_block_is_held_to_the_limits():
    with pytest.raises(Refusal, match="an MR is at most"):
        read_foes("Dragon\nMonster Rating: 20,001\nIt sleeps.")


@pytest.mark.parametrize("name", ["He Who Lurks Below", "The Thing That Should Not Be", "man with a hat", "Orc A"])
def test_a_typed_name_is_kept_whole(name):
    assert met(f"{name} MR 20") == [("1", name, "20", 0)]


def test_dice_after_a_dash_are_no_part_of_the_rating():
    assert met("Ogre MR 40 - 5d6+20") == [("1", "Ogre", "40", 0)]


def test_a_paste_that_is_too_long_is_refused():
    with pytest.raises(Refusal, match="150,000 characters"):
        read_foes("orc MR 20\n" + "It growls.\n" * 15_000)
