"""What a user is told when the disk or Discord fails, and that nothing is lost."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from data.schema import beside
from rules.calls.call import Call
from tests.support.harness import GORZ


@asynccontextmanager
async def pragma(table, setting, usual):
    with table.bot.shared.engine.store.writing() as writer:
        connection = writer.connection
    connection.execute(f"PRAGMA {setting}").fetchall()
    yield
    connection.execute(f"PRAGMA {usual}").fetchall()


def full(table):
    return pragma(table, "max_page_count = 1", "max_page_count = 1000000")


def read_only(table):
    return pragma(table, "query_only = ON", "query_only = OFF")


@asynccontextmanager
async def locked(table):
    with closing(sqlite3.connect(table.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(("trouble", "cause"), [(full, "disk is full"), (read_only, "read-only"), (locked, "locked")])
async def test_a_write_that_fails_says_why_and_works_once_that_is_mended(table, trouble, cause):
    store = table.bot.shared.engine.store
    party = "\n\n".join(GORZ.replace("Gorz", f"Dwarf{letter}") for letter in "ABCDEFGHIJKLMNOP")
    async with trouble(table):
        refusal = await table.gm.refused("char add", sheet=party)
        assert "Nothing was saved" in refusal
        assert cause in refusal
        assert "Fang" in await table.ann("char show")
        assert cause in store.fault
    await table.gm("char add", sheet=party)
    assert table.character("DwarfP")
    assert not store.fault
    assert table.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_card_that_cannot_be_remembered_does_not_deny_what_was_saved(table):
    table.query("CREATE TRIGGER no_room BEFORE INSERT ON cards BEGIN SELECT raise(ABORT, 'no room'); END")
    call = await table.gm("call", rolls="lk 1")
    assert len(table.records(Call)) == 1
    table.dice.load(6, 5)
    answer = await table.ann.tap(call, "L1")
    assert "Fang makes it" in answer
    assert "Nothing was saved" not in call.text + answer.text


async def test_a_roll_whose_reply_was_lost_is_in_the_log_and_cannot_be_made_again(table):
    call = await table.gm("call", rolls="lk 1")
    table.dice.load(1, 4)
    table.env.inject_error("POST", "/interactions/*", status=400, times=2)
    await table.ann.tap(call, "L1")
    after = table.dump()
    await table.restart()
    await table.repeat_last_event()
    table.results.clear()
    assert "already" in await table.ann.tap(call, "L1")
    assert table.dump() == after
    assert "1+4" in await table.ann("log")


@pytest.mark.parametrize(("ending", "replaced"), [("", False), ("", True), ("-wal", False)])
async def test_with_the_database_deleted_under_it_the_bot_confirms_nothing_and_knows_it(table, ending, replaced):
    file = beside(table.database, ending)
    content = file.read_bytes()
    file.unlink()
    if replaced:
        file.write_bytes(content)
    assert "deleted or replaced" in table.bot.shared.engine.store.fault
    seen = await table.gm("adjust", change="gp +1", who="Fang")
    assert "Nothing was saved (the database has been deleted or replaced)" in seen
    assert seen.private
    assert file.exists() == replaced
