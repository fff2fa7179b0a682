"""Years without adventuring, which cost AP and perhaps levels."""

from play.characters.rolling_up import BY_HAND
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import acting, require_control
from rules.base.errors import Refusal
from rules.base.names import counted
from rules.characters.actions import GiveBack, GoSoft
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.characters.growth import advancement
from rules.characters.growth.advancement import PICKS, Gains, ap_held, gains_of, in_words

MOST_YEARS_SHOWN = 10


@performs(GoSoft, system="tnt", instead=BY_HAND)
async def go_soft(game: Game, action: GoSoft) -> list[Notice]:
    notices = [_soften(game, each, action, "") for each in acting(game, action.who)]
    done = [notice for notice in notices if not notice.offers]
    if len(done) > 1:
        lines = [line for notice in done for line in (notice.title, *notice.lines)]
        done = [Notice(f"{len(done)} characters go soft", lines)]
    return [*done, *(notice for notice in notices if notice.offers)]


@performs(GiveBack, system="tnt", instead=BY_HAND)
async def give_back(game: Game, tap: GiveBack) -> Notice:
    character = require_control(game, await game.load(Character, tap.character))
    if character.ap != tap.ap:
        raise Refusal(f"{character.name}'s AP have changed since. Use /char soft again.")
    return _soften(game, character, GoSoft(tap.years, tap.practice), tap.picks)


def _soften(game: Game, before: Character, idle: GoSoft, answers: str) -> Notice:
    """Nothing changes until it is known what every lost level gives back."""
    yearly = advancement.idle_years(before, idle.years, practice=idle.practice)
    shown = [f"{ap:,}" for ap in (ap_held(before), *yearly)]
    ladder = "AP " + " → ".join(shown if idle.years <= MOST_YEARS_SHOWN else (shown[0], shown[-1]))
    answered = (PICKS[int(place)] for place in answers)
    given_back: dict[int, Gains] = {}
    for level in advancement.levels_lost(before, yearly[-1], game.switches):
        gains = None if idle.pick else advancement.taken_at(before, level)
        if gains is None and (pick := idle.pick or next(answered, None)):
            gains = gains_of(pick, level)
        if gains is None and advancement.picks_for(before, level):
            return _asking(before, idle, level, answers, ladder)
        given_back[level] = gains or {}
    after = game.save(advancement.softened(before, yearly[-1], given_back))
    title = f"{after.name} goes soft for {counted(idle.years, 'year')}"
    if idle.practice:
        title += ", with practice"
    losses = gauges_changed(before, after)
    if given_back:
        losses.insert(0, f"Level {before.level} → {after.level}")
    game.log(f"{title}: {', '.join((ladder, *losses))}")
    return Notice(title, [ladder, ", ".join(losses)], replaces=bool(answers))


def _asking(character: Character, idle: GoSoft, level: int, answers: str, ladder: str) -> Notice:
    offers = {
        in_words(gains, "-"): GiveBack(
            character.id, character.ap, idle.years, idle.practice, f"{answers}{PICKS.index(pick)}"
        )
        for pick, gains in advancement.picks_for(character, level).items()
    }
    question = (
        f"What was taken at level {level} is not on record. Choose what to give back; until then nothing changes."
    )
    return Notice(
        f"{character.name} would lose level {level}", [ladder, question], offers=offers, replaces=bool(answers)
    )
