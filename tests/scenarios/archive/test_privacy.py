import io
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot import checkup, chores
from data.erasure import History
from data.records import Row
from data.schema import beside
from play.archive.dossier import dossier_on
from rules.characters.character import Character
from rules.d20.fight import D20Fight
from rules.table.table import Table
from tests.support.harness import FANG, GORZ, Seen, controls_of

HER_WORDS = ("Fang", "Quillfeather", "Annabelle", "moonblade", "whisperword", "tiptoe", "hushed", "Outgrown")


def on_disk(table):
    files = (table.database, beside(table.database, "-wal"))
    return b"".join(file.read_bytes() for file in files if file.exists())


async def erase(seat):
    return await seat.tap(await seat.tap(await seat("privacy"), "Erase my data"), "Erase for good")


async def export(seat):
    seen = await seat.tap(await seat("privacy"), "Export my data")
    assert "Your data" in seen
    assert seen.private
    return json.loads(await seen.file.read())


@pytest.fixture
async def campaign(empty_table):
    """Annabelle leaves a trace in every kind of record."""
    table = empty_table
    table.ann = ann = table.join("Annabelle")
    gm, bob = table.gm, table.bob
    table.dice.roll_freely(3)
    await ann("char add", sheet=FANG.replace("Fang", "Outgrown"))
    await ann("char delete", who="Outgrown")
    await ann("char add", sheet=FANG.replace("Fang", "Quillfeather") + ", moonblade 2d")
    await bob("char add", sheet=GORZ)
    await ann("char edit", who="Quillfeather", changes="name: Fang")
    await ann("saved add", name="sneak", text="sr dex 2 to tiptoe")
    await ann("roll", dice="2d6 # whisperword", secret=True)
    await ann("roll", dice="2d6 # whisperword")
    await ann("sr", roll="lk 1 to tiptoe")
    await ann("adjust", change="gp +7")
    await gm("undo")
    await ann("sr", roll="lk 1 to be hushed", who="Gorz")
    await bob("adjust", change="con -1", who="Fang")
    await ann.tap(await gm("table set", rule="dice", value="max10"), "Agree")
    await gm("table gm", user=ann, how="add")
    await gm("table gm", user=ann, how="remove")
    await gm("sr", roll="iq 1", who="all", secret=True)
    await gm("adjust", change="ap +100", who="all")
    await gm("fight start", foes="rat MR 2")
    await gm("fight resolve")
    await gm("fight end", loot="30 gp")
    call = await gm("call", rolls="lk 1", task="Catch Fang")
    await ann.tap(call, "L1")
    await bob.tap(call, "L1")
    await gm("fight start", foes="ogre MR 45")
    await ann.do("stunt trip the ogre")
    await gm("fight resolve")
    await ann.at(await table.thread(private=True))("roll", dice="1d6 # whisperword")
    elsewhere = table.guild.create_text_channel("no table")
    await ann.at(elsewhere)("roll", dice="1d6 # whisperword")
    return table


async def test_the_policy_is_private_and_offered_wherever_a_user_goes(server):
    policy = await server.outsider("privacy")
    assert policy.private
    assert "30 days" in policy
    assert "14 more days" in policy
    [command] = [each for each in server.bot.described_commands() if each["name"] == "privacy"]
    assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
    assert (await export(server.outsider))["tables"] == []
    assert "erased" in await erase(server.outsider)
    assert server.dump() == ([], [(0,)])


async def test_the_export_holds_all_that_is_hers_and_no_secret_of_anyone_elses(campaign):
    await campaign.gm("roll", dice="1d6 # Fang is doomed", secret=True)
    await campaign.gm.at(await campaign.thread(private=True))("roll", dice="1d6 # Fang is doomed")
    document = await export(campaign.ann)
    text = json.dumps(document)
    assert [word for word in HER_WORDS if word not in text] == []
    assert "doomed" not in text
    assert "broadaxe" not in text
    [(entries,)] = campaign.query("SELECT count(*) FROM journal WHERE user_id = ?", campaign.ann.id)
    assert sum(len(each["journal"]) for each in document["tables"]) == entries
    assert document["tables"][0]["agreed_to"] == ["max10"]
    assert document["tables"][0]["tallies"]


async def test_erasure_asks_first(campaign):
    before = campaign.dump()
    question = await campaign.ann.tap(await campaign.ann("privacy"), "Erase my data")
    assert "1 character" in question
    assert "Nothing was erased" in await campaign.ann.tap(question, "Cancel")
    assert campaign.dump() == before


async def test_erasure_leaves_no_byte_of_her_and_the_table_plays_on(campaign):
    table, traces = campaign, (*HER_WORDS, str(campaign.ann.id))
    gorz, fang = table.character("Gorz"), table.character("Fang")
    assert all(word.encode() in on_disk(table) for word in traces)
    await erase(table.ann)
    assert [word for word in traces if word.encode() in on_disk(table)] == []
    assert table.ann.id.to_bytes(8, "big") not in on_disk(table)
    assert not table.query("SELECT * FROM face_tallies WHERE roller = ?", -fang.id)
    assert not table.query("SELECT * FROM journal, json_each(saves) WHERE json_extract(value, '$[2]') = ?", fang.id)
    assert table.records(Character) == [gorz]
    assert (await export(table.ann))["tables"] == []
    assert "is sound" in checkup.check(table.database)

    for command in ("party", "log", "stats", "fight show", "table export", "fight resolve"):
        assert "fault" not in await table.gm(command)
    while "Undone" in (undone := await table.gm("undo")):
        assert "Fang" not in str(table.state())
    assert table.records(Character) == [], undone
    assert table.records(Table) == []


