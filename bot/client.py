"""The Discord client: opens the store, gathers the commands and keeps Discord's copy of them current."""

from pathlib import Path
from typing import Any

import discord
from discord import app_commands

import cogs
from bot.settings import Settings
from cogs.core import dispatch
from cogs.core.live_cards import LiveCards
from data.backups import Backups
from data.entropy import SystemDice
from data.store import Store
from play.engine.engine import Engine, modules_of
from play.engine.rate_limit import RateLimit
from rules.base.chance import Dice

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


class Tree(app_commands.CommandTree[discord.Client]):
    """Every top-level command in `cogs`, behind the same gate and error path as the buttons."""

    def __init__(self, client: discord.Client) -> None:
        super().__init__(
            client,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
        )
        kinds = (app_commands.Command, app_commands.Group, app_commands.ContextMenu)
        found = (value for module in modules_of(cogs) for value in vars(module).values() if isinstance(value, kinds))
        for command in dict.fromkeys(found):
            if getattr(command, "parent", None) is None:
                self.add_command(command)
        for command in (*self.walk_commands(), *self.walk_commands(type=discord.AppCommandType.message)):
            if not isinstance(command, app_commands.Group):
                dispatch.guard(command)

    def described(self) -> list[dict[str, Any]]:
        """The commands as Discord is told of them."""
        return sorted((command.to_dict(self) for command in self.get_commands()), key=lambda each: each["name"])

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await dispatch.admit(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await dispatch.fail(interaction, error)


class Trollbones(discord.Client):
    shared: dispatch.BotState

    def __init__(self, database: Path, dice: Dice | None, rate_limit: int, backups: Backups | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.tree = Tree(self)
        self._database = database
        self._backups = backups or Backups(database)
        self._dice = dice or SystemDice()
        self._rate_limit = rate_limit
        self._store: Store | None = None

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def open(self) -> None:
        if self._store is None:
            self._store = await Store.open(self._database, self._backups)
            self.shared = dispatch.BotState(
                Engine(self._store, self._dice), LiveCards(self._store), RateLimit(self._rate_limit)
            )

    async def setup_hook(self) -> None:
        await self.open()
        await self.sync_commands()

    async def sync_commands(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await dispatch.route(interaction)

    async def close(self) -> None:
        await super().close()
        store, self._store = self._store, None
        if store is not None:
            await store.close()


def create_bot(database: Path, dice: Dice | None = None) -> Trollbones:
    return Trollbones(Path(database), dice, Settings().rate_limit)
