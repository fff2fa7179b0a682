"""Foes' traits, and consequences within a round. Fang rolls 3d6+9, and his leather stops 6."""

from tests.scenarios.consequences.conftest import conditions, foe, now


async def start(table, foes, who="Fang"):
    screen = await table.gm("fight start", foes=foes, who=who)
    assert "Not read" not in screen
    return screen


async def resolve(table, *faces):
    table.dice.load(*faces)
    return await table.gm("fight resolve")


async def test_a_stunning_blow_costs_the_next_round_and_a_troll_regenerates(table):
    await start(table, "troll MR 20, 2/[stunned for 1 round], regenerates 5")
    result = await resolve(table, 5, 5, 5, 6, 6, 1)
    assert "is stunned for 1 round" in result and "regenerates" in result and foe(table, "troll").sheet.mr.current == 20
    assert "is stunned" in await table.ann.refused("do", action="fight")
    assert "is stunned, and does nothing" in await resolve(table, 1, 1, 1)
    assert conditions(table, "Fang") == []


async def test_poison_goes_with_a_real_wound_six_or_no_six(table):
    await start(table, "spider MR 20, poison [con -1d6 each round for 2 rounds]")
    await resolve(table, 1, 1, 1, 2, 2, 2)
    assert conditions(table, "Fang") == []
    await resolve(table, 1, 1, 1, 3, 3, 3)
    assert (now(table, "Fang", "con"), conditions(table, "Fang")) == (11, ["poisoned (2 rounds)"])
    await resolve(table, 1, 1, 2, 1, 1, 1, 4)
    assert now(table, "Fang", "con") == 7


async def test_a_delvers_envenomed_weapon_takes_the_same(table):
    await table.ann("char edit", changes="sabre 3d+4 (poison [2 damage each round for 2 rounds])")
    await start(table, "ogre MR 20")
    await resolve(table, 2, 2, 2, 1, 1, 1)
    assert foe(table, "ogre").sheet.mr.current == 18
    await table.ann.do("defend")
    await resolve(table, 2, 2, 2, 1, 1)
    assert foe(table, "ogre").sheet.mr.current == 16


async def test_an_announced_special_gets_one_button(table):
    await start(table, "ghoul MR 20 1/paralyse; imp MR 1 1/tickle")
    result = await resolve(table, 5, 5, 5, 6, 1, 1, 6)
    assert conditions(table, "Fang") == [] and "Only the GM" in await table.ann.tap(result, "Apply to Fang: paralysed")
    await table.gm.tap(result, "Apply to Fang: paralysed")
    await table.gm.submit(await table.gm.tap(result, "Apply to Fang…"), consequence="dex -1", who="Fang")
    assert (conditions(table, "Fang"), now(table, "Fang", "dex")) == (["paralysed (until cured)"], 10)


async def test_the_bot_rolls_the_saves_of_each_round(table):
    await start(table, "ooze 0d+30 CON 90, each round [all: lk 1 or 1d6 damage]", who="all")
    await resolve(table, 2, 2, 2, 3, 3, 3, 3, 5, 6, 1, 3, 4)
    assert (now(table, "Fang", "con"), now(table, "Gorz", "con")) == (12, 16)


async def test_only_magic_harms_a_shade_spite_included(table):
    screen = await start(table, "shade MR 2, only harmed by magic; spider MR 30 poison 2/paralyse")
    assert "only magic" in screen and "2/paralyse, poison" in screen
    await table.gm("fight remove", who="spider")
    assert "only by magic" in await resolve(table, 6, 6, 6, 1)
    assert foe(table, "shade").sheet.mr.current == 2
    await table.ann("char edit", changes="sabre 3d+4 (magic)")
    await resolve(table, 1, 1, 1, 1)
    assert foe(table, "shade").sheet.mr.current == 0


async def test_immunity_to_spells_flight_and_what_is_carried(table):
    await table.gm("table set", rule="strain", value="off")
    await start(table, "golem MR 9, immune to spells, flees at MR 5; rat MR 1, carries 2d6 gp")
    await table.ann.do("cast ttyf at golem")
    assert "immune to spells" in await resolve(table, 1, 1)
    await resolve(table, 2, 2, 3, 1, 1)
    assert foe(table, "golem").fled and foe(table, "golem").sheet.mr.current == 5
    table.dice.load(3, 4)
    assert "7 gp" in await table.gm("fight end")


async def test_one_for_each_delver_and_a_few_at_a_time(table):
    await start(table, "rats MR 1, 2 per delver, 3 at a time", who="all")
    assert [foe(table, f"rat {number}").waiting for number in (1, 2, 3, 4)] == [False, False, False, True]
    await resolve(table, *[1] * 10)
    assert not foe(table, "rat 4").waiting and foe(table, "rat 4").sheet.mr.current == 1


async def test_an_unread_trait_is_listed_and_a_bad_consequence_refused(table):
    assert "dmage" in await table.gm.refused("fight start", foes="imp MR 9 1/[2 dmage]")
    screen = await table.gm("fight start", foes="imp MR 9, glows faintly, regenerates 2; spider MR 30 poison 2/stun")
    assert "Not read: glows faintly" in screen and "regenerates 2" in screen and "2/stun, poison" in screen


async def test_a_standing_order_waits_for_its_test(table):
    await start(table, "slug 0d+12 CON 90")
    assert "if CON < 5" in await table.ann.do("always flee if con < 5")
    await resolve(table, 1, 1, 1)
    assert "Only a standing order" in await table.ann.refused("do", action="flee if con < 5")
    assert "expected" in await table.ann.refused("do", action="always flee if it looks bad")
    await table.ann.do("con = 4")
    assert "Fang flees" in await resolve(table, 5, 6)


async def test_boons_count_in_a_round(table):
    await start(table, "slug 0d+20 CON 90")
    await table.ann.do("dice +1 for 1 round, adds +5 for 1 round")
    await resolve(table, 2, 2, 2, 2)
    assert foe(table, "slug").sheet.life.current == 88
    await table.ann.do("dice x2 for 1 round")
    await resolve(table, *[2] * 6)
    assert foe(table, "slug").sheet.life.current == 87


async def test_the_held_strike_no_blow(table):
    await start(table, "slug 0d+6 CON 90")
    await table.gm("adjust", change="held", who="Fang")
    assert "is held" in await table.ann.refused("do", action="flee")
    assert "is held, and does nothing" in await resolve(table)


async def test_a_forecast_plays_traits_and_conditions_and_a_suggestion_names_them(table):
    await table.gm("adjust", change="poisoned: con -1 each round", who="Fang")
    assert "poisoned (Fang)" in await table.gm("fight suggest", chance=50)
    traits = "regenerates 5, only magic, immune to spells, flees at MR 10, 1 at a time, each round [9 damage]"
    forecast = (await table.gm("fight forecast", foes=f"2 trolls MR 200, 3/[asleep], poison [st -1], {traits}")).text
    assert "Real rounds" in forecast and "the party wins: under" in forecast
    for named in ("poisoned", "regeneration", "only magic", "immunity", "fleeing", "waves", "special"):
        assert named not in forecast.lower().partition("leaves out")[2]
