import json

import pytest

from rules.d20 import body
from tests.scenarios.d20.conftest import injuries, points, sheet


async def staggered(table, kind="bludgeoning"):
    """Bobo at 5 VP and -1 WP, awake."""
    table.dice.load(19)
    await table.ann("wound", what=f"12 {kind} to wounds")


async def test_the_small_characters_three_hits(d20):
    assert points(d20, "Bobo") == (5, 11)
    await d20.gm("wound", what="4", who="Bobo")
    assert points(d20, "Bobo") == (1, 11)
    d20.dice.load(12)
    assert "(12) + 1 = 13, fails: Fatigued" in await d20.gm("wound", what="10", who="Bobo")
    assert points(d20, "Bobo") == (0, 2)
    bobo = sheet(d20, "Bobo")
    assert (body.score(bobo, "st"), body.score(bobo, "dex"), body.speed(bobo)) == (6, 10, 10)
    d20.dice.load(14)
    assert "(14) + 1 = 15, saves and stays awake" in await d20.gm("wound", what="3", who="Bobo")
    bobo = sheet(d20, "Bobo")
    assert points(d20, "Bobo") == (0, -1)
    assert body.conditions(bobo) == ["Staggered"]
    assert (body.score(bobo, "st"), body.score(bobo, "dex"), body.armour_class(bobo)) == (2, 6, 10)
    exported = json.loads(await (await d20.gm("table export")).file.read())["characters"][0]
    assert (exported["vitality"], exported["wounds"]) == ({"current": 0, "max": 5}, {"current": -1, "max": 11})
    assert "Staggered" in await d20.ann("char show")
    assert "WP -1/11" in await d20.ann("party")


async def test_each_action_or_hit_forces_the_fatigue_save_until_it_fails(d20):
    d20.dice.load(14, 14, 14, 13)
    for what in ("5", "action", "1"):
        assert "keeps going" in await d20.ann("wound", what=what)
    assert "fails: Fatigued" in await d20.ann.do("act")
    assert "forces no save" in await d20.ann("wound", what="action")


async def test_a_natural_roll_settles_a_save(d20):
    await d20.ann("char edit", changes="fort +30")
    d20.dice.load(1)
    assert "(natural 1) + 30 = 31, fails" in await d20.ann("wound", what="5")
    await d20.bob("char edit", changes="fort -30")
    d20.dice.load(20)
    assert "saves" in await d20.bob("wound", what="30")


async def test_acting_while_staggered(d20):
    await staggered(d20)
    d20.dice.load(18, 14)
    seen = await d20.ann("wound", what="action")
    assert "Bobo acts" in seen
    assert "Fortitude 20: (18) + 1 = 19, fails: unconscious for this round" in seen
    assert points(d20, "Bobo") == (5, -2)
    d20.dice.load(19, 14)
    await d20.ann("wound", what="unassisted action")
    assert points(d20, "Bobo") == (5, -3)
    d20.dice.load(13)
    assert "fails: Unconscious" in await d20.ann("wound", what="action assisted")
    assert "unconscious" in await d20.ann.refused("wound", what="action")
    await d20.gm("wound", what="wake Bobo")
    assert body.conditions(sheet(d20, "Bobo")) == ["Staggered"]


async def test_a_cut_bleeds_and_can_stabilise_from_the_next_round(d20):
    await staggered(d20, "slashing")
    await d20.ann("wound", what="round")
    assert points(d20, "Bobo") == (5, -2)
    d20.dice.load(2, 1)
    assert "not yet stable" in await d20.gm("wound", what="round")
    assert "stabilises" in await d20.ann("wound", what="round")
    assert "nobody bleeds" in await d20.ann("wound", what="round")
    assert points(d20, "Bobo") == (5, -3)


async def test_a_blunt_blow_does_not_bleed(d20):
    await staggered(d20)
    assert "nobody bleeds" in await d20.ann("wound", what="round")


async def test_death_comes_at_minus_con(d20):
    d20.dice.load(2)
    assert "Dead" not in await d20.ann("wound", what="23 wp")
    assert "Bobo is Dead" in await d20.ann("wound", what="1 wp")
    assert "dead" in await d20.ann.refused("wound", what="heal 5", who="Bobo")
    assert "Only the GM" in await d20.ann.refused("wound", what="revive")
    await d20.gm("wound", what="revive", who="Bobo")
    assert (points(d20, "Bobo"), body.conditions(sheet(d20, "Bobo"))) == ((5, 1), [])


@pytest.mark.parametrize(("size", "enough"), list(zip(body.SIZES, (20, 20, 30, 40, 50, 60, 70, 90, 130), strict=True)))
async def test_massive_damage(d20, size, enough):
    await d20.ann("char edit", changes=f"{size}, hp 500")
    assert "massive" not in await d20.ann("wound", what=str(enough - 1))
    d20.dice.load(14, 13)
    assert "survives massive damage" in await d20.ann("wound", what=str(enough))
    assert "Dead of massive damage" in await d20.ann("wound", what=str(enough))


async def test_healing_fills_wounds_first_and_lifts_conditions(d20):
    d20.dice.load(2, 2)
    await d20.ann("wound", what="17 slashing")
    seen = await d20.ann("wound", what="heal 2")
    assert "no longer Staggered, no longer Unconscious, the bleeding stops" in seen
    assert "Veto" in " ".join(seen.labels)
    assert body.conditions(sheet(d20, "Bobo")) == ["Fatigued"]
    await d20.ann("wound", what="heal 1 vp")
    assert (points(d20, "Bobo"), body.conditions(sheet(d20, "Bobo"))) == ((1, 1), [])
    await d20.ann.do("heal 12")
    assert points(d20, "Bobo") == (3, 11)


