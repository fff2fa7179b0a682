"""A year's campaign, played through the engine: five players, and a fight in every 78 commands."""

import itertools
import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.seats import SHEET
from data.journal import Entry
from data.store import Store
from grammar.actions.sentences import parse_actions
from grammar.consequences.stakes import parse_stakes
from grammar.saves.asks import parse_ask
from grammar.sheets import read_sheets
from play.engine.engine import Engine
from play.engine.users.actor import Actor
from rules.base.actions import Action
from rules.base.errors import Refusal
from rules.calls.actions import AnswerCall, CallRoll
from rules.characters.actions import AddCharacters
from rules.fights.actions import BookSpoils, EndFight, Resolve, StartFight
from rules.table.actions import StartTable
from tests.support.dice import Seeded
from tests.support.discord_stub import CHANNEL, GM, GUILD

YEAR = 20_000
"""Commands."""
PLAYERS = {GM + 1 + place: name for place, name in enumerate(("Fang", "Gorz", "Osk", "Pip", "Mirelle"))}
_KIT = ", CON 150, dirk 2d+1, buckler 3 hits, rope, 6 torches, lantern, waterskin, 4 rations, sack, 40 gp"
_OWN_MOVES = ("sr lk 2 to find the latch", "sr dex 1", "sr st 2 to force the door", "roll 3d6+4", "gp +2d6", "gp +5")
_ORDERS = ("fight", "defend", "fight with sabre", "fight with dirk", "stunt trip the ogre")

Move = tuple[int, Action]


async def play_campaign(database: Path, commands: int) -> None:
    """Until the journal has that many entries."""
    store = await Store.open(database)
    with store.writing() as writer:
        connection = writer.connection
    connection.execute("PRAGMA synchronous = OFF")  # It is only being built, and need not outlast a power cut.
    try:
        engine, interactions, chance = Engine(store, Seeded(1)), itertools.count(1 << 60), random.Random(1)
        with closing(sqlite3.connect(database)) as db:
            moves = itertools.chain(_opening(), itertools.chain.from_iterable(iter(lambda: _evening(db, chance), None)))
            while db.execute("SELECT coalesce(max(id), 0) FROM journal").fetchall()[0][0] < commands:
                user, action = next(moves)
                actor = Actor(user, f"user{user % 1000}", CHANNEL, next(interactions), datetime.now(UTC), guild=GUILD)
                with suppress(Refusal):  # A fight may be over before its last round.
                    await engine.perform(actor, [action])
    finally:
        await store.close()


def _opening() -> Iterator[Move]:
    yield GM, StartTable()
    for player, name in PLAYERS.items():
        yield player, AddCharacters(read_sheets(SHEET.format(name).replace(" CON 12", "") + _KIT))


def _evening(db: sqlite3.Connection, chance: random.Random) -> Iterator[Move]:
    for _ in range(3):
        yield from ((chance.choice(list(PLAYERS)), *parse_actions(chance.choice(_OWN_MOVES))) for _ in range(8))
        yield GM, CallRoll(parse_ask("spd 2 or lk 3"), parse_stakes(""), parse_stakes("It bites: 1d6 damage"))
        yield from ((player, AnswerCall(latest(db, "called roll"), chance.randrange(2))) for player in PLAYERS)
    yield GM, StartFight("3 orcs MR 20; ogre MR 50 armour 20")
    for _ in range(5):
        yield from ((player, *parse_actions(chance.choice(_ORDERS))) for player in PLAYERS)
        yield GM, Resolve()
    yield GM, EndFight("30 gp")
    yield GM, BookSpoils(latest(db, "spoils"))
    yield GM, *parse_actions("all: con +150")
    yield GM, *parse_actions("all: st +20")
    yield GM, *parse_actions("roll 2d6")


def latest(db: sqlite3.Connection, kind: str) -> int:
    [(id,)] = db.execute("SELECT id FROM records WHERE kind = ? ORDER BY id DESC LIMIT 1", (kind,))
    return int(id)


def repeat_history(database: Path, times: int) -> None:
    """Make a campaign so many times as long, by copying all but its opening. Playing it would take too long."""
    columns = ", ".join(Entry._fields[2:])
    with closing(sqlite3.connect(database)) as db, db:
        [(entries, records)] = db.execute("SELECT max(id), (SELECT max(id) FROM records) FROM journal")
        opening = 1 + len(PLAYERS)
        [(lasting,)] = db.execute("SELECT max(id) FROM records WHERE kind = 'character'")
        for copy in range(1, times):
            values = {"e": copy * entries, "r": copy * records, "opening": opening, "lasting": lasting}
            values |= {"entries": entries, "records": records}
            db.execute(
                f"INSERT INTO journal (id, interaction_id, {columns}) SELECT id + :e, id + :e, {columns}"
                " FROM journal WHERE id > :opening AND id <= :entries",
                values,
            )
            db.execute(
                "INSERT INTO records SELECT id + :r, table_id, kind, iif(tag = 'at hand', '', tag), version + :e, body"
                " FROM records WHERE id > :lasting AND id <= :records",
                values,
            )
            db.execute(
                "INSERT INTO changes SELECT entry_id + :e, record_id + iif(record_id > :lasting, :r, 0), version + :e,"
                " patch FROM changes WHERE entry_id > :opening AND entry_id <= :entries",
                values,
            )
