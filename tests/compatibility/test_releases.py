"""Every later release must pass these against each folder here. Mend the product, never a released fixture."""

import json
import re
import sqlite3
from contextlib import closing
from copy import deepcopy
from types import SimpleNamespace

import pytest

from bot import simulator
from cogs.core import custom_ids
from rules.base.values import Record
from rules.characters.character import Character
from rules.fights.fight import Fight
from rules.fights.rework import Correction
from tests.compatibility.make import HERE, places, release
from tests.compatibility.surface import breaches, surface
from tests.support.harness import Seen


@pytest.fixture(params=sorted(each.parent for each in HERE.glob("*/surface.json")), ids=lambda folder: folder.name)
def fixture(request):
    """Reads one of an earlier release's files."""

    def read(name):
        text = (request.param / name).read_text("utf-8")
        return json.loads(text) if name.endswith(".json") else text

    return read


@pytest.fixture
async def old(server, fixture, tmp_path):
    """Today's bot, started a week later on the database that the release left."""
    campaign, where = fixture("campaign.json"), await places(server)
    renumbered = {str(id): str(where[name].id) for name, id in campaign["ids"].items()}
    server.database = tmp_path / "old.db"
    with closing(sqlite3.connect(server.database)) as connection:
        connection.executescript(re.sub("|".join(renumbered), lambda id: renumbered[id[0]], fixture("database.sql")))
    stored = server.dump()
    await server.env.advance_time(7 * 24 * 3600)
    await server.restart()
    server.dice.roll_freely()

    async def press(seat, custom_id):
        message = (await seat("roll", dice="1")).messages[0]
        return Seen(await simulator.press(seat.member, message, {"type": 2, "custom_id": custom_id}, []))

    return SimpleNamespace(where=where, stored=stored, press=press, **campaign)


def holds(new, old):
    """Whether everything in `old` is in `new`, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def exported(gm):
    return json.loads(await (await gm("table export")).file.read())


def test_this_release_has_fixtures():
    assert (HERE / release() / "surface.json").exists(), "Run: python -m tests.compatibility.make"


def test_nothing_that_was_offered_is_removed_or_changed(fixture):
    assert list(breaches(fixture("surface.json"), surface())) == []


def test_a_removal_a_change_and_a_new_demand_are_breaches_and_an_offer_is_not():
    before = surface()
    after = deepcopy(before)
    del after["commands"]["undo"]
    after["buttons"]["veto"]["entry"]["place"] = 1
    after["commands"]["roll"] |= {"why": {"required": True}, "how": {"required": False}}
    after["commands"]["pray"] = {"to": {"required": True}}
    assert sorted(breaches(before, after)) == [
        "buttons veto entry place was 0, and is 1",
        "commands roll why is new, so it must be optional",
        "commands undo is gone",
    ]


def test_every_button_id_reads_as_it_did(fixture):
    surface()
    for custom_id, values in fixture("buttons.json").items():
        tap = custom_ids.tap_of(custom_id)
        assert {name: getattr(tap, name) for name in values} == values


async def test_the_database_opens_whole(server, old, fixture):
    records, entries = server.dump()
    assert ([row[:2] for row in records], entries) == ([row[:2] for row in old.stored[0]], old.stored[1])
    for kind, body in server.query("SELECT kind, body FROM records WHERE body IS NOT NULL"):
        assert holds(Record.KINDS[kind].model_validate_json(body).model_dump(mode="json"), json.loads(body)), kind
    assert holds(_unowned(await exported(server.gm)), _unowned(fixture("export.json")))
    assert "Bobo" in await server.ann.at(old.where["d20 channel"])("party")


async def test_its_last_round_can_be_worked_again(server, old):
    before, is_corrected = server.records(Character), bool(server.records(Correction))
    assert ("these corrections" if is_corrected else "no corrections") in await server.gm("fight rework")
    assert server.records(Character) == before
    await server.gm("adjust", change="max lk +9", who="Fang")
    assert "Fang: LK" in await server.gm("fight rework")


async def test_the_log_keeps_its_lines_and_its_secrets(server, old):
    async def whole_log(seat):
        page = await seat("log")
        text = page.text
        while "Older" in page.labels:
            page = await seat.tap(page, "Older")
            text += page.text
        return text.lower()

    bobs = await whole_log(server.bob)
    assert "find the latch" in bobs and "read the runes" not in bobs and "in the cellar" not in bobs
    assert "read the runes" in await whole_log(server.gm)
    assert "in the cellar" in await whole_log(server.ann.at(old.where["private thread"]))


async def test_what_was_waiting_can_be_finished(server, old):
    con = server.character("Gorz").life.current
    await old.press(server.bob, old.waiting["request"])
    assert server.character("Gorz").life.current == con - 2
    assert "Leap the pit" in await old.press(server.ann, old.waiting["call"])
    assert "Read the runes" in await old.press(server.ann, old.waiting["secret"])
    assert re.search("Fang (makes|misses|fumbles)", (await old.press(server.ann, old.waiting["jump"])).text)
    await old.press(server.gm, old.waiting["round"])
    assert server.records(Fight)[-1].round == 3
    assert "This import would now:\n• Replace Fang" in await old.press(server.gm, old.waiting["import"])
    assert "The import is done" in await old.press(server.gm, old.waiting["import"])


async def test_every_posted_button_is_still_known(server, old):
    for custom_id in old.posted:
        assert "does not know" not in await old.press(server.gm, custom_id)


async def test_undo_reaches_back_through_the_whole_campaign(server, old):
    await server.gm("undo")
    assert server.character("Gorz").coins.gp == 0
    undone = 1
    while "Undone" in await server.gm("undo"):
        undone += 1
    assert undone > 20
    assert "Fang" not in await server.gm("party")


async def test_the_export_imports(empty_table, fixture):
    gm, export = empty_table.gm, fixture("export.json")
    preview = await gm("table import", file=("table.json", json.dumps(export).encode()))
    assert "Pass over" not in preview
    await gm.tap(preview, "Import")
    assert holds(await exported(gm), export)


def _unowned(export):
    """Users have other ids in each run of the simulator."""
    return json.loads(re.sub(r"\b\d{18,19}\b", "0", json.dumps(export)))
