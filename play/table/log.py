"""The log: the journal, as far as the reader may see it."""

from dataclasses import dataclass

from data.journal import Entry
from play.engine.game import Game
from play.engine.handlers import performs
from play.saves.secrets import Secret
from rules.table.actions import ShowLog

PAGE = 10


@dataclass(frozen=True)
class LogPage:
    entries: list[Entry]
    """Oldest first."""
    hidden: list[Secret]
    """The secrets among them that can still be revealed here."""
    channel: int
    has_older: bool
    is_newest: bool


@performs(ShowLog, needs_table=False)
async def show_log(game: Game, tap: ShowLog) -> LogPage:
    reader = None if game.is_gm else game.actor.user
    found = await game.journal.page(game.table_id, game.actor.channel, reader, tap.before or game.entry, PAGE + 1)
    entries = found[:PAGE][::-1]
    touched = (id for entry in entries if entry.secret for id in game.journal.records_touched(entry.id))
    secrets = [await game.find(Secret, id) for id in sorted(set(touched))]
    hidden = [each for each in secrets if each and not each.revealed and each.channel == game.actor.channel]
    return LogPage(entries, hidden, game.actor.channel, has_older=len(found) > PAGE, is_newest=not tap.before)
