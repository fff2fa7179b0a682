"""Resting."""

from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.rights import acting, active_character, require_alive
from play.fights.current import fight_of
from rules.base.errors import Refusal
from rules.base.names import capitalised, names_of
from rules.characters.actions import Rest
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.characters.injuries import bleeding, mending
from rules.characters.rest import rested


@performs(Rest, system="tnt")
async def rest(game: Game, action: Rest) -> Notice:
    """A GM with no character of their own means the whole party."""
    who = action.who or ("all" if game.is_gm and not active_character(game) else None)
    resters = [_free_to_rest(game, character) for character in acting(game, who)]
    lines = []
    for before in resters:
        after = game.save(rested(before, action))
        news = ", ".join(_news(game, before, after)) or "no change"
        game.log(f"{before.name} rests {action}: {news}")
        lines.append(f"{before.name}: {news}" if len(resters) > 1 else capitalised(news))
    game.allow_veto()
    if not action.days and any(each.life and each.life.current < each.life.max for each in resters):
        lines.append("CON returns 1 for each full day of rest.")
    whom = names_of(resters, most=4)
    return Notice(f"{whom} {'rests' if len(resters) == 1 else 'rest'} {action}", lines)


def _free_to_rest(game: Game, character: Character) -> Character:
    require_alive(game, character)
    if fight_of(game, character):
        raise Refusal(f"{character.name} is in a fight, and cannot rest until it is over. The GM can /fight end it.")
    if bleeding(character.injuries):
        raise Refusal(f"{character.name} is bleeding. Stop it first: /do staunch {character.name}, or healing magic.")
    return character


def _news(game: Game, before: Character, after: Character) -> list[str]:
    lasting = {effect.name for effect in after.effects}
    ended = dict.fromkeys(f"{effect.name} wears off" for effect in before.effects if effect.name not in lasting)
    risen = ["up again"] if before.condition(game.switches) != after.condition(game.switches) else []
    return [*gauges_changed(before, after), *ended, *mending(before.injuries, after.injuries), *risen]
