"""`/privacy`: the policy, with buttons to export or erase a user's data."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.cards.card import Button, Card
from cogs.cards.text import plain
from cogs.core.dispatch import answers_refusals, show, state_of
from cogs.core.options import anywhere
from cogs.core.topics import Example, Topic
from data.archive.retention import GRACE
from data.backups import DAYS_KEPT
from rules.table.actions import EraseMine, ExportMine

HELP = Topic(
    "Privacy and erasing",
    "The bot keeps what is played through it and cannot read your chat. You can have a copy of what it holds about "
    "you, or erase it. Erasing asks first, and cannot be undone.",
    [
        Example("privacy", "The policy, with buttons to export or erase your data"),
        Example("table erase", "Erase this table with its characters and log", gm=True),
    ],
)

POLICY = (
    "**What is kept.** Your Discord id; your characters and portraits; and each command that rolled or changed "
    "something, with its time, channel, dice and words, which may hold your display name. The bot cannot read chat.",
    "**Why, and who sees it.** Only to run your games. Your table sees its log, the GM also sees secret rolls, and "
    "whoever hosts the bot can read its database. The bot sends it nowhere but Discord.",
    f"**For how long.** Until you erase it, the GM erases the table, or {GRACE.days} days after the bot is removed "
    "from the server or the channel is deleted; on a server without the bot, a year after the last command. "
    f"Automatic backups keep a copy for {DAYS_KEPT} more days; the host may keep others.",
)


def _host(application: discord.AppInfo | None) -> str:
    """By name, since a mention of someone from outside the server shows as a bare id."""
    owner = application and (application.team.owner if application.team else application.owner)
    return f"the Discord user {plain(owner.name)}, who hosts this bot" if owner else "whoever hosts this bot"


class PrivacyCommands(commands.Cog):
    @app_commands.command()
    @anywhere
    @answers_refusals
    async def privacy(self, interaction: Interaction) -> None:
        """See what the bot keeps about you, get a copy, or erase it."""
        host = plain(state_of(interaction).contact) or _host(interaction.client.application)
        contact = f"**Questions and problems** go to {host}."
        buttons = [Button("Export my data", ExportMine()), Button("Erase my data…", EraseMine())]
        await show(interaction, Card("Privacy", [*POLICY, contact], rows=[buttons], private=True))
