"""Reading lists as GMs keep them, and writing them back."""

import csv
import io
from fractions import Fraction

import pytest

from grammar.lists.reader import read_lists
from grammar.lists.writing import write_list
from grammar.text.files import text_of
from play.engine.lists import STARTER_LISTS, starter_list
from rules.base.errors import Refusal
from rules.lists.lists import LIST_NAMES
from tests.support.workbooks import ods, xlsx

ROWS = [["My spells"], [], ["Spell", "Lvl", "Cost (WIZ)", "Effect"], ["Fireball", 3, 8, "5d6 damage, then lk 1"]]
MIXED = """Item,Dice,Hits,ST req.,Cost (gp),Wt,Effect,Source
Swords,,,,,,,
,-,-,-,gp,wu,,
katana,4d+1,,12,"1,200",80,,Eastern book
bark vest,,2,1,3 gp 5 sp,60,,
=candle,,,,０．０５,1,,
wand,,,,900,3,"use: target: 3d6 damage, 5 charges",
crown,,,,500,10,worn: chr +2; secret worn: iq -3,
salve,,,,3,1,heal 1d6,
"""
MONSTERS = """Monster,MR,Armor,Special,No. appearing,Dice,Habitat
Orc,30,2,,1d6,,caves
Cave Troll,3d6x10,,"regenerates 5, 3/[stunned for 1 round], hates the sun",,,
Spider,20,,poison [con -1d6 each round for 3 rounds]; 1/2,3,,
Snake,10,,"poison, 3/stun, 1 per delver",,,
Stirge,8,,1/2,,2d+9,
Bat,10,,flies at night,,,
Thug,,,"ST 20, CON 14, sabre, leather",,,
"""


def read(text):
    return {
        name: {each.name: each for each in found}
        for name, found in read_lists(text, STARTER_LISTS.arms).entries.items()
    }


def separated(delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(ROWS)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "content",
    [separated(",", "utf-8-sig"), separated(";", "cp1252"), separated("\t", "utf-16"), xlsx(ROWS), ods(ROWS)],
    ids=["csv", "semicolons", "tsv", "xlsx", "ods"],
)
def test_every_kind_of_spreadsheet_reads_alike(content):
    found = read_lists(text_of(content))
    [spell] = found.entries["spells"]
    assert (spell.name, spell.level, spell.cost, spell.does, spell.harms) == (
        "Fireball",
        3,
        8,
        "5d6 damage, then L1 LK",
        True,
    )
    assert "“My spells”" in found.remarks[0]


def test_one_table_can_hold_weapons_armour_and_gear():
    found = read(MIXED)
    katana, vest, gear = found["weapons"]["katana"], found["armour"]["bark vest"], found["gear"]
    assert (katana.dice, katana.adds, katana.st, katana.price, katana.note) == (4, 1, 12, 1200, "Source: Eastern book")
    assert (vest.hits, str(vest.price_of(1)), str(gear["=candle"].price_of(3))) == (2, "3 gp, 5 sp", "1 sp, 5 cp")
    assert (gear["wand"].powers.charges, gear["salve"].powers.use, gear["crown"].secret.worn) == (
        5,
        "heal 1d6",
        "IQ -3",
    )
    assert "“Swords”" in read_lists(MIXED).remarks[1]


def test_a_monsters_traits_are_read_as_a_foes_are_and_its_words_are_kept():
    found = read(MONSTERS)["monsters"]
    assert (str(found["Orc"]), found["Orc"].notes) == ("1d6 Orc: MR 30, armour 2", "Habitat: caves")
    assert (found["Cave Troll"].traits.regenerates, found["Cave Troll"].notes) == (5, "hates the sun")
    assert (found["Bat"].notes, found["Thug"].armour, str(found["Stirge"].attack)) == ("flies at night", 6, "2d6+9")


@pytest.mark.parametrize("cell", ["3/2", "1.5", '"1,5"', "x1.5", "× 1½", "1 1/2", "150%", "1.50"])
def test_a_multiplier_however_it_is_written(cell):
    assert read(f"Kindred,STR,WIZ\nOgre,{cell},0.666666666666667")["kindreds"]["ogre"].multipliers == {
        "st": Fraction(3, 2),
        "pow": Fraction(2, 3),
    }


def test_what_is_written_reads_back_unchanged_and_holds_no_formula_or_date():
    lists = [(name, starter_list(name, edition)) for name in LIST_NAMES[:-1] for edition in ("5e", "deluxe")]
    for text in (MIXED, MONSTERS, "name,level,cost,effect\n@Zap,1,2 a point,+2 ST\n'Tis,1,1,-ish words"):
        lists += read_lists(text, STARTER_LISTS.arms).entries.items()
    for name, entries in lists:
        text = write_list(name, entries)
        assert read_lists(text, STARTER_LISTS.arms).entries == {name: entries}
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@")) or cell in ("1/2", "2/3")] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'name,level,cost,effect\nA,1,1,"two\nlines"\n\nB,two,1,',
            "Row 4 (B): Under level, “two” is not a whole number",
        ),
        ("name,level,cost\nA,1,", "Row 2 (A): Its cost cell is empty"),
        ("name,level,cost\nA,1,1\nB,,", "Row 3 (B): Its level cell is empty"),
        ("name,level,cost\n,1,1", "Row 2: It has no name"),
        ("name,level,cost\nA,1,1\na,1,2", "Row 2 has the same name"),
        ("name,level,cost,effect\nA,1,1,2d6 damage, stunned", "“stunned” is under no heading"),
        ("name,level,cost,effect\nA,1,1,[[2d6 dmage]]", "Row 2 (A)"),
        ("spell,cost,effect\nA,1,light", "no column headed level"),
        ("name,cost,effect\nA,1,light", "cannot tell which list"),
        ("name,dice,adds\nA,1d8,", "six-sided"),
        ("name,dice,adds\nA,3d+4,2", "Give them once"),
        ("name,dice,price\nA,3,1.200", "thousands or decimals"),
        ("name,hits,price\nA,3,-5", "a price such as"),
        ("name,price,effect\nA,3,use: frobnicate the 3", "could not read what the A does"),
        ("kindred,st,iq\nogre,2026-03-02,1", "made a date of it"),
        ("kindred,st,iq\nogre,0,1", "a multiplier such as"),
        ("kindred,st,iq\nogre,46083,1", "at most 1,000"),
        ("name,st,iq,lk,con\nFang,13,10,14,12", "a character's attributes"),
        ("name,kindred,st,iq,lk\nFang,elf,13,10,14", "roster"),
        ("name,mr\norc,lots", "Under mr"),
        ("name,mr,mr\norc,1,2", "Two of its columns"),
        ("name,level,cost", "no rows"),
        ("Dear diary", "no row of headings"),
        ("name,price\n" + "x,1\n" * 3000, "at most 2,000 rows"),
    ],
    ids=lambda each: each[:40],
)
def test_a_fault_is_named_by_its_row_and_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read_lists(text)
    assert cause in refused.value.message
