"""Resting."""

from play.consequences.clock import move_clock
from play.consequences.passing import bystanders, meanwhile, setting_for_time
from play.consequences.setting import TableSetting
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import acting, active_character, require_alive
from play.fights.current import fight_of
from rules.base.durations import DAY
from rules.base.errors import Refusal
from rules.base.names import capitalised, names_of
from rules.characters.actions import Rest
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.characters.health.injuries import bleeding, mending
from rules.characters.health.rest import rested
from rules.consequences.conditions import after_the_fight


@performs(Rest, system="tnt")
async def rest(game: Game, action: Rest) -> list[object]:
    """A GM with no character of their own means the whole party."""
    who = action.who or ("all" if game.is_gm and not active_character(game) else None)
    resters = [_free_to_rest(game, character) for character in acting(game, who)]
    others = bystanders(game, [each.id for each in resters])
    setting, lines = await setting_for_time(game), []
    for before in resters:
        news = ", ".join(_news(game, before, _rest(setting, before.id, action))) or "no change"
        game.log(f"{before.name} rests {action}: {news}")
        lines.append(f"{before.name}: {news}" if len(resters) > 1 else capitalised(news))
    for each in others:
        setting.timekeeper.pass_for(each.id, action.rounds)
    await move_clock(game, action.rounds)
    game.allow_veto()
    if action.healing < DAY and any(each.life and each.life.current < each.life.max for each in resters):
        lines.append("CON returns 1 for each full day of rest, or night's sleep.")
    whom = names_of(resters, most=4)
    return [Notice(f"{whom} {'rests' if len(resters) == 1 else 'rest'} {action}", lines), meanwhile(setting)]


def _rest(setting: TableSetting, id: int, action: Rest) -> Character:
    """While something recurs, it and the recovery take turns, a day at a time."""
    game, left, bonus = setting.game, action.rounds, action.healing - action.rounds
    while left and setting.sheet(id).condition(game.switches) != "dead":
        rounds = min(left, DAY) if any(effect.recurs for effect in setting.sheet(id).all_effects) else left
        setting.timekeeper.pass_for(id, rounds)
        left -= rounds
        if (sheet := setting.sheet(id)).condition(game.switches) != "dead":
            game.save(rested(after_the_fight(sheet), rounds, rounds if left else rounds + bonus))
    return setting.sheet(id)


def _free_to_rest(game: Game, character: Character) -> Character:
    require_alive(game, character)
    if fight_of(game, character):
        raise Refusal(f"{character.name} is in a fight, and cannot rest until it is over. The GM can /fight end it.")
    if bleeding(character.injuries):
        raise Refusal(f"{character.name} is bleeding. Stop it first: /do staunch {character.name}, or healing magic.")
    return character


def _news(game: Game, before: Character, after: Character) -> list[str]:
    news = [*gauges_changed(before, after), *mending(before.injuries, after.injuries)]
    if (condition := after.condition(game.switches)) != before.condition(game.switches):
        news.append("up again" if condition == "up" else condition)
    return news
