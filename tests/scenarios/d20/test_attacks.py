import pytest

from rules.d20 import body
from tests.scenarios.d20.conftest import injuries, points, sheet


async def test_an_attack_hits_on_the_ac_and_takes_vitality(fight):
    fight.dice.load(11, 12, 3)
    assert "Vex misses ogre" in await fight.bob("attack", target="ogre")
    assert "Vex hits ogre for 3" in await fight.bob("attack", target="og")
    assert points(fight, "ogre") == (24, 20)


async def test_natural_rolls_settle_an_attack(fight):
    fight.dice.load(1, 20, 2, 4)
    assert "misses" in await fight.bob("attack", target="ogre", bonus=40)
    assert "not confirmed" in await fight.bob("attack", target="ogre", bonus=-40)
    assert points(fight, "ogre") == (23, 20)


@pytest.mark.parametrize(
    ("weapon", "faces", "wounds"),
    [("dagger", (20, 12, 1, 3), 4), ("longsword", (19, 12, 7, 2), 10), ("maul", (20, 12, 1, 2, 6, 3, 4, 4), 13)],
)
async def test_a_critical_keeps_the_best_roll_and_goes_to_wounds(fight, weapon, faces, wounds):
    fight.dice.load(*faces)
    assert "a critical" in await fight.bob("attack", target="ogre", weapon=weapon)
    assert points(fight, "ogre") == (27, 20 - wounds)


async def test_each_sneak_die_is_one_point(fight):
    """1d4+3d6 with a 2 on the d4 is 5, whatever the three d6 would show."""
    fight.dice.load(15, 2)
    assert "hits ogre for 5" in await fight.bob.do("sneak attack ogre with dagger")
    assert points(fight, "ogre") == (27, 15)
    assert "lacks" in await fight.ann.refused("attack", target="ogre", sneak=True)


async def test_a_sneak_attack_and_a_critical_from_their_dice(fight):
    fight.dice.load(2, 3, 7, 5)
    assert "5 damage straight to wounds" in await fight.gm("wound", what="1d4+3d6 sneak attack", who="ogre")
    assert "best of (3) (7) (5) + 1 + 2" in await fight.gm("wound", what="1d8+1 critical x3", who="ogre")
    assert points(fight, "ogre") == (27, 5)


async def test_inflict_spells_go_to_wounds(fight):
    fight.dice.load(12, 3, 12, 1, 2, 12)
    await fight.bob.do("cast inflict light wounds on ogre")
    assert points(fight, "ogre") == (27, 12)
    await fight.bob("attack", target="ogre", inflict="2d8+1")
    await fight.bob("attack", target="ogre", inflict="minor")
    assert points(fight, "ogre") == (27, 7)
    assert "An inflict spell is minor" in await fight.bob.refused("attack", target="ogre", inflict="lots")


@pytest.mark.parametrize(
    ("check", "injury"),
    [(15, ""), (14, "injured"), (10, "injured"), (9, "crippled"), (8, "crippled"), (1, "crippled"), (0, "maimed")],
)
async def test_a_called_shot_is_read_by_the_checks_total(d20, check, injury):
    await d20.ann("char edit", changes="fort -1")
    d20.dice.load(13, 3, check + 1)
    await d20.gm("shot", target="Bobo", location="left arm", who="Vex")
    assert injuries(d20, "Bobo") == [f"{injury} left arm"] * bool(injury)
    assert points(d20, "Bobo") == ((5, 8) if injury else (2, 11))


@pytest.mark.parametrize(
    ("check", "injury"), [(20, ""), (19, "injured"), (15, "injured"), (14, "crippled"), (6, "crippled"), (5, "maimed")]
)
async def test_a_critical_called_shot(fight, check, injury):
    fight.dice.load(20, 16, 1, 2, check)
    await fight.bob.do("attack ogre's left leg")
    assert injuries(fight, "ogre") == [f"{injury} left leg"] * bool(injury)
    assert points(fight, "ogre") == (27, 17)


async def test_a_backstab_waits_for_the_gm_and_eases_the_penalty(fight):
    asked = await fight.bob("attack", target="ogre", location="neck", backstab=True, flanking=True)
    assert "two rounds" in asked
    fight.dice.load(16, 2, 15)
    seen = await fight.gm.tap(asked, "Allow")
    assert "(16) + 1 = 17" in seen
    assert "flanking" not in seen
    assert points(fight, "ogre") == (27, 15)
    for location in ("face", "groin"):
        assert "cannot take" in await fight.bob.refused("shot", target="ogre", location=location, backstab=True)
    assert "sneak attack" in await fight.ann.refused("do", action="backstab ogre in the neck")
    assert "location" in await fight.bob.refused("do", action="backstab ogre")


