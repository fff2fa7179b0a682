"""A sheet's Use button: using an item, on oneself or another, and equipping one."""

from collections.abc import Iterable
from dataclasses import replace

from play.characters.deeds import spare_equipment, usable_items
from play.engine.game import Game
from play.fights.orders import is_aimed
from play.home.questions import OfferedAnswer, Question, picked
from play.home.targets import companions, enemies, whom
from rules.base.actions import Action
from rules.base.names import key_of
from rules.characters.actions import Equip
from rules.characters.character import Character
from rules.characters.gear.items import Item
from rules.characters.gear.powers import use_of
from rules.consequences.actions import UseItem
from rules.home.actions import FromSheet

NO_SHEET = "a foe"
"""What an item is aimed at outside a fight, where the GM applies it."""


async def use(game: Game, character: Character, tap: FromSheet) -> Action | Question:
    if not tap.what:
        return _which_item(game, character, tap)
    item = picked(tap.what, usable_items(game, character), "item")
    if not is_aimed(item):
        return UseItem(item.name if use_of(item) or item.count == 1 else f"1 {item.name}", consumes=True)
    if not (tap.detail or enemies(game, character)):
        return UseItem(item.name, NO_SHEET)
    target = whom(tap, f"{item.name} at whom?", enemies(game, character))
    return target if isinstance(target, Question) else UseItem(item.name, target.name)


async def use_on_another(game: Game, character: Character, tap: FromSheet) -> Action | Question:
    item = picked(tap.what, usable_items(game, character), "item")
    target = whom(tap, f"{item.name} on whom?", companions(game, character), always_asks=True)
    return target if isinstance(target, Question) else UseItem(item.name, target.name)


async def equip(game: Game, character: Character, tap: FromSheet) -> Action:
    return Equip(picked(tap.what, spare_equipment(game, character), "item").name)


def _which_item(game: Game, character: Character, tap: FromSheet) -> Question:
    def answers(deed: str, items: Iterable[Item]) -> list[OfferedAnswer]:
        asking = replace(tap, deed=deed, page=0)
        return [
            OfferedAnswer(each.times(each.count), replace(asking, what=key_of(each.name)), each.aside) for each in items
        ]

    usable = usable_items(game, character)
    shared = [each for each in usable if use_of(each) and not is_aimed(each)] if companions(game, character) else []
    menus = {
        "Use…": answers("use", usable),
        "Use on someone else…": answers("aim", shared),
        "Take in hand, or put on…": answers("equip", spare_equipment(game, character)),
    }
    note = "In a fight, this is what you do for the round." if enemies(game, character) else ""
    return Question(tap, f"{character.name}'s pack", menus=menus, note=note)
