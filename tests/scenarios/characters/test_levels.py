import pytest

from rules.characters.growth.advancement import ap_for, level_for

PLAIN = (1, 2, 3) * 9


def scores(character):
    return [gauge.max for gauge in character.attributes.values()]


@pytest.mark.parametrize(
    ("kindred", "expected"),
    [
        ("human", [11, 11, 11, 11, 11, 11, 11, 11]),
        ("Dwarf", [22, 11, 11, 22, 11, 7, 11, 11]),
        ("elf", [11, 16, 11, 7, 16, 22, 11, 11]),
        ("fairy", [2, 11, 16, 2, 16, 22, 11, 11]),
        ("halfling", [5, 11, 11, 22, 16, 11, 11, 11]),
        ("lep", [5, 16, 16, 11, 16, 11, 11, 11]),
        ("half-elf", [11, 11, 11, 11, 11, 11, 11, 11]),
    ],
)
async def test_rolling_up_multiplies_by_kindred(empty_table, kindred, expected):
    empty_table.dice.load(*(6, 4, 1) * 8, 2, 2, 2)
    await empty_table.ann("char roll", name="Pip", kindred=kindred)
    assert (scores(empty_table.character("Pip")), empty_table.character("Pip").coins.gp) == (expected, 60)


async def test_triples_add_and_roll_over(empty_table):
    empty_table.dice.load(5, 5, 5, 6, 3, 4, *PLAIN[3:])
    assert "ST 28 · (5+5+5) (6+3+4)" in await empty_table.ann("char roll")
    assert empty_table.character("Delver 1").type == "warrior"


async def test_taro_is_a_switch_and_no_attribute_is_below_1(empty_table):
    await empty_table.gm("table set", rule="taro", value="off")
    empty_table.dice.load(1, 1, 1, *PLAIN[3:])
    await empty_table.ann("char roll", name="Pip", kindred="fairy", type="wizard")
    pip = empty_table.character("Pip")
    assert (pip.attributes["st"].max, len(pip.spells)) == (1, 10)


async def test_a_taken_name_is_refused_before_any_dice(table):
    assert "already has" in await table.bob.refused("char roll", name="fang")
    assert "Only the GM" in await table.bob.refused("char roll", player=table.ann)


def test_the_ap_for_each_level():
    thousands = [1, 3, 7, 15, 25, 45, 70, 100, 140, 200, 280, 400, 550, 750, 1000, 2000, 4000, 8000, 16000]
    assert [ap_for(level) for level in range(2, 21)] == [1000 * each for each in thousands]
    assert [level_for(ap) for ap in (0, 999, 1000, 1_314_000)] == [1, 1, 2, 16]


async def test_a_level_is_announced_once_and_taken_by_its_player(table):
    assert "earned" not in await table.gm("adjust", change="ap +999", who="Gorz")
    table.dice.load(2, 3)
    card = await table.bob("sr", roll="lk 1")
    assert "Gorz has earned level 2" in card
    assert "earned" not in await table.gm("adjust", change="ap +1", who="Gorz")
    assert "not yours" in await table.ann.tap(card, "LK +4")
    await table.restart()
    await table.bob.tap(card, "LK +4")
    assert (table.character("Gorz").level, str(table.character("Gorz").attributes["lk"])) == (2, "14")


async def test_the_options_at_level_5(table):
    await table.ann("char add", sheet="Vex, level 4, 15000 AP, ST 9 IQ 9 LK 9 CON 3/9 DEX 9 CHR 9 SPD 9 POW 9")
    first, second = await table.ann("char level"), await table.ann("char level")
    assert first.labels == ["ST +5", "IQ +2", "LK +10", "CON +5", "DEX +2", "CHR +2", "ST +2, CON +2", "POW +5"]
    await table.ann.tap(first, "ST +2, CON +2")
    assert "is level 5" in await table.ann.tap(second, "ST +5")
    assert [str(table.character("Vex").attributes[key]) for key in ("st", "con")] == ["11", "5/11"]
    assert "needs 25,000 AP" in await table.ann.refused("do", action="level up st")
    assert "SPD never rises" in await table.ann.refused("char level", gain="spd")


