"""Who can do what at a d20 table, and what an action costs."""

import json

import pytest

from rules.characters.d20_stats import D20Weapon
from rules.characters.health.ability import why_unable
from rules.characters.health.effects import Effect
from rules.d20.attacks import hands_for
from rules.table.switches import Switches
from tests.scenarios.d20.conftest import injuries, points, sheet


@pytest.mark.parametrize("now", ["crippled", "severed"])
async def test_a_two_handed_weapon_takes_both_hands(fight, now):
    more = "longbow 1d8, two-handed sword 2d6, flail 1d8 two-handed, hand crossbow 1d4"
    await fight.bob("char edit", changes=f"weapons: none, {more}, maul 2d6 large one-handed")
    await fight.gm("injury", who="Vex", now=now, location="left arm")
    for weapon in ("longbow", "two-handed sword", "flail"):
        refusal = await fight.bob.refused("attack", target="ogre", weapon=weapon)
        assert f"takes both hands, and Vex has a {now} left arm" in refusal
    fight.dice.load(2, 2)
    assert "with hand crossbow" in await fight.bob("attack", target="ogre")
    assert "misses" in await fight.bob("attack", target="ogre", weapon="maul")
    assert "(large, bludgeoning, one-handed)" in await fight.bob("char show")


def test_the_hands_that_a_weapon_takes():
    wanted = {"light crossbow": 2, "Greataxe": 2, "quarterstaff": 2, "longsword": 1, "spiked elbow": 1, "bite": 0}
    assert {name: hands_for(D20Weapon(name=name, sides=6), "medium") for name in wanted} == wanted
    assert hands_for(D20Weapon(name="longsword", sides=8, size="medium"), "small") == 2


async def test_the_blind_cannot_shoot_or_aim_and_swing_wide(fight):
    await fight.bob("char edit", changes="longbow 1d8")
    await fight.gm("injury", who="Vex", now="maimed", location="face")
    for deed in ("attack ogre with longbow", "aim at ogre's head", "sneak attack ogre", "backstab ogre's neck"):
        assert "is blind with a maimed face" in await fight.bob.refused("do", action=deed), deed
    fight.dice.load(15)
    assert "blindness -4" in await fight.bob("attack", target="ogre")
    assert points(fight, "ogre") == (27, 20)


async def test_who_cannot_stand_fights_from_the_ground_and_cannot_tumble(fight):
    await fight.gm("injury", who="Vex", now="maimed", location="left leg")
    assert "cannot walk" in await fight.bob.refused("do", action="backstab ogre's neck")
    fight.dice.load(15, 4)
    assert "lying down -4" in await fight.bob("attack", target="ogre")
    assert "Tumble" not in await fight.bob("fall", distance="10 ft")
    assert (points(fight, "ogre"), points(fight, "Vex")) == ((27, 20), (28, 10))


async def test_the_helpless_can_do_nothing(fight):
    await fight.gm("table set", rule="dream", value="on")
    await fight.gm("injury", who="Vex", now="maimed", location="head")
    for deed in ("attack ogre", "inflict light wounds on ogre", "act", "treat Vex", "dream", "aim at ogre's head"):
        assert "is unconscious with a maimed head" in await fight.bob.refused("do", action=deed), deed
    assert "Round 2: ogre's turn" in await fight.gm("fight resolve")


async def test_a_condition_bars_what_an_injury_would_until_it_wears_off(d20):
    for name, condition in (("Nix", "paralysed"), ("Pim", "held")):
        stricken = sheet(d20, "Vex").but(name=name, effects=(Effect(name=condition, rounds=1),))
        await d20.bob("char add", sheet=json.dumps({"format": 1, "characters": [stricken.model_dump(mode="json")]}))
        assert f"{name} is {condition}" in await d20.bob.refused("attack", target="Vex")
        assert "speed 0 ft" in await d20.bob("char show")
        assert condition in await d20.bob("party")
        await d20.bob("wound", what="round")
        d20.dice.load(2)
        assert "misses" in await d20.bob("attack", target="Vex")


async def test_a_severed_part_cannot_be_hit_again(fight):
    await fight.gm("injury", who="ogre", now="severed", location="left arm")
    assert "no left arm left" in await fight.bob.refused("shot", target="ogre", location="left arm")


async def test_a_staggered_attack_lands_before_its_save_is_missed(fight):
    fight.dice.load(19, 19, 4, 9, 19)
    await fight.bob("wound", what="12 to wounds")
    seen = await fight.bob("attack", target="ogre")
    assert "Fortitude 20: (9) + 2 = 11, fails" in seen
    assert (points(fight, "ogre"), points(fight, "Vex")) == ((26, 20), (30, -1))
    assert "out for this round" in await fight.bob.refused("wound", what="action")


async def test_dream_twisting_costs_an_action(fight):
    await fight.gm("table set", rule="dream", value="on")
    await fight.gm("wound", what="1", who="Vex, Bobo")
    fight.dice.load(2, 2, 2)
    await fight.ann("wound", what="dream")
    await fight.bob.do("attack ogre; dream")
    for player in (fight.ann, fight.bob):
        assert "action on Dream Twisting" in await player.refused("attack", target="ogre")
    await fight.gm("fight resolve")
    assert "Bobo acts" in await fight.ann.do("act")
    assert "action on Dream Twisting" in await fight.bob.refused("do", action="act")
    await fight.gm("fight resolve")
    assert "Vex acts" in await fight.bob.do("act")


@pytest.mark.parametrize(
    ("blow", "faces"), [("24 to wounds", ()), ("12 to wounds", (2,)), ("1 critical in the head", (2, 19))]
)
async def test_the_victim_can_twist_the_blow_that_felled_them(fight, blow, faces):
    await fight.gm("table set", rule="dream", value="on")
    fight.dice.load(*faces, 2, 20)
    hit = await fight.gm("wound", what=blow, who="Bobo")
    assert why_unable(sheet(fight, "Bobo"), Switches())
    assert "does not hold" in await fight.ann.tap(hit, "Dream Twist")
    await fight.gm("wound", what="new meeting")
    assert "never landed" in await fight.ann("wound", what="dream")
    assert (points(fight, "Bobo"), injuries(fight, "Bobo")) == ((5, 11), [])
    assert not why_unable(sheet(fight, "Bobo"), Switches())


async def test_the_fallen_cannot_twist_any_other_blow(fight):
    await fight.gm("table set", rule="dream", value="on")
    scratch = await fight.gm("wound", what="1", who="Bobo")
    other = await fight.gm("wound", what="1", who="Vex")
    await fight.gm("wound", what="30 to wounds", who="Bobo")
    for card in (scratch, other):
        assert "Bobo is dead" in await fight.ann.tap(card, "Dream Twist")
