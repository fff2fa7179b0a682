"""`/call`: the GM posts a saving roll with its stakes."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Who
from cogs.core.topics import Example, Topic
from grammar.consequences.stakes import parse_stakes
from grammar.feats.challenges import parse_challenge
from grammar.text.subjects import with_subject
from rules.base import limits
from rules.calls.actions import CallRoll
from rules.table.switches import Importance

HELP = Topic(
    "Calling rolls",
    "The GM's card shows the stakes and everyone's chances, and each character answers it once, with one tap. "
    "AP are dice × level × importance: Color 1, Stressful 5, Critical 20. Changes named in the stakes are applied "
    "for the roller, past armour. The card's **GM** button rolls for absentees, reopens it or closes it.",
    [
        Example("call", "A choice of three rolls, for everyone", gm=True, rolls="spd 2 or lk 3 or dex 5"),
        Example(
            "call",
            "A trap for one, with a consequence",
            gm=True,
            rolls="dex 2 critical to dodge the blade",
            who="Fang",
            failure="It bites: damage = miss",
        ),
        Example("call", "A failure that leads to another roll", gm=True, rolls="lk 1", failure="1d6 damage then con 2"),
        Example("call", "Each player alone sees their result", gm=True, rolls="iq 2", secret=True),
    ],
)


class CallCommands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def call(
        self,
        interaction: Interaction,
        rolls: str,
        who: Who | None = None,
        importance: Importance | None = None,
        task: str = "",
        success: str = "",
        failure: str = "",
        secret: bool = False,
    ) -> None:
        """Call a saving roll, with its stakes (GM).

        Args:
            rolls: lk 2, fall 30 ft, or alternatives: jump 13 ft stressed or scramble 10 ft or lk 3
            who: Who has to roll; by default everyone
            importance: Multiplies the AP: color 1, stressful 5 (the default), critical 20
            task: What they are trying to do
            success: What making it brings
            failure: What missing brings: 2d6 damage, damage = miss, then con 2
            secret: Each result shows only to its roller and to you, until revealed
        """
        limits.TEXT.check(len(task))
        subject, ask = with_subject(rolls, parse_challenge)
        ask = ask.but(importance=importance or ask.importance, task=": ".join(filter(None, (task.strip(), ask.task))))
        await play(interaction, CallRoll(ask, parse_stakes(success), parse_stakes(failure), secret, who=subject or who))
