import pytest

from rules.calls.call import Call

CHOICE = {"rolls": "spd 2 or lk 3 or dex 5", "importance": "stressful"}


def con(table, name):
    return table.character(name).attributes["con"].current


async def test_a_tap_rolls_once_and_pays(table):
    card = await table.gm("call", **CHOICE, task="Grab the ledge", success="You haul yourself up.")
    assert card.labels[:3] == ["L2 SPD", "L3 LK", "L5 DEX"]
    table.dice.load(6, 6, 2, 3)
    result = await table.ann.tap(card, "L3 LK")
    assert "Fang makes it by 1: Yes" in result
    assert "(6+6) (2+3) + 14 = 31 against 30" in result
    assert "You haul yourself up.\n+255 AP" in result
    assert "Fang makes it by 1 on L3 LK" in card

    again = await table.ann.tap(card, "L2 SPD")
    assert again.private
    assert "Fang makes it by 1" in again
    assert "Let It Ride" in again
    assert table.character("Fang").ap == 255


async def test_the_card_works_after_a_restart_weeks_later(table):
    card = await table.gm("call", **CHOICE)
    await table.restart()
    await table.env.advance_time(21 * 86400)
    table.dice.load(6, 6, 2, 3)
    await table.ann.tap(card, "L3 LK")
    assert table.character("Fang").ap == 255
    assert "Fang makes it by 1" in card


async def test_someone_elses_tap_cannot_roll_the_character(table):
    card = await table.gm("call", **CHOICE, who="Fang")
    before = table.dump()
    for seat in (table.bob, table.outsider):
        refusal = await seat.tap(card, "L3 LK")
        assert refusal.private
        assert "This roll is for Fang" in refusal
    assert table.dump() == before


async def test_chances_show_before_anyone_rolls(table):
    card = await table.gm("call", rolls="spd 2 or lk 1 or pow 1")
    assert "L2 Speed (Slightly Difficult)\nFang\u00a012.4% · Gorz\u00a09.0%" in card
    assert "or L1 Luck (Easy)\nFang\u00a077.6% · Gorz\u00a025.6%" in card
    assert "Gorz\u00a0cannot" in card
    await table.gm("adjust", change="lk -4", who="Fang")
    odds = await table.ann.tap(card, "Odds")
    assert odds.private
    assert "L1 Luck (Easy)\nFang\u00a025.6%" in odds
    assert "Gorz" not in odds


async def test_only_those_who_owe_a_roll_are_pinged(table):
    await table.gm("call", rolls="lk 1", who="Gorz", task="@everyone look out")
    sent = table.env.http_requests[-1].json["data"]
    assert sent["allowed_mentions"]["parse"] == []
    assert [int(user) for user in sent["allowed_mentions"]["users"]] == [table.bob.id]


@pytest.mark.parametrize(("importance", "ap"), [("color", 18), ("stressful", 90), ("critical", 360), (None, 90)])
async def test_a_nine_at_level_two_pays_by_importance_even_on_a_miss(table, importance, ap):
    card = await table.gm("call", rolls="lk 2", **({"importance": importance} if importance else {}))
    table.dice.load(4, 5)
    assert "misses by 2: No, but" in await table.ann.tap(card, "L2 LK")
    assert table.character("Fang").ap == ap


@pytest.mark.parametrize(("failure", "dice", "left"), [("You fall: 2d6 damage", (3, 4), 5), ("damage = miss", (), 7)])
async def test_failure_is_applied_for_the_roller(table, failure, dice, left):
    card = await table.gm("call", rolls="lk 2", failure=failure)
    table.dice.load(2, 4, *dice)
    assert f"CON 12 → {left}" in await table.ann.tap(card, "L2 LK")
    assert (con(table, "Fang"), con(table, "Gorz")) == (left, 20)


async def test_success_spares_the_roller(table):
    card = await table.gm("call", rolls="lk 1", failure="2d6 damage", success="+50 gp")
    table.dice.load(5, 4)
    await table.ann.tap(card, "L1 LK")
    assert (con(table, "Fang"), table.character("Fang").coins.gp) == (12, 50)


