import pytest

from data.lists import EVERYDAY_NAMES
from grammar.characters.gear import each_wanted
from play.engine.lists import STARTER_LISTS
from rules.characters.gear.items import Coins


@pytest.fixture
async def shopper(table):
    await table.ann("char add", sheet="Vex, human rogue, ST 10 IQ 10 LK 10 CON 10 DEX 22 CHR 10 SPD 12, 300 gp")
    return table


def held(table, name="Vex"):
    return {weapon.name: weapon.held for weapon in table.character(name).weapons if weapon.held}


@pytest.mark.parametrize(
    ("item", "name", "count", "left"),
    [
        ("sabre", "sabre", 1, "245 gp"),
        ("a Saber.", "sabre", 1, "245 gp"),
        ("2 dirks", "dirk", 2, "264 gp"),
        ("dirk x3", "dirk", 3, "246 gp"),
        ("shortsword", "short sword", 1, "265 gp"),
        ("falch", "falchion", 1, "225 gp"),
        ("sabre for 40 gp", "sabre", 1, "260 gp"),
        ("leather armor", "leather", 1, "250 gp"),
        ("chain mail", "mail", 1, "0 gp"),
        ("ruby worth 50 gp", "ruby", 1, "250 gp"),
        ("10 foot pole 1 gp", "10 foot pole", 1, "299 gp"),
        ("potion of strength 50 gp", "potion of strength", 1, "250 gp"),
        ("silver dagger 2d+1 30 gp", "silver dagger", 1, "270 gp"),
        ("lantern, 5 gp, weight 20", "lantern", 1, "295 gp"),
        ("20 arrows for 5 gp", "arrows", 20, "295 gp"),
        ("magic staff 100 gp", "magic staff", 1, "200 gp"),
        ("knights shield", "knight's shield", 1, "235 gp"),
        ("elf blade 4d+2 120 gp", "elf blade", 1, "180 gp"),
        ("Cutlass (3+3, ST 9, 60 gp)", "Cutlass", 1, "240 gp"),
        ("round shield 4 hits for 30", "round shield", 1, "270 gp"),
        ("5 candles 1 sp each", "candles", 5, "299 gp, 5 sp"),
        ("rope 5 gp weight 10", "rope", 1, "295 gp"),
        ("50 ft rope for 1 gp 5 sp", "50 ft rope", 1, "298 gp, 5 sp"),
    ],
)
async def test_buying(shopper, item, name, count, left):
    await shopper.ann("gear buy", item=item)
    vex = shopper.character("Vex")
    assert [(each.name, each.count) for each in (*vex.weapons, *vex.armour, *vex.gear)] == [(name, count)]
    assert str(vex.coins) == left


@pytest.mark.parametrize(
    ("phrase", "said"),
    [
        ("buy plate", "cannot pay 500 gp"),
        ("buy sabr3", "needs a price"),
        ("buy 2 daggers", "Did you mean dirk, poniard or sax?"),
        ("buy a Long Sword", "Did you mean broadsword?"),
        ("buy great", "great sword or great axe"),
        ("buy 0 dirks", "at least one"),
        ("buy", "expected a name"),
        ("sell sabre", "no item of Vex's"),
        ("give 301 gp to Fang", "cannot pay"),
        ("give 1 gp to Vex", "someone else"),
        ("equip dirk", "no item of Vex's"),
        ("buy dirk; equip 2 dirks", "only 1 dirk"),
        ("buy dirk; drop 2 dirks", "has 1 dirk"),
        ("buy quarterstaff; buy dirk; equip quarterstaff and dirk", "both hands"),
        ("buy 3 poniards; equip 3 poniards", "two hands"),
        ("buy mail; equip mail", "2 ST short"),
    ],
)
async def test_a_refusal_changes_nothing(shopper, phrase, said):
    assert said in await shopper.ann.refused("do", action=phrase)


async def test_only_a_players_own_figures_can_be_vetoed(shopper):
    assert "Veto (GM)" not in (await shopper.ann.do("buy dirk")).labels
    await shopper.gm.tap(await shopper.ann.do("buy doom blade 9d+9 1 gp"), "Veto")
    assert ([each.name for each in shopper.character("Vex").weapons], shopper.character("Vex").coins.gp) == (
        ["dirk"],
        282,
    )


async def test_st_10_dex_22_wields_sabre_and_dirk_but_not_two_sabres(shopper):
    await shopper.ann.do("buy sabre; buy sabre; buy dirk; equip sabre and dirk")
    assert held(shopper) == {"sabre": 1, "dirk": 1}
    refused = await shopper.ann.do("equip two sabres")
    assert "8 ST short (needs 18, has 10)" in refused
    asked = await shopper.ann.tap(refused, "Ask the GM")
    assert (await shopper.bob.tap(asked, "Allow")).private
    assert held(shopper) == {"sabre": 1, "dirk": 1}
    await shopper.gm.tap(asked, "Allow")
    assert held(shopper) == {"sabre": 2}
    await shopper.ann.do("sell sabre")
    assert held(shopper) == {"sabre": 1}


async def test_the_gm_overrides_by_equipping_a_players_character(shopper):
    assert "5 ST short" in await shopper.ann.do("buy broadsword")
    assert held(shopper) == {}
    assert "The GM allows it" in await shopper.gm("gear equip", item="broadsword", who="Vex")
    assert held(shopper) == {"broadsword": 1}


