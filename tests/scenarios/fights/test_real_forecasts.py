"""Forecasts that go beyond plain melee, and are played in real rounds."""

from tests.support.fights import LYRA, MERLIN


async def test_a_standing_spell_is_cast_and_an_unordered_one_is_named(empty_table):
    table = empty_table
    await table.ann("char add", sheet=MERLIN)
    await table.gm("fight start", foes="troll MR 15, armour 30")
    seen = await table.gm("fight forecast")
    assert "wins: under" in seen and "Plain melee" in seen and "spells (Merlin)" in seen
    await table.ann("do", action="always cast take that you fiend at troll")
    before = table.dump()
    seen = await table.gm("fight forecast")
    assert seen.private and "wins: over" in seen and "Real rounds" in seen and "spells" not in seen
    assert "simulated fights; the chance of winning is good to ±" in seen
    assert table.dump() == before


async def test_what_real_rounds_cannot_play_is_named(empty_table):
    table = empty_table
    await table.ann("char add", sheet=LYRA)
    await table.gm("adjust", change="cursed", who="Lyra")
    seen = await table.gm("fight forecast", foes="troll MR 200, 30/stun, poison, each round [confused for 2 rounds]")
    left_out = seen.text.partition("Real rounds")[2]
    for named in ("missiles with no standing order (Lyra)", "cursed (Lyra)", "30/stun (troll)", "no stated effect"):
        assert named in left_out


async def test_flight_is_told_apart_from_falling(empty_table):
    table = empty_table
    await table.ann("char add", sheet=LYRA)
    await table.gm("fight start", foes="troll MR 200")
    await table.ann("do", action="always flee")
    assert "The survivors flee: " in await table.gm("fight forecast")