async def test_every_old_button_still_gets_an_answer(campaign):
    await erase(campaign.ann)
    pressed = 0
    for message in [message for result in campaign.results for message in Seen(result).messages]:
        for control in [] if message.ephemeral else controls_of(message):
            if control["type"] == 2 and not control.get("disabled") and control in controls_of(message):
                pressed += (await campaign.gm.member.click(message, custom_id=control["custom_id"])).acknowledged
    assert pressed > 10
    assert "Fang" not in str(campaign.state())


async def test_a_gm_who_leaves_takes_nobodys_gains_and_their_changes_can_still_be_undone(table):
    await table.gm("adjust", change="ap +100", who="Gorz")
    await erase(table.gm)
    assert table.character("Gorz").ap == 100
    assert str(table.gm.id).encode() not in on_disk(table)
    assert "<@0>" not in await table.bob("log")
    await table.bob("table start")
    assert table.records(Table)[0].gms == (table.bob.id,)
    await table.bob("adjust", change="ap +1", who="Gorz")
    await table.bob("undo")
    await table.bob("undo")
    assert table.records(Table)[0].gms == ()


async def test_others_sheets_are_never_reworded(table):
    await table.bob("char add", sheet=GORZ.replace("Gorz", "Fang the Younger") + ", Fang 2d")
    await table.ann("char give", who="Fang", player=table.bob)
    await table.ann("char add", sheet=FANG.replace("Fang", "broadaxe"))
    before = [each for each in table.records(Character) if each.owner == table.bob.id]
    await erase(table.ann)
    assert table.records(Character) == before
    assert "Fang the Younger" in await table.bob("log")
    assert str(table.ann.id).encode() not in on_disk(table)


async def test_a_d20_fight_goes_on_without_her(server):
    server.dice.roll_freely(2)
    await server.gm("table start", rules="d20-wounds")
    for seat, name in ((server.ann, "Fang"), (server.bob, "Gorz")):
        await seat("char add", sheet=f"{name}, vitality 20, wounds 12, AC 15, attack +4, longsword 1d8+2")
    await server.gm("fight start", foes="orc, vitality 5, wounds 12, AC 13, attack +3, axe 1d8")
    await erase(server.ann)
    [fight] = server.records(D20Fight)
    assert sorted(seat.id for seat in fight.seats) == [-1, server.character("Gorz").id]
    assert "Gorz" in await server.gm("fight show")
    assert b"Fang" not in on_disk(server)


def test_an_export_too_large_for_discord_is_zipped():
    sheet = Character(id=1, name="Fang", owner=7, notes="saga " * 2_000_000)
    dossier = dossier_on(7, "Ann", [(History(1, [Row(1, 1, sheet.KIND, "", 1, sheet.model_dump_json())], []), [])])
    assert len(dossier.content) < 2**20
    assert sheet.notes.encode() in zipfile.ZipFile(io.BytesIO(dossier.content)).read("my-data.json")


async def test_a_game_in_a_dm_goes_whole(server):
    solo = server.dm()
    await solo("char add", sheet=FANG)
    await solo("fight start", foes="grue MR 20")
    assert "grue" in json.dumps(await export(solo))
    await erase(solo)
    assert server.query("SELECT * FROM records") == server.query("SELECT * FROM journal") == []


async def test_the_gm_erases_a_table_and_no_other(campaign):
    table = campaign
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other("table start")
    await other("char add", sheet=GORZ.replace("Gorz", "Osk"))
    assert "Only the GM" in await table.ann.refused("table erase")
    stale, question = await table.gm("table erase"), await table.gm("table erase")
    assert question.private
    assert "2 characters" in question
    await table.gm.tap(question, "Erase for good")
    assert "has erased this table" in table.public_text()
    assert [each.name for each in table.records(Character)] == ["Osk"]
    assert table.channel.id.to_bytes(8, "big") not in on_disk(table)
    assert b"Fang" not in on_disk(table)
    assert table.query("SELECT * FROM cards") == []
    assert "no table" in await table.gm.refused("table erase")
    await table.gm("table start")
    assert "earlier table" in await table.gm.tap(stale, "Erase for good")
    assert len(table.records(Table)) == 2


async def test_a_server_goes_thirty_days_after_removal_unless_the_bot_is_back(table):
    start, here = datetime.now(UTC), {table.guild.id}
    await table.dm()("char add", sheet=GORZ.replace("Gorz", "Osk"))

    async def on_day(day, present):
        await chores.review_servers(table.bot.shared.engine.store, present, start + timedelta(days=day))
        return [each.name for each in table.records(Character)]

    never_a_member = [(-90, set()), (-1, set())]
    for day, present in [*never_a_member, (0, here), (1, set()), (45, here), (50, set()), (79.9, set())]:
        assert await on_day(day, present) == ["Fang", "Gorz", "Osk"]
    assert await on_day(80, set()) == ["Osk"]
    assert b"Fang" not in on_disk(table)
    assert table.guild.id.to_bytes(8, "big") not in on_disk(table)


async def test_an_erasure_that_cannot_be_saved_says_so_and_changes_nothing(table):
    before = table.dump()
    with closing(sqlite3.connect(table.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing was saved" in await erase(table.ann)
    assert table.dump() == before
