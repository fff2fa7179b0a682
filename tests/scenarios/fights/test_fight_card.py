"""Declaring in a fight, and what its card shows for it."""

import pytest

from tests.support.fights import MERLIN, card_text, live_card
from tests.support.harness import mentions_above, title_of


@pytest.fixture
async def fight(table):
    await table.ann("gear add", item="sling")
    await table.gm("fight start", foes="2 orcs MR 20; orc boss MR 30")
    return table


async def test_an_effect_on_the_fight_card_counts_its_rounds(fight):
    await fight.gm("adjust", change="st +2 for 3 rounds", who="Fang")
    assert "ST +2 (3 rounds)" in card_text(fight)


async def test_attack_in_words_joins_the_melee_but_the_d20_command_does_not(fight):
    assert "Fang fights with sabre" in await fight.ann.do("I attack the boss")
    assert "d20-wounds" in await fight.bob.refused("attack", target="orc 1")
    assert "/shot" in await fight.bob.refused("do", action="attack orc 1 in the head")


async def test_a_name_may_follow_the(fight):
    assert "Gorz and orc boss" in await fight.gm("fight split", who="Gorz and the boss")


async def test_a_shot_or_spell_with_no_target_offers_each_enemy(fight):
    await fight.ann.tap(await fight.ann.do("shoot near"), "orc 2")
    assert "shoots at orc 2 with sling, L4 DEX" in card_text(fight)
    await fight.bob("char add", sheet=MERLIN)
    await fight.gm("fight add", who="Merlin")
    await fight.bob.tap(await fight.bob("cast", spell="ttyf"), "orc boss")
    assert "casts Take That You Fiend at orc boss" in card_text(fight)


async def test_a_nudge_brings_the_card_down_to_those_it_pings(fight):
    await fight.ann.tap(live_card(fight), "Fight")
    await fight.ann("party")
    await fight.gm.tap(live_card(fight), "Nudge")
    assert live_card(fight).id == fight.channel.history()[-1].id
    assert mentions_above(live_card(fight)) == f"<@{fight.bob.id}>"


async def test_ending_a_fight_posts_one_card(fight):
    fight.dice.roll_freely()
    await fight.gm("adjust", change="max con +90", who="all")
    await fight.gm("fight resolve")
    [card] = (await fight.gm("fight end")).messages
    assert title_of(card) == "The fight is over after 1 round"
