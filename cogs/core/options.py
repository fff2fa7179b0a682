"""What commands share: options that complete themselves as they are typed, and where a command is offered."""

import logging
import re
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar, cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Namespace, Transform

from cogs.core.dispatch import actor_of, state_of
from play.engine.game import Game
from play.engine.systems import monsters
from play.engine.users.rights import controls
from rules.base.errors import Refusal
from rules.base.names import fold, romanised

Source = Callable[[Game, str, Namespace], Awaitable[Iterable[str | tuple[str, str]]]]
"""Given the game, what has been typed and the other options so far: values, or (label, value) pairs."""

LONGEST = 100
"""The characters in a suggestion's label or value."""
GLOSS = re.compile(r"[:,(]")
"""A label that says more than its value sets the rest off with one of these. Other text needs no looking up."""

T = TypeVar("T")

log = logging.getLogger(__name__)


class _NoOptions:
    """The other options, before any is filled in."""

    def __getattr__(self, name: str) -> None:
        return None


class Suggest(app_commands.Transformer[discord.Client]):
    """Offers those of a source's values that hold what has been typed. Users can still submit anything."""

    def __init__(self, source: Source) -> None:
        self._source = source

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        """Clients sometimes submit a suggestion's label, which may date from before the other options were given."""
        if GLOSS.search(value):
            for options in (interaction.namespace, cast(Namespace, _NoOptions())):
                pairs = await self._offered(interaction, "", options)
                if any(text == value for _, text in pairs):
                    break
                if meant := [text for label, text in pairs if label[:LONGEST].split() == value.split()]:
                    return meant[0]
        return value

    async def autocomplete(self, interaction: Interaction, value: int | float | str, /) -> list[Choice[Any]]:
        try:
            pairs = await self._offered(interaction, str(value), interaction.namespace)
        except Exception:
            log.exception("Autocomplete for interaction %s failed", interaction.id)
            return []
        typed = fold(str(value))
        fitting = [
            (label, text)
            for label, text in pairs
            if (typed in fold(label) or typed in romanised(label)) and 0 < len(text) <= LONGEST
        ]
        fitting.sort(key=lambda pair: not fold(pair[0]).startswith(typed))
        return [Choice(name=label[:LONGEST], value=text) for label, text in fitting[:25]]

    async def _offered(self, interaction: Interaction, typed: str, options: Namespace) -> list[tuple[str, str]]:
        async def pairs(game: Game) -> list[tuple[str, str]]:
            offered, renaming = await self._source(game, typed, options), game.renaming
            return [(each, each) if isinstance(each, str) else (renaming(each[0]), each[1]) for each in offered]

        try:
            return await state_of(interaction).engine.look(actor_of(interaction), pairs)
        except Refusal:
            return []


def anywhere(command: T) -> T:
    """Offer a command wherever its user goes, as a user-installed app."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def person(user: discord.User | discord.Member) -> int:
    """The id of a user who can take part in a game."""
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Choose a person.")
    return user.id


async def character_names(game: Game, typed: str, _: Namespace) -> list[str]:
    """The user's own first, then the rest, then the retired."""
    ordered = sorted(game.characters, key=lambda each: (each.retired, each.owner != game.actor.user))
    return [character.name for character in ordered]


async def one_or_more_names(game: Game, typed: str, options: Namespace) -> list[str]:
    """After a comma, the names so far with each further one."""
    names = await character_names(game, typed, options)
    names += [each.name for each in monsters(game) if game.is_gm]
    earlier, comma, last = typed.rpartition(",")
    if comma and not any(fold(name).startswith(fold(typed)) for name in names):
        chosen = {fold(name) for name in earlier.split(",")}
        separator = ", " if last[:1] in ("", " ") else ","
        return [f"{earlier}{separator}{name}" for name in names if fold(name) not in chosen]
    if sum(controls(game, character) for character in game.party) <= 1:
        return names
    return ["all", *names] if game.is_gm else [*names, "all"]


Name = Transform[str, Suggest(character_names)]
Who = Transform[str, Suggest(one_or_more_names)]