async def test_a_consequence_that_cannot_apply_does_not_give_a_second_roll(table):
    card = await table.gm("call", rolls="lk 2", failure="pow -2")
    table.dice.load(2, 4)
    assert "Not applied: Gorz has no POW" in await table.bob.tap(card, "L2 LK")
    assert "Let It Ride" in await table.bob.tap(card, "L2 LK")


async def test_a_follow_up_roll_is_for_the_roller_alone(table):
    card = await table.gm("call", rolls="lk 2", importance="critical", failure="poisoned, then con 2 or 1d6 damage")
    table.dice.load(2, 4)
    result = await table.ann.tap(card, "L2 LK")
    assert "This roll is for Fang" in await table.bob.tap(result, "L2 CON")
    table.dice.load(1, 4, 3)
    await table.ann.tap(result, "L2 CON")
    assert (table.character("Fang").ap, con(table, "Fang")) == (6 * 2 * 20 + 5 * 2 * 20, 9)


async def test_both_rolls_must_be_made(table):
    card = await table.gm("call", rolls="lk 1 and spd 2", importance="color")
    table.dice.load(5, 6, 2, 3)
    assert "Fang misses by 7" in await table.ann.tap(card, "L1 LK and L2 SPD")
    assert table.character("Fang").ap == 11 + 10


async def test_a_player_may_decline_and_think_again(table):
    card = await table.gm("call", rolls="lk 1")
    await table.ann.tap(card, "Decline")
    assert "Fang declines" in card
    table.dice.load(5, 6)
    await table.ann.tap(card, "L1 LK")
    assert "Let It Ride" in await table.ann.tap(card, "Decline")


async def test_only_the_gm_reopens_or_closes(table):
    card = await table.gm("call", rolls="lk 1", importance="color")
    table.dice.load(1, 4)
    await table.ann.tap(card, "L1 LK")
    assert "Only the GM" in await table.ann.tap(card, "GM")
    reopened = await table.gm.tap(await table.gm.tap(card, "GM"), "Fang")
    table.dice.load(5, 6)
    await table.ann.tap(reopened, "L1 LK")
    assert table.character("Fang").ap == 16
    await table.gm.tap(await table.gm.tap(reopened, "GM"), "Close")
    assert "Closed by the GM" in reopened
    assert "moved down" in card


async def test_the_gm_rolls_for_absentees(table):
    card = await table.gm("call", rolls="lk 1", importance="color")
    chooser = await table.gm.tap(card, "L1 LK")
    assert chooser.labels == ["Fang: L1 LK", "Gorz: L1 LK", "All 2: L1 LK"]
    table.dice.load(5, 6, 1, 4)
    assert "1 of 2 make it" in await table.gm.tap(chooser, "All 2")
    assert (table.character("Fang").ap, table.character("Gorz").ap) == (11, 5)
    assert "Gorz misses by 5" in card


async def test_a_double_tap_does_not_roll_a_players_other_character(table):
    await table.ann("char add", sheet="Pip, LK 20")
    card = await table.gm("call", rolls="lk 1", importance="color")
    table.dice.load(1, 4)
    assert "Pip makes it" in await table.ann.tap(card, "L1 LK")
    again = await table.ann.tap(card, "L1 LK")
    table.dice.load(5, 6)
    await table.ann.tap(again, "Fang: L1 LK")
    assert (table.character("Pip").ap, table.character("Fang").ap) == (5, 11)


async def test_overlapping_and_repeated_taps_roll_once(table):
    card = await table.gm("call", rolls="lk 1", importance="color")
    table.dice.load(5, 6, 1, 4)
    async with table.overlapping():
        for seat in (table.ann, table.ann, table.bob):
            await seat.tap(card, "L1 LK")
    await table.repeat_last_event()
    await table.restart()
    await table.repeat_last_event()
    assert (table.character("Fang").ap, table.character("Gorz").ap) == (11, 5)
    assert "to roll" not in card


