"""What every command reads first. It is one statement, since a trip to SQLite's thread costs more than the reading."""

from typing import NamedTuple

from data.connection import Connection
from data.journal import WRITE_ENTRY
from data.records import SELECT_RECORDS, WRITE_RECORD, Row
from rules.base.values import AT_HAND


class Snapshot(NamedTuple):
    """Where the journal and the records stand as a command begins, for a channel and its parent."""

    at_hand: list[Row]
    last_entry: int
    last_record: int
    gm_acted: dict[int | None, int]
    """By table, the latest entry by a GM."""
    already: int | None
    """The entry that this same interaction has made before."""


_LAST_ID = "coalesce((SELECT seq FROM sqlite_sequence WHERE name = '{}'), 0)"
_GM_ACTED = "coalesce((SELECT max(id) FROM journal INDEXED BY journal_by_gm WHERE table_id = {} AND by_gm), 0)"
_QUERY = f"""
    {SELECT_RECORDS} WHERE table_id IN (?1, ?2) AND tag = '{AT_HAND}'
    UNION ALL
    SELECT NULL, {_LAST_ID.format("journal")}, {_LAST_ID.format("records")},
           {_GM_ACTED.format("?1")}, {_GM_ACTED.format("?2")}, (SELECT id FROM journal WHERE interaction_id = ?3)
"""
"""The records at hand, and one row with no id that holds the rest."""


async def read_opening(connection: Connection, channel: int, parent: int | None, interaction: int) -> Snapshot:
    rows = list(await connection.execute_fetchall(_QUERY, (channel, parent, interaction), only=(channel, parent)))
    [(_, entry, record, here, above, already)] = (row for row in rows if row[0] is None)
    return Snapshot(
        at_hand=[Row(*row) for row in rows if row[0] is not None],
        last_entry=max(entry, connection.last_id_waiting(WRITE_ENTRY)),
        last_record=max(record, connection.last_id_waiting(WRITE_RECORD)),
        gm_acted={parent: above, channel: here},
        already=already,
    )
