"""A sheet's buttons. Each asks what it must, and then hands over the action that the command would have built."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from play.characters.deeds import why_not
from play.characters.items import secrets_of
from play.characters.roster import shown_sheet
from play.engine.game import Game
from play.engine.handlers import Notice, handle, performs
from play.engine.users.rights import active_character, require_control
from play.fights.current import is_fighting
from play.home import belongings, rests, rolls, spells
from play.table.setup import ways_to_join
from rules.base.actions import Action
from rules.base.errors import UNKNOWN_BUTTON, Refusal
from rules.characters.character import Character
from rules.home.actions import FromSheet, OpenSheet

Step = Callable[[Game, Character, FromSheet], Awaitable[object]]
"""Gives the action, or the next question."""

_STEPS: dict[str, tuple[str, Step]] = {
    "roll": ("roll", rolls.roll),
    "feat": ("roll", rolls.feat),
    "words": ("roll", rolls.in_words),
    "use": ("use", belongings.use),
    "aim": ("use", belongings.use_on_another),
    "equip": ("use", belongings.equip),
    "cast": ("cast", spells.cast),
    "rest": ("rest", rests.rest),
}
"""By the word that a button carries: which of the sheet's deeds it is part of, and what it does."""


@performs(OpenSheet)
async def open_sheet(game: Game, tap: OpenSheet) -> list[object]:
    character = await game.load(Character, tap.character) if tap.character else active_character(game)
    if character is None:
        raise Refusal("You have no character at this table yet.", ways_to_join(game))
    return [replace(await shown_sheet(game, character), private=True), secrets_of(game, character)]


@performs(FromSheet, rehearsed=False)
async def from_sheet(game: Game, tap: FromSheet) -> object:
    if tap.deed not in _STEPS:
        raise Refusal(UNKNOWN_BUTTON)
    deed, step = _STEPS[tap.deed]
    character = require_control(game, await game.load(Character, tap.character))
    if reason := why_not(game, character, deed):
        raise Refusal(f"{character.name} {reason}, and so cannot {deed} now.")
    built = await step(game, character, tap)
    if not isinstance(built, Action):
        return built
    declares = deed == "use" and is_fighting(game, character.name)
    outcomes = await handle(game, replace(built, who=character.name))
    # The fight's card already shows a declaration to the table.
    return [_confirmed(each) for each in outcomes] if declares else outcomes


def _confirmed(outcome: object) -> object:
    return replace(outcome, private=True, replaces=True) if isinstance(outcome, Notice) else outcome
