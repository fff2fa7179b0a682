"""Joining a table: rolling up in a form, and taking a starting kit."""

from dataclasses import dataclass
from typing import get_args

from play.characters.roster import shown_sheet
from play.engine.game import Game
from play.engine.handlers import Notice, handle, performs
from play.engine.users.rights import require_control
from rules.base.errors import Refusal
from rules.base.names import key_of, listed
from rules.characters.actions import BuyListed, RollCharacter, ShowShop
from rules.characters.character import Character, CharacterType
from rules.characters.growth.kindreds import Kindred
from rules.characters.growth.rolling_up import types_under
from rules.home.actions import RollByForm, TakeKit
from rules.home.kit import starting_kit


@dataclass(frozen=True)
class DelverForm:
    kindreds: tuple[Kindred, ...]
    types: list[CharacterType]


@performs(RollByForm, system="tnt", instead="/char add", rehearsed=False)
async def roll_by_form(game: Game, tap: RollByForm) -> object:
    types = types_under(game.switches)
    if not tap.typed:
        return DelverForm(game.lists.kindreds, types)
    type = next((each for each in get_args(CharacterType) if each == tap.typed.get("type")), types[0])
    return await handle(game, RollCharacter(tap.typed.get("name", ""), tap.typed.get("kindred", ""), type))


@performs(TakeKit, system="tnt", instead="/char edit for gear")
async def take_kit(game: Game, tap: TakeKit) -> list[object]:
    buyer = require_control(game, await game.load(Character, tap.character))
    kit = starting_kit(buyer, game.lists.items)
    if kit.key != tap.shown:
        raise Refusal(
            f"{buyer.name}'s gear or gold, or the prices, have changed since that kit was offered. Nothing was bought.",
            {"Shop": ShowShop(buyer.id)},
        )
    await handle(game, *(BuyListed(buyer.id, key_of(item.name)) for item in kit.items))
    after = await game.load(Character, buyer.id)
    bought = f"Bought for {kit.price:,} gp: {listed([item.name for item in kit.items])}."
    return [Notice(f"{buyer.name} is ready", [bought]), await shown_sheet(game, after)]
