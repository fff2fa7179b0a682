import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.records import Row
from data.store import Store
from rules.base.errors import Refusal


@pytest.fixture
async def store(tmp_path):
    opened = await Store.open(tmp_path / "store.db")
    yield opened
    await opened.close()


def on_disk(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as other:
        return [id for (id,) in other.execute("SELECT id FROM records")]


async def write(store, id, then=None):
    async with store.transaction() as transaction:
        transaction.records.write([Row(id, 1, "kind", "", 1, "{}")])
        if then:
            raise then


async def test_commits_are_fully_synchronous_in_wal_mode(store):
    async with store.transaction() as transaction:
        connection = transaction.records.connection
        assert await connection.execute_fetchall("PRAGMA journal_mode") == [("wal",)]
        assert await connection.execute_fetchall("PRAGMA synchronous") == [(2,)]


async def test_a_write_is_on_the_disk_when_its_transaction_returns(store, tmp_path):
    async def write_and_look(id):
        await write(store, id)
        return id in on_disk(tmp_path)

    assert all(await asyncio.gather(*map(write_and_look, range(1, 20))))


async def test_a_refusal_spares_the_others_that_commit_with_it(store, tmp_path):
    async def refuse():
        async with store.transaction():
            raise Refusal("no")

    ends = await asyncio.gather(write(store, 1), refuse(), write(store, 3), return_exceptions=True)
    assert [type(end) for end in ends] == [type(None), Refusal, type(None)]
    assert on_disk(tmp_path) == [1, 3]


@pytest.mark.parametrize("failure", [sqlite3.OperationalError("database or disk is full"), KeyError("a fault")])
async def test_a_failure_in_mid_write_is_told_to_everyone_whose_write_it_took(store, tmp_path, failure):
    ends = await asyncio.gather(write(store, 1), write(store, 2, failure), write(store, 3), return_exceptions=True)
    assert "Nothing was saved" in str(ends[0])
    assert str(failure) in str(ends[1])
    assert on_disk(tmp_path) == [3]


async def test_a_write_that_is_still_waiting_is_seen_by_whoever_comes_next(store):
    async def look(table):
        async with store.transaction() as transaction:
            marks = await transaction.snapshot(table, None, interaction=0)
            return marks.last_record, len(await transaction.records.of_table(1))

    assert await asyncio.gather(write(store, 7), look(2), write(store, 9), look(1)) == [None, (7, 1), None, (9, 2)]
