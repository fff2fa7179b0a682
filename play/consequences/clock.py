"""The table's clock."""

from play.engine.game import Game
from rules.consequences.records import Clock


async def time_at(game: Game) -> int:
    """The rounds that have passed at the table."""
    return sum(each.rounds for each in await game.tagged(Clock, Clock.TAG))


async def move_clock(game: Game, rounds: int) -> None:
    if not rounds:
        return
    here = (each for each in await game.tagged(Clock, Clock.TAG) if each.channel == game.actor.channel)
    clock = next(here, None) or game.add(Clock(channel=game.actor.channel))
    game.save(clock.but(rounds=clock.rounds + rounds))
