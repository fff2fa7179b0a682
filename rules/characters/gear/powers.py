"""Using the items that do something."""

from rules.base.names import counted
from rules.characters.character import Character
from rules.characters.gear.inventory import belongings, with_belongings, without
from rules.characters.gear.items import Armour, Item, Powers, Weapon


def use_of(item: Item) -> str:
    """What using it does, secret or not. Empty if nothing."""
    return "; ".join(each.use for each in item.all_powers if each.use)


def is_empty(item: Item) -> bool:
    return any(each.charges == 0 for each in item.all_powers)


def usable(character: Character, name: str) -> Item | None:
    named = (item for item in belongings(character) if item.name == name)
    return next((item for item in named if use_of(item) and not is_empty(item)), None)


def after_use(character: Character, item: Item) -> tuple[Character, str]:
    """With a charge less, or else one of the item less; and what is left, in words.

    A weapon, armour or something worn stays, unless it has charges.
    """
    for key, powers in (("powers", item.powers), ("secret", item.secret)):
        if powers and powers.charges is not None:
            spent = item.but(count=1, **{key: powers.but(charges=powers.charges - 1)})
            kept = [spent, item.but(count=item.count - 1)]
            items = (each for own in belongings(character) for each in (kept if own is item else [own]))
            left = f"{counted(powers.charges - 1, 'charge')} left" if key == "powers" else ""
            return with_belongings(character, items), left
    if isinstance(item, Weapon | Armour) or any(each.worn for each in item.all_powers):
        return character, ""
    return without(character, item, 1), f"{item.count - 1:,} left" if item.count > 1 else "used up"


def revealed(item: Item) -> Item:
    """With its secret for all to see."""
    secret, known = item.secret or Powers(), item.powers or Powers()
    told = {
        key: "; ".join(filter(None, (getattr(known, key), getattr(secret, key))))
        for key in ("use", "worn", "poison", "note")
    }
    charges = secret.charges if known.charges is None else known.charges
    return item.but(powers=Powers(**told, charges=charges), secret=None)
