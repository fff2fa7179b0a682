"""A round's result and the next declaration on one card, and the taps that a round takes."""

import pytest

from tests.support.fights import MERLIN, card_text, lives
from tests.support.harness import controls_of, mentions_above, text_of, title_of, tone_of


@pytest.fixture
async def party(table):
    """Ann has Fang, with a sling and a potion. Bob has Gorz and Merlin. Nobody will fall soon."""
    table.dice.roll_freely()
    await table.bob("char add", sheet=MERLIN)
    await table.ann("gear add", item="sling")
    await table.ann("gear add", item="potion (use: heal 1d6)")
    await table.gm("adjust", change="max con +200, max pow +50", who="Fang, Merlin")
    await table.gm("adjust", change="max con +200", who="Gorz")
    return table


async def taps(seat, seen, *labels):
    """Each is on the card that the one before brought, with no detour."""
    for label in labels:
        assert any(each.startswith(label) for each in seen.labels), seen
        seen = await seat.tap(seen, label)
    return seen


async def test_the_tap_budget_of_a_fight(party):
    first = await party.gm("fight start", foes="2 orcs MR 90")
    await taps(party.bob, first, "Fight")
    assert "Waiting for Fang." in card_text(party)
    await taps(party.ann, first, "Shoot", "orc 1", "Near")
    await taps(party.bob, first, "Cast", "Take That", "orc 2")
    second = await taps(party.gm, first, "Resolve")
    assert second.labels == ["Fight", "Shoot", "Cast", "Repeat", "More…", "Resolve"]
    for seat in (party.ann, party.bob):
        await taps(seat, second, "Repeat")
    assert "✓ Fang shoots at orc 1" in second and "✓ Merlin casts Take That You Fiend at orc 2" in second

    before = lives(party)
    third = await taps(party.gm, second, "Resolve")
    assert lives(party) != before
    await taps(party.gm, third, "More", "Undo")
    assert lives(party) == before
    assert (third.text, third.labels) == ("Round 2 was undone.", [])


async def test_the_tap_budget_of_a_call(table):
    card = await table.gm("call", rolls="lk 1")
    table.dice.load(4, 5, 1, 3)
    assert "Fang makes it" in await taps(table.ann, card, "L1 LK")
    await taps(table.bob, card, "L1 LK")
    assert (card.labels, tone_of(card.messages[0])) == (["GM"], "spent")
    panel = await taps(table.gm, card, "GM")
    [take_back] = [each for each in controls_of(panel.messages[0]) if each.get("placeholder", "").startswith("Take")]
    await table.gm.member.select(
        panel.messages[0], [take_back["options"][1]["value"]], custom_id=take_back["custom_id"]
    )
    assert table.character("Gorz").ap == 0 and "To roll: Gorz" in table.public_text()


async def test_a_result_shares_its_card_with_the_next_round_and_then_stays_behind(party):
    await party.gm("fight start", foes="2 orcs MR 90")
    first = await party.gm("fight resolve")
    [card] = first.messages
    headline = title_of(card)
    assert headline.startswith("Round 1: the foes win") and "Round 2 · Waiting for Fang, Gorz and Merlin" in first
    await party.restart()
    await party.ann.tap(first, "Fight")
    assert title_of(first.messages[0]) == headline and "✓ Fang fights" in first

    second = await party.gm("fight resolve")
    [card] = first.messages
    assert (title_of(card), first.labels, tone_of(card), mentions_above(card)) == (headline, ["Working"], "spent", "")
    await party.gm("fight rework")
    assert (second.text, second.labels) == ("Round 2 has been worked again, below.", [])


async def test_more_offers_what_the_players_own_characters_can_do(party):
    await party.bob("char retire", who="Gorz")
    card = await party.gm("fight start", foes="orc MR 90")
    assert (await party.bob.tap(card, "More")).labels == ["Defend", "Flee", "Stunt", "Weapons", "Catch"]
    assert (await party.outsider.tap(card, "More")).labels == []
    await taps(party.ann, card, "More", "Use", "potion")
    assert "✓ Fang uses the potion" in card_text(party)


async def test_causes_come_first_and_each_melee_has_its_own_damage(party):
    await party.gm("fight start", foes="orc MR 90; troll MR 90")
    await party.gm("fight split", who="Gorz, troll", melee="Bridge")
    await party.bob.do("Merlin: cast ttyf at orc")
    result = await party.gm("fight resolve")
    for text in (result.text, (await party.gm.tap(result, "Working")).text):
        places = [text.index(each) for each in ("Merlin casts", "Main melee:")]
        main, bridge = text[text.index("Main melee:") :].split("Bridge:")
        assert places == sorted(places)
        assert "Fang" in main and "Gorz" not in main and "Gorz" in bridge


async def test_a_fight_played_to_its_end_says_who_fell_when(table):
    await table.gm("adjust", change="max con +200", who="all")
    await table.gm("fight start", foes="rat MR 1; ogre MR 45")
    table.dice.roll_freely(1)
    result = await table.gm("fight resolve", rounds=100)
    assert "Round 1: rat slain" in result and "No foe is left standing" in result


async def test_when_everyone_flees_it_is_no_tie(table):
    await table.gm("fight start", foes="orc MR 20")
    await table.gm.do("Fang: flee; Gorz: flee")
    table.dice.load(6, 5, 6, 5)
    [card] = (await table.gm("fight resolve")).messages
    assert title_of(card) == "Round 1: the delvers get away"
    assert "The delvers have fled" in text_of(card) and "0 against" not in text_of(card)
