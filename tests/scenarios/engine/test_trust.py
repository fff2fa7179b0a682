"""No refusal gives a second try at the dice, no AP come free, and no secret gets out."""

from itertools import product

from play.saves.secrets import Secret
from rules.calls.call import Call
from rules.saves.awards import Award
from tests.support.harness import FANG, controls_of


def last_faces(table):
    return table.query("SELECT faces FROM journal ORDER BY id DESC LIMIT 1")[0][0]


async def test_what_fails_however_the_dice_fall_is_refused_before_any_is_drawn(table):
    """No dice are loaded, so drawing one would fail the test."""
    assert "high or low" in await table.ann.refused("do", action="sr lk 1; gp -1000")
    assert "no POW" in await table.gm.refused("sr", roll="pow 1", who="Fang, Gorz")
    assert "at least 1" in await table.gm.refused("fight start", foes="1d6 orcs MR 0")
    asked = await table.ann.do("sr lk 1; Gorz: sr lk 1")
    table.dice.load(4, 5, 3, 6)
    assert "Gorz" in await table.bob.tap(asked, "Allow")
    assert "[4,5,3,6]" in last_faces(table)


async def test_a_drawn_die_stands_and_what_it_made_impossible_is_skipped(table):
    table.dice.load(6, 6, 6, 6, 6)
    seen = await table.ann.do("fall 30 ft break 0; sr lk 1")
    assert "Skipped" in table.public_text() and "Fang is dead" in seen
    assert table.character("Fang").life.current <= 0
    assert "[6,6,6,6,6]" in last_faces(table)

    table.dice.load(1)
    assert (await table.bob("roll", dice="6 / (1d6 - 1)")).private
    assert "[1]" in last_faces(table)


async def test_typed_bonuses_and_joined_saves_bank_no_ap(table):
    for roll in ("L100 lk +600", "lk ? +600", "lk 1 and dex 1 and st 1"):
        await table.gm("roll", dice="1")
        table.dice.load(*[4, 5] * (roll.count("and") + 1))
        assert "wait for the GM" in await table.ann("sr", roll=roll)
    assert table.character("Fang").ap == 0
    await table.gm("roll", dice="1")
    table.dice.load(4, 5)
    assert "+18 AP" in await table.ann("sr", roll="lk 2 +3")


async def test_a_veto_of_ap_takes_back_what_they_bought(table):
    for method, raised in (("levels", "lk"), ("buy", "lk 7")):
        await table.gm("table set", rule="advancement", value=method)
        before = table.character("Fang")
        gain = await table.ann("adjust", change="ap +3500")
        await table.ann.do(f"level up {raised}")
        assert table.character("Fang").gauge("lk").max > 14
        assert "loses what the AP bought" in await table.gm.tap(gain, "Veto")
        assert table.character("Fang") == before


async def test_buttons_for_a_character_who_is_gone_say_so(table):
    table.dice.load(4, 5)
    rolled, gain = await table.ann("sr", roll="lk 1"), await table.ann("adjust", change="gp +5")
    await table.gm("fight start", foes="rat MR 5", who="Fang")
    spoils = await table.gm("fight end", ap=10)
    await table.ann("char delete", who="Fang")
    before = table.dump()
    for card, label in ((rolled, "Stressful"), (gain, "Veto"), (spoils, "Book")):
        assert "deleted" in await table.gm.tap(card, label)
    assert table.dump() == before


