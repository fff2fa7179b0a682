"""`/party`, `/adjust`, `/log` and `/undo`: the bookkeeping."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Who
from cogs.core.topics import Example, Topic
from grammar.text.subjects import with_subject
from play.engine.systems import parse_adjustment
from rules.characters.actions import ShowParty
from rules.table.actions import ShowLog, Undo

HELP = Topic(
    "Damage, rewards and undo",
    "Players adjust their own characters, and the GM can veto a gain. The GM can undo anything, step by step; "
    "a player only their own last change, and never a roll.",
    [
        Example("adjust", "Take damage", change="con -3"),
        Example("adjust", "Heal all damage", gm=True, change="heal fully", who="all"),
        Example("adjust", "Reward everyone", gm=True, change="ap +100, gp +1d6x10", who="all"),
        Example("adjust", "A boon that wears off", gm=True, change="st +2 for 3 rounds", who="Fang, Gorz"),
        Example("adjust", "Raise a maximum", gm=True, change="max lk +1", who="Fang"),
        Example("undo", "Take back the latest change in this channel", gm=True),
        Example("party", "How everyone is doing, and what is waiting"),
        Example("log", "What has happened, with the dice"),
    ],
)

CONSEQUENCES_HELP = Topic(
    "Conditions, traits and potions",
    "One language says what happens to someone: in `/adjust`, in stakes, on a foe and on an item. `stunned`, "
    "`paralysed`, `asleep`, `held`, `blind` and `silenced` are enforced, and any other name does what you say it does.",
    [
        Example("adjust", "A poison", gm=True, change="poisoned: con -1 each round for 3 rounds", who="Gorz"),
        Example("adjust", "Move the table's clock", gm=True, change="pass 1 round"),
        Example("adjust", "Lift a condition", gm=True, change="cure poisoned", who="Gorz"),
        Example("adjust", "A test", gm=True, change="if has rope: 1 damage else 1d6 damage less armour", who="Gorz"),
        Example("adjust", "A button for each option", gm=True, change="choose: 2 damage or pay 1 gp", who="Fang"),
        Example("gear add", "An item that does something", item="healing potion (heals 3d6)"),
        Example("do", "Use it", action="drink healing potion"),
        Example(
            "fight start", "A foe with traits", gm=True, foes="troll MR 40, regenerates 5, 3/[stunned for 1 round]"
        ),
    ],
)


class BookkeepingCommands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def adjust(self, interaction: Interaction, change: str, who: Who | None = None) -> None:
        """Damage, heal or reward.

        Args:
            change: con -3, ap +100, gp -1d6x10, st +2 for 3 rounds, max lk +1
            who: A character, several, or all; by default your active one
        """
        subject, action = with_subject(change, parse_adjustment)
        await play(interaction, replace(action, who=subject or who))

    @app_commands.command()
    @answers_refusals
    async def party(self, interaction: Interaction) -> None:
        """See how everyone is doing."""
        await play(interaction, ShowParty())

    @app_commands.command()
    @answers_refusals
    async def log(self, interaction: Interaction) -> None:
        """Read what has happened at this table."""
        await play(interaction, ShowLog())

    @app_commands.command()
    @answers_refusals
    async def undo(self, interaction: Interaction) -> None:
        """Take back the latest change in this channel."""
        await play(interaction, Undo())