async def test_a_heal_check_of_15_stops_bleeding(d20):
    await staggered(d20, "piercing")
    d20.dice.load(10, 11)
    assert "still bleeding" in await d20.bob("wound", what="treat", who="Bobo")
    assert "Vex, Heal 15: (11) + 4 = 15" in await d20.bob.do("staunch Bobo")
    assert "not bleeding" in await d20.bob.refused("do", action="treat Bobo")


@pytest.mark.parametrize(
    ("rest", "after"),
    [
        ("1 hour", (6, 2)),
        ("3 hours in bed", (23, 2)),
        ("2 hours in bed with a healer", (21, 2)),
        ("1 day", (30, 3)),
        ("1 day in bed", (30, 3)),
        ("3 days in bed", (30, 6)),
        ("3 days with a healer", (30, 8)),
    ],
)
async def test_rest_is_rounded_once(d20, rest, after):
    await d20.bob("char edit", changes="vp 1/30, wp 2/12")
    if "healer" in rest:
        d20.dice.load(15)
    await d20.bob("rest", duration=rest)
    assert points(d20, "Vex") == after


async def test_an_injury_improves_a_class_a_week_but_a_severed_part_does_not(d20):
    await d20.gm("injury", who="Vex", now="maimed", location="left arm")
    await d20.gm("injury", who="Vex", now="severed", location="left foot")
    assert "bleeding" in await d20.bob.refused("rest", duration="1 week")
    d20.dice.load(2)
    await d20.bob("rest", duration="6 days with a healer")
    assert injuries(d20, "Vex") == ["maimed left arm", "severed left foot"]
    await d20.bob("rest", duration="8 days")
    assert injuries(d20, "Vex") == ["injured left arm", "severed left foot"]


async def test_a_healer_must_make_the_check_and_the_gm_can_rest_the_party(d20):
    await d20.gm("char add", sheet="Fang, ST 13 LK 14 CON 12", player=d20.outsider.member)
    await d20.ann("char edit", changes="wp 1/11")
    await d20.bob("char edit", changes="wp 1/12")
    d20.dice.load(11, 14)
    seen = await d20.gm("rest", duration="4 days with a healer")
    assert "Vex, Heal 15: (11) + 4 = 15, doubles Bobo's recovery" in seen
    assert "A healer, Heal 15: (14) + 0 = 14, fails" in seen
    assert (points(d20, "Bobo"), points(d20, "Vex")) == ((5, 9), (30, 7))


async def test_adjust(d20):
    await d20.bob("adjust", change="hp -4")
    await d20.bob("adjust", change="wp -3")
    await d20.bob.do("vp +1")
    assert points(d20, "Vex") == (27, 9)
    assert "WP 9 → 7" in await d20.bob("adjust", change="con -2")
    await d20.gm("adjust", change="gp +5", who="all")
    assert sheet(d20, "Bobo").coins.gp == 5


async def test_wounding_another_players_character_takes_a_tap(d20):
    asked = await d20.bob("wound", what="3", who="Bobo")
    assert points(d20, "Bobo") == (5, 11)
    await d20.ann.tap(asked, "Allow")
    assert points(d20, "Bobo") == (2, 11)


async def test_bad_wounds_are_refused(d20):
    for what, why in {
        "slashing": "expected an amount of damage",
        "-3": "has no sign",
        "3 4 slashing 5": "could not read “5”",
        "999999999": "at most 100,000",
        "4 in the tail": "no location called “tail”",
        "heal": "ends too soon",
        "7 sloshing": "no character called “sloshing”",
    }.items():
        assert why in await d20.ann.refused("wound", what=what)


async def test_each_system_names_the_command_to_use(table):
    assert "/adjust" in await table.ann.refused("wound", what="3")
    assert "/shot" in await table.ann.refused("attack", target="Gorz")
    await table.gm("table set", rule="preset", value="d20-wounds")
    for command, options in {
        "sr": {"roll": "lk 2"},
        "versus": {"roll": "st vs Gorz"},
        "jump": {"distance": "9"},
    }.items():
        assert "Here, use /roll" in await table.ann.refused(command, **options)
    assert "/attack" in await table.ann.refused("do", action="fight")
    rules = await table.ann("table rules")
    assert "dream" in rules
    assert "fumble" not in rules


async def test_a_change_of_system_loses_nothing(table):
    await table.gm("fight start", foes="orc MR 20")
    fang = table.character("Fang")
    await table.gm("table set", rule="preset", value="d20-wounds")
    assert "/char edit" in await table.ann.refused("wound", what="3")
    assert "No d20 numbers" in await table.ann("char show")
    await table.ann("char edit", changes="hp 9, AC 13, sabre 1d6")
    table.dice.load(5, 6)
    await table.gm("fight start", foes="rat hp 1")
    await table.gm("table set", rule="preset", value="house")
    assert "orc" in await table.gm("fight show")
    assert table.character("Fang").but(d20=None) == fang
    await table.gm("table set", rule="preset", value="d20-wounds")
    assert "rat" in await table.gm("fight show")
