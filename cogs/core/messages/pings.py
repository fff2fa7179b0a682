"""Whom a card may mention. In a private thread a mention is an invitation, which shows its user all that was said."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import LRUCache

from cogs.cards.card import Card
from play.engine.engine import Engine
from play.engine.game import Game
from play.engine.users.actor import Actor
from play.engine.users.rights import named
from rules.base import names
from rules.base.actions import Action
from rules.base.errors import Refusal

REMEMBERED = 1_000
RECENT_ENTRIES = 500
"""How far back a table's log is searched, after a restart, for those who have played in a thread."""


class Pings:
    def __init__(self) -> None:
        self._taking_part: LRUCache[int, set[int]] = LRUCache(REMEMBERED)
        """By private thread, the users who have used the bot or been pinged there."""

    async def invited(self, engine: Engine, actor: Actor, actions: Sequence[Action]) -> list[int]:
        """The players whose characters a command in a private thread names. Its own user is now taking part."""
        if not actor.private:
            return []
        (await self.taking_part(engine, actor)).add(actor.user)

        async def owners(game: Game) -> list[int]:
            return [user for action in actions for user in _owners_named(game, action.who)]

        return await engine.look(actor, owners)

    async def taking_part(self, engine: Engine, actor: Actor) -> set[int]:
        """In the actor's private thread."""
        if actor.channel not in self._taking_part:
            players = await engine.look(actor, _recent_players)
            self._taking_part.setdefault(actor.channel, players)
        return self._taking_part[actor.channel]

    def discreet(self, interaction: discord.Interaction, card: Card, invited: Collection[int] = ()) -> Card:
        """The card, without the mentions that would let anyone uninvited into a private thread, or ping the away."""
        if away := interaction.extras.get("away"):
            card = replace(card, pings=[user for user in card.pings if user not in away])
        here = interaction.channel_id or 0
        channel = card.live.channel if card.live else here
        if not card.pings or not _may_be_private(interaction, channel):
            return card
        taking_part = self._taking_part.get(channel, set())
        if channel == here:
            taking_part.update(user for user in card.pings if user in invited)
        return replace(card, pings=[user for user in card.pings if user in taking_part])


async def _recent_players(game: Game) -> set[int]:
    thread = game.actor.channel
    entries = await game.journal.page(game.table_id, thread, None, game.journal.last_id() + 1, RECENT_ENTRIES)
    return {entry.user_id for entry in entries if entry.channel_id == thread}


def _owners_named(game: Game, who: str | None) -> list[int]:
    if who and names.fold(who) not in names.EVERYONE:
        with suppress(Refusal):
            return [character.owner for character in named(game, who) if character.owner]
    return []


def _may_be_private(interaction: discord.Interaction, id: int) -> bool:
    channel = interaction.channel if id == interaction.channel_id else interaction.client.get_channel(id)
    return channel is None or (isinstance(channel, discord.Thread) and channel.is_private())
