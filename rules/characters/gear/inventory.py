"""Gaining, losing, wearing and paying for gear."""

import re
from collections.abc import Iterable

from rules.base import names
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.gear.items import Armour, Coins, Item, Weapon
from rules.characters.gear.wielding import SHIELD, crowded_out, hindrance, in_hand
from rules.characters.health.injuries import hands, hindered_by
from rules.characters.sheets import require_within_limits

_PLACES = {
    "shield": SHIELD,
    "head": re.compile(r"helm|\bcap\b|coif"),
    "part": re.compile(r"greave|bracer|gauntlet|glove|boot|vambrace|gorget|ring\b(?! mail)|amulet|cloak"),
    "body": re.compile(r"plate|mail|lamellar|scale|leather|quilted|armou?r|cuirass|hauberk"),
}
_WEARABLE = re.compile(r"\b(?:ring|crown|amulet|cloak|boots?|belt|hat|mask|robes?|gloves?|necklace|circlet|bracelet)\b")
_CONSUMABLE = re.compile(r"\b(?:potion|elixir|draught|philtre|vial|scroll|ration|provision|food|bread|ale|wine)s?\b")
_TELLING = {"dice", "adds", "hits", "magic", "bonus", "doubled", "poison", "ammo", "powers", "secret"}


def belongings(character: Character) -> list[Item]:
    return [*character.weapons, *character.armour, *character.gear]


def with_belongings(character: Character, items: Iterable[Item]) -> Character:
    kept = [item for item in items if item.count > 0]
    return character.but(
        weapons=tuple(item for item in kept if isinstance(item, Weapon)),
        armour=tuple(item for item in kept if isinstance(item, Armour)),
        gear=tuple(item for item in kept if not isinstance(item, Weapon | Armour)),
    )


def can_be_put_on(item: Item) -> bool:
    """For what is neither a weapon nor armour."""
    return bool(item.all_powers or _WEARABLE.search(names.fold(item.name)))


def is_consumable(item: Item) -> bool:
    """Whether it is plainly there to be used up, whatever that may do."""
    return bool(_CONSUMABLE.search(names.fold(item.name)))


def stowed(item: Item) -> Item:
    if isinstance(item, Weapon):
        return item.but(held=0)
    return item.but(worn=False) if isinstance(item, Armour) else item.but(equipped=False)


def gained(character: Character, item: Item) -> Character:
    """It joins any just like it. Otherwise it is put to use if it can be, and nothing has its place."""
    items = belongings(character)
    if like := next((each for each in items if _alike(each, item)), None):
        items[items.index(like)] = like.but(count=like.count + item.count)
    elif isinstance(item, Weapon) and not in_hand(character) and not hindrance(character, [item]):
        items.append(item.but(held=1))
    elif isinstance(item, Armour) and not _in_its_place(character, item) and not armour_hindrance(character, item):
        items.append(item.but(worn=True))
    else:
        items.append(stowed(item) if isinstance(item, Weapon | Armour) else item)
    after = with_belongings(character, items)
    require_within_limits(after)
    return after


def without(character: Character, item: Item, count: int) -> Character:
    if not 1 <= count <= item.count:
        raise Refusal(f"{character.name} has {item.count:,} {item.name}, so name from 1 to that many.")
    left = item.but(count=item.count - count)
    left = left.but(held=min(left.held, left.count)) if isinstance(left, Weapon) else left
    return with_belongings(character, (left if each is item else each for each in belongings(character)))


def wearing(character: Character, piece: Armour) -> Character:
    """One suit, one helmet and one shield at a time: whatever had its place comes off."""
    displaced = _in_its_place(character, piece)
    worn = (each.but(worn=each == piece or (each.worn and each not in displaced)) for each in character.armour)
    return character.but(armour=tuple(worn))


def armour_hindrance(character: Character, piece: Armour) -> str:
    """Why the character cannot wear a piece; empty if they can."""
    injury = hindered_by(character.injuries, "holds no shield") if place_of(piece) == "shield" else None
    free = hands(character.injuries, "holds no shield")
    if injury and (not free or ("left" not in free and in_hand(character))):
        return f"{character.name} cannot hold a {piece.name} with {injury.a_name}."
    if "st" in character.attributes and (has := character.value("st")) < piece.st:
        return f"{character.name} cannot wear {piece.name}: {piece.st - has} ST short (needs {piece.st}, has {has})."
    return ""


def crowding(character: Character) -> str:
    """A warning for a shield with no hand left for it."""
    shields = crowded_out(character)
    return f"No hand is free for the {shields[0].name}, so it stops nothing until one is." if shields else ""


def place_of(piece: Armour) -> str | None:
    return next((place for place, words in _PLACES.items() if words.search(names.fold(piece.name))), None)


def paying(character: Character, price: Coins) -> Character:
    """In the coins named if the purse has them, and otherwise with change."""
    left = Coins(**{coin: count - getattr(price, coin) for coin, count in character.coins})
    purse = left if min(count for _, count in left) >= 0 else paid(character.coins, price.in_copper)
    if purse is None:
        raise Refusal(f"{character.name} cannot pay {price}: the purse holds {character.coins}.")
    return character.but(coins=purse)


def receiving(character: Character, coins: Coins) -> Character:
    richer = character.but(coins=Coins(**{coin: count + getattr(coins, coin) for coin, count in character.coins}))
    require_within_limits(richer)
    return richer


def in_coins(copper: int) -> Coins:
    return Coins(gp=copper // 100, sp=copper // 10 % 10, cp=copper % 10)


def resale_value(item: Item, count: int) -> Coins:
    """Used gear fetches half its price."""
    return in_coins(item.price_of(count).in_copper // 2)


def _in_its_place(character: Character, piece: Armour) -> list[Armour]:
    place = place_of(piece)
    return [each for each in character.armour if each.worn and place not in (None, "part") and place_of(each) == place]


def _alike(one: Item, other: Item) -> bool:
    """A figure that either leaves out does not tell them apart."""
    if type(one) is not type(other) or names.fold(one.name) != names.fold(other.name):
        return False
    pairs = ((one.weight, other.weight), (one.note, other.note))
    same = one.model_dump(include=_TELLING) == other.model_dump(include=_TELLING)
    return same and all(mine == theirs or not (mine and theirs) for mine, theirs in pairs)


def paid(coins: Coins, copper: int) -> Coins | None:
    """The purse after paying, small coins first and with change; None if it holds too little."""
    if copper > coins.in_copper:
        return None
    gold = max(0, -((10 * coins.sp + coins.cp - copper) // 100))
    silver = max(0, -((coins.cp - (copper - 100 * gold)) // 10))
    left = coins.cp + 100 * gold + 10 * silver - copper
    change = max(0, left - coins.cp) // 10
    return Coins(gp=coins.gp - gold, sp=coins.sp - silver + change, cp=left - 10 * change)
