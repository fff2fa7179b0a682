import pytest


async def own_roll(table, seat=None, roll="lk 1", faces=(4, 5), **options):
    table.dice.load(*faces)
    return await (seat or table.ann)("sr", roll=roll, **options)


async def test_dice_and_given_values_need_no_table(server):
    server.dice.load(6, 2, 3)
    rolled = await server.ann("roll", dice="3d6+4 hit the kobold")
    assert rolled.text.startswith("Ann: 15\nhit the kobold")
    assert "1 six" in rolled
    assert "Ann makes it by 2" in await own_roll(server, roll="lk 14 level 2", faces=(4, 4, 2, 3))
    assert "give the value too" in await server.ann.refused("sr", roll="lk 2")
    assert server.state() == []


async def test_a_given_value_books_nothing(table):
    await own_roll(table, roll="lk=14 2")
    assert table.character("Fang").ap == 0


async def test_dice_can_name_the_active_characters_sheet(table):
    table.dice.load(1, 2, 3)
    assert "Ann: 15" in await table.ann("roll", dice="sabre+adds")


async def test_an_own_roll_is_color_until_the_gm_raises_it(table):
    card = await own_roll(table, roll="lk 2")
    assert table.character("Fang").ap == 18
    assert "Only the GM" in await table.ann.tap(card, "Stressful")
    assert "+72 AP" in await table.gm.tap(card, "Stressful")
    assert "already Stressful" in await table.gm.tap_late(card, "Stressful")
    await table.gm.tap(card, "Critical")
    assert table.character("Fang").ap == 360


async def test_only_the_gm_names_an_importance(table):
    assert "Only the GM" in await table.ann.refused("sr", roll="lk 2 critical")
    await own_roll(table, table.gm, "lk 2 critical to grab the ledge", who="Fang")
    assert table.character("Fang").ap == 360


async def test_the_third_own_roll_waits_for_the_gm(table):
    cards = [await own_roll(table) for _ in range(4)]
    assert table.character("Fang").ap == 18
    assert "9 AP wait for the GM" in cards[2]
    assert "Only the GM" in await table.ann.tap(cards[2], "Grant")
    await table.gm.tap(cards[2], "Grant")
    await table.gm.tap(cards[3], "Void")
    assert "not waiting" in await table.gm.tap_late(cards[3], "Grant")
    assert table.character("Fang").ap == 27
    await own_roll(table)
    assert table.character("Fang").ap == 36


async def test_waiting_ap_can_be_granted_together(table):
    for _ in range(5):
        await own_roll(table)
    party = await table.gm("party")
    assert "AP waiting: Fang 27" in party
    await table.gm.tap(party, "Grant all")
    assert table.character("Fang").ap == 45


async def test_a_missed_long_shot_waits_but_a_called_one_pays(table):
    assert "900 AP wait for the GM (a long shot)" in await own_roll(table, roll="lk level 100")
    card = await table.gm("call", rolls="lk 10", importance="color")
    table.dice.load(4, 5)
    await table.ann.tap(card, "L10 LK")
    assert table.character("Fang").ap == 90


async def test_the_gms_own_characters_are_exempt(table):
    await table.gm("char add", sheet="Guide, LK 12")
    for _ in range(3):
        await own_roll(table, table.gm, "lk 10")
    assert table.character("Guide").ap == 270


async def test_a_secret_roll_pays_when_revealed_and_says_how_many_there_were(table):
    await own_roll(table, faces=(1, 2), secret=True)
    second = await own_roll(table, faces=(5, 6), secret=True)
    assert second.private
    assert table.character("Fang").ap == 0
    assert "Fang makes it" not in table.public_text() + (await table.bob("log")).text
    log = await table.gm("log")
    assert "Fang fumbles" in log
    assert "Fang makes it by 5" in log
    await table.restart()
    revealed = await table.ann.tap(second, "Reveal")
    assert not revealed.private
    assert "number 2 of 2 secret rolls" in revealed
    assert "already" in await table.ann.tap_late(second, "Reveal")
    assert table.character("Fang").ap == 11
    await table.gm.tap(log, "Fang fumbles")
    assert table.character("Fang").ap == 14


