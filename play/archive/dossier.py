"""The file of all that is held about one user. It is made in the worker, since a year of play takes seconds."""

import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

import play
from data.erasure import History
from data.export import FORMAT
from data.journal import Entry
from play.archive.erasure import UserData
from play.engine.engine import modules_of
from play.table.vote import Vote
from rules.base import limits
from rules.base.values import Record
from rules.odds.fairness import Luck
from rules.saves.awards import Award
from rules.table.table import Table

FILE = "my-data.json"


@dataclass(frozen=True)
class Dossier:
    name: str
    content: bytes
    is_empty: bool = False


def dossier_on(user: int, name: str, tables: Sequence[tuple[History, list[Luck]]]) -> Dossier:
    modules_of(play)
    held = [_held(UserData(history, user, name)) | {"tallies": list(map(asdict, luck))} for history, luck in tables]
    content = json.dumps({"format": FORMAT, "user": user, "tables": held}, ensure_ascii=False, indent=1).encode()
    if len(content) <= limits.TABLE_FILE.most:
        return Dossier(FILE, content, is_empty=not held)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILE, content)
    return Dossier("my-data.zip", packed.getvalue())


def _held(data: UserData) -> dict[str, Any]:
    """What one table holds about a user, short of other people's secrets."""
    user, entries, records = data.user, data.history.entries, data.current.values()
    own = data.versions.keys() if data.is_their_dm else data.own
    in_the_open = (entry for entry in entries if entry.user_id != user and not (entry.secret or entry.private))
    return {
        "channel": data.history.table,
        "gm": any(isinstance(each, Table) and user in each.gms for each in records),
        "records": [_record(each) for each in records if each.id in own and _may_show(each)],
        "earlier_versions": [
            _record(each)
            for id in sorted(own)
            for each in data.versions[id][: -1 if id in data.current else None]
            if _may_show(each)
        ],
        "agreed_to": [each.shortcut for each in records if isinstance(each, Vote) and user in each.agreed],
        "journal": [_entry(entry) for entry in entries if entry.user_id == user],
        "named_in": [line for entry in in_the_open for line in entry.lines if data.are_named_in(line)],
    }


def _may_show(record: Record) -> bool:
    """The AP of a roll that the GM made in secret would give the roll away."""
    return not (isinstance(record, Award) and record.status == "secret")


def _record(record: Record) -> dict[str, Any]:
    return {"record": record.KIND, **record.model_dump(mode="json")}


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
