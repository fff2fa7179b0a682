"""`/fall`, `/jump` and `/feat`: saving rolls whose level the bot works out."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Suggest, Who
from cogs.core.topics import Example, Topic
from grammar.actions.feats import action_for
from grammar.feats.kinds import parse_details, parse_feat
from play.engine.game import Game
from rules.feats.kinds import FEATS, Drop, Jump, JumpKind

HELP = Topic(
    "Falls, jumps and feats",
    "Say what is tried, and the bot works out the level and shows how. Before a fall's damage is rolled, the faller "
    "picks how many dice to try to shed. Lengths are in feet, or as `4 yd` or `4 m`. "
    "All of these work in `/do` and `/call`.",
    [
        Example("fall", "See each choice's chance and expected damage, then pick", distance="30 ft"),
        Example("fall", "Pushed, and trying to shed one die", distance="10 ft", pushed=True, break_dice=1),
        Example("jump", "Within your SPD and unhurried, it takes no roll", distance="9 ft"),
        Example("jump", "The odds, and a Roll button", distance="13 ft over a 30 ft drop", stressed=True),
        Example("feat", "Also scramble, endure, catch and throw", feat="break 2 in oak"),
        Example("feat", "A button rolls the next minute", feat="hold breath"),
        Example("call", "Feats among the alternatives", gm=True, rolls="jump 13 ft stressed or scramble 10 ft or lk 3"),
    ],
)


async def feat_examples(game: Game, typed: str, _: Namespace) -> list[str]:
    without_a_command = (kind for kind in FEATS if kind not in (Drop, Jump))
    return [example for kind in without_a_command for example in kind.SUGGESTIONS or [kind.EXAMPLE]]


FeatText = Transform[str, Suggest(feat_examples)]


class FeatCommands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def fall(
        self,
        interaction: Interaction,
        distance: str,
        pushed: bool = False,
        break_dice: int | None = None,
        who: Who | None = None,
    ) -> None:
        """Take a fall, and try to break it.

        Args:
            distance: 30, 30 ft, 10 yd or 9 m
            pushed: Breaking it is a level harder
            break_dice: How many dice to try to shed; leave it out to see the odds first
            who: The character; by default your active one
        """
        reading = parse_details("fall", distance)
        drop = reading.feat.but(pushed=True) if pushed else reading.feat
        drop = drop if break_dice is None else drop.but(shed=break_dice)
        await play(interaction, replace(action_for(replace(reading, feat=drop)), who=who))

    @app_commands.command()
    @answers_refusals
    async def jump(
        self,
        interaction: Interaction,
        distance: str,
        kind: JumpKind | None = None,
        stressed: bool = False,
        who: Who | None = None,
    ) -> None:
        """Jump a gap or a wall.

        Args:
            distance: 13, 13 ft, 4 yd or 4 m; or 13 ft over a 30 ft drop
            kind: running (the default), standing or high
            stressed: Under stress, even a short jump takes a roll
            who: The character; by default your active one
        """
        reading = parse_details("jump", distance)
        leap = reading.feat.but(how=kind) if kind else reading.feat
        leap = leap.but(stressed=True) if stressed else leap
        await play(interaction, replace(action_for(replace(reading, feat=leap)), who=who))

    @app_commands.command()
    @answers_refusals
    async def feat(self, interaction: Interaction, feat: FeatText, who: Who | None = None) -> None:
        """Break, hold your breath, endure, catch, throw or scramble.

        Args:
            feat: break 2 in oak, hold breath 3 min, endure forced march, catch arrow, scramble 25 ft
            who: The character; by default your active one
        """
        await play(interaction, replace(action_for(parse_feat(feat)), who=who))
