"""`/odds`, through the bot and its worker process."""

import discord
import pytest

from cogs.cards.odds.chances import dice_odds_card
from cogs.cards.odds.chart import charted
from grammar.odds.questions import parse_question
from play.odds.chances import Posed
from tests.support.harness import text_of


async def test_the_chances_in_the_rules_need_no_table(server):
    solo = server.dm()
    for roll, chance in [("lk 10 level 1", "0.255914"), ("lk=14 1", "0.776235"), ("st 13 level 2", "0.124134")]:
        assert chance in await solo("odds", of=roll)
    assert "94.4%" in await server.ann("odds", of="lk 60 level 1")
    assert "LK 15: 25.6%" in await solo("odds", of="L2SR on Luck")
    assert "SPD 14: 100.0%" in await solo("odds", of="jump 13 ft")
    assert "ST 16 wins 78.7%" in await solo("odds", of="st 16 vs 12")
    assert server.dump() == ([], [(0,)])


async def test_the_tables_switches_count(table):
    await table.gm("table set", rule="fumble", value="4")
    assert "88.9%" in await table.ann("odds", of="lk 60 level 1")
    assert "88.9%" in await table.ann("odds", of="2d6+60>=1lv")


async def test_dice_come_with_a_chart_behind_a_deferred_reply(table):
    before = table.dump()
    seen = await table.ann("odds", of="10d6+37 vs mr 80")
    callbacks = [request for request in table.env.http_requests if request.path.endswith("/callback")]
    assert callbacks[-1].json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert "10d6+37 wins 50.0%" in seen
    assert "Tie 5.3%" in seen
    assert (await seen.file.read()).startswith(b"\x89PNG")
    assert not seen.private
    assert (await table.ann("odds", of="3d6", secret=True)).private
    assert table.dump() == before


def test_a_chart_has_alt_text_and_takes_any_label():
    _, question = parse_question("3d6[$\\frac{ 🔥]")
    [file] = dice_odds_card(charted(Posed(question, secret=False))).files
    assert "Average 10.5" in file.alt


async def test_every_kind_of_question(table):
    for question, answer in {
        "2d6+3>=10": "58.3%",
        "3d6; 4d6k3": "Average 12.24",
        "6x 3d6": "13 or more: 25.9%",
        "7": "Always 7",
        "sabre+adds vs mr 20": "Average 19.5",
        "lk 1": "Fang, L1 Luck: 77.6%",
        "L1SR vs Luck": "Fang, L1 Luck: 77.6%",
        "lk ?": "L3: 7.5%",
        "Gorz: lk 1": "Gorz, L1 Luck: 25.6%",
        "spd 2 or lk 1": "L2 Speed: 12.4%",
        "lk 1 and iq 1": "19.9%",
        "st vs Gorz": "Gorz wins 72.2%",
        "st vs ogre 13 level 2 roll off": "Fang wins 50.0%",
        "jump 13 ft": "no roll",
        "jump 13 ft stressed": "12.4%",
        "break 2 in oak": "L3 ST",
        "fall 30 ft": "shedding 1: 66.4%, 13.2 damage on average",
    }.items():
        assert answer in await table.ann("odds", of=question), question


async def test_the_gm_can_ask_for_everyone(table):
    seen = await table.gm("odds", of="lk 1", who="all")
    assert "Fang, L1 Luck: 77.6%" in seen
    assert "Gorz, L1 Luck: 25.6%" in seen


async def test_an_estimate_says_so_and_leaves_the_tables_dice_alone(table):
    seen = await table.ann("odds", of="1000d1000000")
    assert "estimate" in seen
    assert "margin of ±" in seen


async def test_a_hidden_foes_odds_are_for_the_gm_alone(table):
    await table.gm("fight start", foes="ogre MR 60")
    assert "Only the GM" in await table.ann.refused("odds", of="st vs ogre")
    seen = await table.gm("odds", of="Fang: st vs ogre")
    assert seen.private
    assert "ogre wins" in seen


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ("2d6+", "ends too soon"),
        ("lk 14", "Is 14 the level"),
        ("3d6 vs 2d6 vs d4", "one plain roll"),
        ("pow 1", "Gorz has no POW"),
        ("shoot orc near", "no odds for that action"),
        ("10001d6", "10,000 dice"),
    ],
)
async def test_bad_questions(table, question, says):
    assert says in await table.bob.refused("odds", of=question)


async def test_a_refusal_in_the_worker_is_private_too(table):
    seen = await table.ann("odds", of="6/(d6-1)")
    [refusal] = seen.result.followups
    assert refusal.ephemeral
    assert "divide by zero" in text_of(refusal)
