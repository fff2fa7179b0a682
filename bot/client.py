"""The Discord client: opens the store, loads the commands and keeps Discord's copy of them current."""

from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.settings import Settings
from cogs import cards
from cogs.core import access, dispatch
from cogs.core.live_cards import LiveCards
from cogs.families import COGS, MESSAGE_MENUS
from cogs.help import HelpCommands
from cogs.pace.clock import TimerLoop
from data.backups import Backups
from data.entropy import SystemDice
from data.store import Store
from play.archive.erasure import settle_erasures
from play.engine.engine import Engine, modules_of
from play.engine.users.rate_limit import RateLimit
from rules.base.chance import Dice


class Tree(app_commands.CommandTree[discord.Client]):
    """Puts the commands behind the same gate and error path as the buttons."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await dispatch.admit(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await dispatch.fail(interaction, error)


class Trollbones(commands.Bot):
    shared: dispatch.BotState

    def __init__(
        self, database: Path, dice: Dice | None, rate_limit: int, backups: Backups | None = None, contact: str = ""
    ) -> None:
        super().__init__(
            command_prefix=(),  # It reads no chat, so it has only slash commands.
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._database = database
        self._backups = backups or Backups(database)
        self._dice = dice or SystemDice()
        self._rate_limit = rate_limit
        self._contact = contact
        self._store: Store | None = None
        self._clock: TimerLoop | None = None
        self._fill_tree()

    def _fill_tree(self) -> None:
        """The tree holds every command from the start, which `add_cog`, having to be awaited, cannot bring about."""
        modules_of(cards)  # Each registers with `draw` the outcomes that it draws.
        for cog in (family() for family in (*COGS, HelpCommands)):
            for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
                self.tree.add_command(command)
        for menu in MESSAGE_MENUS:
            self.tree.add_command(menu)

    @property
    def invite_link(self) -> str:
        return access.invite_link(self)

    async def open(self) -> None:
        if self._store is None:
            self._store = await Store.open(self._database, self._backups)
            self.shared = dispatch.BotState(
                Engine(self._store, self._dice), LiveCards(self._store), RateLimit(self._rate_limit), self._contact
            )
            await settle_erasures(self.shared.engine)
            self._clock = TimerLoop(self, self.shared)

    async def setup_hook(self) -> None:
        await self.open()
        await self.sync_commands()
        await self.shared.symbols.load(self)

    def described_commands(self) -> list[dict[str, Any]]:
        """The commands as Discord is told of them."""
        return sorted((each.to_dict(self.tree) for each in self.tree.get_commands()), key=lambda each: each["name"])

    async def sync_commands(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await dispatch.route(interaction)

    async def on_timer_set(self) -> None:
        if self._clock:
            self._clock.look_again()

    async def on_ready(self) -> None:
        """Timers wait for the connection. After a gap in it, the computer may have slept through one."""
        self.dispatch(dispatch.TIMER_SET)

    on_resumed = on_ready

    async def close(self) -> None:
        if self._clock:
            self._clock.stop()
        await super().close()
        store, self._store = self._store, None
        if store is not None:
            await store.close()


def create_bot(database: Path, dice: Dice | None = None) -> Trollbones:
    settings = Settings()
    return Trollbones(Path(database), dice, settings.rate_limit, contact=settings.contact)
