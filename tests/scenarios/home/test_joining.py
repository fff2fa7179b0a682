"""Joining a table from its opening card."""

from itertools import product

from play.engine.lists import STARTER_LISTS
from rules.characters.gear import inventory, wielding
from rules.characters.gear.items import Coins
from rules.characters.gear.load import load_factor
from rules.characters.growth.rolling_up import roll_up
from rules.home.kit import starting_kit
from rules.magic.casting import has_staff
from rules.table.switches import Switches
from tests.support.dice import Seeded
from tests.support.harness import FANG


async def test_five_taps_and_a_name_make_an_equipped_delver(server):
    opening = await server.gm("table start")
    server.dice.load(*[4, 4, 5] * 8, 5, 5, 4)
    form = await server.ann.tap(opening, "Join: roll up")
    rolled = await server.ann.submit(form, name="Wren", kindred=["dwarf"], type=["warrior"])
    assert "Starting kit" in rolled
    assert "Wren is not yours" in await server.bob.tap(rolled, "Take the kit")
    ready = await server.ann.tap(rolled, "Take the kit")

    wren = server.character("Wren")
    assert (wren.owner, wren.kindred, wren.type) == (server.ann.id, "dwarf", "warrior")
    assert wielding.in_hand(wren)
    assert all(each.worn for each in wren.armour)
    assert wren.coins.gp == 140 - sum(each.price * each.count for each in inventory.belongings(wren))
    assert all(each.name in rolled for each in inventory.belongings(wren))
    assert "Roll" in ready.labels
    assert "Take the kit" not in rolled.labels


async def test_only_the_kit_that_was_shown_is_bought(empty_table):
    table = empty_table
    table.dice.roll_freely()
    rolled = await table.ann("char roll", name="Wren")
    await table.gm("adjust", change="gp +400", who="Wren")
    refused = await table.ann.tap(rolled, "Take the kit")
    assert "Nothing was bought" in refused
    assert not table.character("Wren").weapons
    await table.ann.tap(await table.ann.tap(refused, "Shop"), "Take the kit")
    assert table.character("Wren").weapons


async def test_a_pasted_sheet_joins_too(server):
    opening = await server.gm("table start")
    newcomer = await server.ann.tap(opening, "My sheet")
    await server.ann.submit(await server.ann.tap(newcomer, "Join: paste a sheet"), sheet=FANG)
    sheet = await server.ann.tap(opening, "My sheet")
    assert sheet.private
    assert "Join: roll up" not in (await server.ann("party")).labels
    assert "Join: roll up" in (await server.bob("party")).labels
    assert "▰▰▰▰▰▰▰▰▰▰ CON 12" in sheet


def test_every_kit_is_affordable_usable_and_light():
    dice = Seeded(0)
    for kindred, type, gold in product(STARTER_LISTS.kindreds, ("warrior", "wizard", "rogue"), range(30, 181, 30)):
        delver = roll_up("Wren", kindred, type, (), Switches(), dice).character.but(coins=Coins(gp=gold))
        kit, after = starting_kit(delver, STARTER_LISTS.items), delver
        for item in kit.items:
            after = inventory.gained(inventory.paying(after, Coins(gp=item.price * item.count)), item)
        held, case = wielding.in_hand(after), (delver, kit)
        assert held or delver.value("dex") < 5 or delver.value("st") < 2, case
        assert not wielding.warning(after, held), case
        assert all(each.worn for each in after.armour), case
        assert not inventory.crowding(after), case
        assert load_factor(after) >= load_factor(delver), case
        if delver.value("st") > 4:
            assert has_staff(after) == (type == "wizard" and gold > 100), case
