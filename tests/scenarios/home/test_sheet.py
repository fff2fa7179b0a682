"""From a sheet, each deed takes at most three taps and no typing."""

import pytest

from rules.fights.fight import Fight

MIRA = (
    "Mira, elf wizard level 2, ST 20 IQ 18 LK 13 CON 9 DEX 14 CHR 12 SPD 12 POW 30, quarterstaff 2d, 60 gp\n"
    "Talents: Climbing +3"
)
PACK = ("2 healing potions (use: heal 3)", "wand (use: target: 4 damage, 2 charges)", "3 rations", "rope", "dirk")
DEEDS = ["Roll", "Use", "Cast", "Rest", "Shop"]


@pytest.fixture
async def mira(table):
    """Bob's. She is not his active character, so a button has to say whom it is for."""
    await table.bob("char add", sheet=MIRA)
    for item in PACK:
        await table.bob.do(f"pick up {item}")
    await table.bob("char use", who="Gorz")
    return await table.bob("char show", who="Mira")


async def taps(seat, seen, *labels):
    assert len(labels) <= 3
    for label in labels:
        seen = await seat.tap(seen, label)
        assert seen.result.modal is None
    return seen


async def test_a_roll_is_the_commands_own(table, mira):
    assert mira.labels == DEEDS
    table.dice.load(6, 5, 6, 5)
    tapped = await taps(table.bob, mira, "Roll", "LK 13", "L2")
    typed = await table.bob("sr", roll="lk 2", who="Mira")
    assert "Mira misses by 1" in tapped
    assert not typed.private
    assert typed.text.splitlines()[0] in table.public_text()
    assert table.character("Mira").ap == 2 * 22
    assert mira.labels == DEEDS

    table.dice.load(2, 1, 4, 5)
    assert "Climbing" in await taps(table.bob, mira, "Roll", "Climbing +3 on DEX", "L1")
    assert "Mira makes level 2" in await taps(table.bob, mira, "Roll", "ST", "Open")


async def test_feats_falls_jumps_and_saved_rolls_start_from_roll(table, mira):
    table.dice.roll_freely()
    await table.gm("adjust", change="max con +200", who="Mira")
    await table.bob("saved add", name="sneak", text="sr dex 1 to sneak past", who="Mira")
    assert "Sneak past" in await taps(table.bob, mira, "Roll", "sneak")
    assert "Scramble" in await taps(table.bob, mira, "Roll", "Scramble")
    assert "AP" in await taps(table.bob, mira, "Roll", "Jump 15 ft running, stressed", "Roll")
    chooser = await taps(table.bob, mira, "Roll", "Fall 30 ft")
    assert "Mira" in chooser
    assert "30 ft" in chooser

    form = await table.bob.tap(await table.bob.tap(mira, "Roll"), "Other")
    assert "Mira" in await table.bob.submit(form, roll="dex 2 +3")
    form = await table.bob.tap(await table.bob.tap(mira, "Roll"), "Other")
    assert "takes one roll for Mira" in await table.bob.submit(form, roll="gp +500")


async def test_using_casting_resting_and_shopping(table, mira):
    table.dice.roll_freely()
    await table.gm("adjust", change="5 damage", who="all")
    pack = await table.bob.tap(mira, "Use")
    assert pack.private
    assert "rope" not in pack.labels

    await taps(table.bob, mira, "Use", "2 × healing potion")
    assert table.character("Mira").life.current == 7
    await taps(table.bob, mira, "Use", "3 × ration")
    assert [each.count for each in table.character("Mira").gear if "ration" in each.name] == [2]
    assert "the GM applies this" in await taps(table.bob, mira, "Use", "wand")
    await taps(table.bob, mira, "Use", "dirk")
    assert [each.name for each in table.character("Mira").weapons if each.held] == ["dirk"]

    await taps(table.bob, mira, "Cast", "Poor Baby", "Gorz")
    assert table.character("Gorz").life.current == 20
    assert "asks to cast" in await taps(table.bob, mira, "Cast", "Poor Baby", "Fang")
    assert "Mira casts Knock Knock" in await taps(table.bob, mira, "Cast", "Knock Knock")

    await taps(table.bob, mira, "Rest", "2 days")
    assert table.character("Mira").life.current == 9
    await taps(table.bob, mira, "Shop", "buckler")
    assert table.character("Mira").coins.gp == 50
    assert "Time passed at this table: 2 days" in await table.bob("char show", who="Mira")


