import asyncio
import sqlite3
import threading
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


def write(store, id, then=None):
    def change(writer):
        writer.records.write([Row(id, 1, "kind", "", 1, "{}")])
        if then:
            raise then

    return store.write(change)


async def together(store, *writes):
    """They queue behind a write that is held up, and so share a commit."""
    begun, go_on = threading.Event(), threading.Event()
    holding = asyncio.create_task(store.write(lambda _: (begun.set(), go_on.wait())))
    await asyncio.to_thread(begun.wait)
    ends = asyncio.gather(*writes, return_exceptions=True)
    await asyncio.sleep(0)
    go_on.set()
    await holding
    return await ends


async def test_commits_are_fully_synchronous_in_wal_mode(store):
    with store.writing() as writer:
        for pragma, value in {"journal_mode": "wal", "synchronous": 2, "fullfsync": 1}.items():
            assert writer.connection.execute(f"PRAGMA {pragma}").fetchall() == [(value,)]


async def test_a_write_is_on_the_disk_when_it_returns(store, tmp_path):
    async def write_and_look(id):
        await write(store, id)
        return id in on_disk(tmp_path)

    assert all(await asyncio.gather(*map(write_and_look, range(1, 20))))


async def test_a_fault_in_one_write_spares_those_that_commit_with_it(store, tmp_path):
    fault = KeyError("a fault")
    assert await together(store, write(store, 1), write(store, 2, fault), write(store, 3)) == [None, fault, None]
    assert on_disk(tmp_path) == [1, 3]


async def test_trouble_with_the_file_is_told_to_everyone_whose_write_it_took(store, tmp_path):
    full = sqlite3.OperationalError("database or disk is full")
    for end in await together(store, write(store, 1), write(store, 2, full), write(store, 3)):
        assert isinstance(end, Refusal)
        assert "Nothing was saved (database or disk is full)" in str(end)
    assert on_disk(tmp_path) == []