async def test_secret_answers_show_only_to_the_roller_and_the_gm(table):
    card = await table.gm("call", rolls="iq 2", secret=True, failure="then con 1")
    table.dice.load(2, 4)
    result = await table.ann.tap(card, "L2 IQ")
    assert "Fang has rolled in secret" in card
    assert "misses" not in table.public_text()
    assert "L1 Constitution" not in table.public_text()
    assert "misses" not in await table.bob("log")
    assert table.character("Fang").ap == 0
    assert "Fang misses by 9" in await table.gm.tap(card, "GM")
    await table.ann.tap(result, "Reveal")
    assert "Fang misses by 9" in table.public_text()
    assert "L1 Constitution" in table.public_text()
    assert table.character("Fang").ap == 60


async def test_a_card_that_cannot_be_edited_is_posted_again(table):
    card = await table.gm("call", rolls="lk 1")
    chooser = await table.gm.tap(card, "L1 LK")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046, times=None)
    table.dice.load(5, 6)
    reposted = await table.gm.tap(chooser, "Fang")
    assert "To roll: Gorz" in reposted
    table.dice.load(5, 6)
    await table.bob.tap(reposted, "L1 LK")
    assert "Gorz makes it by 1 on L1 LK" in reposted


async def test_players_cannot_call_and_a_call_needs_sheets(table):
    assert "Only the GM can call a roll" in await table.ann.refused("call", rolls="lk 1")
    assert "leave the value out" in await table.gm.refused("call", rolls="lk 14 level 2")
    assert "Did you mean Gorz?" in await table.gm.refused("call", rolls="lk 1", who="Gorzz")
    assert table.records(Call) == []


async def test_a_full_table_with_long_stakes_fits(empty_table):
    for number in range(40):
        await empty_table.gm(
            "char add", sheet=f"Delver {'x' * 50}{chr(97 + number // 26)}{chr(97 + number % 26)}, LK 9"
        )
    card = await empty_table.gm("call", rolls="lk 1 or lk 2", task="*" * 1000, success="_" * 1000, failure="~" * 1000)
    empty_table.dice.roll_freely()
    result = await empty_table.gm.tap(await empty_table.gm.tap(card, "GM"), "Roll L1 LK")
    assert "of 40 make it" in result


@pytest.mark.parametrize(("away", "told"), [(30, False), (3600, True)])
async def test_a_gm_who_is_away_is_pinged_once_when_all_have_answered(table, away, told):
    card = await table.gm("call", rolls="lk 1", task="Dodge")
    await table.env.advance_time(away)
    table.dice.roll_freely()
    assert "Everyone has answered" not in await table.ann.tap(card, "L1 LK")
    assert ("Everyone has answered: L1 LK (Dodge)" in await table.bob.tap(card, "Decline")) == told
    await table.bob.tap(card, "L1 LK")
    assert table.pinged().count([table.gm.id]) == told


async def test_the_gm_is_not_pinged_until_the_follow_up_is_rolled(table):
    card = await table.gm("call", rolls="lk 1", failure="then con 1", who="Fang")
    await table.env.advance_time(3600)
    table.dice.load(1, 2, 1, 2)
    follow_up = await table.ann.tap(card, "L1 LK")
    assert [table.gm.id] not in table.pinged()
    await table.ann.tap(follow_up, "L1 CON")
    assert table.pinged()[-1] == [table.gm.id]


@pytest.mark.parametrize("faces", [(1, 2), (6, 5)])
async def test_the_ping_does_not_tell_how_a_secret_roll_went(table, faces):
    card = await table.gm("call", rolls="lk 1", failure="then con 1", who="Fang", secret=True)
    await table.env.advance_time(3600)
    table.dice.load(*faces)
    await table.ann.tap(card, "L1 LK")
    assert table.pinged()[-1] == [table.gm.id]


async def test_an_answer_leaves_the_others_mentioned_and_pings_nobody_again(table):
    card = await table.gm("call", rolls="lk 1")
    table.dice.load(4, 5)
    await table.ann.tap(card, "L1 LK")
    assert f"<@{table.bob.id}>" in card
    assert f"<@{table.ann.id}>" not in card
    assert table.pinged() == [[table.ann.id, table.bob.id]]