async def test_a_wizard_is_warned_of_a_big_weapon(table):
    await table.ann("char add", sheet="Lyra, wizard, ST 12 DEX 12, poniard, sabre")
    assert "2 dice at most" in await table.ann.do("equip sabre")
    assert "2 dice at most" not in await table.ann.do("equip poniard")


async def test_one_suit_of_armour_at_a_time(shopper):
    assert "Armour 0 → 6" in await shopper.ann.do("buy leather")
    assert "in the pack" in await shopper.ann.do("buy scale")
    assert "Armour 6 → 9" in await shopper.ann.do("buy buckler")
    assert "Armour 9 → 11" in await shopper.ann.do("wear scale")
    assert "Armour 11 → 8" in await shopper.ann.do("take off buckler")
    assert "Armour 8 → 0" in await shopper.ann("gear unequip", item="all")


async def test_selling_fetches_half_unless_a_price_is_named(table):
    await table.ann("gear sell", item="sabre")
    assert table.character("Fang").coins == Coins(gp=27, sp=5)
    await table.ann("gear add", item="ruby")
    assert "name one" in await table.ann.refused("gear sell", item="ruby")
    await table.ann.do("sell the ruby for 200 gp")
    assert (table.character("Fang").coins.gp, table.character("Fang").gear) == (227, ())


async def test_giving_waits_for_the_other_player(shopper):
    await shopper.ann.do("buy 3 dirks")
    asked = await shopper.ann.do("give 2 dirks to Gorz; give Gorz 10 gp")
    assert shopper.character("Vex").weapons[0].count == 3
    await shopper.bob.tap(asked, "Allow")
    gorz, vex = shopper.character("Gorz"), shopper.character("Vex")
    assert (gorz.weapons[-1].count, gorz.coins.gp, vex.weapons[0].count, vex.coins.gp) == (2, 10, 1, 236)


@pytest.mark.parametrize(("coins", "stride"), [(500, 12), (501, 9), (750, 9), (751, 6), (1000, 6), (1001, 0)])
async def test_load_slows_the_stride(shopper, coins, stride):
    await shopper.ann.do(f"gp = {coins}")
    assert f"Load {coins:,} of 1,000 · Stride {stride}" in await shopper.ann("char show")


async def test_an_unloaded_dwarf_with_spd_12_strides_8(table):
    await table.ann("char add", sheet="Osk, dwarf warrior, ST 20 SPD 12")
    assert "Stride 8" in await table.ann("char show")


async def test_a_dirk_takes_dex_10_to_throw(table):
    await table.ann("char add", sheet="Osk, warrior, ST 12 CON 12 DEX 9, dirk")
    await table.gm("fight start", foes="orc MR 20")
    assert "cannot throw dirk: 1 DEX short" in await table.ann.refused("do", action="shoot orc")


async def test_the_shop_sells_from_its_menus(shopper):
    shop = await shopper.ann("gear buy")
    assert shop.private
    assert shop.labels[0] == "Take the kit"
    await shopper.ann.tap(shop, "sabre")
    assert "Vex has 245 gp" in shop
    assert "Vex buys sabre" in shopper.public_text()


async def test_autocomplete_offers_what_fits(shopper):
    await shopper.ann.do("buy 2 sabres and dirk")
    assert await shopper.ann.suggestions("gear equip", "item") == ["dirk", "sabre", "sabre and dirk"]
    assert await shopper.ann.suggestions("gear unequip", "item") == ["sabre"]
    assert await shopper.ann.suggestions("gear buy", "item", "bow") == ["crossbow", "light bow", "longbow"]


@pytest.mark.parametrize(
    "items",
    [
        "a dirk|leather armor|2 torches",
        "rope|lantern|oil",
        "elf blade 4d+2, magic, 1,200 gp|round shield 4 hits",
        "rope, 5 gp, weight 10|torch 1 sp",
        "ruby (red, flawed), worth 200 gp|30 gp",
        "flint and steel",
        "3 gp and 5 sp",
        "sabre, for 40 gp",
        "axe 4d + 2",
    ],
)
def test_a_list_of_gear_is_split_only_between_items(items):
    *earlier, last = items.split("|")
    text = " and ".join(filter(None, (", ".join(earlier), last)))
    assert each_wanted(text, STARTER_LISTS.items) == [*earlier, last]


async def test_a_shopping_list_is_bought_whole_or_not_at_all(table):
    await table.ann("adjust", change="gp +100")
    assert "“candles” is not on the lists" in await table.ann.refused("gear buy", item="a dirk, buckler and 2 candles")
    await table.ann("gear buy", item="a dirk, buckler and 2 candles 1 gp")
    assert table.character("Fang").coins.gp == 100 - 18 - 10 - 2


async def test_loot_is_gained_item_by_item_and_a_potion_is_drunk(table):
    await table.ann("gear add", item="rope, murky potion and 20 gp")
    assert "Fang uses up murky potion" in await table.ann.do("I drink my potion")
    fang = table.character("Fang")
    assert ([item.name for item in fang.gear], fang.coins.gp) == (["rope"], 20)


def test_everyday_names_lead_to_listed_gear():
    meant = {name for names in EVERYDAY_NAMES.values() for name in names}
    assert meant <= {item.name for item in STARTER_LISTS.items}
