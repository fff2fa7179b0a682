"""Gear from the starter lists, given by name alone."""

import pytest

from grammar.fights.foes import parse_foes
from grammar.sheets import read_sheets
from play.engine.lists import STARTER_LISTS
from rules.base.errors import NotationError


@pytest.mark.parametrize(
    ("gear", "read"),
    [
        ("sabre leather", "armour 6, ST 20, CON 14, sabre 3d6+4"),
        ("with a sabre, leather armour and buckler", "armour 9, ST 20, CON 14, sabre 3d6+4"),
        ("leather sabre 2d+1", "armour 6, ST 20, CON 14, sabre 2d6+1"),
        ("sabre leather 5 hits", "armour 5, ST 20, CON 14, sabre 3d6+4"),
        ("sabre armour 2", "armour 2, ST 20, CON 14, sabre 3d6+4"),
        ("leather whip 2d", "ST 20, CON 14, leather whip 2d6"),
    ],
)
def test_a_foe_with_attributes_takes_listed_figures(gear, read):
    (foe,) = parse_foes(f"thug ST 20 CON 14 {gear}", STARTER_LISTS.items)
    assert str(foe) == f"thug: {read}"


@pytest.mark.parametrize("text", ["thug ST 20 CON 14 sabre trombone", "orc MR 20 leather"])
def test_unlisted_gear_and_gear_beside_a_rating_need_figures(text):
    with pytest.raises(NotationError, match="I could not read"):
        parse_foes(text, STARTER_LISTS.items)


def test_a_sheet_needs_no_comma_between_listed_items():
    (sheet,) = read_sheets("Fang ST 20 CON 14 sabre leather", STARTER_LISTS.items).sheets
    assert [(each.name, each.dice) for each in sheet.character.weapons] == [("sabre", 3)]
    assert [(each.name, each.hits) for each in sheet.character.armour] == [("leather", 6)]
