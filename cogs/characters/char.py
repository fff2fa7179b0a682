"""`/char`: a character from the first roll to retirement."""

from dataclasses import replace
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Name, Suggest, Who, person
from cogs.core.pictures import thumbnail_of
from cogs.core.uploads import listed_items, read_aside, text_in
from cogs.magic import SpellName
from grammar.characters.advancement import parse_raising
from play.characters.careers import own_elsewhere, told_apart
from play.characters.reading import characters_in
from play.engine.game import Game
from play.engine.users.rights import named_one
from rules.base import limits
from rules.base.attributes import ATTRIBUTES, Attribute
from rules.base.errors import Refusal
from rules.characters.actions import (
    AddByForm,
    AddCharacters,
    AddNote,
    CopyCharacter,
    DeleteCharacter,
    EditByForm,
    EditCharacter,
    Forget,
    GiveCharacter,
    GoSoft,
    LearnSpell,
    LearnTalent,
    ListCharacters,
    Retire,
    RollCharacter,
    SetPortrait,
    ShowSheet,
    TakePower,
    UseCharacter,
)
from rules.characters.character import CharacterType, Talent
from rules.characters.growth.advancement import pick_of


async def kindred_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(", ".join((each.name, *each.differences)), each.name) for each in game.lists.kindreds]


async def gain_names(game: Game, typed: str, _: Namespace) -> list[str]:
    names = [game.table.ruleset.label(key) for key in ATTRIBUTES]
    return (
        names
        if game.switches.advancement == "buy"
        else [*(each for each in names if each != "SPD"), game.renaming("ST and CON")]
    )


async def known_names(game: Game, typed: str, options: Namespace) -> list[str]:
    character = named_one(game, options.who)
    return [*(talent.name for talent in character.talents), *character.spells]


async def names_elsewhere(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(told_apart(each), f"{each.name} #{each.id}") for each in await own_elsewhere(game)]


KindredName = Transform[str, Suggest(kindred_names)]
Gain = Transform[str, Suggest(gain_names)]
Known = Transform[str, Suggest(known_names)]
Elsewhere = Transform[str, Suggest(names_elsewhere)]


