import re
import subprocess
import sys
from pathlib import Path

import pytest

from rules.fights.fight import Fight
from tests.support.fights import live_card, lives
from tests.support.harness import GORZ

TRIO = (
    "Ash, ST 12 LK 12 DEX 12 CON 12, falchion 4d+13, leather 6 hits",
    "Bo, ST 12 LK 12 DEX 12 CON 12, sword 3d+12, leather 6 hits",
    "Cy, ST 12 LK 12 DEX 12 CON 12, sword 3d+12",
)


@pytest.fixture
async def trio(empty_table):
    await empty_table.gm("table set", rule="fatigue", value="off")
    for sheet in TRIO:
        await empty_table.ann("char add", sheet=sheet)
    return empty_table


def chance(seen):
    return float(re.search(r"party wins:? (?:over |under )?([\d.]+)%", seen.text)[1])


async def test_a_proposed_fight_is_private_and_touches_nothing(trio):
    before = trio.dump()
    seen = await trio.gm("fight forecast", foes="troll MR 95 3/stun")
    assert seen.private and 18 < chance(seen) < 22
    for words in ("Against troll: MR 95", "Chance of dying", "Cy: ", "20,000 simulated", "special 3/stun (troll)"):
        assert words in seen
    assert trio.dump() == before


async def test_saved_and_rolled_foes_surprise_and_who(trio):
    await trio.gm("fight save", name="gate", foes="troll MR 95", surprised="foes")
    assert chance(await trio.gm("fight forecast", foes="gate")) > 99
    alone = await trio.gm("fight forecast", foes="gate", who="cy", surprised="delvers")
    assert "wins: under 0.1%" in alone and "Ash" not in alone
    assert "rolls of the foes" in await trio.gm("fight forecast", foes="1d4 rats MR 1d6")


async def test_the_current_fight_from_its_card_and_as_it_goes_on(trio):
    screen = await trio.gm("fight start", foes="troll MR 80")
    before = trio.dump()
    for source in (screen, live_card(trio)):
        seen = await trio.gm.tap(source, "Forecast")
        assert seen.private and 99.4 < chance(seen) < 99.9
    assert "Only the GM" in await trio.ann.tap(live_card(trio), "GM")
    assert trio.dump() == before
    await trio.gm("adjust", change="12 damage", who="Cy")
    seen = await trio.gm("fight forecast")
    assert chance(seen) < 5 and "Cy" not in seen


async def test_the_tiers_and_one_tap_posts_one(trio):
    seen = await trio.gm("fight suggest", monsters=3, name="orcs")
    assert seen.private
    for words in ("Party strength 72 (10d6+37)", "even MR is 80", "Good Fight: MR 105", "(2×27 + 26)"):
        assert words in seen
    assert 70 < float(re.search(r"A fair fight is MR \d+\n.*\nWin ([\d.]+)%", seen.text)[1]) < 90
    await trio.restart()
    await trio.gm.tap(seen, "Even: MR 80")
    assert lives(trio) == {"Ash": 12, "Bo": 12, "Cy": 12, "orc 1": 27, "orc 2": 27, "orc 3": 26}
    assert "MR" not in trio.public_text().partition("Round 1")[2]
    assert "A fight is going on" in await trio.gm.tap(seen, "Post a fair fight")


async def test_a_wanted_chance(trio):
    seen = await trio.gm("fight suggest", chance=20)
    assert seen.labels == ["Post MR 95"] and 18 < chance(seen) < 22


async def test_a_killing_attack_and_part_of_the_party(trio):
    await trio.bob("char add", sheet=GORZ)
    seen = await trio.gm("fight suggest", killing_attack=True, who="Gorz, Bo")
    assert "without Bo" in seen
    assert "without Gorz" in await trio.gm("fight suggest", victim="gorz", chance=50)
    await trio.gm.tap(seen, "Post a fair fight")
    assert [each.name for each in trio.records(Fight)[-1].fighters] == ["Bo", "Gorz", "monster"]
    assert "nobody to fight" in await trio.gm.refused("fight suggest", killing_attack=True, who="Bo")


async def test_a_name_too_long_for_a_button(trio):
    seen = await trio.gm("fight suggest", name="тролль" * 9, chance=50)
    assert seen.labels == [] and "/fight start" in seen


async def test_down_is_not_dead_and_a_stalemate_is_warned_of(trio):
    await trio.gm("table set", rule="dead_at", value="-10")
    assert "down but alive" in await trio.gm("fight forecast", foes="troll MR 95")
    await trio.gm("table set", rule="spite", value="off")
    seen = await trio.gm("fight forecast", foes="golem MR 10 armour 200")
    assert "the delvers cannot get through" in seen and "Stalemate after 100 rounds: over 99.9%" in seen


async def test_refusals(empty_table):
    gm = empty_table.gm
    assert "/char add" in await gm.refused("fight suggest")
    assert "name its foes" in await gm.refused("fight forecast")
    await empty_table.ann("char add", sheet=GORZ)
    assert "Only the GM" in await empty_table.ann.refused("fight forecast", foes="orc MR 20")
    assert "Only the GM" in await empty_table.ann.refused("fight suggest")
    assert "at most 100 foes" in await gm.refused("fight forecast", foes="101 orcs MR 20")
    assert "at most 20,000" in await gm.refused("fight forecast", foes="orc MR 20001")


async def test_a_d20_table_is_pointed_to_odds(server):
    await server.gm("table start", rules="d20-wounds")
    for command in ("fight forecast", "fight suggest"):
        assert "/odds" in await server.gm.refused(command)


def test_the_bot_itself_does_not_load_numpy():
    check = "import sys, scripts.commands as s; s.command_tree(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[3]).returncode == 0


async def test_a_crowd_fits_on_its_cards(trio):
    await trio.gm("fight start", foes="100 orcs MR 3")
    await trio.gm("fight add", allies="100 war dogs MR 3")
    seen = await trio.gm("fight forecast")
    assert seen.private and "war dog 100" in seen and "At least one" in seen


async def test_a_suggestion_shows_the_equal_hits(table):
    """The party averages 7 x 3.5 + 17 = 41.5, and MR 90 averages 10 x 3.5 + 45 = 80. Fang has 6 hits of armour."""
    seen = await table.gm("fight suggest")
    assert "past armour: Gorz 19.2 and Fang 13.2" in str(seen.messages[0].components)
    assert "past armour: the foe 4" in str(seen.messages[0].components)