async def test_secret_among_a_rolls_words_makes_it_secret(table):
    table.dice.roll_freely()
    for command, options in (
        ("sr", {"roll": "lk 1 secret"}),
        ("sr", {"roll": "iq 1 secretly to spot the trap"}),
        ("roll", {"dice": "2d6 secret"}),
        ("roll", {"dice": "2d6 in secret"}),
        ("roll", {"dice": "2d6 (Secret)"}),
        ("do", {"action": "roll 2d6 secret"}),
        ("do", {"action": "sr lk 1 secret; sr dex 1 secret"}),
    ):
        seen = await table.ann(command, **options)
        assert seen.private and "Reveal" in seen.labels, seen
    assert [len(each.lines) for each in table.records(Secret)] == [1] * 8
    assert {each.status for each in table.records(Award)} == {"secret"}
    assert len((await table.gm("log")).labels) == 8
    assert (await table.ann("odds", of="lk 1 secret")).private
    for text in ("iq 1 to find the secret door", "iq 1 to keep the secret"):
        assert not (await table.ann("sr", roll=text)).private
    for action in ("sr lk 1 secret; con -1", "Gorz: sr lk 1 secret", "break 2 in oak secretly"):
        assert "secret" in await table.ann.refused("do", action=action)


async def test_undoing_a_secret_roll_is_secret(table):
    table.dice.load(4, 5)
    await table.gm("sr", roll="iq 1", who="Fang", secret=True)
    assert (await table.gm("undo")).private
    assert "Undone" not in await table.ann("log")


async def test_a_tap_does_not_show_what_the_gm_rolled_in_secret(table):
    card = await table.gm("call", rolls="lk 1", who="Fang", secret=True)
    table.dice.load(4, 5)
    rolled = await table.gm.tap(card, "L1 LK")
    seen = await table.ann.tap_late(card, "L1 LK")
    assert "in secret" in seen and "makes it" not in seen
    await table.gm.tap(rolled, "Reveal")
    assert "makes it" in await table.ann.tap_late(card, "L1 LK")


async def test_a_character_deleted_and_added_again_has_no_second_answer(table):
    card = await table.gm("call", rolls="lk 1")
    table.dice.load(1, 2)
    await table.ann.tap(card, "L1 LK")
    await table.ann("char delete", who="Fang")
    await table.ann("char add", sheet=FANG.replace("Fang", "Fong"))
    assert "Let It Ride" in await table.ann.tap(card, "L1 LK")
    assert table.character("Fong").ap == 0


async def take_back(table, name):
    card = [each for each in table.channel.history(viewer=table.gm.member) if "call-gm" in str(each.components)][-1]
    [message] = (await table.gm.tap(card, "GM")).messages
    [menu] = [each for each in controls_of(message) if "Take back" in each.get("placeholder", "")]
    [choice] = [each["value"] for each in menu["options"] if each["label"] == name]
    await table.gm.member.select(message, [choice], custom_id=menu["custom_id"])


async def test_the_gm_takes_back_one_answer_and_later_ones_stay(table):
    for secret, together in product((False, True), repeat=2):
        await table.gm("adjust", change="con +20", who="all")
        fang = table.character("Fang")
        card = await table.gm("call", rolls="lk 3", failure="2 damage", secret=secret)
        table.dice.load(1, 3, 1, 4)
        if together:
            rolls = [await table.gm.tap(await table.gm.tap(card, "GM"), "Roll L3 LK for the rest")]
        else:
            rolls = [await player.tap(card, "L3 LK") for player in (table.ann, table.bob)]
        for roller, rolled in zip((table.gm,) if together else (table.ann, table.bob), rolls, strict=True):
            if secret:
                await roller.tap(rolled, "Reveal")
        await table.ann("adjust", change="con -1")
        gorz = table.character("Gorz")
        await take_back(table, "Fang")
        assert (table.character("Fang"), table.character("Gorz")) == (fang.hurt(1), gorz)
        assert [each.name for each in table.records(Call)[-1].answers] == ["Gorz"]


async def test_a_players_undo_does_not_betray_a_secret_roll(table):
    await table.ann("adjust", change="con -1")
    table.dice.load(4, 5)
    await table.gm("sr", roll="iq 1", who="Fang", secret=True)
    assert "Undone" in await table.ann("undo")
    assert table.character("Fang").life.current == 12
