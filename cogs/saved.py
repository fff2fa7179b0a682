"""`/saved`: rolls, actions and random tables, kept under a name."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.cards.saved import gist
from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Name, Suggest
from cogs.core.topics import Example, Topic
from cogs.core.uploads import read_aside, text_in
from grammar.saved.random_tables import EXAMPLE, read_table
from play.engine.game import Game
from play.saved.keeping import everything_usable
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import fold
from rules.saved.actions import AddSaved, DeleteSaved, ListSaved, UseSaved

HELP = Topic(
    "Saved rolls and random tables",
    "Keep anything that `/do` or `/roll` reads under a name, and both will offer it as you type. A player's belong to "
    "a character, and the GM's to the table. Numbered rows make a random table, which can also come from a file; "
    "a row with foes gets a button that starts the fight.",
    [
        Example("saved add", "Keep an action", name="sneak", text="sr dex 2 to sneak past"),
        Example("do", "Use it", action="sneak"),
        Example("saved add", "Keep a random table", gm=True, name="cellar", text=EXAMPLE),
        Example("saved use", "Roll on it", gm=True, name="cellar"),
        Example("saved list", "All that you can use"),
        Example("saved delete", "Let one go", name="sneak"),
    ],
)


async def saved_names(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    found = await everything_usable(game, options.who) if game.table_if_any else []
    return [(f"{each.name}: {gist(each)}", each.name) for each in found]


async def typed_or_saved(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    """What has been typed comes first, so that Enter never swaps it for a saved name that only resembles it."""
    if not typed[:1].isalpha() and typed:
        return []
    names = [pair for pair in await saved_names(game, typed, options) if fold(typed) in fold(pair[1])]
    is_a_name = any(fold(name) == fold(typed) for _, name in names)
    return [(typed, typed), *names] if names and not is_a_name else names


SavedName = Transform[str, Suggest(saved_names)]
TextOrSaved = Transform[str, Suggest(typed_or_saved)]


class SavedCommands(commands.GroupCog, name="saved"):
    """Keep rolls, actions and random tables under a name."""

    @app_commands.command()
    @answers_refusals
    async def add(
        self,
        interaction: Interaction,
        name: str,
        text: str | None = None,
        file: discord.Attachment | None = None,
        who: Name | None = None,
        shared: bool | None = None,
    ) -> None:
        """Keep a roll, an action or a random table.

        Args:
            name: What to call it
            text: 3d6+4, sr dex 2, cast ttyf, or rows: 1-2 rats MR 6; 3-6 nothing
            file: A random table as text, markdown or CSV
            who: The character that it belongs to; by default your active one
            shared: For the whole table (GM, and then the default)
        """
        if (text is None) == (file is None):
            raise Refusal(f"Give either the text to keep or a file: sr dex 2, or {EXAMPLE}.")
        content = await text_in(file, limits.SHEET_FILE) if file else text or ""
        table = await read_aside(read_table, content)
        if file and table is None:
            raise Refusal(f"I found no numbered rows in that file. They read like this, one a line: {EXAMPLE}.")
        await play(interaction, AddSaved(name, "" if table else content, table, shared, who=who))

    @app_commands.command()
    @answers_refusals
    async def use(self, interaction: Interaction, name: SavedName, who: Name | None = None) -> None:
        """Make a saved roll or action, or roll on a random table.

        Args:
            name: Which one
            who: The character; by default your active one
        """
        await play(interaction, UseSaved(name, who=who))

    @app_commands.command(name="list")
    @answers_refusals
    async def list_(self, interaction: Interaction, who: Name | None = None) -> None:
        """See what is saved for your characters and the table.

        Args:
            who: Only this character's, and the table's
        """
        await play(interaction, ListSaved(who=who))

    @app_commands.command()
    @answers_refusals
    async def delete(self, interaction: Interaction, name: SavedName, who: Name | None = None) -> None:
        """Delete something saved.

        Args:
            name: Which one
            who: The character that it belongs to
        """
        await play(interaction, DeleteSaved(name, who=who))
