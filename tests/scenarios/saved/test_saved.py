import pytest

from rules.fights.fight import Fight
from rules.saved.entries import Saved

CELLAR = "1-2 rats MR 6; 3-5 nothing; 6 2 orcs MR 20"


async def test_a_saved_roll_works_in_roll_do_and_the_list(table):
    await table.ann("saved add", name="Big Swing", text="sabre+adds")
    assert await table.ann.suggestions("roll", "dice") == ["Big Swing"]
    assert await table.ann.suggestions("do", "action", "big") == ["big", "Big Swing"]
    assert await table.bob.suggestions("do", "action") == []
    table.dice.load(*(1, 2, 3) * 5)
    assert "15" in await table.ann("roll", dice="big swing")
    assert (await table.ann("roll", dice="big swing", secret=True)).private
    assert "CON 12 → 11" in await table.ann.do("Fang: big swing; con -1")
    assert "15" in await table.ann("saved use", name="big")
    assert "15" in await table.ann.tap(await table.ann("saved list"), "Big Swing")


async def test_a_saved_action_is_for_the_character_that_has_it(table):
    await table.ann("saved add", name="potion", text="con -2; st -1")
    await table.ann("char add", sheet="Vex, ST 10 CON 10")
    await table.ann.do("potion")
    assert [table.character(name).attributes["con"].current for name in ("Fang", "Vex")] == [10, 10]
    assert "do not know how" in await table.bob.refused("do", action="Fang: potion")
    assert "secret" in await table.ann.refused("roll", dice="potion", secret=True)


async def test_a_characters_own_comes_before_the_tables(table):
    assert "Only the GM" in await table.ann.refused("saved add", name="trap", text="con -1", shared=True)
    await table.gm("saved add", name="trap", text="con -1", shared=True)
    await table.ann("saved add", name="trap", text="con -9")
    assert "Replaced" in await table.ann("saved add", name="Trap", text="con -2")
    await table.ann.do("trap")
    await table.bob.do("trap")
    assert [table.character(name).attributes["con"].current for name in ("Fang", "Gorz")] == [10, 19]
    await table.ann("saved delete", name="trap")
    assert "Only the GM" in await table.ann.refused("saved delete", name="trap")


@pytest.mark.parametrize(
    "text",
    [
        CELLAR,
        CELLAR.replace("; ", "\n").replace("-", "–"),
        "1d6\n1-2: rats MR 6\n3-5: nothing\n6: 2 orcs MR 20",
        "| d6 | Encounter |\n|---|---|\n| 1-2 | rats MR 6 |\n| 3-5 | nothing |\n| 6 | 2 orcs MR 20 |",
        "roll,result,\n,,\n1-2,rats MR 6,\n,,\n3-5,nothing,\n6,2 orcs MR 20,",
        "roll,result\r\n1-2,rats MR 6\r\n3-5,nothing\r\n6,2 orcs MR 20\r\n",
    ],
)
@pytest.mark.parametrize("as_file", [False, True])
async def test_a_random_tables_result_starts_a_fight(table, text, as_file):
    await table.gm(
        "saved add", name="cellar", **{"file": ("t.txt", text.encode("utf-16"))} if as_file else {"text": text}
    )
    table.dice.load(4, 6)
    nothing = await table.gm("saved use", name="cellar")
    assert (nothing.text.splitlines()[0], nothing.labels) == ("nothing", ["Roll again"])
    await table.gm.tap(await table.gm.tap(nothing, "Roll again"), "Start the fight")
    [fight] = table.records(Fight)
    assert [(each.name, each.sheet.mr.max) for each in fight.side("foes")] == [("orc 1", 20), ("orc 2", 20)]


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("1 a ruby; 2 a rope; 3 a rat", "1d3"),
        ("2-6 rain; 7 fog; 8-12 sun", "2d6"),
        ("1-2 rain 3-5 fog 6 sun", "1d6"),
        ("1-5 rats MR 6, 6 ogre MR 60", "1d6"),
        ("01-50 copper; 51-00 gold", "1d100"),
        ("11-36 left; 41-66 right", "d66"),
        ("1-2 1d4 rats MR 6; 3-4 ogre MR 60; troll MR 80", "1d4"),
    ],
)
async def test_the_rows_choose_the_die(table, text, die):
    await table.gm("saved add", name="what", text=text)
    assert [each.text for each in table.records(Saved)] == [die]


async def test_players_see_nothing_of_the_gms_tables(table):
    await table.gm("saved add", name="cellar", text=CELLAR)
    table.dice.load(1)
    assert (await table.gm.do("cellar")).private
    assert await table.ann.suggestions("saved use", "name") == []
    seen = [await table.ann(command) for command in ("saved list", "log")] + [await table.ann.do("cellar")]
    assert not any("rats" in text for text in (table.public_text(), *(each.text for each in seen)))


async def test_what_is_saved_in_a_private_thread_stays_there(table):
    ann = table.ann.at(await table.thread(private=True))
    await ann("saved add", name="poison the king", text="sr dex 3")
    assert await ann.suggestions("do", "action") == ["poison the king"]
    assert await table.ann.suggestions("do", "action") == []


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("d20", "1d6", "not dice"),
        ("a; b", "1d6", "semicolon"),
        ("x", "3d6+", "too soon"),
        ("x", "frobnicate the orc", "do not know how"),
        ("x", "3 orcs MR 20", "/fight save"),
        ("x", "1-2 rats MR 6; 4-6 ogre MR 60", "No row has 3"),
        ("x", "1-3 rain; 3-6 sun", "starts at 3"),
        ("x", "4-1 rain", "backwards"),
    ],
)
async def test_bad_input_is_refused(table, name, text, said):
    assert said in await table.gm.refused("saved add", name=name, text=text)
