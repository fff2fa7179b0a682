"""What a fight's rounds mean for the table's clock, and for those who are not in it."""

from play.consequences.passing import bystanders, pass_time
from play.engine.game import Game
from play.engine.handlers import follows
from play.fights.current import fight_here
from rules.fights.actions import Resolve, ResolveRound


@follows(Resolve, ResolveRound)
async def pass_rounds(game: Game, before: Game) -> None:
    was, now = fight_here(before), fight_here(game)
    if was and now and now.round > was.round:
        present = [each.id for each in was.fighters if each.is_present(game.switches)]
        if passed := await pass_time(game, now.round - was.round, bystanders(game, present)):
            game.afterwards.append(passed)
