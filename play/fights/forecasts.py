"""The GM's forecasts and suggested foes. They are worked out in the worker, from a copy of the table."""

import time
from dataclasses import dataclass, replace

from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.reader import reader_for
from play.engine.worker import Work
from play.fights.current import fight_here, this_round
from play.fights.library import encounter_from
from play.fights.setup import BehindTheScreen, begin, delvers_for
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.fights.actions import ForecastFight, ForecastThisFight, PostSuggested, SuggestFoes
from rules.fights.fight import Fight
from rules.fights.foes import Encounter, FoeSpec
from rules.fights.muster import joined
from rules.forecast.omissions import Omissions, needs_real_rounds, omissions
from rules.forecast.results import Advice, Forecast
from rules.forecast.tiers import likely_victim, split
from rules.table.switches import Switches

_MOST_SECONDS = 8
"""For real rounds, so that a slow or busy machine still answers well within the worker's patience."""
_INSTEAD = "/odds for the chance of an attack or a save, as in /odds of: 1d20+5 >= 15"


@dataclass(frozen=True)
class Forecasted:
    forecast: Forecast
    fight: Fight
    proposed: Encounter | None
    left_out: Omissions


@dataclass(frozen=True)
class Suggested:
    advice: Advice
    asked: SuggestFoes
    """With its `victim`, if any, settled and named in full."""
    left_out: Omissions
    party: str

    def post(self, mr: int) -> PostSuggested:
        return PostSuggested(mr, self.asked.monsters, self.asked.name, self.party)


@performs(ForecastFight, gm="see a forecast", system="tnt", instead=_INSTEAD)
async def forecast_fight(game: Game, action: ForecastFight) -> Work:
    if action.foes:
        encounter = await encounter_from(game, action.foes)
        fight = joined(Fight(surprised=action.surprised or encounter.surprised), _party(game, action.who))
        return Work(forecasted, (fight, game.switches, encounter), private=True)
    if (running := fight_here(game)) is None:
        raise Refusal("There is no fight here. To try one out, name its foes: /fight forecast foes: 3 orcs MR 20.")
    if action.who or action.surprised:
        raise Refusal("who and surprised go with foes, for a proposed fight. Leave them out to forecast this one.")
    return _as_it_stands(running, game.switches)


@performs(ForecastThisFight, gm="see a forecast", system="tnt", instead=_INSTEAD)
@this_round
async def forecast_this_fight(game: Game, _: ForecastThisFight, fight: Fight) -> Work:
    return _as_it_stands(fight, game.switches)


@performs(SuggestFoes, gm="ask what foes would suit the party", system="tnt", instead=_INSTEAD)
async def suggest_foes(game: Game, action: SuggestFoes) -> Work:
    action = replace(action, name=" ".join(action.name.split()))
    limits.NAME.check(len(action.name))
    party = _party(game, action.who)
    ids = ".".join(str(each.id) for each in party) if action.who else ""
    if action.killing_attack or action.victim:
        standing = [each for each in party if each.condition(game.switches) == "up"]
        victim = (
            names.find(action.victim, standing, "member of the party") if action.victim else likely_victim(standing)
        )
        if standing == [victim]:
            raise Refusal(f"A killing attack on {victim.name} would leave nobody to fight.")
        party, action = [each for each in party if each is not victim], replace(action, victim=victim.name)
    return Work(suggested, (joined(Fight(), party), game.switches, action, ids), private=True)


@performs(PostSuggested, gm="start a fight", system="tnt", instead="/fight start")
async def post_suggested(game: Game, tap: PostSuggested) -> BehindTheScreen:
    chosen = [each.name for each in game.party if str(each.id) in tap.party.split(".")]
    if tap.party and not chosen:
        raise Refusal("Those characters are no longer in play. Use /fight suggest again.")
    return begin(game, Encounter(text="", foes=split(tap.mr, tap.monsters, tap.name)), ", ".join(chosen))


def forecasted(fight: Fight, switches: Switches, proposed: Encounter | None) -> Forecasted:
    """Runs in the worker."""
    from rules.forecast.sampling import Forecaster

    forecaster = Forecaster(fight, switches, reader_for(switches))
    foes: tuple[FoeSpec, ...] = proposed.foes if proposed else ()
    fight, _ = forecaster.lineup(foes)
    is_real = needs_real_rounds(fight, switches)
    if is_real:
        deadline = time.monotonic() + _MOST_SECONDS
        forecast = forecaster.in_real_rounds(foes, has_time=lambda: time.monotonic() < deadline)
    else:
        forecast = forecaster.forecast(foes)
    left_out = omissions(fight, switches, in_real_rounds=is_real)
    left_out |= {what: [] for what in forecast.unplayed if what not in left_out}
    return Forecasted(forecast, fight, proposed, left_out)


def suggested(fight: Fight, switches: Switches, asked: SuggestFoes, party: str) -> Suggested:
    """Runs in the worker."""
    from rules.forecast.advice import advise
    from rules.forecast.sampling import Forecaster

    wanted = None if asked.chance is None else asked.chance / 100
    advice = advise(Forecaster(fight, switches, reader_for(switches)), asked.monsters, wanted)
    return Suggested(advice, asked, omissions(fight, switches), party)


def _as_it_stands(fight: Fight, switches: Switches) -> Work:
    if fight.is_decided(switches):
        raise Refusal("One side has nobody standing, so there is nothing to forecast. Name foes to try another fight.")
    return Work(forecasted, (fight, switches, None), private=True)


def _party(game: Game, who: str | None) -> list[Character]:
    party = delvers_for(game, who)
    if not any(each.condition(game.switches) == "up" for each in party):
        raise Refusal("There is nobody standing to fight. Add characters with /char add, each with a CON or an MR.")
    return party
