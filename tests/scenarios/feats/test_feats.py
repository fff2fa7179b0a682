import pytest

from tests.support.harness import mentions_above, title_of


def con(table, name="Fang"):
    return table.character(name).attributes["con"].current


def spaced(seen):
    return seen.text.replace("\u00a0", " ")


async def test_the_faller_chooses_once_before_any_die_even_after_a_restart(table):
    chooser = await table.ann("fall", distance="30 ft")
    assert "Fang falls 30 ft: 5d6 at risk" in chooser
    assert "Shed none: no roll\nExpect 15.5 damage" in chooser
    assert "Shed 1: L1, 66.4% chance\nExpect 13.2 damage, the least" in chooser
    assert "Shed 2: L2, 12.4% chance\nExpect 14.6 damage" in chooser
    assert chooser.labels == ["Shed none", *(f"Shed {n}" for n in range(1, 6))]
    assert "not yours" in await table.bob.tap(chooser, "Shed 1")

    await table.restart()
    table.dice.load(6, 6, 1, 2, 3, 4, 2)
    landed = await table.ann.tap(chooser, "Shed 2")
    assert "Fang makes it by 3 and takes 7" in landed
    assert "3d6: (3+4+2) - 2 for level = 7" in landed
    assert (con(table), table.character("Fang").ap) == (5, 30)

    before = table.dump()
    assert "rolled already" in await table.ann.tap_late(chooser, "Shed 1")
    assert table.dump() == before


async def test_a_missed_break_sheds_nothing_and_a_push_is_a_level_harder(table):
    table.dice.load(5, 6, 5)
    landed = await table.ann("fall", distance="10", pushed=True, break_dice=1)
    assert "Fang misses by 1 and takes 3" in landed
    assert "L2 Speed" in landed
    assert con(table) == 9


async def test_a_short_fall_and_an_unbroken_one_take_no_saving_roll(table):
    assert "Fang falls 5 ft and takes no damage" in await table.ann("fall", distance="5'")
    table.dice.load(6)
    assert "Fang falls 12 ft and takes 4" in await table.ann.do("fall 4 yd break 0")
    assert (con(table), table.character("Fang").ap) == (8, 0)


async def test_magic_armour_cushions_by_its_bonus_and_the_level_is_a_switch(table):
    await table.ann("char add", sheet="Lyra, level 3, CON 20, magic mail +2 13 hits, leather 6 hits")
    assert [piece.bonus for piece in table.character("Lyra").armour] == [2, 0]
    table.dice.load(6, 6, 6, 6)
    assert "takes 7" in await table.ann("fall", distance="15")
    await table.gm("table set", rule="fall_level_bonus", value="off")
    assert "takes 10" in await table.ann("fall", distance="15")


async def test_the_longest_fall_fits_and_kills(table):
    chooser = await table.ann("fall", distance="40,000 ft")
    assert len(chooser.labels) == 20
    table.dice.roll_freely()
    assert "Fang is dead" in await table.ann.tap(chooser, "Shed none")


async def test_undo_gives_the_choice_back(table):
    chooser = await table.ann("fall", distance="10")
    table.dice.load(6, 3)
    await table.ann.tap(chooser, "Shed none")
    await table.gm("undo")
    assert "takes 1" in await table.ann.tap(chooser, "Shed none")
    assert con(table) == 11


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("fall", {"distance": "30", "break_dice": 6}, "5 dice at risk"),
        ("fall", {"distance": "30", "break_dice": -1}, "Pick from 0 to 5"),
        ("fall", {"distance": "-30 ft"}, "negative"),
        ("fall", {"distance": "1e9"}, "could not read"),
        ("fall", {"distance": "30 dc 20"}, "d20-wounds"),
        ("jump", {"distance": "999999 m"}, "40,000 ft"),
        ("jump", {"distance": "13 critical"}, "Only the GM"),
        ("feat", {"feat": "break 2 in cheese"}, "hard metal"),
        ("feat", {"feat": "scramble 5 with climbing"}, "no talent"),
    ],
)
async def test_bad_input_is_refused_before_any_die(table, command, options, why):
    assert why in await table.ann.refused(command, **options)


@pytest.mark.parametrize(("kind", "reach"), [("running", 13), ("standing", 6), ("high", 2)])
async def test_an_unhurried_jump_within_reach_needs_no_roll(table, kind, reach):
    assert "Fang clears it with no roll" in await table.ann("jump", distance=str(reach), kind=kind)
    assert (await table.ann("jump", distance=str(reach + 1), kind=kind)).labels == ["Roll"]


