"""The starter lists, as menus to buy from."""

from cogs.cards.card import Button, Card, Menu, draw
from cogs.cards.characters.sheet import figures
from cogs.cards.text import dotted, plain, small
from data import lists
from play.characters.gear import load_in_words
from play.characters.shop import Shop
from rules.characters.actions import BuyListed
from rules.characters.character import Character
from rules.characters.gear.inventory import armour_hindrance
from rules.characters.gear.items import Armour, Coins, Item, Weapon
from rules.characters.gear.wielding import hindrance


@draw.register
def shop_card(shop: Shop) -> Card:
    character = shop.character
    shelves: dict[str, list[Button]] = {}
    for item in lists.gear():
        shelves.setdefault(_shelf(item), []).append(_offer(item, character))
    scores = [f"{key.upper()} {character.value(key)}" for key in ("st", "dex") if key in character.attributes]
    lines = [dotted(scores), load_in_words(character), small("For anything else: `/gear buy rope 5 gp weight 10`")]
    menus = [Menu(shelf, choices) for shelf, choices in shelves.items()]
    return Card(plain(f"{character.name} has {character.coins}"), lines, rows=menus, private=True, replaces=True)


def _shelf(item: Weapon | Armour) -> str:
    if isinstance(item, Armour):
        return "Armour"
    return "Missile weapons" if item.missile else "Melee weapons"


def price_tag(item: Item) -> str:
    """`dirk 2d6+1, 18 gp`."""
    what = f"{item.name} {figures(item)}" if isinstance(item, Weapon | Armour) else item.times(item.count)
    return f"{what}, {item.price} gp"


def requirements(item: Item) -> str:
    if not isinstance(item, Weapon | Armour):
        return ", ".join(filter(None, (f"weight {item.weight}", item.aside)))
    if isinstance(item, Armour):
        return f"ST {item.st}, weight {item.weight}"
    hands = "two-handed" if item.two_handed else ""
    kinds = (f"ST {item.st}, DEX {item.dex}, weight {item.weight}", hands, item.missile)
    return ", ".join(filter(None, kinds))


def _offer(item: Weapon | Armour, buyer: Character) -> Button:
    return Button(
        price_tag(item),
        BuyListed(buyer.id, item.name),
        description=dotted((_obstacle(item, buyer), requirements(item))),
    )


def _obstacle(item: Weapon | Armour, buyer: Character) -> str:
    if Coins(gp=item.price).in_copper > buyer.coins.in_copper:
        return "Too dear"
    unfit = armour_hindrance(buyer, item) if isinstance(item, Armour) else hindrance(buyer, [item])
    return "Cannot use it yet" if unfit else ""
