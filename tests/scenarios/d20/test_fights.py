import json
import re

from rules.characters.character import Character
from rules.d20.fight import D20Fight
from tests.scenarios.d20.conftest import points


def order(table):
    [fight] = table.records(D20Fight)
    names = [each.name for each in fight.sheets(table.records(Character)).values()]
    return fight.round, names[fight.turn], names


async def test_turns_go_by_initiative_and_survive_a_restart(fight):
    assert order(fight) == (1, "Vex", ["Vex", "ogre", "Bobo"])
    assert "Only their player or the GM" in await fight.ann.tap(fight.card, "Next turn")
    await fight.restart()
    card = await fight.bob.tap(fight.card, "Next turn")
    assert "Round 1: ogre's turn" in card
    fight.dice.load(2)
    assert "ogre misses Bobo" in await fight.gm("attack", target="Bobo")
    await fight.gm.tap(card, "Next turn")
    assert "Round 2: Vex's turn" in await fight.ann.do("next turn")
    await fight.gm("undo")
    assert order(fight)[:2] == (1, "Bobo")


async def test_bleeding_adds_up_and_is_counted_as_each_round_ends(fight):
    await fight.gm("injury", who="Bobo", now="maimed", location="chest")
    await fight.gm("injury", who="Bobo", now="maimed", location="left hand")
    assert "bleeds 3" in await fight.gm("fight resolve")
    fight.dice.load(19)
    assert "keeps going" in await fight.gm("fight resolve")
    assert "Fortitude" not in await fight.gm("fight resolve")
    assert points(fight, "Bobo") == (0, 7)
    assert "In a fight" in await fight.ann.refused("wound", what="round")
    assert "Still bleeding: Bobo" in await fight.gm("fight end")
    assert not fight.records(D20Fight)


async def test_the_staggered_have_one_action_and_lose_one_point_a_round(fight):
    fight.dice.load(19, 19, 2, 19)
    await fight.bob("wound", what="12 slashing to wounds")
    await fight.bob("attack", target="ogre")
    assert "one partial action" in await fight.bob.refused("attack", target="ogre")
    await fight.gm("fight resolve")
    assert points(fight, "Vex") == (30, -1)


async def test_a_lost_round_is_the_next_one(fight):
    fight.dice.load(3, 19)
    await fight.bob("wound", what="1 in the groin")
    await fight.gm("fight resolve")
    assert order(fight)[:2] == (2, "ogre")
    assert "out for this round" in await fight.bob.refused("attack", target="ogre")
    await fight.gm("fight resolve")
    assert order(fight)[:2] == (3, "Vex")


async def test_foes_join_and_leave_without_moving_the_turn(fight):
    fight.dice.load(20, 1, 8)
    await fight.gm("fight add", foes="2 wolves hp 9 AC 13 init +5 bite 1d6; Huge spider HD 4d8, Con 14")
    assert order(fight) == (1, "Vex", ["wolf 1", "Vex", "ogre", "Huge spider", "wolf 2", "Bobo"])
    assert points(fight, "Huge spider") == (31, 22)
    await fight.gm("wound", what="2", who="wolves, Bobo")
    await fight.gm("wound", what="wolf 2 3 slashing")
    assert [points(fight, name)[0] for name in ("wolf 1", "wolf 2", "Bobo")] == [7, 4, 3]
    await fight.gm("fight remove", who="Vex")
    assert order(fight)[1] == "ogre"
    assert "wolf 1" in await fight.ann.suggestions("attack", "target")


async def test_hidden_numbers_stay_hidden(fight):
    fight.dice.load(15, 3, 16, 1, 12, 13, 1, 1, 19)
    await fight.bob("attack", target="ogre")
    await fight.bob("shot", target="ogre", location="left arm")
    await fight.gm("attack", target="Bobo", who="ogre")
    await fight.gm("wound", what="heal 1", who="ogre")
    await fight.gm("adjust", change="st -1", who="ogre")
    seen = fight.public_text() + (await fight.ann("log")).text + (await fight.ann("fight show")).text
    assert "injured left arm" in seen
    assert not re.search(r"AC 17|\b2[47]\b|2d6\+7|\+ [78]\b|/20\b|20 →", seen)
    assert "Only the GM" in await fight.ann.tap(await fight.ann("fight show"), "Foes")
    assert "ogre" not in str(json.loads(await (await fight.ann("table export")).file.read()))
    [ogre] = json.loads(await (await fight.gm("table export")).file.read())["foes"]
    assert ogre["vitality"] == {"current": 24, "max": 27}
    await fight.gm("table set", rule="hide_mr", value="off")
    assert "VP 24/27" in fight.public_text()


async def test_players_do_not_run_foes(fight):
    assert "Only the GM" in await fight.ann.refused("attack", target="Vex", who="ogre")
    assert "asks to wound ogre" in await fight.ann("wound", what="5", who="ogre")
    assert points(fight, "ogre") == (27, 20)


async def test_bad_foes_are_refused_before_any_die(d20):
    for foes, why in {
        "orc MR 20": "needs a name and hit points",
        "hp 5": "needs a name and hit points",
        "0 orcs hp 5": "must be at least one",
        "101 orcs hp 5": "at most 100 foes",
        "orc hp 5 axe 1d0": "at least one side",
        "orc hp 5 axe 1d8 x99": "multiplier is at most 10",
    }.items():
        assert why in await d20.gm.refused("fight start", foes=foes)


async def test_a_hundred_foes_fit_and_a_deleted_character_is_passed_over(d20):
    d20.dice.roll_freely()
    await d20.gm("fight start", foes="100 rats, tiny, hp 1, bite 1d3", surprised="foes")
    await d20.gm("char retire", who="Vex")
    assert "Round 2" in await d20.gm("fight resolve")
