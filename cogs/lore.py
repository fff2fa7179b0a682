"""`/char`: talents, spells, notes and portraits; retiring and copying."""

import discord
from discord import Interaction
from discord.app_commands import Namespace, Transform

from cogs.characters import char
from cogs.core.dispatch import play
from cogs.core.options import Name, Suggest
from cogs.core.pictures import thumbnail_of
from cogs.core.topics import Example, Topic
from cogs.magic import SpellName
from play.characters.careers import own_elsewhere, told_apart
from play.engine.game import Game
from play.engine.rights import named_one
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.characters.actions import AddNote, CopyCharacter, Forget, LearnSpell, LearnTalent, Retire, SetPortrait
from rules.characters.character import Talent

HELP = Topic(
    "Talents, notes and retiring",
    36,
    "`/char portrait` puts a picture on the sheet. To take one of your characters to another table, use `/char copy` "
    "there: the sheet, portrait and saved rolls come along, and the original stays as it was.",
    [
        Example("char talent", "A talent adds to the rolls that name it", name="Lockpicking", bonus=3),
        Example("sr", "Like this", roll="dex 2 with lockpicking"),
        Example("char learn", "Put a spell on the sheet", spell="Knock Knock"),
        Example("char forget", "Take off a talent or a spell", name="Knock Knock"),
        Example("char note", "Add a line to the notes", text="Owes Gorz 5 gp"),
        Example("char retire", "Keep the sheet, out of play", who="Fang"),
        Example("char use", "Come out of retirement", who="Fang"),
    ],
)


async def known_names(game: Game, typed: str, options: Namespace) -> list[str]:
    character = named_one(game, options.who)
    return [*(talent.name for talent in character.talents), *character.spells]


async def names_elsewhere(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(told_apart(each), f"{each.name} #{each.id}") for each in await own_elsewhere(game)]


Known = Transform[str, Suggest(known_names)]
Elsewhere = Transform[str, Suggest(names_elsewhere)]


@char.command()
async def talent(
    interaction: Interaction, name: str, bonus: int, attribute: Attribute | None = None, who: Name | None = None
) -> None:
    """Add a talent, or change its bonus.

    Args:
        name: Such as Lockpicking
        bonus: What it adds to a saving roll
        attribute: The one that it usually goes with
        who: The character; by default your active one
    """
    await play(interaction, LearnTalent(Talent(name=name, bonus=bonus, attribute=attribute), who=who))


@char.command()
async def learn(interaction: Interaction, spell: SpellName, who: Name | None = None) -> None:
    """Learn a spell.

    Args:
        spell: A listed one, or any other
        who: The character; by default your active one
    """
    await play(interaction, LearnSpell(spell, who=who))


@char.command()
async def forget(interaction: Interaction, name: Known, who: Name | None = None) -> None:
    """Take a talent or a spell off the sheet.

    Args:
        name: The talent or spell
        who: The character; by default your active one
    """
    await play(interaction, Forget(name, who=who))


@char.command()
async def note(interaction: Interaction, text: str, who: Name | None = None) -> None:
    """Add a line to a character's notes, which the whole table can read.

    Args:
        text: The note
        who: The character; by default your active one
    """
    await play(interaction, AddNote(text, who=who))


@char.command()
async def portrait(
    interaction: Interaction, picture: discord.Attachment | None = None, link: str = "", who: Name | None = None
) -> None:
    """Put a picture on the sheet. With neither option, remove it.

    Args:
        picture: A PNG, JPEG, WebP or GIF, of which a small copy is kept
        link: Or the https:// address of one
        who: The character; by default your active one
    """
    if picture and link:
        raise Refusal("Give a picture or a link, not both.")
    webp = await thumbnail_of(interaction, picture) if picture else ""
    await play(interaction, SetPortrait(webp, link.strip().strip("<>"), who=who))


@char.command()
async def retire(interaction: Interaction, who: Name | None = None) -> None:
    """Retire a character. The sheet is kept, and /char use brings them back.

    Args:
        who: The character; by default your active one
    """
    await play(interaction, Retire(who=who))


@char.command()
async def copy(interaction: Interaction, who: Elsewhere, name: str = "") -> None:
    """Copy one of your characters from another table to this one.

    Args:
        who: Your character at another table
        name: Another name for the copy
    """
    await play(interaction, CopyCharacter(who, name))
