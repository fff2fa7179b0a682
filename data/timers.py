"""The timers of all tables, in the order that they fire."""

from collections.abc import Collection
from typing import NamedTuple

from data.records import IN_LIST
from data.store import Store

_NEXT = f"""
    SELECT id, table_id, json_extract(body, '$.channel'), json_extract(body, '$.fires')
    FROM records INDEXED BY timers_by_time
    WHERE kind = 'timer' AND json_extract(body, '$.fires') >= ? AND id NOT {IN_LIST}
    ORDER BY json_extract(body, '$.fires') LIMIT 1
"""


class Due(NamedTuple):
    timer: int
    table: int
    channel: int
    at: int


def next_due(store: Store, since: float, but_for: Collection[int]) -> Due | None:
    with store.reading() as reader:
        rows = reader.connection.execute(_NEXT, (since, str(list(but_for)))).fetchall()
    return Due._make(rows[0]) if rows else None
