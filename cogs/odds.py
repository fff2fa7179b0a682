"""`/odds` and `/stats`: what the dice will do, and what they have done."""

from typing import cast

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.cards.card import Card, draw
from cogs.cards.odds.chart import charted
from cogs.core.dispatch import answers_refusals, perform, play, show
from cogs.core.options import Who, anywhere
from cogs.core.topics import Example, Topic
from cogs.core.waiting import worked_out
from play.engine.worker import Work
from play.odds.chances import Posed
from rules.odds.actions import AskOdds, ShowStats

HELP = Topic(
    "Odds and statistics",
    "Odds are worked out exactly, from your sheet and the table's rules, and nothing is rolled. "
    "Where a roll is too large for that, the answer says that it is an estimate.",
    [
        Example("odds", "How any dice fall, with a chart", of="3d6taro"),
        Example("odds", "Your chance on each alternative", of="spd 2 or lk 3"),
        Example("odds", "With the value given, it needs no character", of="lk 14 level 1"),
        Example("odds", "One roll against another", of="10d6+37 vs mr 80"),
        Example("odds", "A versus roll", of="st vs Gorz"),
        Example("odds", "A feat", of="jump 13 ft stressed"),
        Example("stats", "Are the dice fair? Who has been lucky?"),
    ],
)


class OddsCommands(commands.Cog):
    @app_commands.command()
    @anywhere
    @answers_refusals
    async def odds(self, interaction: Interaction, of: str, who: Who | None = None, secret: bool = False) -> None:
        """The exact chances of any roll.

        Args:
            of: 3d6+4, 2d6>=8, lk 2, lk 14 level 2, st vs Gorz, 10d6+37 vs mr 80, jump 13 ft
            who: A character, several, or all; by default your active one
            secret: Show the answer only to you
        """
        [outcome] = (await perform(interaction, AskOdds(of, secret, who=who))).outcomes
        if isinstance(outcome, Posed):
            [outcome] = await worked_out(interaction, [Work(charted, (outcome,), private=outcome.secret)])
        await show(interaction, cast(Card, draw(outcome)))

    @app_commands.command()
    @anywhere
    @answers_refusals
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Whether the dice here have been fair, and who has been lucky.

        Args:
            player: Only this player's dice; by default everyone's
        """
        await play(interaction, ShowStats(player.id if player else None))