@pytest.mark.parametrize(
    ("weapon", "wounds", "name"), [("long", 5, "severed"), ("dagger", 3, "maimed"), ("long", 6, "maimed")]
)
async def test_severing_takes_a_big_enough_weapon_and_no_wounds_left(d20, weapon, wounds, name):
    await d20.ann("char edit", changes=f"fort -1, wp {wounds}/11")
    d20.dice.load(15, 3, 1, *[20] * (wounds != 6))
    await d20.gm.do(f"Vex: attack Bobo in the left arm with {weapon}")
    assert injuries(d20, "Bobo") == [f"{name} left arm"]


@pytest.mark.parametrize(("check", "dc", "dice"), [(12, 10, 1), (5, 15, 2), (1, 20, 3)])
async def test_shock(d20, check, dc, dice):
    await d20.bob("char edit", changes="fort -1")
    d20.dice.load(check, dc - 2, *[4] * dice)
    assert f"Fortitude {dc}" in await d20.bob("wound", what="2 in the chest")
    assert points(d20, "Vex") == (30 - 4 * dice, 10)


async def test_shock_is_skipped_with_no_vitality(d20):
    await d20.bob("char edit", changes="vp 0/30")
    d20.dice.load(10, 19)
    assert "shock" not in await d20.bob("wound", what="2 in the chest")


async def test_injuries_count_in_later_rolls(fight):
    await fight.gm("injury", who="Vex", now="crippled", location="left arm")
    fight.dice.load(14, 5)
    assert "(14) + 3 = 17" in await fight.bob("attack", target="ogre", weapon="longsword")
    assert points(fight, "ogre") == (22, 20)
    await fight.gm("injury", who="Vex", now="crippled", location="right hand")
    assert "no hand" in await fight.bob.refused("attack", target="ogre", weapon="dagger")
    await fight.gm("injury", who="ogre", now="crippled", location="left leg")
    assert body.armour_class(sheet(fight, "ogre")) == 15


async def test_attacking_another_players_character_takes_a_tap(d20):
    asked = await d20.bob("attack", target="Bobo")
    d20.dice.load(10, 2)
    assert "against AC 14" in await d20.ann.tap(asked, "Allow")
    assert points(d20, "Bobo") == (3, 11)


@pytest.mark.parametrize(
    ("distance", "faces", "after"),
    [
        ("9 ft", (), (30, 12)),
        ("30 ft", (7, 2, 2, 3), (26, 9)),
        ("39 ft", (8, 2, 2, 3), (23, 12)),
        ("10 ft dc 20", (12, 1), (29, 12)),
        ("10 ft no tumble", (6,), (27, 9)),
        ("1000 ft", (8, *[1] * 20), (10, 12)),
    ],
)
async def test_falls(d20, distance, faces, after):
    d20.dice.load(*faces)
    await d20.bob("fall", distance=distance)
    assert points(d20, "Vex") == after


async def test_dice_cannot_be_shed(d20):
    assert "Tumble" in await d20.bob.refused("fall", distance="30", break_dice=1)


async def test_dream_twisting_reverses_an_attack_limb_and_all(d20):
    assert "off" in await d20.ann.refused("wound", what="dream")
    await d20.gm("table set", rule="dream", value="on")
    before = sheet(d20, "Bobo")
    d20.dice.load(2, 19)
    hit = await d20.gm("wound", what="12 slashing critical in the left arm, medium weapon", who="Bobo")
    assert injuries(d20, "Bobo") == ["severed left arm"]
    d20.dice.load(19, 19, 19)
    assert "Will 20: (19) + 0 = 19, fails" in await d20.ann.tap(hit, "Dream Twist")
    assert "this meeting" in await d20.ann.refused("wound", what="dream")
    assert "Only the GM" in await d20.ann.refused("wound", what="new meeting")
    await d20.gm("wound", what="new meeting")
    d20.dice.load(20)
    assert "never landed" in await d20.ann.do("dream twist")
    after = sheet(d20, "Bobo")
    assert (after.injuries, body.conditions(after)) == (before.injuries, [])
    assert points(d20, "Bobo") == (5, 10), "the failed attempt was an action while Staggered, and cost 1"


async def test_dream_twisting_picks_one_attack_of_this_round_or_stops_bleeding(fight):
    await fight.gm("table set", rule="dream", value="on")
    await fight.bob.do("wound 3; wound 4")
    fight.dice.load(12)
    assert "Will 15" in await fight.bob.tap(await fight.bob("wound", what="dream"), "1.")
    assert points(fight, "Vex") == (26, 12)
    await fight.gm("fight resolve")
    await fight.gm("wound", what="reset")
    assert "nothing to twist" in await fight.bob.refused("wound", what="dream")
    await fight.gm("injury", who="Vex", now="maimed", location="left hand")
    fight.dice.load(12)
    await fight.bob("wound", what="dream stop bleeding")
    assert not body.is_bleeding(sheet(fight, "Vex"))