async def test_a_missed_gap_offers_a_fall_of_any_depth(table):
    odds = await table.ann("jump", distance="13 ft", stressed=True)
    assert "L2 Speed (Slightly Difficult): 12.4%" in odds
    table.dice.load(2, 3)
    missed = await table.ann.tap(odds, "Roll")
    assert "rolled already" in await table.ann.tap_late(odds, "Roll")
    assert missed.labels[:4] == ["Fall 10 ft", "Fall 20 ft", "Fall 30 ft", "Fall another height…"]
    chooser = await table.ann.submit(await table.ann.tap(missed, "Fall another"), distance="5 yd")
    table.dice.load(3, 3)
    assert "Fang falls 15 ft and takes 4" in await table.ann.tap(chooser, "Shed none")
    assert "rolled already" in await table.ann.tap_late(missed, "Fall 10 ft")


async def test_a_missed_wall_leads_to_the_scramble_the_hanging_on_and_the_fall(table):
    table.dice.load(2, 3, 2, 3, 2, 3, 6)
    jump = await table.ann.tap(await table.ann.do("jump 10 ft high"), "Roll")
    assert jump.labels[:2] == ["Fall 10 ft", "Scramble 10 ft"]
    scramble = await table.ann.tap(jump, "Scramble")
    assert scramble.labels[:2] == ["Hang on", "Fall 10 ft"]
    hanging = await table.ann.tap(scramble, "Hang on")
    assert "L1 Strength" in hanging
    await table.ann.tap(await table.ann.tap(hanging, "Fall 10 ft"), "Shed none")
    assert con(table) == 8


async def test_a_feat_shows_its_working_and_is_an_own_roll(table):
    table.dice.load(4, 5)
    seen = await table.ann("feat", feat="break 2 in oak")
    assert "L3 Strength, Color. Break 2 in oak" in seen
    assert "An inch of hard wood is level 2, +1 for doubling to 2 in. The chance was" in seen
    assert table.character("Fang").ap == 27


async def test_a_button_rolls_the_next_minute_until_one_is_missed(table):
    table.dice.load(4, 5, 4, 5)
    first = await table.ann.do("hold breath")
    second = await table.ann.tap(first, "Next minute")
    assert "L2 Constitution" in second
    assert not any(label.startswith("Next") for label in second.labels)
    assert "rolled already" in await table.ann.tap_late(first, "Next minute")


async def test_any_object_thrown_does_personal_adds(table):
    table.dice.load(6, 6, 6, 6, 1, 2)
    assert "It does 5 damage" in await table.ann.do("throw playing card at guard level 4")


async def test_in_a_fight_a_throw_is_that_rounds_missile(table):
    await table.gm("fight start", foes="guard MR 30")
    assert "playing card, L4 DEX" in await table.ann.do("throw playing card at guard level 4")
    table.dice.load(6, 6, 6, 6, 1, 2)
    table.dice.roll_freely()
    assert "Fang deals 5" in await table.gm("fight resolve")


async def test_a_foes_fall_is_the_gms_secret(table):
    await table.gm("fight start", foes="ogre MR 67")
    table.dice.load(6, 6)
    assert "MR 67 → 56" in await table.gm("fall", distance="15", who="ogre")
    assert "MR" not in table.public_text() + (await table.ann("log")).text


async def test_feats_and_plain_rolls_share_a_card(table):
    card = await table.gm(
        "call", rolls="jump 13 ft stressed or scramble 10 ft or lk 3", importance="critical", failure="con -1"
    )
    assert card.labels[:3] == ["L2 SPD jump", "L2 SPD scramble", "L3 LK"]
    assert "It takes SPD 13 to clear unhurried, so level 2 under stress\nFang 12.4% · Gorz 9.0%" in spaced(card)
    table.dice.load(4, 5)
    missed = await table.ann.tap(card, "L2 SPD jump")
    assert (con(table), table.character("Fang").ap) == (11, 360)
    assert "Let It Ride" in await table.ann.tap(card, "L3 LK")
    table.dice.load(4, 5)
    assert "L1 Speed, Critical" in await table.ann.tap(await table.ann.tap(missed, "Fall 10 ft"), "Shed 1")