async def test_in_a_fight_use_and_cast_are_the_rounds_declaration(table, mira):
    def declared():
        [fight] = table.records(Fight)
        return fight.fighter(table.character("Mira").id).declared

    await table.gm("fight start", foes="2 orcs MR 20")
    before = table.character("Mira")
    assert (await table.bob("char show", who="Mira")).labels == ["Roll", "Use", "Cast"]
    assert "is in a fight" in await table.bob.tap(mira, "Rest")

    confirmed = await taps(table.bob, mira, "Use", "wand", "orc 2")
    assert confirmed.private
    assert "orc 2" in confirmed
    assert declared().item == "wand"
    await taps(table.bob, mira, "Cast", "Take That You Fiend", "orc 1")
    assert declared().casting.spell.name == "Take That You Fiend"
    assert table.character("Mira") == before

    await table.gm("fight end")
    await table.gm("fight start", foes="2 orcs MR 20", surprised="delvers")
    assert (await table.bob("char show", who="Mira")).labels == ["Roll"]


async def test_only_its_player_or_the_gm_and_only_what_can_be_done(table, mira):
    before = table.dump()
    for deed in DEEDS:
        refused = await table.ann.tap(mira, deed)
        assert refused.private
        assert "Mira is not yours" in refused
    assert table.dump() == before
    assert "LK 13" in (await table.gm.tap(mira, "Roll")).labels
    assert (await table.ann("char show")).labels == ["Roll", "Rest", "Shop"]

    await table.gm.do("Fang: gain pebble (secret use: 2 damage)")
    assert "Use" not in (await table.ann("char show")).labels
    await table.gm("adjust", change="pow -29", who="Mira")
    assert not any(label.startswith("Take That") for label in (await table.bob.tap(mira, "Cast")).labels)
    await table.gm("adjust", change="paralysed for 1 hour", who="Mira")
    assert (await table.bob("char show", who="Mira")).labels == ["Rest"]
    assert "Mira is paralysed" in await table.bob.tap(mira, "Roll")


async def test_a_button_whose_record_is_gone_says_so(table, mira):
    pack = await table.bob.tap(mira, "Use")
    await table.bob.do("drop wand", who="Mira")
    assert "no longer there" in await table.bob.tap(pack, "wand")
    await table.bob("char delete", who="Mira")
    for deed in DEEDS:
        assert "no longer at this table" in await table.bob.tap(mira, deed)


async def test_a_d20_sheet_offers_what_works_there(server):
    opening = await server.gm("table start", rules="d20-wounds")
    assert opening.labels == ["Join: paste a sheet", "My sheet", "GM's screen"]
    await server.ann("char add", sheet="Bobo, Str 14 Dex 12 Con 30, hp 50, fort +1, AC 12, attack +2, mace 1d6")
    sheet = await server.ann.tap(opening, "My sheet")
    assert sheet.labels == ["Roll", "Rest"]
    server.dice.load(11)
    rolled = await taps(server.ann, sheet, "Roll", "Str +2")
    assert "13" in rolled
    assert "Str" in rolled
    server.dice.roll_freely()
    assert "Bobo falls 20 ft" in await taps(server.ann, sheet, "Roll", "Fall 20 ft")
    assert "Bobo rests 1 day in bed" in await taps(server.ann, sheet, "Rest", "1 day in bed")

    screen = await server.gm.tap(opening, "GM's screen")
    assert screen.labels == ["Post an encounter", "Consequence", "Refresh"]
    form = await server.gm.tap(screen, "Post an encounter")
    await server.gm.submit(form, foes=form.result.modal["components"][0]["component"]["placeholder"])
    assert await server.ann.suggestions("do", "action") == ["attack orc 1", "attack orc 2", "next turn"]
    assert await server.ann.suggestions("sr", "roll") == []


async def test_sr_and_an_empty_do_suggest_what_works(table, mira):
    table.dice.roll_freely()
    assert (await table.ann.suggestions("sr", "roll"))[:2] == ["lk 1", "st 1"]
    assert (await table.ann.suggestions("sr", "roll", "dex"))[:3] == ["dex", "dex 1", "dex 2"]
    assert (await table.ann.suggestions("sr", "roll", "luck"))[:2] == ["luck", "lk 1"]
    assert await table.ann.suggestions("sr", "roll", "lk 2 to grab the ledge") == []
    assert await table.ann.suggestions("do", "action", who="Mira") == []
    await table.gm("adjust", change="1 damage", who="Mira")
    assert {"cast Knock Knock", "use healing potions", "rest overnight"} <= set(
        await table.bob.suggestions("do", "action", who="Mira")
    )

    await table.gm("fight start", foes="2 orcs MR 20")
    suggested = await table.bob.suggestions("do", "action", who="Mira")
    assert suggested[:2] == ["fight", "shoot orc 1"]
    for phrase in suggested:
        assert not (await table.bob.do(phrase, who="Mira")).private, phrase
