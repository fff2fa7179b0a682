"""`/call`: the GM posts a saving roll with its stakes."""

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Suggest, Who
from cogs.core.topics import Example, Topic
from play.engine.game import Game
from play.saved.keeping import everything_usable
from rules.base import limits
from rules.base.names import fold
from rules.saved.actions import CallInWords
from rules.table.switches import Importance

HELP = Topic(
    "Calling rolls",
    "The GM's card shows the stakes and everyone's chances, and each character answers it once, with one tap. "
    "AP are dice × level × importance: Color 1, Stressful 5, Critical 20. Under the stakes, **Applies** is what "
    "the bot will do, and **For the GM** what it leaves to you. The card's **GM** button rolls for absentees, "
    "reopens it or closes it.",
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


async def saved_calls(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    """What has been typed comes first, so that Enter never swaps it for a saved name that only resembles it."""
    saved = await everything_usable(game, None) if game.is_gm else []
    found = [(f"{each.name}: {each.text}", each.name) for each in saved if each.call and fold(typed) in fold(each.name)]
    is_a_name = any(fold(name) == fold(typed) for _, name in found)
    return [(typed, typed), *found] if found and typed and not is_a_name else found


Rolls = Transform[str, Suggest(saved_calls)]


class CallCommands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def call(
        self,
        interaction: Interaction,
        rolls: Rolls,
        who: Who | None = None,
        importance: Importance | None = None,
        task: str = "",
        success: str = "",
        failure: str = "",
        secret: bool = False,
        hide_stakes: bool = False,
        save_as: str = "",
    ) -> None:
        """Call a saving roll, with its stakes (GM).

        Args:
            rolls: lk 2, fall 30 ft, or alternatives: jump 13 ft stressed or scramble 10 ft or lk 3
            who: Who has to roll; by default everyone
            importance: Multiplies the AP: color 1, stressful 5 (the default), critical 20
            task: What they are trying to do
            success: What making it brings
            failure: What missing brings: You slip: 2d6 damage. Make a L2SR on CON or be poisoned
            secret: Each result shows only to its roller and to you, until revealed
            hide_stakes: On a secret call, keep the stakes off the card too
            save_as: Keep it under this name and post nothing; the name, given as rolls, posts it
        """
        limits.TEXT.check(len(task))
        terms = CallInWords(rolls, importance, task, success, failure, secret, hide_stakes, save_as, who=who)
        await play(interaction, terms)
