"""The file of all that is held about one user. It is zipped as it is written, since years of play make a long one."""

import io
import json
import zipfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from data.archive.export import FORMAT
from data.journal import Entry
from data.store import Store
from data.tallies import luck_at
from play.archive.traces import Traces
from play.table.vote import Vote
from rules.base import limits
from rules.base.values import Record
from rules.characters.character import Character
from rules.saves.awards import Award
from rules.table.table import Table

R = TypeVar("R", bound=Record)

FILE = "my-data.json"


@dataclass(frozen=True)
class Dossier:
    name: str
    content: bytes
    is_empty: bool = False


def dossier_on(store: Store, user: int, nickname: str) -> Dossier:
    packed = io.BytesIO()
    with store.reading(as_it_stands=True) as reader, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        tables = reader.journal.tables_knowing(user)
        held = (_held(Traces(reader, table, user, nickname)) for table in tables)
        with io.TextIOWrapper(archive.open(FILE, "w"), encoding="utf-8") as file:
            file.writelines(_as_json({"format": FORMAT, "user": user, "tables": held}))
        if archive.getinfo(FILE).file_size <= limits.TABLE_FILE.most:
            return Dossier(FILE, archive.read(FILE), is_empty=not tables)
    return Dossier("my-data.zip", packed.getvalue())


def _held(traces: Traces) -> dict[str, Any]:
    """What one table holds about a user, short of other people's secrets. The journal and versions are latest first."""
    user, journal = traces.user, traces.reader.journal
    owners = {each.id: each.owner for each in _current(traces, Character)}
    others = (entry for entry in journal.of_table(traces.table) if entry.user_id != user)
    return {
        "channel": traces.table,
        "gm": any(user in each.gms for each in _current(traces, Table)),
        "records": _own_states(traces, earlier=False),
        "earlier_versions": _own_states(traces, earlier=True),
        "agreed_to": [each.shortcut for each in _current(traces, Vote) if user in each.agreed],
        "journal": (_entry(entry) for entry in journal.of_table(traces.table) if entry.user_id == user),
        "named_in": (line for entry in others if _is_open(entry) for line in traces.lines_naming_them(entry)),
        "tallies": [asdict(luck) for luck in luck_at(journal, traces.table, owners) if luck.user == user],
    }


def _current(traces: Traces, kind: type[R]) -> Iterator[R]:
    rows = traces.reader.records.of_table(traces.table, kind.KIND)
    return (kind.model_validate_json(row.body) for row in rows if row.body)


def _own_states(traces: Traces, *, earlier: bool) -> Iterator[dict[str, Any]]:
    for row in traces.rows():
        if traces.is_their_dm or row.id in traces.own:
            bodies = (each.before for each in traces.history(row)) if earlier else [row.body]
            records = (Record.parsed(row.kind, body) for body in bodies if body)
            shown = (each.without_secrets() for each in records if _may_show(each))
            yield from ({"record": row.kind, **each.model_dump(mode="json")} for each in shown)


def _may_show(record: Record) -> bool:
    """The AP of a roll that the GM made in secret would give the roll away."""
    return not (isinstance(record, Award) and record.status == "secret")


def _is_open(entry: Entry) -> bool:
    return not (entry.secret or entry.private)


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(),
        "server": entry.guild_id,
        "channel": entry.channel_id,
        "interaction": entry.interaction_id,
        "secret": entry.secret is not None,
        "undone": bool(entry.undone),
        "lines": entry.lines,
        "faces": entry.faces,
        "saving_rolls": [{"chance": chance, "made": made} for chance, made, *_ in entry.saves],
    }


def _as_json(value: object) -> Iterator[str]:
    """In pieces. An iterator is written as an array with an item on each line, and is never held whole."""
    if isinstance(value, Iterator):
        yield "["
        for place, item in enumerate(value):
            yield ",\n" if place else "\n"
            yield from _as_json(item)
        yield "\n]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        for place, (key, each) in enumerate(value.items()):
            yield f',\n"{key}": ' if place else f'{{"{key}": '
            yield from _as_json(each)
        yield "}"
    else:
        yield json.dumps(value, ensure_ascii=False)
