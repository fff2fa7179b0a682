"""What holds for any sheet: it reads back, it reads the same however it is saved, and nothing breaks the reader."""

import contextlib
import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.sheets import read_edit, read_foes, read_sheets, write_roster, write_sheet
from grammar.text.files import text_of
from rules.base.attributes import ALIASES, ATTRIBUTES
from rules.base.errors import Refusal
from rules.base.values import Gauge
from rules.characters.character import Character, Talent
from rules.characters.gear.items import Armour, Coins, Item, Weapon
from rules.characters.sheets import adopt
from rules.table.switches import Switches

NAMES = ["Osk", "Zoë O'Neil", "Con", "Guard 2", "=1+1", "Smith, John", "Red Dwarf", "Luck of the Irish", "Lance"]
THINGS = ["sabre", "long bow", "10' pole", "ring (cursed)", "gold tooth", "magic lamp", "Shield of 3 Kings", "rope"]
NOTES = [
    "",
    "heirloom",
    "hums near gold, and 2d6 orcs",
    "ST 5",
    "use: heal 3d6, 5 charges",
    "worth 5 gp; secret worn: iq -3",
]

small = st.integers(0, 40)
bonus = st.integers(-20, 20)
gauges = st.builds(lambda most, lost: Gauge(current=most - lost, max=most), st.integers(1, 1500), small)
basics = {
    "name": st.sampled_from(THINGS),
    "count": st.integers(1, 3),
    "weight": st.integers(0, 1200),
    "price": small,
    "note": st.sampled_from(NOTES),
}
weapons = st.builds(
    Weapon,
    **basics,
    **dict.fromkeys(("dice", "st", "dex"), small),
    **dict.fromkeys(("two_handed", "magic"), st.booleans()),
    adds=bonus,
    missile=st.sampled_from([None, "thrown", "fired"]),
    ammo=st.none() | small,
    poison=st.sampled_from(["", "curare"]),
    held=st.integers(0, 1),
)
armour = st.builds(
    Armour,
    **basics,
    **dict.fromkeys(("hits", "st", "bonus"), small),
    **dict.fromkeys(("magic", "worn", "doubled"), st.booleans()),
)
talents = st.builds(Talent, name=st.sampled_from(THINGS), bonus=bonus, attribute=st.sampled_from([None, *ATTRIBUTES]))


def several(things):
    return st.lists(things, max_size=2).map(tuple)


characters = st.builds(
    Character,
    name=st.sampled_from(NAMES),
    kindred=st.sampled_from(["", "human", "dark elf", "living statue"]),
    type=st.sampled_from([None, "warrior", "wizard", "rogue", "warrior-wizard", "citizen"]),
    level=small,
    ap=st.integers(40, 10**7),
    ap_spent=small,
    attributes=st.dictionaries(st.sampled_from(ATTRIBUTES), gauges),
    mr=st.none() | gauges,
    adds_bonus=bonus,
    missile_bonus=bonus,
    coins=st.builds(Coins, gp=st.integers(0, 5000), sp=small, cp=small),
    talents=several(talents),
    weapons=several(weapons),
    armour=several(armour),
    gear=several(st.builds(Item, **basics)),
    spells=several(st.sampled_from(["Poor Baby", "Detect Magic", "Zap 2"])),
    notes=st.sampled_from([*NOTES, "Name: Other\n\n**CON** 3; Weapons: none", "-1 to all"]),
)


def read(text):
    reading = read_sheets(text)
    assert not reading.unread
    return [adopt(sheet, Switches())[0] for sheet in reading.sheets]


@settings(max_examples=150)
@given(characters)
def test_a_written_sheet_reads_back(character):
    assert read(write_sheet(character)) == [character]


@settings(max_examples=60)
@given(st.lists(characters, min_size=1, max_size=3))
def test_a_written_roster_reads_back(party):
    assert read(write_roster(party)) == party


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(ATTRIBUTES), st.integers(1, 99), min_size=3), st.data())
def test_attributes_are_read_in_any_spelling_order_and_punctuation(values, data):
    pair = data.draw(
        st.sampled_from(["{} {}", "{}: {}", "{}={}", "{} - {}", "{1} {0}", "**{}** {}", "{}...{}", "{} ({})"])
    )
    joint = data.draw(st.sampled_from([" ", ", ", "\n", " | ", " / ", "; ", "\t", "    ", "\n\n", "\n- "]))
    spellings = {key: [word for word in ALIASES if ALIASES[word] == key and word != "sp"] for key in values}
    pairs = [pair.format(data.draw(st.sampled_from(spellings[key])).upper(), values[key]) for key in values]
    [character] = read(f"Osk\n{joint.join(pairs)}")
    assert character.attributes == {key: Gauge.full(value) for key, value in values.items()}


ROSTER = [
    ["Name", "Kin", "Str", "Con", "Weapons"],
    ["Zoë", "elf", "9", "8", "dirk (2+1), sling (2+0)"],
    ["Osk", "", "17", "12", ""],
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(("delimiter", "ending"), [(",", "\r\n"), (";", "\r"), ("\t", "\n")])
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_a_roster_reads_the_same_however_it_was_saved(encoding, delimiter, ending, case):
    text = io.StringIO()
    rows = [["The Muddy Boots", "", ""], [], ROSTER[0], ROSTER[1], [""] * 5, ROSTER[2]]
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    zoe, osk = (sheet.character for sheet in read_sheets(text_of(case(text.getvalue()).encode(encoding))).sheets)
    assert (zoe.name, zoe.kindred, zoe.value("st"), [each.adds for each in zoe.weapons]) == (
        case("Zoë"),
        "elf",
        9,
        [1, 0],
    )
    assert (osk.name, osk.value("st"), osk.value("con"), osk.weapons) == (case("Osk"), 17, 12, ())


PIECES = sorted(
    {*re.findall(r"\w+|\W", Path(__file__).with_name("layouts.txt").read_text("utf-8")), "MR", "9" * 30, "²", "İ"}
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(" \n,:(|"), max_size=40).map("".join) | st.text(max_size=60))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(Refusal):
        read_foes(text)
    with contextlib.suppress(Refusal):
        for sheet in (*read_sheets(text).sheets, *read_edit(text, "Osk").sheets):
            character, _ = adopt(sheet, Switches())
            assert Character.model_validate_json(character.model_dump_json()) == character
            assert all(line in character.notes for line in sheet.unread)
