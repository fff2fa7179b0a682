import asyncio
import io
import json
import re
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import ClassVar

import pytest
from typer.testing import CliRunner

from bot import checkup
from bot.cli import app
from bot.live import chores
from data.archive import erasure
from data.backups import Backups
from data.schema import beside
from data.store import Store
from play.archive.erasure import erase_user, settle_erasures
from play.engine.engine import Engine
from play.engine.users.actor import Actor
from rules.base import limits
from rules.base.values import Record, RecordId, UserId, Value
from rules.characters.character import Character
from rules.d20.fight import D20Fight
from rules.table.table import Table
from tests.support.harness import FANG, GORZ, Seen, controls_of

HER_WORDS = ("Fang", "Quillfeather", "Annabelle", "moonblade", "whisperword", "tiptoe", "hushed", "Outgrown")


def on_disk(table):
    """The files' bytes, and whatever in them inflates, whether or not any row still owns it."""
    files = (beside(table.database, ending) for ending in ("", "-wal", "-erasures"))
    raw = b"".join(file.read_bytes() for file in files if file.exists())
    found = [raw, str(table.query("SELECT body FROM records UNION ALL SELECT patch FROM changes")).encode()]
    for header in re.finditer(b"\x78\x9c", raw):
        with suppress(zlib.error):
            found.append(zlib.decompressobj().decompress(raw[header.start() : header.start() + 200]))
    return b"".join(found)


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


async def test_an_export_too_large_for_discord_is_zipped(table, monkeypatch):
    whole = await export(table.ann)
    monkeypatch.setattr(limits, "TABLE_FILE", limits.Limit(100, ""))
    file = (await table.ann.tap(await table.ann("privacy"), "Export my data")).file
    assert json.loads(zipfile.ZipFile(io.BytesIO(await file.read())).read("my-data.json")) == whole


@pytest.mark.parametrize("character", ["", "Ogre", "delvers", "door"])
async def test_a_name_that_is_also_the_gms_word_takes_nothing_of_the_gms(table, character):
    table.dice.roll_freely(1)
    stranger = table.join("Ogre")
    await table.gm("call", rolls="st 1", task="Hold the door against the Ogre")
    await table.gm("fight start", foes="Ogre MR 20 armour 90")
    await table.gm("fight resolve")
    await table.gm("adjust", change="mr -1", who="Ogre")
    state, lines = table.state(), table.query("SELECT lines FROM journal")
    assert "Ogre" in str(lines[-1])
    await stranger("roll", dice="1d6")
    if character:
        await stranger("char add", sheet=GORZ.replace("Gorz", "Osk"))
        await stranger("char edit", changes=f"name: {character}")
    await erase(stranger)
    assert (table.state(), table.query("SELECT lines FROM journal")) == (state, lines)
    assert not (await table.gm("fight rework")).private


async def test_a_gms_nickname_leaves_the_requests_that_they_answered(table):
    keeper = table.join("Keeper")
    await table.gm("table gm", user=keeper, how="add")
    await keeper.tap(await table.ann("adjust", change="con -1", who="Gorz"), "Allow")
    assert "Keeper allows" in await table.bob("log")
    await erase(keeper)
    assert b"Keeper" not in on_disk(table)
    assert "(erased) allows Ann's request" in await table.bob("log")


class Step(Value):
    walker: RecordId
    remark: str


async def test_a_new_kind_of_record_is_erased_and_exported_by_its_types(table, monkeypatch):
    monkeypatch.setattr(Record, "KINDS", dict(Record.KINDS))

    class Journey(Record):
        KIND: ClassVar[str] = "journey"
        hero: RecordId
        diary: str

    class March(Record):
        KIND: ClassVar[str] = "march"
        steps: tuple[Step, ...]
        watchers: tuple[UserId, ...]
        leader: UserId | None = None

    async def set_out(game):
        game.add(Journey(hero=fang, diary="homesick"))
        steps = (Step(walker=fang, remark="footsore"), Step(walker=gorz, remark="behind Fang"))
        game.add(March(steps=steps, watchers=(table.ann.id, table.bob.id, table.outsider.id), leader=table.ann.id))
        return game.to_write()

    fang, gorz, engine = table.character("Fang").id, table.character("Gorz").id, table.bot.shared.engine
    gm = Actor(table.gm.id, "GM", table.channel.id, 1, datetime.now(UTC), table.guild.id)
    await engine.store.write(await engine.look(gm, set_out))
    assert "homesick" in json.dumps(await export(table.ann))
    for seat in (table.ann, table.outsider):
        await erase(seat)
    assert table.records(Journey) == []
    left = March(steps=(Step(walker=gorz, remark="behind (erased)"),), watchers=(table.bob.id,))
    assert [each.but(id=0) for each in table.records(March)] == [left]


