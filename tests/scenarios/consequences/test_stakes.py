"""Stakes on a called roll and on `/sr`."""

from tests.scenarios.consequences.conftest import conditions, now

NEEDLE = "A needle pricks: 1d6 damage. Make a L9SR on CON or be poisoned. Elves lose 1d6 ST per league walked."
MISS_BY_4, MAKE_BY_3 = (1, 3), (5, 6)


async def test_the_reading_is_shown_first_and_what_hangs_on_a_roll_waits_for_it(party):
    card = await party.gm("call", rolls="lk 1", who="Tam", failure=NEEDLE)
    assert "Applies: 1d6 damage, then L9 CON (miss: poisoned)" in party.public_text()
    assert "For the GM: Elves lose 1d6 ST per league walked." in party.public_text()
    assert [message.ephemeral for message in card.messages] == [False, True] and "Edit" in card.labels
    party.dice.load(*MISS_BY_4, 5)
    result = await party.ann.tap(card, "L1 LK")
    assert (now(party, "Tam", "con"), conditions(party, "Tam")) == (35, []) and "For the GM: Elves" in result
    party.dice.load(1, 4)
    await party.ann.tap(result, "L9 CON")
    assert conditions(party, "Tam") == ["poisoned (until cured)"]
    assert "Only the GM" in await party.ann.tap(result, "Apply")
    await party.gm.submit(await party.gm.tap(result, "Apply"), consequence="st -2", who="Tam")
    assert now(party, "Tam", "st") == 14


async def test_the_gm_can_reword_what_was_left(party):
    card = await party.gm("call", rolls="lk 1", who="Tam", failure="It saps 2 ST")
    await party.gm.submit(await party.gm.tap(card, "Edit"), success="", failure="It saps you. [[st -2]]")
    assert "Applies: ST -2" in party.public_text() and "For the GM" not in party.public_text()
    party.dice.load(*MISS_BY_4)
    await party.ann.tap(card, "L1 LK")
    assert now(party, "Tam", "st") == 14


async def test_amounts_come_from_the_roll(party):
    cases = [
        ("failure", "2 x miss damage", MISS_BY_4, {"con": 32}),
        ("failure", "1d6 damage per point missed", (*MISS_BY_4, 1, 2, 3, 4), {"con": 30}),
        ("failure", "Subtract what you missed by from your Luck.", MISS_BY_4, {"lk": 8}),
        ("success", "Gain what you made it by in gp.", MAKE_BY_3, {"gp": 103}),
        ("success", "Deal 30 points of damage and the ghost flees.", MAKE_BY_3, {"con": 40}),
        ("failure", "pay 500 gp, 1 damage", MISS_BY_4, {"gp": 0, "con": 39}),
    ]
    for outcome, text, faces, expected in cases:
        party.dice.load(*faces)
        await party.ann("sr", roll="lk 1", **{outcome: text})
        assert {key: now(party, "Tam", key) for key in expected} == expected, text
        await party.gm("undo")


async def test_a_follow_up_to_a_players_own_stakes_is_an_own_roll(party):
    party.dice.load(*MISS_BY_4, *MAKE_BY_3)
    result = await party.ann("sr", roll="lk 1", failure="then lk 1")
    assert "Applies: then L1 LK" in result
    await party.ann.tap(result, "L1 LK")
    assert party.character("Tam").ap == 4 + 11


async def test_a_secret_calls_stakes_wait_for_the_reveal(party):
    card = await party.gm("call", rolls="lk 1", who="Tam", failure="Gas: 3 damage", secret=True, hide_stakes=True)
    assert card.messages[0].ephemeral and "Gas" not in party.public_text() and "damage" not in party.public_text()
    party.dice.load(*MISS_BY_4)
    result = await party.ann.tap(card, "L1 LK")
    assert now(party, "Tam", "con") == 40 and "Gas" not in result and "Gas" not in await party.ann("log")
    assert "Gas: 3 damage" in await party.ann.tap(result, "Reveal")
    assert now(party, "Tam", "con") == 37


async def test_a_secret_falls_damage_waits_too(party):
    card = await party.gm("call", rolls="fall 20 ft break 0", who="Tam", secret=True)
    party.dice.load(3, 3, 3)
    result = await party.ann.tap(card, "Fall")
    assert now(party, "Tam", "con") == 40
    await party.ann.tap(result, "Reveal")
    assert now(party, "Tam", "con") == 32


async def test_a_jump_whose_stakes_are_the_fall_offers_no_second_one(party):
    card = await party.gm("call", rolls="jump 20 ft stressed", who="Tam", failure="You fall: 2d6 damage")
    party.dice.load(*MISS_BY_4, 2, 2)
    result = await party.ann.tap(card, "L3 SPD")
    assert now(party, "Tam", "con") == 36 and not any("Fall" in label for label in result.labels)


async def test_a_call_is_saved_and_posted_by_name(party):
    saved = await party.gm("call", rolls="lk 1 critical", failure="3 damage", task="Dodge", save_as="dart trap")
    assert saved.private and "Applies: 3 damage" in saved and "dart" not in await party.ann("saved list")
    assert await party.gm.suggestions("call", "rolls", "dart") == ["dart", "dart trap"]
    assert await party.ann.suggestions("call", "rolls", "dart") == []
    for card in (await party.gm("call", rolls="Dart Trap", who="Tam"), await party.gm.do("Tam: dart trap")):
        assert "Dodge" in card and "Critical" in card
        party.dice.load(*MISS_BY_4)
        await party.ann.tap(card, "L1 LK")
    assert now(party, "Tam", "con") == 34


async def test_a_roll_at_ones_own_level(party):
    party.dice.load(*MAKE_BY_3)
    assert "L2 Luck" in await party.ann("sr", roll="luck at your level", who="Fang")
    assert "part of the roll" in await party.ann.refused("sr", roll="luck at the dungeon level")
