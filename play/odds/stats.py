"""`/stats`: how the open dice of a table have fallen."""

from dataclasses import dataclass

from data.tallies import luck_at
from play.engine.game import Game
from play.engine.handlers import performs
from rules.odds.actions import ShowStats
from rules.odds.fairness import Luck

_MOST_PLAYERS = 12


@dataclass(frozen=True)
class Stats:
    players: list[Luck]
    """The asker first, then those who have rolled most."""
    left_out: int


@performs(ShowStats, needs_table=False)
async def show_stats(game: Game, action: ShowStats) -> Stats:
    found = luck_at(game.journal, game.table_id, {each.id: each.owner for each in game.characters})
    players = [luck for luck in found if action.player in (None, luck.user)]
    players.sort(key=lambda luck: (luck.user != game.actor.user, -sum(tally.rolls for tally in luck.dice)))
    return Stats(players[:_MOST_PLAYERS], len(players[_MOST_PLAYERS:]))
