"""`/shot` and `/injury`: called shots and what they leave."""

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Suggest, Who
from cogs.core.topics import Example, Topic
from grammar.text.typography import tidied
from play.engine.game import Game
from play.engine.systems import difficulty, monsters
from play.shots.locations import locations_of
from rules.shots.actions import CallShot, SetInjury, State
from rules.shots.locations import spots

HELP = Topic(
    "Called shots and injuries",
    "A called shot is a DEX roll at the location's level: at once outside a fight, that round's declaration in one. "
    "The victim's Fortitude check settles whether it injures, cripples or maims. Injuries count in every later roll, "
    "and improve one class a week of rest, or when healing magic restores all CON.",
    [
        Example("shot", "At a foe that is in no fight", target="ogre MR 60", location="left arm"),
        Example("do", "Two levels easier from behind", action="aim at ogre MR 60 in the neck from behind"),
        Example("injury", "Add, treat or remove one by hand", gm=True, who="Gorz", now="maimed", location="left foot"),
        Example("injury", "Stop all of someone's bleeding", gm=True, who="Gorz", now="staunched"),
        Example("table locations", "The location table, as a file that the GM can edit and send back"),
    ],
)


async def target_names(game: Game, typed: str, _: Namespace) -> list[str]:
    return [each.name for each in (*monsters(game), *game.party) if each.condition(game.switches) != "dead"]


async def location_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(f"{spot.name} ({difficulty(game, spot.location)})", spot.name) for spot in spots(await locations_of(game))]


Target = Transform[str, Suggest(target_names)]
LocationName = Transform[str, Suggest(location_names)]


class ShotCommands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def shot(
        self,
        interaction: Interaction,
        target: Target,
        location: LocationName,
        who: Who | None = None,
        backstab: bool = False,
    ) -> None:
        """Aim at one part of someone.

        Args:
            target: A foe in the fight, a character, or a foe in no fight: ogre MR 60
            location: Such as head, chest or left arm
            who: Who aims; by default your active character. The GM can name a foe
            backstab: From behind, after two rounds unseen
        """
        await play(interaction, CallShot(tidied(target), tidied(location), backstab, who=who))

    @app_commands.command()
    @answers_refusals
    async def injury(
        self, interaction: Interaction, who: Who, now: State, location: LocationName | None = None
    ) -> None:
        """Add, treat or remove an injury by hand (GM).

        Args:
            who: A character, or a foe in the fight
            now: How the location is from now on; improved is one class better
            location: Such as left arm. Leave it out to treat or heal them all
        """
        await play(interaction, SetInjury(now, tidied(location or ""), who=who))
