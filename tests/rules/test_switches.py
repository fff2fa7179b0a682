"""Each switch, changed alone, changes an outcome. Those of fights and falls are tested with them."""

import pytest

from data.lists.presets import presets
from play.engine.lists import STARTER_LISTS
from rules.base.values import Gauge
from rules.characters.adds import missile_adds, personal_adds, protection, warrior_dice
from rules.characters.character import Character
from rules.characters.gear.items import Armour
from rules.table.switches import Switches

PRESETS = """
switch            house       5e             7.5              deluxe
fumble            3           4              3                3
level_bonus       off         off            on               off
importance        on          off            off              off
failed_ap         full        full           full             full
speed_adds        off         off            on               on
negative_adds     on          on             on               off
missile_adds      fired       double_dex     personal         personal
warrior           level_adds  double_armour  adds_and_armour  level_dice
spite             sixes       off            sixes            sixes
monster_dice      shrink      shrink         keep             keep
missiles_in_total hit         never          hit              always
fatigue           con         off            off              off
dead_at           0           0              -10              -10
magic_pool        pow         st             pow              pow
advancement       levels      levels         buy              buy
fall_level_bonus  on          off            off              off
strain            on          off            off              off
taro              on          off            on               on
attribute_names   st_iq_pow   st_iq_pow      str_int_wiz      str_iq_wiz
roll_to_cast      off         off            on               off
higher_spells     multiply    multiply       double           double
resistance        off         off            on               off
casting_kills     off         on             off              off
level_from        highest     highest        type             highest
talent_bonus      given       given          1d6              3
human_reroll      off         off            off              on
kindreds          5e          5e             7.5              deluxe
rounding          down        down           down             toward_roll
hits              equal       equal          equal            equal
dice              all         all            all              all
heart_burst       off         off            off              off
magic_armour_spite none       none           none             none
poison_spite      always      always         always           always
hide_mr           on          on             on               on
"""
HEADER, *ROWS = (line.split() for line in PRESETS.strip().splitlines())
GEAR = {item.name: item for item in STARTER_LISTS.arms}


def delver(**scores):
    return Character(name="Vex", attributes={key: Gauge.full(value) for key, value in scores.items()})


@pytest.mark.parametrize("name", HEADER[1:])
def test_a_preset_sets_every_switch(name):
    [switches] = [preset.switches for preset in presets() if preset.name == name]
    assert {row[0]: switches.word(row[0]) for row in ROWS} == {row[0]: row[HEADER.index(name)] for row in ROWS}


@pytest.mark.parametrize(
    ("switches", "adds"),
    [({}, 3), ({"speed_adds": True}, 5), ({"negative_adds": False}, 6)],
)
def test_personal_adds(switches, adds):
    assert personal_adds(delver(st=6, dex=18, lk=12, spd=14), Switches(**switches)) == adds


def test_adds_come_from_current_values():
    tired = delver(st=20).with_gauge("st", Gauge(current=7, max=20))
    assert personal_adds(tired, Switches()) == -2


@pytest.mark.parametrize(("rule", "bow", "sling"), [("fired", 13, 4), ("double_dex", 10, 10), ("personal", 4, 4)])
def test_missile_adds(rule, bow, sling):
    archer, switches = delver(st=6, dex=18, lk=13), Switches(missile_adds=rule)
    assert [missile_adds(archer, GEAR[name], switches) for name in ("longbow", "sling")] == [bow, sling]


@pytest.mark.parametrize(
    ("rule", "adds", "armour", "dice"),
    [
        ("level_adds", 4, 6, 0),
        ("cumulative_adds", 10, 6, 0),
        ("double_armour", 0, 12, 0),
        ("adds_and_armour", 4, 12, 0),
        ("level_dice", 0, 6, 4),
    ],
)
def test_what_a_level_4_warrior_gains(rule, adds, armour, dice):
    warrior, switches = delver(st=10).but(type="warrior", level=4, armour=(GEAR["leather"],)), Switches(warrior=rule)
    gains = (personal_adds, protection, warrior_dice)
    assert [gain(warrior, switches) for gain in gains] == [adds, armour, dice]
    assert missile_adds(warrior, None, switches) == adds
    assert [gain(warrior.but(type="rogue"), switches) for gain in gains] == [0, 6, 0]


@pytest.mark.parametrize(("dead_at", "conditions"), [(0, "up dead dead dead"), (-10, "up down down dead")])
def test_dead_at(dead_at, conditions):
    assert [delver(con=con).condition(Switches(dead_at=dead_at)) for con in (1, 0, -9, -10)] == conditions.split()


@pytest.mark.parametrize(
    ("rule", "value", "faces", "usually", "switched"),
    [
        ("fumble", "4", (1, 3), "makes it by 3", "fumbles"),
        ("level_bonus", "on", (2, 3), "misses by 1", "makes it by 1"),
        ("importance", "off", (2, 3), "+50 AP", "+10 AP"),
        ("failed_ap", "base", (2, 3), "+50 AP", "+10 AP"),
    ],
)
async def test_the_switches_of_a_saving_roll(table, rule, value, faces, usually, switched):
    roll = "lk 1 +5" if rule == "fumble" else "lk 2 +5 stressful"
    table.dice.load(*faces, *faces)
    assert usually in await table.gm("sr", roll=roll, who="Fang")
    await table.gm("table set", rule=rule, value=value)
    assert switched in await table.gm("sr", roll=roll, who="Fang")


async def test_failed_ap_none_pays_nothing_for_a_miss(table):
    await table.gm("table set", rule="failed_ap", value="none")
    table.dice.load(2, 3, 5, 6)
    await table.ann.do("sr lk 2; sr lk 2")
    assert table.character("Fang").ap == 22


async def test_the_rules_card_explains_every_switch(empty_table):
    card = await empty_table.ann("table rules")
    assert [row[0] for row in ROWS if Switches.model_fields[row[0]].description not in card] == []


def test_the_starter_lists():
    armour = [item for item in GEAR.values() if isinstance(item, Armour)]
    assert (len(GEAR) - len(armour), len(armour)) == (28, 12)
    assert GEAR["arbalest"].model_dump(exclude_defaults=True) == {
        "name": "arbalest",
        "dice": 6,
        "adds": 3,
        "st": 17,
        "dex": 10,
        "price": 400,
        "weight": 220,
        "two_handed": True,
        "missile": "fired",
    }
    assert GEAR["mail"] == Armour(name="mail", hits=11, st=12, price=300, weight=1200)
    assert {spell.name: (spell.level, spell.cost) for spell in STARTER_LISTS.spells} == {
        "Take That You Fiend": (1, 6),
        "Vorpal Blade": (1, 5),
        "Oh Go Away": (1, 5),
        "Will-o-wisp": (1, 1),
        "Knock Knock": (1, 2),
        "Lock Tight": (1, 1),
        "Detect Magic": (1, 0),
        "Oh There It Is": (1, 4),
        "Teacher": (1, 3),
        "Hocus Pocus": (1, 1),
        "Poor Baby": (2, 2),
        "Whammy": (2, 10),
        "Hidey Hole": (2, 10),
        "Blasting Power": (3, 8),
    }