async def test_secret_dice_need_no_table(server):
    server.dice.load(17)
    rolled = await server.ann("roll", dice="d20", secret=True)
    assert server.public_text() == ""
    await server.ann.tap(rolled, "Reveal")
    assert "Ann: 17" in server.public_text()


async def test_versus_another_players_character_takes_their_tap(table):
    asked = await table.ann("versus", roll="st vs Gorz")
    assert "Only that player or the GM" in await table.ann.tap(asked, "Allow")
    await table.restart()
    table.dice.load(5, 6, 2, 4)
    result = await table.bob.tap(asked, "Allow")
    assert "Fang wins by 2" in result
    assert (table.character("Fang").ap, table.character("Gorz").ap) == (11 * 1, 6 * 2)


async def test_versus_a_monster_takes_the_gms_numbers(table):
    table.dice.load(5, 6, 1, 4)
    assert "ogre wins by 11" in await table.gm("versus", roll="st vs ogre 30 level 2", who="Fang")
    assert table.character("Fang").ap == 22
    assert "Nothing happens until the GM allows it" in await table.ann.do("st vs rat 1 level 100")


async def test_joined_actions_happen_all_or_not_at_all(table):
    assert "Fang cannot pay" in await table.ann.refused("do", action="con -3; gp -5")
    table.dice.load(4, 5)
    await table.gm.do("Fang: con -3; sr lk 1; Gorz: ap +5")
    fang = table.character("Fang")
    assert (fang.attributes["con"].current, fang.ap, table.character("Gorz").ap) == (9, 9, 5)


async def test_the_gm_rolls_for_several(table):
    assert "1 of 2 make it" in await own_roll(table, table.gm, who="all", faces=(4, 5, 4, 5))


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("roll", {"dice": "3d6+"}, "Try:"),
        ("roll", {"dice": "20000d6"}, "10,000 dice"),
        ("roll", {"dice": "```\n@everyone"}, "Try:"),
        ("sr", {"roll": "lk 2 or dex 3"}, "Pick one"),
        ("sr", {"roll": "dex 1 with juggling"}, "no talent"),
        ("versus", {"roll": "st vs Fang"}, "themselves"),
        ("versus", {"roll": "pow vs Gorz"}, "Gorz has no POW"),
        ("adjust", {"change": "st +1000000"}, "100,000"),
        ("adjust", {"change": "ap -5"}, "only 0 AP"),
        ("do", {"action": "; ".join(["con -1"] * 11)}, "10 actions"),
    ],
)
async def test_bad_input_is_refused_by_cause(table, command, options, cause):
    assert cause in await table.ann.refused(command, **options)


@pytest.mark.parametrize("dice", ["10000d6", "100x 100d6", "100x 3d6[" + "*" * 400 + "] " + "_" * 400])
async def test_the_largest_rolls_fit(server, dice):
    server.dice.roll_freely()
    rolled = await server.ann("roll", dice=dice)
    assert not rolled.private
    assert "Ann: " in rolled


async def test_the_dead_roll_nothing(table):
    assert "Fang is dead" in await table.ann("adjust", change="con -12")
    assert "Fang is dead" in await table.ann.refused("sr", roll="lk 1")


async def test_a_secret_rolls_ap_follow_a_character_that_has_changed_hands(table):
    table.dice.load(3, 5)
    secret = await table.ann("sr", roll="lk 2", secret=True)
    await table.gm("char give", who="Fang", player=table.bob)
    await table.ann.tap(secret, "Reveal")
    assert (table.character("Fang").owner, table.character("Fang").ap) == (table.bob.id, 16)
