"""The answer to one interaction, however many messages it takes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from cogs.cards.card import Card, Form
from cogs.core import render
from rules.base.errors import Refusal

PATIENCE = 2.0
"""Seconds of work after which Discord, which waits for three, is told to wait longer."""

log = logging.getLogger(__name__)


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._thinking: bool | None = None
        """While a deferred reply has yet to be filled in, whether it is private."""

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        reply: Reply = interaction.extras.setdefault("reply", cls(interaction))
        return reply

    @property
    def is_begun(self) -> bool:
        return self.interaction.response.is_done()

    async def defer(self, *, private: bool) -> None:
        """Ask for time. Do this before slow work."""
        if not self.is_begun:
            await self.interaction.response.defer(ephemeral=private, thinking=True)
            self._thinking = private

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        """Defer if the block turns out to be slow."""
        deferring: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            PATIENCE, lambda: deferring.append(asyncio.create_task(self.defer(private=True)))
        )
        try:
            yield
        finally:
            timer.cancel()
            await asyncio.gather(*deferring, return_exceptions=True)

    async def open(self, form: Form) -> None:
        if self.is_begun:
            raise Refusal("The bot was too busy to open the form in time. Try again.")
        await self.interaction.response.send_modal(render.modal(form))

    async def send(self, card: Card) -> int | None:
        """Post a card, and return the id of its last message."""
        message = None
        for page in render.pages(card):
            message = await self._send_page(page)
        return message

    async def replace_source(self, card: Card) -> bool:
        """Put a card in place of the message whose button was pressed, if that can be done."""
        source = self.interaction.message
        if source is None or self.is_begun or source.flags.ephemeral != card.private:
            return False
        try:
            await self.interaction.response.edit_message(**render.for_editing(render.pages(card)[0]))
        except discord.HTTPException as error:
            log.info("A card could not be edited in place (%s), and is posted anew", error.code)
            return False
        return True

    async def finish(self) -> None:
        """Make sure that the user is not left waiting."""
        if not self.is_begun and self.interaction.message is not None:
            await self.interaction.response.defer()
        elif not self.is_begun or self._thinking is not None:
            await self.send(Card("Done", private=True))

    async def _send_page(self, page: Card) -> int | None:
        if not self.is_begun:
            sent = await self.interaction.response.send_message(**render.for_sending(page), ephemeral=page.private)
            return sent.message_id
        # The first follow-up to a deferred reply takes on its privacy, so the wrong kind is cleared away first.
        mismatched = self._thinking not in (None, page.private)
        if mismatched:
            await self.interaction.edit_original_response(content="…")
        self._thinking = None
        message = await self.interaction.followup.send(**render.for_sending(page), ephemeral=page.private, wait=True)
        if mismatched:
            with suppress(discord.HTTPException):
                await self.interaction.delete_original_response()
        return message.id