async def test_a_called_jump_within_reach_succeeds_unrolled(table):
    card = await table.gm("call", rolls="jump 12 ft", success="gp +5")
    assert "Fang needs no roll · Gorz 25.6%" in spaced(card)
    await table.ann.tap(card, "L1 SPD jump")
    assert "Fang clears it with no roll" in card
    assert "Let It Ride" in await table.ann.tap(card, "L1 SPD jump")
    assert (table.character("Fang").coins.gp, table.character("Fang").ap) == (5, 0)


async def test_a_called_fall_has_a_chooser_for_each_and_the_absent_take_the_safest(table):
    card = await table.gm("call", rolls="fall 15 ft")
    first, second = [await table.ann.tap(card, "Fall 15 ft") for _ in range(2)]
    table.dice.load(4, 5, 6)
    assert "+45 AP" in await table.ann.tap(first, "Shed 1")
    assert "Let It Ride" in await table.ann.tap(second, "Shed 2")
    table.dice.load(4, 5, 3, 3)
    await table.gm.tap(await table.gm.tap(card, "GM"), "Roll Fall")
    assert "Gorz misses by 1 on L1 SPD and takes 5" in card
    assert (con(table), con(table, "Gorz")) == (8, 15)


async def test_the_ap_of_a_hopeless_break_wait_for_the_gm(table):
    card = await table.gm("call", rolls="fall 30 ft")
    table.dice.load(4, 5, 1, 1, 1, 1, 1)
    landed = await table.ann.tap(await table.ann.tap(card, "Fall"), "Shed 5")
    assert "Grant AP (GM)" in landed.labels
    assert table.character("Fang").ap == 0


async def test_a_called_breaths_stakes_hold_for_later_minutes(table):
    card = await table.gm("call", rolls="hold breath", failure="3 damage")
    table.dice.load(4, 5, 4, 5)
    await table.ann.tap(await table.ann.tap(card, "L1 CON"), "Next minute")
    assert (con(table), table.character("Fang").ap) == (9, 45 + 90)


async def test_a_roll_for_everyone_offers_each_their_fall(table):
    card = await table.gm("call", rolls="scramble 10 ft")
    table.dice.load(2, 3, 2, 3, 4)
    both = await table.gm.tap(await table.gm.tap(card, "GM"), "Roll L2")
    await table.bob.tap(await table.bob.tap(both, "Gorz: Fall"), "Shed none")
    assert con(table, "Gorz") == 17


async def test_a_table_with_waiting_feats_and_injuries_can_be_moved(table):
    await table.gm("injury", who="Gorz", now="maimed", location="left leg")
    card = await table.gm("call", rolls="scramble 10 ft or fall 20 ft")
    table.dice.load(2, 3)
    await table.ann.tap(card, "L2 SPD")
    exported = await (await table.gm("table export")).file.read()
    gm = table.gm.at(table.guild.create_text_channel("annex"))
    await gm("table start")
    await gm.tap(await gm("table import", file=("table.json", exported)), "Import")
    assert "maimed left leg" in await gm("char show", who="Gorz")


async def test_a_lone_feat_titles_its_card_and_shows_the_drop(table):
    card = await table.gm("call", rolls="jump 14 ft over a 40 ft chasm stressed")
    assert title_of(card.messages[0]) == "Jump 14 ft running over a 40 ft drop, stressed"


async def test_whoever_the_gm_jumps_for_is_pinged_to_break_the_fall(table):
    card = await table.gm("call", rolls="jump 14 ft over a 40 ft chasm stressed")
    assert "40 ft drop" in card
    table.dice.load(6, 6, 6, 5, 1, 2)
    rolled = await table.gm.tap(await table.gm.tap(card, "GM"), "Roll")
    assert mentions_above(rolled.messages[-1]) == f"<@{table.bob.id}>"


async def test_every_word_of_an_ordeal_counts_or_is_asked_about(table):
    levels = {"marathon in a respectable time": 4, "non-embarrassing": 3, "forced march battle-ready": 7}
    for ordeal, level in levels.items():
        table.dice.load(4, 5)
        assert f"Level {level} for" in spaced(await table.ann("feat", feat=f"endure {ordeal}"))
    assert "“blistering”" in await table.ann("feat", feat="endure marathon in a blistering time")
    assert "“not”" in await table.ann("feat", feat="endure forced march not battle-ready")
    assert "Name one of the ordeals" in await table.ann("feat", feat="endure hike in a good time")
