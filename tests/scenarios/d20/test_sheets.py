import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.reading import read_file
from grammar.d20.deeds import parse_attack, parse_wound
from grammar.d20.sheets import is_d20, read_d20_foes, read_d20_sheets
from grammar.d20.writing import write_d20_sheet
from rules.base.errors import Refusal
from rules.characters.d20_stats import SIZES
from rules.characters.sheets import adopt
from rules.d20.actions import Attack, Damage, Heal, Treat
from rules.d20.body import wound_points
from rules.table.switches import Switches
from tests.scenarios.d20.conftest import BOBO, VEX, points, sheet
from tests.support.harness import FANG


def read(text):
    return [adopt(each, Switches())[0] for each in read_d20_sheets(text).sheets]


@pytest.mark.parametrize(
    "text",
    [
        "Bobo, dagger 1d4 tiny piercing, attack +1, AC 14, will +0, "
        "fort +1, hp 5, Con 13 Dex 14 Str 10, level 1, small",
        "Bobo small level 1 STR 10 DEX 14 CON 13 5 hp Fort +1 Will 0 AC 14 attack +1 tiny dagger 1d4 piercing",
        "**Bobo**\nSize: Small\n1st level\n- Str 10 (+0)\n- Dex 14 (+2)\n- Con 13 (+1)\nHit points: 5\n"
        "Saves: Fortitude +1, Will +0\nArmor Class: 14\nAttack bonus: +1\nWeapons: dagger (1d4, Tiny, piercing).",
        "Name: Bobo; Small; Lvl 1; Str 10, Dex 14, Con 13; VP 5; Fort +1, Will +0; AC 14; "
        "+1 to hit; dagger 1d4, tiny, piercing",
        "Name,Size,Level,Str,Dex,Con,HP,Fort,Will,AC,Attack,Weapons\n"
        "Bobo,small,1,10,14,13,5,+1,0,14,+1,dagger 1d4 tiny piercing",
    ],
)
def test_a_sheet_reads_the_same_in_any_layout(text):
    assert is_d20(text)
    assert read(text) == read(BOBO)


def test_a_tunnels_and_trolls_sheet_is_not_taken_for_one():
    assert not is_d20(FANG)
    assert not is_d20("Porter MR 14, hp 3, con 4")


@pytest.mark.parametrize("gap", ["\n", "\n\n", "; ", ", ", " "])
def test_a_party(gap):
    assert read(BOBO + gap + VEX) == read(BOBO) + read(VEX)


def test_a_roster_keeps_its_rows_apart_under_a_title():
    reading = read_d20_sheets('The party\n\nName,Level,Con,HP,AC\n"Ida, Bold",,13,5,14\nUlf,3,12,20,16\nEd,1,2,3,4,5,6')
    assert [(each.character.name, each.character.level) for each in reading.sheets] == [("Ida, Bold", 1), ("Ulf", 3)]
    assert reading.misaligned == ("Ed,1,2,3,4,5,6",)


def test_a_party_in_blocks():
    blocks = "\n\n".join(each.replace(", ", "\n") for each in (BOBO, VEX))
    assert read(blocks) == read(BOBO) + read(VEX)


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("longsword 1d8+2 19-20/x2 slashing", ("longsword", "1d8+2", None, 19, 2, None, False)),
        ("Battleaxe +5 melee (1d8−1, ×3, Medium)", ("Battleaxe", "1d8-1", "medium", 20, 3, 5, False)),
        ("+1 rapier d6+1 crit 18–20", ("+1 rapier", "1d6+1", None, 18, 2, None, False)),
        ("long bow: 1d8 20/x3", ("long bow", "1d8", None, 20, 3, None, True)),
        ("scythe 2d4x4 large", ("scythe", "2d4", "large", 20, 4, None, False)),
    ],
)
def test_weapons(text, figures):
    [each] = read(f"Ida, hp 8, {text}")[0].d20.weapons
    assert (each.name, each.damage, each.size, each.threat, each.multiplier, each.attack, each.ranged) == figures


def test_wound_points_by_size():
    assert [wound_points(13, size) for size in SIZES] == [1, 5, 9, 11, 13, 17, 21, 29, 45]
    assert read("Ida, fine, Con 10, hp 1, Toughness x2")[0].d20.wounds.max == 7
    assert read("Ida, Con 10, hp 1, Feats: Toughness, Dodge")[0].d20.wounds.max == 13


@pytest.mark.parametrize(("text", "vitality"), [("hp 7", 7), ("hit dice 12", 18), ("HD 3d8", 24), ("hit die d6", 20)])
def test_vitality_is_hit_dice_and_con_unless_it_is_stated(text, vitality):
    assert read(f"Ida, level 3, Con 14, {text}")[0].d20.vitality.max == vitality


