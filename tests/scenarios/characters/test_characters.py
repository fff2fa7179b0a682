import pytest


def con(table, name):
    return table.character(name).attributes["con"].current


async def test_the_active_character_is_the_last_added_or_chosen(table):
    await table.ann("char add", sheet="Pip, CON 5")
    await table.ann("adjust", change="con -1")
    await table.ann("char use", who="fang")
    await table.ann("adjust", change="con -2")
    assert (con(table, "Pip"), con(table, "Fang")) == (4, 10)
    assert "Fang (your active one)" in await table.ann("char list")


async def test_a_sheet_shows_its_adds(table):
    sheet = await table.bob("char show", who="Fang")
    assert "LK 14" in sheet
    assert "Adds +5" in sheet


async def test_names_match_loosely_and_ask_when_unsure(table):
    await table.gm("char add", sheet="D’Éowyn, CON 9")
    await table.gm("char add", sheet="Fangorn, CON 9")
    await table.gm("adjust", change="con -1", who="d'eo, FANG and gorz")
    assert [con(table, name) for name in ("Fang", "Gorz", "Fangorn")] == [11, 19, 9]
    assert "Fang or Fangorn?" in await table.gm.refused("adjust", change="con -1", who="fan")


async def test_names_are_suggested(table):
    assert await table.bob.suggestions("sr", "who") == ["Gorz", "Fang"]
    assert await table.gm.suggestions("adjust", "who") == ["all", "Fang", "Gorz"]
    assert await table.gm.suggestions("call", "who", "Fang, g") == ["Fang, Gorz"]


@pytest.mark.parametrize("command", ["char delete", "char use"])
async def test_a_character_is_its_players(table, command):
    assert "not yours" in await table.bob.refused(command, who="Fang")


async def test_a_character_can_be_given_away(table):
    assert "not yours" in await table.bob.refused("char give", player=table.bob, who="Fang")
    await table.ann("char give", player=table.bob)
    assert table.character("Fang").owner == table.bob.id
    assert "You have no character" in await table.ann.refused("sr", roll="lk 1")


async def test_changing_someone_elses_character_takes_their_tap(table):
    asked = await table.ann("adjust", change="con -5", who="Gorz")
    assert "con -5" in asked
    assert "Only that player or the GM" in await table.outsider.tap(asked, "Allow")
    await table.bob.tap(asked, "Decline")
    assert con(table, "Gorz") == 20
    await table.gm.tap(await table.ann("adjust", change="con -5", who="Gorz"), "Allow")
    assert con(table, "Gorz") == 15


async def test_each_owner_has_to_agree(table):
    asked = await table.outsider("adjust", change="con -1", who="Fang, Gorz")
    asked_again = await table.ann.tap(asked, "Allow")
    assert con(table, "Fang") == 12
    await table.bob.tap(asked_again, "Allow")
    assert (con(table, "Fang"), con(table, "Gorz")) == (11, 19)


async def test_healing_stops_at_the_maximum_unless_that_is_raised(table):
    await table.gm("adjust", change="con -3, con +5, max lk +1, st +2 for 3 rounds", who="Fang")
    fang = table.character("Fang")
    assert (str(fang.attributes["con"]), str(fang.attributes["lk"]), fang.value("st")) == ("12", "15", 15)


async def test_paying_makes_change(table):
    assert "2 gp, 5 sp" in await table.ann("adjust", change="gp +3, sp -5")


async def test_a_large_party_is_paged(empty_table):
    for letter in "abcdefghijklmnopq":
        await empty_table.gm("char add", sheet=f"{letter * 60}, CON 9")
    party = await empty_table.gm("party")
    assert "page 1 of 2" in party
    assert "q" * 60 in await empty_table.ann.tap(party, "Next")


async def test_an_mr_stops_at_zero(table):
    await table.ann("char add", sheet="Porter MR 14")
    assert "MR 14 → 0" in await table.ann("adjust", change="50 damage")


async def test_a_hirelings_sheet_shows_the_roll_that_a_fight_uses(table):
    await table.gm("char add", sheet="Porter MR 24")
    assert "Rolls 3d6+12" in await table.gm("char show", who="Porter")
    await table.gm("injury", who="Porter", now="crippled", location="left arm")
    assert "Rolls 2d6+8" in await table.gm("char show", who="Porter")


async def test_adjust_and_call_take_a_name_in_front(table):
    assert "Fang: CON 12 → 9" in await table.gm("adjust", change="Fang con -3")
    called = await table.gm("call", rolls="Fang: lk 2")
    assert not called.private and "Fang" in called
    assert "Gorz" not in called
    assert "Gorz" in await table.gm("call", rolls="everyone make a level 2 saving roll on luck")


async def test_a_fallen_party_is_healed_fully_by_name(table):
    await table.gm("adjust", change="40 damage", who="all")
    assert "Name the dead: Fang and Gorz" in await table.gm.refused("adjust", change="heal fully", who="all")
    healed = await table.gm("adjust", change="full heal", who="Fang, Gorz")
    assert healed.text.startswith("Fang and Gorz: CON")
    assert [table.character(name).life.current for name in ("Fang", "Gorz")] == [12, 20]


async def test_the_gm_rests_the_party(table):
    assert "Fang and Gorz rest 8 hours" in await table.gm("rest", duration="overnight")
