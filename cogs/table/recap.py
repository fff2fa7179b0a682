"""`/recap` and `/notes`: catching up, and remembering."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Who
from cogs.core.topics import Example, Topic
from rules.recap.actions import ShowNotes, ShowRecap

HELP = Topic(
    "Catching up, and private notes",
    "Both show only to you. The GM's recap also has the whole campaign as a chronicle to download.",
    [
        Example("recap", "What you missed, and what you owe"),
        Example("notes", "What only you and the GM can read", who="Fang"),
    ],
)


class RecapCommands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def recap(self, interaction: Interaction) -> None:
        """See what has happened since you last acted, and what you owe."""
        await play(interaction, ShowRecap())

    @app_commands.command()
    @answers_refusals
    async def notes(self, interaction: Interaction, who: Who | None = None) -> None:
        """Read or write notes on a character, which only its player and the GM see.

        Args:
            who: A character; by default your active one
        """
        await play(interaction, ShowNotes(who=who))
