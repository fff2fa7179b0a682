"""`/char`: rolling up a delver, and what they gain and lose over a career."""

from dataclasses import replace

import discord
from discord import Interaction
from discord.app_commands import Namespace, Transform

from cogs.characters import char, person
from cogs.core.dispatch import play
from cogs.core.options import Name, Suggest, Who
from cogs.core.topics import Example, Topic
from data import lists
from grammar.characters.advancement import parse_raising
from play.engine.game import Game
from rules.base.attributes import ATTRIBUTES
from rules.characters.actions import GoSoft, RollCharacter, TakePower
from rules.characters.advancement import pick_of
from rules.characters.character import CharacterType

HELP = Topic(
    "Rolling up and levels",
    32,
    "A new delver is 3d6 for each attribute, times their kindred's multipliers, and 3d6 × 10 gold. When AP reach a "
    "new level the bot says so, with a button for each gain. Where `advancement` is `buy`, AP buy points instead.",
    [
        Example("char roll", "Every option can be left out", name="Tansy", kindred="hobb", type="rogue"),
        Example("char pow", "Move ST to POW, once only", move=2, who="Fang"),
        Example("adjust", "Earn a level", gm=True, change="ap +2000", who="Fang"),
        Example("char level", "See what is on offer", who="Fang"),
        Example("char level", "Or name it at once", gain="st and con", who="Fang"),
        Example("char soft", "Idle years cost AP, and perhaps levels", years=4, who="Fang"),
    ],
)


async def kindred_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [
        (", ".join((each.name, *(f"{key.upper()} × {times}" for key, times in each.multipliers.items()))), each.name)
        for each in lists.kindreds()
    ]


async def gain_names(game: Game, typed: str, _: Namespace) -> list[str]:
    names = [key.upper() for key in ATTRIBUTES]
    return names if game.switches.advancement == "buy" else [*(each for each in names if each != "SPD"), "ST and CON"]


KindredName = Transform[str, Suggest(kindred_names)]
Gain = Transform[str, Suggest(gain_names)]


@char.command()
async def roll(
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


@char.command(name="pow")
async def pow_(interaction: Interaction, move: int | None = None, who: Name | None = None) -> None:
    """Roll POW for a sheet that lacks it, or move ST to POW, once.

    Args:
        move: Points of ST to move to POW for good
        who: The character; by default your active one
    """
    await play(interaction, TakePower(move, who=who))


@char.command()
async def level(interaction: Interaction, who: Name | None = None, gain: Gain | None = None) -> None:
    """Take a level that is earned, or buy attributes with AP.

    Args:
        who: The character; by default your active one
        gain: What to raise: st, st and con or, when buying, dex +3. Leave it out for buttons
    """
    await play(interaction, replace(parse_raising(gain or ""), who=who))


@char.command()
async def soft(
    interaction: Interaction, years: int, practice: bool = False, who: Who | None = None, lose: Gain | None = None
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