async def test_an_erasure_cut_short_at_any_write_is_finished_at_the_next_start(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "SLICE", 12)

    async def erased(name, writes):
        """Returns whether that many writes were enough, and what the database came to."""
        path = tmp_path / name / "game.db"
        Backups(campaign.database).make("manual", to=path)
        store, left = await Store.open(path), count(writes, -1)
        begun, writing = erasure.Register(store).begin("user", campaign.ann.id), store.writing

        def until_cut_short(**how):
            if next(left) <= 0:
                raise InterruptedError
            return writing(**how)

        store.writing = until_cut_short
        with suppress(InterruptedError):
            await erase_user(Engine(store, None), begun, campaign.ann.id)
        await store.close()
        store = await Store.open(path)
        await settle_erasures(Engine(store, None))
        with store.reading() as reader:
            rows = list(reader.records.of_table(campaign.channel.id))
            held = [rows, [list(reader.journal.history(row)) for row in rows]]
            names = ("journal", "face_tallies", "known_users", "channels")
            held += [reader.connection.execute(f"SELECT * FROM {name}").fetchall() for name in names]
        await store.close()
        return next(left) >= 0, held

    _, whole = await erased("whole", 999)
    assert "Fang" not in str(whole)
    for writes in count():
        enough, held = await erased(str(writes), writes)
        assert held == whole
        if enough:
            break
    assert writes > 8


@pytest.mark.parametrize("lost", ["nothing", "the database's folder", "restored by hand"])
async def test_a_restore_brings_back_nothing_that_was_erased(table, tmp_path, monkeypatch, lost):
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other("table start")
    await other("char add", sheet=GORZ.replace("Gorz", "Osk"))
    backup = Backups(table.database).make("manual")
    await erase(table.ann)
    await other.tap(await other("table erase"), "Erase for good")
    await table.ann("char add", sheet=FANG.replace("Fang", "Returner"))
    later = Backups(table.database).make("manual")
    await table.bot.close()
    monkeypatch.setenv("TROLLBONES_DATABASE", str(table.database))
    for file in tmp_path.glob("game.db*") if lost == "the database's folder" else ():
        file.unlink()

    for file, names in ((backup, ["Gorz"]), (later, ["Gorz", "Returner"])):
        if lost == "restored by hand":
            shutil.copy(file, table.database)
            await table.restart()
            await table.bot.close()
        else:
            assert (await asyncio.to_thread(CliRunner().invoke, app, ["restore", str(file)])).exit_code == 0
        assert [each.name for each in table.records(Character)] == names
        assert b"Fang" not in on_disk(table)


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


async def after(table, days, present, deleted=()):
    """The characters left once the bot has been connected for so many more days."""

    async def is_deleted(channel):
        return channel in deleted

    await chores.review_servers(table.bot.shared.engine, present, timedelta(days=days), is_deleted)
    return [each.name for each in table.records(Character)]


async def test_a_server_goes_thirty_days_after_removal_unless_the_bot_is_back(table):
    here = {table.guild.id}
    await table.dm()("char add", sheet=GORZ.replace("Gorz", "Osk"))
    for days, present in [(90, set()), (999, here), (1, set()), (29, set()), (9, here), (45, set()), (29.9, set())]:
        assert await after(table, days, present) == ["Fang", "Gorz", "Osk"]
    assert await after(table, 0.1, set()) == ["Osk"]
    assert b"Fang" not in on_disk(table)
    assert table.guild.id.to_bytes(8, "big") not in on_disk(table)


async def test_a_server_that_has_only_the_commands_goes_a_year_after_the_last(table):
    await table.dm()("char add", sheet=GORZ.replace("Gorz", "Osk"))
    await after(table, 364, set())
    await table.gm("adjust", change="gp +1", who="Fang")
    assert await after(table, 364, set()) == ["Fang", "Gorz", "Osk"]
    assert await after(table, 1, set()) == ["Osk"]


async def test_the_table_of_a_deleted_channel_goes_and_a_quiet_one_stays(table):
    quiet = table.gm.at(table.guild.create_text_channel("quiet"))
    await quiet("table start")
    await quiet("char add", sheet=GORZ.replace("Gorz", "Osk"))
    for days, names in ((29, ["Fang", "Gorz", "Osk"]), (1, ["Osk"]), (999, ["Osk"])):
        assert await after(table, days, {table.guild.id}, deleted={table.channel.id}) == names


async def test_an_erasure_that_cannot_be_saved_says_so_and_changes_nothing(table):
    before = table.dump()
    with closing(sqlite3.connect(table.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing was saved" in await erase(table.ann)
    assert table.dump() == before
