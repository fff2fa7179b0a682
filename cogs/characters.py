"""`/char`: the group, and the subcommands that manage who plays whom."""

import discord
from discord import Interaction, app_commands

from cogs.core.dispatch import play
from cogs.core.options import Name
from cogs.core.topics import Example, Topic
from rules.base.errors import Refusal
from rules.characters.actions import DeleteCharacter, GiveCharacter, ListCharacters, ShowSheet, UseCharacter

HELP = Topic(
    "Characters",
    30,
    "Characters belong to this channel's table, and you can have several. Commands use your active one, the last "
    "added or chosen, unless you give `who`. Acting for someone else's takes a tap from its player or the GM. "
    "`/char give` hands one to another player.",
    [
        Example(
            "char add",
            "One line is enough; so is a pasted sheet or a file",
            sheet="Osk, dwarf warrior level 2, ST 22 IQ 9 LK 12 CON 20 DEX 11 CHR 7 SPD 10, axe 4d, leather 6 hits",
        ),
        Example("char show", "The whole sheet", who="Osk"),
        Example("char use", "Choose your active character", who="Fang"),
        Example("char list", "Who plays whom"),
        Example("char delete", "Remove one; /undo brings it back", who="Osk"),
    ],
)

char = app_commands.Group(name="char", description="Add, see and look after characters.")


def person(user: discord.User | discord.Member) -> int:
    """The id of a user who can take part in a game."""
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Choose a person.")
    return user.id


@char.command()
async def show(interaction: Interaction, who: Name | None = None) -> None:
    """Show a character's sheet.

    Args:
        who: The character; by default your active one
    """
    await play(interaction, ShowSheet(who=who))


@char.command()
async def use(interaction: Interaction, who: Name) -> None:
    """Choose your active character.

    Args:
        who: The character that your commands are for from now on
    """
    await play(interaction, UseCharacter(who=who))


@char.command(name="list")
async def list_(interaction: Interaction) -> None:
    """List this table's characters and their players."""
    await play(interaction, ListCharacters())


@char.command()
async def give(interaction: Interaction, player: discord.User, who: Name | None = None) -> None:
    """Hand a character to another player.

    Args:
        player: Who plays it from now on
        who: The character; by default your active one
    """
    await play(interaction, GiveCharacter(person(player), player.display_name, who=who))


@char.command()
async def delete(interaction: Interaction, who: Name) -> None:
    """Delete a character.

    Args:
        who: The character
    """
    await play(interaction, DeleteCharacter(who=who))
