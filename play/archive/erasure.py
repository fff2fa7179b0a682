"""One user's data in one table's history: finding it, and the history without it."""

import re
from collections.abc import Iterator
from typing import Any

from data.erasure import History
from data.journal import Entry, Touched
from data.records import Row
from play.engine.consent import Request
from play.fights.rounds import Rounds
from play.saves.secrets import Secret
from play.table.vote import Vote
from rules.base.values import Record, Value
from rules.calls.attempts import Attempts
from rules.calls.call import Call
from rules.characters.character import Character
from rules.fights.fight import AnyFight
from rules.fights.foes import Encounter
from rules.fights.rework import LastRound
from rules.saved.entries import Saved
from rules.shots.locations import LocationTable
from rules.table.table import PendingImport, Table

NOBODY = 0
ERASED = "(erased)"
ERASED_LINE = "(erased at a player's request)"

_PROSE = {"name", "names", "text", "task", "description", "lines", "told", "remarks", "remark", "comment"}
"""The fields in which a name may stand as mere words."""


class UserData:
    def __init__(self, history: History, user: int, name: str) -> None:
        self.history = history
        self.user = user
        self.versions: dict[int, list[Record]] = {}
        """Every state that each record has been in, oldest first."""
        for kind, id, body in _bodies(history):
            self.versions.setdefault(id, []).append(Record.parsed(kind, body))
        self.current = {row.id: self.versions[row.id][-1] for row in history.rows if row.body}
        latest = [states[-1] for states in self.versions.values()]
        sheets = [each for each in latest if isinstance(each, Character)]
        self._characters = {each.id for each in sheets if each.owner == user}
        self.own = self._characters | {each.id for each in latest if self._belongs(each)}
        """Their characters, what is kept for those, and their secrets, requests and uploads."""

        self._others = {each.name for each in sheets if each.owner != user and each.id in self.current}
        theirs = (each for id in self.own for each in self.versions[id] if isinstance(each, Character | Request))
        self._names = {name, *(each.name for each in theirs)} - self._others - {""}
        # The others' names are matched too, so that "Fang the Younger" is not taken for "Fang".
        longest_first = sorted(self._names | self._others, key=len, reverse=True)
        self._any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
        self._gone = self.own | {id for id, states in self.versions.items() if any(map(self._is_a_copy, states))}

    @property
    def is_their_dm(self) -> bool:
        tables = (each for states in self.versions.values() for each in states if isinstance(each, Table))
        return any(table.guild is None and table.gms == (self.user,) for table in tables)

    def are_named_in(self, text: str) -> bool:
        return not self._names.isdisjoint(self._any_name.findall(text))

    def erased(self) -> History:
        """Before-values change just as the records do, so that undo still works and brings nothing back."""
        rows = [self._row(row) for row in self.history.rows if row.id not in self._gone]
        theirs = {entry.id for entry in self.history.entries if entry.user_id == self.user}
        entries = (self._entry(entry, entry.reverses in theirs) for entry in self.history.entries)
        return History(self.history.table, rows, [entry for entry in entries if entry])

    def _belongs(self, record: Record) -> bool:
        return getattr(record, "user", None) == self.user or getattr(record, "character", None) in self._characters

    def _is_a_copy(self, record: Record) -> bool:
        """Whether it is a working paper that holds their data, and that the table can do without."""
        if not isinstance(record, LastRound | Rounds | Request | PendingImport):
            return False
        return any(each == self.user or self._holds_them(each) for each in _leaves(record.model_dump(exclude={"id"})))

    def _holds_them(self, value: object) -> bool:
        return isinstance(value, str) and (str(self.user) in value or self.are_named_in(value))

    def _row(self, row: Row) -> Row:
        return row._replace(body=self._body(row.kind, row.body))

    def _entry(self, entry: Entry, reverses_theirs: bool) -> Entry | None:
        """One of their own goes, unless it changed what is somebody else's: then only that change stays."""
        changes = [self._touched(each) for each in entry.changes if each.id not in self._gone]
        faces = {key: rolled for key, rolled in entry.faces.items() if not self._rolled(key, entry)}
        saves = [save for save in entry.saves if not self._rolled("".join(map(str, save[2:])), entry)]
        kept = entry._replace(changes=changes, faces=faces, saves=saves, standing=entry.standing and bool(changes))
        if entry.user_id == self.user:
            blank = kept._replace(user_id=NOBODY, interaction_id=-entry.id, lines=[ERASED_LINE])
            return blank if changes else None
        lines = [self._line(line, entry) for line in entry.lines]
        if reverses_theirs or (not changes and any(each.id in self.own for each in entry.changes)):
            lines = [ERASED_LINE]
        return kept._replace(lines=lines)

    def _rolled(self, key: str, entry: Entry) -> bool:
        """Whether these dice are theirs. In a fight they are filed under a character, whoever resolved the round."""
        roller = key.partition("/")[0]
        return int(roller) in self._characters if roller.isdecimal() else entry.user_id == self.user

    def _line(self, line: str, entry: Entry) -> str:
        """A line that tells of a change to their sheet alone goes whole. In any other, only the name does."""
        named = set(self._any_name.findall(line))
        only_theirs = named and named <= self._names and any(each.id in self.own for each in entry.changes)
        return ERASED_LINE if only_theirs else self._unnamed(line)

    def _touched(self, touched: Touched) -> Touched:
        before, after = (self._body(touched.kind, body) for body in (touched.before, touched.after))
        return touched._replace(before=before, after=after)

    def _body(self, kind: str, body: str | None) -> str | None:
        if body is None:
            return None
        record = Record.parsed(kind, body)
        cleared = self._without_them(record)
        return body if cleared == record else cleared.model_dump_json()

    def _without_them(self, record: Record) -> Record:
        match record:
            case Character():
                return record.but(owner=NOBODY) if record.owner == self.user else record
            case Table():
                return record.but(gms=tuple(gm for gm in record.gms if gm != self.user))
            case Vote():
                return record.but(agreed=tuple(voter for voter in record.agreed if voter != self.user))
            case Saved() | Encounter() | LocationTable():
                return record
            case AnyFight():
                return record.without(self._characters).but(description=self._unnamed(record.description))
            case Call():
                record = record.but(answers=tuple(e for e in record.answers if e.character not in self._characters))
            case Secret(outcome=Attempts(attempts=attempts)):
                if others := tuple(each for each in attempts if each.name not in self._names):
                    record = record.but(outcome=Attempts(attempts=others), lines=tuple(map(str, others)))
        cleared: Record = self._in_prose(record)
        return cleared

    def _in_prose(self, value: Any, field: str = "") -> Any:
        if isinstance(value, Value):
            return value.but(**{name: self._in_prose(held, name) for name, held in value})
        if isinstance(value, tuple):
            return tuple(self._in_prose(each, field) for each in value)
        return self._unnamed(value) if isinstance(value, str) and field in _PROSE else value

    def _unnamed(self, text: str) -> str:
        text = text.replace(str(self.user), str(NOBODY))
        return self._any_name.sub(lambda name: ERASED if name[0] in self._names else name[0], text)


def _bodies(history: History) -> Iterator[tuple[str, int, str]]:
    for entry in history.entries:
        yield from ((each.kind, each.id, each.before) for each in entry.changes if each.before)
    yield from ((row.kind, row.id, row.body) for row in history.rows if row.body)


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    else:
        yield value
