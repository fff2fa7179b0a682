"""`/stats`."""

import sqlite3
from contextlib import closing

import pytest

from rules.odds.fairness import SaveTally, chi_squared_tail


async def test_even_faces_are_fair_and_all_sixes_are_not(table):
    assert "No dice to judge yet" in await table.ann("stats")
    table.dice.load(*[1, 2, 3, 4, 5, 6] * 10, *[6] * 30, 20)
    await table.ann("roll", dice="60d6")
    await table.bob("roll", dice="30d6; d20")
    assert "d6: 60 dice. Fair.\nAverage 3.50 against 3.5" in await table.gm("stats", player=table.ann)
    assert "Suspicious" not in await table.gm("stats", player=table.ann)
    await table.restart()
    seen = await table.gm("stats")
    assert "d6: 30 dice. Suspicious" in seen
    assert "d20: 1 die. Too few to judge" in seen


async def test_saving_rolls_made_against_those_expected(table):
    table.dice.load(3, 4, 1, 3)
    await table.ann("sr", roll="lk 1")
    await table.ann("sr", roll="lk 1")
    assert "As expected.\n1 made of 2, against 1.6 expected" in await table.ann("stats")


async def test_nothing_secret_private_or_from_another_table_shows(table):
    table.dice.roll_freely()
    await table.ann("roll", dice="50d6", secret=True)
    await table.ann("sr", roll="lk 1", secret=True)
    await table.ann.at(await table.thread(private=True))("roll", dice="50d6")
    await table.ann.at(table.guild.create_text_channel("elsewhere"))("roll", dice="50d6")
    assert "No dice to judge yet" in await table.gm("stats")
    await table.ann.at(await table.thread())("roll", dice="7d6")
    assert "d6: 7 dice" in await table.gm("stats")


async def test_a_fighters_dice_count_for_its_player_and_a_monsters_for_nobody(table):
    table.dice.roll_freely()
    await table.gm("fight start", foes="ogre MR 3d6 x 5")
    await table.gm("fight resolve")
    assert "d6: 3 dice" in await table.gm("stats", player=table.ann)
    assert "d6: 4 dice" in await table.gm("stats", player=table.bob)
    assert "No dice to judge yet" in await table.gm("stats", player=table.gm)


async def test_a_saving_roll_in_a_round_counts_once_and_for_the_characters_player(table):
    table.dice.roll_freely()
    table.dice.load(1, 3, 5, 4)
    await table.ann("sr", roll="lk 1")
    await table.gm("fight start", foes="ogre MR 20 armour 50")
    await table.gm.do("Fang: stunt trip the ogre")
    await table.gm("fight resolve")
    await table.gm("fight rework")
    assert "1 made of 2, against 1.2 expected" in await table.gm("stats", player=table.ann)
    assert "No dice to judge yet" in await table.gm("stats", player=table.gm)


@pytest.mark.parametrize("erasure", ["DELETE FROM journal", "UPDATE journal SET faces = '{}', saves = '[]'"])
async def test_erasing_the_journal_erases_the_tallies(table, erasure):
    table.dice.roll_freely()
    await table.ann("sr", roll="lk 1")
    await table.bob("roll", dice="9d6")
    with closing(sqlite3.connect(table.database)) as connection, connection:
        connection.execute(f"{erasure} WHERE user_id = ?", (table.ann.id,))
    assert table.query("SELECT roller FROM face_tallies UNION SELECT roller FROM save_tallies") == [(table.bob.id,)]


@pytest.mark.parametrize(("statistic", "freedom"), [(7.815, 3), (11.070, 5), (18.307, 10), (30.144, 19), (123.225, 99)])
def test_the_five_percent_points_of_chi_squared(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


def test_luck():
    verdicts = [SaveTally(100, made, 50, 25).verdict for made in (39, 40, 60, 61)]
    assert verdicts == ["unlucky", "as expected", "as expected", "lucky"]
