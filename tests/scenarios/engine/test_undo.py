from tests.support.harness import tone_of


async def test_the_gm_undoes_everything_step_by_step(table):
    states = [table.state()]
    card = await table.gm("call", rolls="lk 2", failure="1d6 damage")
    states.append(table.state())
    table.dice.load(2, 4, 3)
    await table.ann.tap(card, "L2 LK")
    states.append(table.state())
    await table.bob("char delete", who="Gorz")
    states.append(table.state())
    await table.gm("table set", rule="fumble", value="4")
    for state in reversed(states):
        await table.gm("undo")
        assert table.state() == state
    assert "Withdrawn" in card
    assert "Undone: Called: L2 LK" in await table.ann("log")


async def test_an_undone_answer_can_be_rolled_again(table):
    card = await table.gm("call", rolls="lk 1")
    table.dice.load(2, 4)
    await table.ann.tap(card, "L1 LK")
    assert "Fang\xa077.6%" not in card
    await table.gm("undo")
    assert "Fang\xa077.6%" in card


async def test_a_player_undoes_only_their_own_last_change_and_never_dice(table):
    await table.ann("adjust", change="con -3")
    assert "not yours" in await table.bob.refused("undo")
    await table.ann("undo")
    assert table.character("Fang").attributes["con"].current == 12
    table.dice.load(6)
    await table.ann("adjust", change="con -1d6")
    assert "rolled dice" in await table.ann.refused("undo")


async def test_undo_keeps_to_its_channel_and_stops_at_a_later_change_elsewhere(table):
    in_thread = table.gm.at(await table.thread())
    assert "nothing to undo" in await in_thread.refused("undo")
    await table.gm("adjust", change="con -1", who="Fang")
    await in_thread("adjust", change="con -2", who="Fang")
    assert "another channel or thread" in await table.gm.refused("undo")
    await in_thread("undo")
    await table.gm("undo")
    assert table.character("Fang").attributes["con"].current == 12


async def test_an_old_undo_button_takes_back_nothing_else(table):
    deleted = await table.bob("char delete", who="Gorz")
    await table.ann("adjust", change="con -1")
    assert "no longer the latest" in await table.gm.tap(deleted, "Undo")


async def test_undoing_a_secret_roll_does_not_tell_it(table):
    table.dice.load(1, 2)
    await table.ann("sr", roll="lk 1", secret=True)
    assert "a secret roll" in await table.gm("undo")
    assert "fumble" not in table.public_text() + (await table.bob("log")).text


async def test_a_veto_takes_back_the_gain_and_keeps_what_came_after(table):
    gain = await table.ann("adjust", change="ap +1000, gp +50")
    assert "Veto (GM)" not in (await table.ann("adjust", change="con -3")).labels
    await table.gm("adjust", change="ap +7", who="Fang")
    assert "Only the GM" in await table.ann.tap(gain, "Veto")
    await table.gm.tap(gain, "Veto")
    assert "already" in await table.gm.tap_late(gain, "Veto")
    fang = table.character("Fang")
    assert (fang.ap, fang.coins.gp, fang.attributes["con"].current) == (7, 0, 9)
    for _ in range(4):
        await table.gm("undo")
    assert table.character("Fang").ap == 0


async def test_a_veto_of_gold_already_spent_leaves_no_negative_purse(table):
    gain = await table.ann("adjust", change="gp +50")
    await table.ann("adjust", change="gp -30")
    assert "changed too much" in await table.gm.tap(gain, "Veto")
    assert table.character("Fang").coins.gp == 20


async def test_the_log_pages_back_to_the_start(table):
    for number in range(1, 13):
        await table.ann("adjust", change=f"gp +{number}")
    log = await table.bob("log")
    assert "66 gp → 78 gp" in log
    assert "starts the table" not in log
    assert "starts the table" in await table.bob.tap(log, "Older")


async def test_a_private_thread_shows_nowhere_else(table):
    thread = await table.thread(private=True)
    table.dice.load(4, 5)
    await table.ann.at(thread)("sr", roll="lk 1 to rob Gorz")
    assert table.character("Fang").ap == 9
    assert "rob" in await table.gm.at(thread)("log")
    assert "rob" not in (await table.gm("log")).text + (await table.bob("log")).text


async def test_an_undo_gives_the_restored_values_and_strikes_out_the_card(table):
    kept = await table.ann("adjust", change="lk -1")
    gain = await table.ann("adjust", change="con -3, ap +50, gp +5")
    assert "Fang CON 9 → 12 · AP 50 → 0 · 5 gp → 0 gp" in await table.gm("undo")
    assert gain.text.startswith("Undone")
    assert (gain.labels, tone_of(gain.messages[0])) == ([], "spent")
    assert "Undone" not in kept
