"""The starter lists, as menus to buy from."""

from cogs.cards.card import Button, Card, Menu, draw
from cogs.cards.sheet import figures
from cogs.cards.text import dotted, plain, small
from data import lists
from play.characters.gear import load_in_words
from play.characters.shop import Shop
from rules.characters.actions import BuyListed
from rules.characters.character import Character
from rules.characters.gear.inventory import armour_hindrance
from rules.characters.gear.items import Armour, Coins, Weapon
from rules.characters.gear.wielding import hindrance


@draw.register
def shop_card(shop: Shop) -> Card:
    character = shop.character
    shelves: dict[str, list[Button]] = {}
    for item in lists.gear():
        shelf = "Armour" if isinstance(item, Armour) else "Missile weapons" if item.missile else "Melee weapons"
        shelves.setdefault(shelf, []).append(_offer(item, character))
    scores = [f"{key.upper()} {character.value(key)}" for key in ("st", "dex") if key in character.attributes]
    lines = [dotted(scores), load_in_words(character), small("For anything else: `/gear buy rope 5 gp weight 10`")]
    menus = [Menu(shelf, choices) for shelf, choices in shelves.items()]
    return Card(plain(f"{character.name} has {character.coins}"), lines, rows=menus, private=True, replaces=True)


def requirements(item: Weapon | Armour) -> str:
    if isinstance(item, Armour):
        return f"ST {item.st}, weight {item.weight}"
    kinds = (f"ST {item.st}, DEX {item.dex}, weight {item.weight}", "two-handed" * item.two_handed, item.missile)
    return ", ".join(filter(None, kinds))


def _offer(item: Weapon | Armour, buyer: Character) -> Button:
    unfit = armour_hindrance(buyer, item) if isinstance(item, Armour) else hindrance(buyer, [item])
    too_dear = Coins(gp=item.price).in_copper > buyer.coins.in_copper
    verdict = "Too dear" if too_dear else "Cannot use it yet" if unfit else ""
    label = f"{item.name} {figures(item)}, {item.price} gp"
    return Button(label, BuyListed(buyer.id, item.name), description=dotted((verdict, requirements(item))))