def test_the_rest_of_a_sheet_is_kept():
    reading = read_d20_sheets("Tiny Tim, small halfling rogue, Con 9, hp 4, 12 gp, owes the guild 3 favours")
    [tim] = reading.sheets
    assert (tim.character.name, tim.character.kindred, tim.character.type) == ("Tiny Tim", "halfling", "rogue")
    assert (tim.supplement.stats.size, tim.character.coins.gp) == ("small", 12)
    assert reading.unread == ("owes the guild 3 favours",)


@pytest.mark.parametrize("start", ["Tiny, small", "small, Tiny Tim", "Tiny (small halfling)", "Name: Tiny, size small"])
def test_a_name_is_not_a_size(start):
    [tiny] = read(f"{start}, Con 13, hp 5")
    assert (tiny.name[:4], tiny.d20.size) == ("Tiny", "small")


def test_a_written_sheet_reads_back():
    [vex] = read(f"{VEX}, Wis 9, init +4, speed 40 ft, toughness, touch 12, elf, 3 gp, sling +6 1d4\nGear: rope")
    assert read(write_d20_sheet(vex)) == [vex]


@pytest.mark.parametrize("gap", ["\n", "; ", ", ", " and "])
def test_foes(gap):
    foes = read_d20_foes(gap.join(("3x orc hp 5 AC 13", "1d4 rats, tiny, hp 1", "an ogre hp 26")))
    assert [(each.count, each.sheet.character.name) for each in foes] == [("3", "orc"), ("1d4", "rats"), ("1", "ogre")]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("7 Slashing damage.", Damage("7", types=("slashing",))),
        ("orc 2 takes 2d6+1 fire", Damage("2d6+1", who="orc 2")),
        ("5 piercing straight to WP on orc 2", Damage("5", True, ("piercing",), who="orc 2")),
        ("heal Bobo 5 wp", Heal("5", "wounds", who="Bobo")),
        ("treat orc 2 +4 by Vex", Treat("Vex", 4, who="orc 2")),
    ],
)
def test_wound_phrases(text, action):
    assert parse_wound(text) == action


@pytest.mark.parametrize(
    "parts",
    [
        ("treat", "Bobo", "+4", "rolled 17"),
        ("first aid", "Bobo", "heal +3", "bleeding"),
        ("treat Bobo", "by Ann", "+4"),
        ("dream", "Bobo", "stop bleeding"),
        ("heal", "5", "Bobo", "wounds"),
        ("act", "Bobo", "assisted"),
    ],
)
def test_a_verb_and_its_options_come_in_any_order(parts):
    for order in permutations(parts):
        assert parse_wound(" ".join(order)) == parse_wound(" ".join(parts)), order


def test_attack_phrases():
    assert parse_attack("attack orc 2 with my long sword, flanking -1") == Attack(
        "orc 2", "long sword", flanking=True, bonus=-1
    )
    assert parse_attack("attack with dagger at orc 2") == Attack("orc 2", "dagger")


WORDS = re.split(" ", VEX + " ( ) , ; \n / - x3 19-20 d 0d0 name: hd toughness 99999999999999 heal to wp with")


@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_jumble_is_read_or_refused(text):
    for reader in (read, read_d20_foes, parse_wound, parse_attack):
        try:
            assert reader(text) is not None
        except Refusal as refusal:
            assert refusal.message


def test_the_command_line_reads_one(tmp_path):
    (path := tmp_path / "bobo.txt").write_text(BOBO, encoding="utf-16")
    [bobo] = read_file(path)[0]["characters"]
    assert (bobo["vitality"], bobo["wounds"]) == ({"current": 5, "max": 5}, {"current": 11, "max": 11})


async def test_an_edit_keeps_the_damage_taken(d20):
    await d20.ann("wound", what="2")
    await d20.ann("wound", what="3 wp")
    assert "AC 14 → 15" in await d20.ann("char edit", changes="hp 9, Con 14, AC 15, dagger 1d4+1, sling 1d3")
    assert points(d20, "Bobo") == (7, 9)
    assert [each.damage for each in sheet(d20, "Bobo").d20.weapons] == ["1d4+1", "1d3"]


async def test_the_form_rewrites_the_sheet(d20):
    before = sheet(d20, "Vex")
    text = write_d20_sheet(before).replace("Tumble: +7\n", "").replace("AC: 16", "AC: 18")
    await d20.bob.submit(await d20.bob("char edit"), sheet=text, notes="")
    assert sheet(d20, "Vex") == before.but(d20=before.d20.but(tumble=None, ac=18))


@pytest.mark.parametrize(("changes", "left"), [("weapons: none", []), ("weapons: none, sling 1d3", ["sling"])])
async def test_an_edit_can_take_the_weapons_away(d20, changes, left):
    await d20.ann("char edit", changes=changes)
    assert [each.name for each in sheet(d20, "Bobo").d20.weapons] == left
    assert (points(d20, "Bobo"), sheet(d20, "Bobo").notes) == ((5, 11), "")


async def test_an_edit_of_size_or_con_refits_the_wound_points(d20):
    assert "WP 11/11 → 13/13" in await d20.ann("char edit", changes="size: medium")
    assert "WP 13/13 → 8/8" in await d20.ann("char edit", changes="Con 8")
