"""A dice shortcut lasts only while every player agrees."""

import pytest

from rules.table.table import Table
from tests.support.fights import LYRA, MERLIN, card_text, live_card


@pytest.fixture
async def agreed(table):
    table.vote = await table.gm("table set", rule="dice", value="max6")
    await table.ann.tap(table.vote, "Agree")
    await table.bob.tap(table.vote, "Agree")
    return table


def shortcuts(table):
    return [each.switches.dice for each in table.records(Table)]


async def test_a_shortcut_needs_every_player(table):
    vote = await table.gm("table set", rule="dice", value="max6")
    assert "60d6: 13.2 → 41.8" in vote
    assert "have a vote" in await table.outsider.tap(vote, "Agree")
    await table.ann.tap(vote, "Agree")
    assert "dice all" in (await table.gm("table rules")).text.replace("`", "")
    await table.bob.tap(vote, "Agree")
    await table.gm("fight start", foes="rat MR 2")
    table.dice.load(1, 1, 1, 1, 1, 2, 1)
    assert "white (1+1+1+1+1) + red (2) × 2" in await table.gm("fight resolve")
    await table.bob.tap(vote, "Withdraw")
    assert "dice all" in (await table.gm("table rules")).text.replace("`", "")


async def test_a_newcomer_is_told_once_and_can_withdraw(agreed):
    added = await agreed.outsider("char add", sheet=LYRA)
    assert "uses the dice shortcut max6" in added
    assert "shortcut" not in await agreed.outsider("char add", sheet=MERLIN)
    assert "Outsider declines" in await agreed.outsider.tap(added, "Roll every die")
    assert shortcuts(agreed) == ["all"]
    assert "This vote is over" in agreed.vote
    assert "already" in await agreed.ann.tap(added, "Roll every die")


async def test_whoever_is_given_a_first_character_is_told(agreed):
    assert "uses the dice shortcut" in await agreed.gm("char give", who="Fang", player=agreed.outsider)


async def test_the_fight_card_shows_the_shortcut_and_only_players_can_end_it(agreed):
    await agreed.gm("fight start", foes="rat MR 2")
    assert "shortcut max6 is on" in card_text(agreed)
    assert "have a vote" in await agreed.outsider.tap(live_card(agreed), "Roll every die")
    await agreed.ann.tap(live_card(agreed), "Roll every die")
    assert "shortcut" not in card_text(agreed)
    await agreed.gm("undo")
    assert shortcuts(agreed) == ["max6"]


async def test_a_player_can_withdraw_at_an_imported_table(agreed):
    file = await (await agreed.gm("table export")).file.read()
    annex = agreed.guild.create_text_channel("annex")
    gm, bob = agreed.gm.at(annex), agreed.bob.at(annex)
    await gm.tap(await gm("table import", file=("table.json", file)), "Import")
    await bob.tap(await bob("table rules"), "Roll every die")
    assert shortcuts(agreed) == ["max6", "all"]
