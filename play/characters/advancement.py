"""Levels and bought attributes: announced when earned, and taken by a tap."""

from dataclasses import dataclass

from play.characters.rolling_up import BY_HAND
from play.engine.game import Game
from play.engine.handlers import Notice, performs, watches
from play.engine.users.rights import acting_one, named_one, require_alive, require_control
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.characters.actions import BuyPoint, LevelUp, ShowLevel, TakeLevel
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.characters.growth import advancement
from rules.characters.growth.advancement import Pick, level_by_attributes, level_earned
from rules.table.switches import Switches
from rules.table.table import PendingImport

MOST_CARDS = 3
"""When more than this many reach a level at once, they share one announcement."""


@dataclass(frozen=True)
class Advancement:
    """Where a character stands, and what they can take now."""

    character: Character
    switches: Switches
    headline: str = ""
    changes: str = ""
    announced: bool = False
    replaces: bool = False


@dataclass(frozen=True)
class LevelsEarned:
    characters: list[Character]


@performs(LevelUp, system="tnt", instead=BY_HAND)
async def level_up(game: Game, action: LevelUp) -> Advancement:
    if not action.attributes:
        return Advancement(named_one(game, action.who), game.switches)
    character = require_alive(game, acting_one(game, action.who))
    if game.switches.advancement == "buy":
        return _buy(game, character, action.attributes, 1 if action.points is None else action.points)
    pick = advancement.pick_of(action.attributes)
    gains = advancement.gains_of(pick, character.level + 1)
    if action.points is not None and set(gains.values()) != {action.points}:
        raise Refusal("At this table a level's size is fixed, so name only the attribute. /char level shows them all.")
    return _take(game, character, pick)


@performs(ShowLevel, system="tnt", instead=BY_HAND)
async def show_level(game: Game, tap: ShowLevel) -> Advancement:
    return Advancement(await game.load(Character, tap.character), game.switches)


@performs(TakeLevel, system="tnt", instead=BY_HAND)
async def take_level(game: Game, tap: TakeLevel) -> Advancement:
    character = await _advancing(game, tap.character, "levels")
    if character.level + 1 != tap.level:
        raise Refusal(
            f"That was for level {tap.level}, and {character.name} is level {character.level}. See /char level."
        )
    return _take(game, character, tap.pick, replaces=True)


@performs(BuyPoint, system="tnt", instead=BY_HAND)
async def buy_point(game: Game, tap: BuyPoint) -> Advancement:
    character = await _advancing(game, tap.character, "buy")
    if character.gauge(tap.attribute).max != tap.maximum:
        raise Refusal(
            f"{character.name}'s {tap.attribute.upper()} has changed since. /char level shows today's prices."
        )
    return _buy(game, character, (tap.attribute,), 1, replaces=True)


async def _advancing(game: Game, id: int, method: str) -> Character:
    character = require_control(game, await game.load(Character, id))
    if game.switches.advancement != method:
        raise Refusal("The table has changed how characters advance. /char level shows what is on offer now.")
    return require_alive(game, character)


def _take(game: Game, before: Character, pick: Pick, *, replaces: bool = False) -> Advancement:
    after = advancement.levelled(before, pick)
    return _advanced(game, before, after, f"{after.name} reaches level {after.level}", replaces)


def _buy(
    game: Game, before: Character, attributes: tuple[Attribute, ...], points: int, *, replaces: bool = False
) -> Advancement:
    after = before
    for attribute in attributes:
        after = advancement.bought(after, attribute, points)
    after = after.but(level=max(after.level, level_by_attributes(after, game.switches)))
    headline = f"{after.name} spends {after.ap_spent - before.ap_spent:,} AP"
    if after.level > before.level:
        headline += f" and reaches level {after.level}"
    return _advanced(game, before, after, headline, replaces)


def _advanced(game: Game, before: Character, after: Character, headline: str, replaces: bool) -> Advancement:
    changes = ", ".join(gauges_changed(before, after))
    game.log(f"{headline}: {changes}")
    return Advancement(game.save(after), game.switches, headline, changes, replaces=replaces)


@watches
def announce_levels(game: Game) -> list[object]:
    """A level is news when this command earned it, whatever the command was. Undoing and importing earn nothing."""
    if game.reverses or game.changes(PendingImport) or game.system != "tnt":
        return []
    risen = [
        after for before, after in game.changes(Character) if before and after and _has_earned(game, before, after)
    ]
    if game.switches.advancement == "buy":
        return [_raised_by_attributes(game, risen)] if risen else []
    if len(risen) > MOST_CARDS:
        return [LevelsEarned(risen)]
    return [Advancement(character, game.switches, announced=True) for character in risen]


def _has_earned(game: Game, before: Character, after: Character) -> bool:
    if game.switches.advancement == "levels" and after.ap <= before.ap:
        return False
    was = max(after.level, level_earned(before, game.switches))
    in_play = not after.retired and after.condition(game.switches) != "dead" and bool(after.attributes)
    return in_play and level_earned(after, game.switches) > was


def _raised_by_attributes(game: Game, characters: list[Character]) -> Notice:
    risen = [game.save(character.but(level=level_by_attributes(character, game.switches))) for character in characters]
    first, *others = news = [f"{character.name} reaches level {character.level}" for character in risen]
    for line in news:
        game.log(line)
    return Notice(first, [*others, f"At this table, level is {advancement.level_rule(risen[0], game.switches)}."])
