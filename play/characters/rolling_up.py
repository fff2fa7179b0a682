"""Rolling up a character, and POW for one that lacks it."""

from dataclasses import dataclass
from itertools import count

from play.characters.roster import admit, first_free_name, require_free_name
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import acting_one, require_control, require_gm
from rules.base import limits, names
from rules.base.chance import total_of
from rules.base.errors import Refusal
from rules.base.faces import thrown
from rules.base.names import names_of
from rules.base.values import Gauge
from rules.characters.actions import RollCharacter, RollPower, TakePower
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.characters.growth.kindreds import Kindred
from rules.characters.growth.rolling_up import RolledUp, require_can_move, roll_attribute, roll_up, with_st_moved
from rules.home.kit import Kit, starting_kit
from rules.table.switches import Switches

BY_HAND = "/char add or /char edit"


@dataclass(frozen=True)
class NewDelver:
    rolled: RolledUp
    character: Character
    """As it was seated."""
    switches: Switches
    remarks: list[str]
    kit: Kit


@performs(RollCharacter, system="tnt", instead=BY_HAND)
async def roll_character(game: Game, action: RollCharacter) -> NewDelver:
    if action.player not in (None, game.actor.user):
        require_gm(game, "roll a character for someone else")
    name = " ".join(action.name.split()) or first_free_name(game, (f"Delver {number}" for number in count(1)))
    require_free_name(game, Character(name=name))
    kindred, remark = _kindred(game, " ".join(action.kindred.casefold().split()))
    first_spells = [spell.name for spell in game.lists.spells if spell.level == 1]
    rolled = roll_up(name, kindred, action.type, first_spells, game.switches, game.dice)
    character = admit(game, rolled.character, action.player or game.actor.user)
    scores = " ".join(f"{key.upper()} {gauge}" for key, gauge in character.attributes.items())
    game.log(f"{game.actor.name} rolls up {name}, {kindred.name} {action.type}: {scores}, {character.coins}")
    unnamed = "" if action.name.strip() else "/char edit gives this delver a name."
    return NewDelver(rolled, character, game.switches, [remark, unnamed], starting_kit(character, game.lists.items))


def _kindred(game: Game, typed: str) -> tuple[Kindred, str]:
    """Any kindred will do, but only a listed one has multipliers."""
    limits.NAME.check(len(typed))
    listed = game.lists.kindreds
    if (kindred := game.lists.kindred_called(typed or "human")) in listed:
        return kindred.but(name=typed or kindred.name), ""
    if len(begun := names.matches(typed, listed)) == 1:
        return begun[0], ""
    known = names_of(listed)
    return kindred, f"Only {known} have multipliers, so this {typed} is rolled like a human."


@performs(RollPower, system="tnt", instead=BY_HAND)
async def roll_power(game: Game, tap: RollPower) -> Notice:
    return _take_power(game, require_control(game, await game.load(Character, tap.character)), None)


@performs(TakePower, system="tnt", instead=BY_HAND)
async def take_power(game: Game, action: TakePower) -> Notice:
    return _take_power(game, acting_one(game, action.who), action.points)


def _take_power(game: Game, character: Character, points: int | None) -> Notice:
    lines = []
    if points is not None:
        require_can_move(character, points)
    if "pow" not in character.attributes:
        throws = roll_attribute(game.dice, game.switches)
        character = character.with_gauge("pow", Gauge.full(total_of(throws)))
        lines.append(f"POW {total_of(throws)}: {thrown(throws)}")
    elif points is None:
        raise Refusal(f"{character.name} has POW {character.gauge('pow')} already. {_offer_to_move(character)}")
    if points is not None:
        before, character = character, with_st_moved(character, points)
        lines.append(", ".join(gauges_changed(before, character)))
        game.allow_veto()
    game.save(character)
    title = f"{character.name} " + (f"moves {points:,} ST to POW" if points else f"has POW {character.gauge('pow')}")
    game.log(". ".join((title, *lines)))
    return Notice(title, [*lines, _offer_to_move(character)])


def _offer_to_move(character: Character) -> str:
    can_move = "st" in character.attributes and not character.moved_st_to_pow
    return "Once only, points of ST can move to it for good: /char pow move: 3" if can_move else ""
