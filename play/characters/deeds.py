"""What a character could do just now. A sheet offers only that, and an older sheet's button says why not."""

from collections.abc import Callable

from play.engine.game import Game
from play.engine.handlers import is_performed_here
from play.engine.systems import is_engaged
from play.fights.current import fight_of
from play.magic.spells import known_spells
from rules.characters.actions import DropGear, Equip, ShowShop
from rules.characters.character import Character
from rules.characters.gear import inventory, wielding
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.gear.powers import is_empty, use_of
from rules.characters.health.ability import why_unable
from rules.magic.actions import Cast


def deeds_of(game: Game, character: Character) -> list[str]:
    return [deed for deed in _OBSTACLES if not why_not(game, character, deed)]


def why_not(game: Game, character: Character, deed: str) -> str:
    """To follow the character's name. Empty if nothing is in the way."""
    if character.condition(game.switches) == "dead":
        return "is dead"
    return "has retired" if character.retired else _OBSTACLES[deed](game, character)


def usable_items(game: Game, character: Character) -> list[Item]:
    """By what the player knows of them, so that no offer gives a secret away."""
    known = inventory.belongings(character.without_secrets())
    eats = is_performed_here(game, DropGear)
    return [each for each in known if (use_of(each) or (eats and inventory.is_consumable(each))) and not is_empty(each)]


def spare_equipment(game: Game, character: Character) -> list[Item]:
    """What is in the pack, and could be taken in hand or put on. In a fight, the fight's card does that."""
    if is_engaged(game, character) or not is_performed_here(game, Equip):
        return []
    known = character.without_secrets()
    return [each for each in inventory.belongings(known) if not each.is_in_use and _can_equip(known, each)]


def _can_equip(character: Character, item: Item) -> bool:
    if isinstance(item, Weapon):
        return not wielding.hindrance(character, [item])
    if isinstance(item, Armour):
        return not inventory.armour_hindrance(character, item)
    return inventory.can_be_put_on(item) and not (item.powers and item.powers.use and not item.powers.worn)


def _to_declaring(game: Game, character: Character) -> str:
    """In a fight, an item or a spell is the round's declaration."""
    if (fight := fight_of(game, character)) is None:
        return ""
    if fight.channel != game.actor.channel:
        return "is in a fight in another channel or thread"
    fighter = fight.fighter(character.id)
    return "" if fighter and fight.can_choose(fighter, game.switches) else "has no choice to make this round"


def _to_rolling(game: Game, character: Character) -> str:
    return why_unable(character, game.switches)


def _to_using(game: Game, character: Character) -> str:
    has_any = usable_items(game, character) or spare_equipment(game, character)
    obstacle = why_unable(character, game.switches, "cannot strike") or _to_declaring(game, character)
    return obstacle or ("" if has_any else "has nothing to use")


def _to_casting(game: Game, character: Character) -> str:
    knows_any = is_performed_here(game, Cast) and known_spells(game.lists, character)
    obstacle = why_unable(character, game.switches, "cannot cast") or _to_declaring(game, character)
    return obstacle or ("" if knows_any else "knows no spell to cast here")


def _to_resting(game: Game, character: Character) -> str:
    return "is in a fight" if is_engaged(game, character) else ""


def _to_shopping(game: Game, character: Character) -> str:
    if not is_performed_here(game, ShowShop):
        return "plays at a table with no shop"
    return _to_resting(game, character) or why_unable(character, game.switches)


_OBSTACLES: dict[str, Callable[[Game, Character], str]] = {
    "roll": _to_rolling,
    "use": _to_using,
    "cast": _to_casting,
    "rest": _to_resting,
    "shop": _to_shopping,
}
