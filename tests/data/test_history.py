"""Earlier states as patches, and the move to them from the whole copies of release 0.1.0."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from data.compact import patch_back, states_before
from data.store import Store

RELEASED = Path(__file__).parents[1] / "compatibility" / "0.1.0" / "database.sql"

VALUES = st.recursive(
    st.sampled_from([None, 0, 2, 2**63, 0.5, "", "né", "long " * 80]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["a", "b", "0"]), inner),
    max_leaves=8,
)
BODIES = st.none() | VALUES.map(lambda value: to_json({"id": 1, "held": value}).decode())


@given(BODIES, BODIES)
def test_a_patch_leads_back_to_the_very_text_that_stood_before(before, after):
    assert list(states_before(after, [patch_back(after, before), patch_back(before, after)])) == [before, after]


def test_a_patch_holds_only_what_changed():
    before = {"name": "Fang", "ap": 10, "con": {"current": 9, "max": 12}, "gear": ["rope", "torch", "sack"]}
    after = before | {"ap": 25, "con": {"current": 4, "max": 12}, "gear": ["rope", "sack"]}
    assert patch_back(json.dumps(after), json.dumps(before)) == '{"ap":10,"con":{"current":9},"gear":[1,1,["torch"]]}'


async def test_an_old_database_keeps_every_earlier_state_and_its_ids_and_shrinks(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as old:
        old.executescript(RELEASED.read_text("utf-8") + "UPDATE sqlite_sequence SET seq = seq + 1000")
        copies = {
            (entry, id): (version, before)
            for entry, changes in old.execute("SELECT id, changes FROM journal")
            for id, kind, _, version, before, _ in json.loads(changes)
            if kind != "pending import"
        }
        bodies = dict(old.execute("SELECT id, body FROM records"))
        tables = [table for (table,) in old.execute("SELECT DISTINCT table_id FROM records")]
        users = old.execute("SELECT DISTINCT user_id, table_id FROM journal").fetchall()
        last_ids = dict(old.execute("SELECT name, max(seq) FROM sqlite_sequence GROUP BY name"))
    size = path.stat().st_size
    store = await Store.open(path)
    with store.reading() as reader:
        rows = [row for table in tables for row in reader.records.of_table(table)]
        history = [each for row in rows for each in reader.journal.history(row)]
        assert all(table in reader.journal.tables_knowing(user) for user, table in users)
        assert {"records": reader.records.last_id(), "journal": reader.journal.last_id()} == last_ids
    await store.close()
    assert {row.id: row.body for row in rows} == bodies
    assert {(each.entry, each.id): (each.version, each.before) for each in history} == copies
    assert path.stat().st_size < size