async def test_a_pasted_level_may_be_above_or_below_its_ap(table):
    assert "has earned" not in await table.ann("char add", sheet="Vex, level 1, 3000 AP, ST 10")
    card = await table.ann.tap(await table.ann("char show"), "Level up")
    await table.ann.tap(card, "ST +2")
    await table.ann.tap(card, "ST +3")
    assert (table.character("Vex").level, scores(table.character("Vex"))) == (3, [15])
    assert "earned" not in await table.gm("adjust", change="ap +1000", who="Fang")
    assert "earned level 3" in await table.gm("adjust", change="ap +2000", who="Fang")


async def test_many_levels_share_one_card_and_undo_announces_none(table):
    for name in ("Ava", "Bex"):
        await table.ann("char add", sheet=f"{name}, ST 10")
    seen = await table.gm("adjust", change="ap +3000", who="all")
    assert "4 have earned a level" in seen
    assert "ST +2" in (await table.ann.tap(seen, "Bex")).labels
    await table.gm("adjust", change="ap -3000", who="all")
    assert "earned" not in await table.gm("undo")


async def test_buying_costs_10_times_the_maximum_and_sets_the_level(table):
    await table.gm("table set", rule="advancement", value="buy")
    await table.bob("char add", sheet="Vex, ST 5/18 SPD 10, 1000 AP")
    card = await table.bob("char level")
    await table.bob.tap(card, "ST +1 (180 AP)")
    assert "reaches level 2" in await table.bob.tap(card, "ST +1 (190 AP)")
    await table.bob.do("buy 2 spd")
    vex = table.character("Vex")
    assert (vex.level, vex.ap, vex.ap_spent, scores(vex)) == (2, 1000, 580, [20, 12])
    assert "costs 630 AP" in await table.bob.refused("char level", gain="st +3")
    assert "Vex reaches level 3" in await table.gm("adjust", change="max st +10", who="Vex")


async def test_changing_preset_loses_nothing(table):
    await table.gm.do("Fang: ap +3000; level up lk; st +1 for 3 rounds")
    await table.gm("table set", rule="preset", value="deluxe")
    await table.ann.do("buy st")
    before = table.character("Fang")
    for preset in ("5e", "d20-wounds", "7.5", "house"):
        await table.gm("table set", rule="preset", value=preset)
    assert table.character("Fang") == before
    assert (before.level, before.ap, before.ap_spent) == (3, 3000, 130)


async def test_going_soft_takes_back_what_was_taken(table):
    await table.gm.do("Gorz: ap +10000; level up st; level up st; level up lk")
    seen = await table.gm("char soft", years=4, who="Gorz")
    assert "10,000 → 9,000 → 8,100 → 7,290 → 6,561" in seen
    gorz = table.character("Gorz")
    assert (gorz.level, gorz.ap, gorz.attributes["lk"].max, gorz.attributes["st"].max) == (3, 6561, 10, 21)
    await table.gm("char soft", years=8, who="Gorz", lose="con")
    assert (table.character("Gorz").level, table.character("Gorz").attributes["con"].max) == (2, 17)


async def test_going_soft_asks_when_the_gain_is_not_on_record(table):
    await table.ann("char add", sheet="Vex, level 4, 10000 AP, ST 20 LK 20")
    assert "10,000 → 9,500 → 9,025" in await table.ann("char soft", years=2, practice=True)
    asked = await table.ann("char soft", years=12)
    await table.ann.tap(asked, "LK -8")
    assert table.character("Vex").level == 4
    await table.ann.tap(asked, "ST -3")
    assert (table.character("Vex").level, scores(table.character("Vex"))) == (2, [17, 12])
    assert "at least one year" in await table.ann.refused("char soft", years=0)


async def test_an_import_that_replaces_a_sheet_announces_no_level(table):
    await table.gm("adjust", change="ap +1000", who="Gorz")
    export = await (await table.bob("table export")).file.read()
    await table.gm("undo")
    asked = await table.gm("table import", file=("gorz.json", export))
    seen = await table.gm.tap(asked, asked.labels[0])
    assert table.character("Gorz").ap == 1000
    assert "has earned" not in seen