class CharCommands(commands.GroupCog, name="char"):
    """Add, see and look after characters."""

    @app_commands.command()
    @answers_refusals
    async def show(self, interaction: Interaction, who: Name | None = None) -> None:
        """Show a character's sheet.

        Args:
            who: The character; by default your active one
        """
        await play(interaction, ShowSheet(who=who))

    @app_commands.command()
    @answers_refusals
    async def use(self, interaction: Interaction, who: Name) -> None:
        """Choose your active character.

        Args:
            who: The character that your commands are for from now on
        """
        await play(interaction, UseCharacter(who=who))

    @app_commands.command(name="list")
    @answers_refusals
    async def list_(self, interaction: Interaction) -> None:
        """List this table's characters and their players."""
        await play(interaction, ListCharacters())

    @app_commands.command()
    @answers_refusals
    async def give(self, interaction: Interaction, player: discord.User, who: Name | None = None) -> None:
        """Hand a character to another player.

        Args:
            player: Who plays it from now on
            who: The character; by default your active one
        """
        await play(interaction, GiveCharacter(person(player), player.display_name, who=who))

    @app_commands.command()
    @answers_refusals
    async def delete(self, interaction: Interaction, who: Name) -> None:
        """Delete a character.

        Args:
            who: The character
        """
        await play(interaction, DeleteCharacter(who=who))

    @app_commands.command()
    @answers_refusals
    async def roll(
        self,
        interaction: Interaction,
        name: str = "",
        kindred: KindredName = "human",
        type: CharacterType = "warrior",
        player: discord.User | None = None,
    ) -> None:
        """Roll up a new character.

        Args:
            name: What they are called
            kindred: Human by default; any other will do
            type: Warrior by default
            player: Who plays them, if not you (GM)
        """
        await play(interaction, RollCharacter(name, kindred, type, person(player) if player else None))

    @app_commands.command(name="pow")
    @answers_refusals
    async def pow_(self, interaction: Interaction, move: int | None = None, who: Name | None = None) -> None:
        """Roll POW for a sheet that lacks it, or move ST to POW, once.

        Args:
            move: Points of ST to move to POW for good
            who: The character; by default your active one
        """
        await play(interaction, TakePower(move, who=who))

    @app_commands.command()
    @answers_refusals
    async def level(self, interaction: Interaction, who: Name | None = None, gain: Gain | None = None) -> None:
        """Take a level that is earned, or buy attributes with AP.

        Args:
            who: The character; by default your active one
            gain: What to raise: st, st and con or, when buying, dex +3. Leave it out for buttons
        """
        await play(interaction, replace(parse_raising(gain or ""), who=who))

    @app_commands.command()
    @answers_refusals
    async def soft(
        self,
        interaction: Interaction,
        years: int,
        practice: bool = False,
        who: Who | None = None,
        lose: Gain | None = None,
    ) -> None:
        """Go soft: each year without adventuring costs 10% of AP.

        Args:
            years: How many idle years
            practice: With steady practice, 5% a year
            who: A character, several, or all; by default your active one
            lose: What a lost level takes back; by default what it gave
        """
        attributes = parse_raising(lose or "").attributes
        await play(interaction, GoSoft(years, practice, pick_of(attributes) if attributes else None, who=who))

    @app_commands.command()
    @answers_refusals
    async def talent(
        self,
        interaction: Interaction,
        name: str,
        bonus: int | None = None,
        attribute: Attribute | None = None,
        who: Name | None = None,
    ) -> None:
        """Add a talent, or change its bonus.

        Args:
            name: Such as Lockpicking
            bonus: What it adds to a saving roll; by default 1d6 under the 7.5 rules, and 3 under Deluxe
            attribute: The one that it usually goes with
            who: The character; by default your active one
        """
        talent = Talent(name=name, bonus=bonus or 0, attribute=attribute)
        await play(interaction, LearnTalent(talent, has_bonus=bonus is not None, who=who))

    @app_commands.command()
    @answers_refusals
    async def learn(self, interaction: Interaction, spell: SpellName, who: Name | None = None) -> None:
        """Learn a spell.

        Args:
            spell: A listed one, or any other
            who: The character; by default your active one
        """
        await play(interaction, LearnSpell(spell, who=who))

    @app_commands.command()
    @answers_refusals
    async def forget(self, interaction: Interaction, name: Known, who: Name | None = None) -> None:
        """Take a talent or a spell off the sheet.

        Args:
            name: The talent or spell
            who: The character; by default your active one
        """
        await play(interaction, Forget(name, who=who))

    @app_commands.command()
    @answers_refusals
    async def note(self, interaction: Interaction, text: str, who: Name | None = None) -> None:
        """Add a line to a character's notes, which the whole table can read.

        Args:
            text: The note
            who: The character; by default your active one
        """
        await play(interaction, AddNote(text, who=who))

    @app_commands.command()
    @answers_refusals
    async def portrait(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        link: str = "",
        who: Name | None = None,
    ) -> None:
        """Put a picture on the sheet. With neither option, remove it.

        Args:
            picture: A PNG, JPEG, WebP or GIF, of which a small copy is kept
            link: Or the https:// address of one
            who: The character; by default your active one
        """
        if picture and link:
            raise Refusal("Give a picture or a link, not both.")
        webp = await thumbnail_of(picture) if picture else ""
        await play(interaction, SetPortrait(webp, link.strip().strip("<>"), who=who))

    @app_commands.command()
    @answers_refusals
    async def retire(self, interaction: Interaction, who: Name | None = None) -> None:
        """Retire a character. The sheet is kept, and /char use brings them back.

        Args:
            who: The character; by default your active one
        """
        await play(interaction, Retire(who=who))

    @app_commands.command()
    @answers_refusals
    async def copy(self, interaction: Interaction, who: Elsewhere, name: str = "") -> None:
        """Copy one of your characters from another table to this one.

        Args:
            who: Your character at another table
            name: Another name for the copy
        """
        await play(interaction, CopyCharacter(who, name))

    @app_commands.command()
    @answers_refusals
    async def add(
        self,
        interaction: Interaction,
        sheet: str | None = None,
        file: discord.Attachment | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Add characters from their sheets. With no text or file, opens a form to paste into.

        Args:
            sheet: Fang, human warrior level 2, ST 13 LK 14 CON 12, sabre 3d+4, leather 6 hits
            file: Text, markdown, a roster as CSV, TSV, .xlsx or .ods, or an export
            player: Who plays them, if not you (GM)
        """
        owner = person(player) if player else 0
        if sheet and file:
            raise Refusal("Give either a sheet or a file. To add both, use the command twice.")
        if not (text := await text_in(file, limits.SHEET_FILE) if file else sheet):
            return await play(interaction, AddByForm(owner))
        known = await listed_items(interaction)
        reading = await read_aside(partial(characters_in, known=known, typed=file is None), text)
        return await play(interaction, AddCharacters(reading, owner))

    @app_commands.command()
    @answers_refusals
    async def edit(self, interaction: Interaction, changes: str | None = None, who: Name | None = None) -> None:
        """Change a character's sheet. With no changes, opens all of it in a form.

        Args:
            changes: CON 9/12, level 3, dirk 2d+1, name: Fang the Bold
            who: The character; by default your active one
        """
        await play(interaction, EditCharacter(changes, who=who) if changes else EditByForm(who=who))
