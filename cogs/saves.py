"""`/roll`, `/sr`, `/versus` and `/do`: what a player does unasked."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Name, Who, anywhere
from cogs.core.topics import Example, Topic
from cogs.saved import TextOrSaved
from grammar.actions.verbs import verbs
from grammar.saves.asks import parse_ask
from grammar.saves.versus import parse_versus
from rules.saved.actions import Do, RollText
from rules.saves.actions import RollSave

HELP = Topic(
    "Dice and saving rolls",
    "Type rolls as you would say them. A saving roll of your own earns AP as Color, until the GM raises it. "
    "After two in a row, their AP wait for the GM. A secret roll shows only to you and in the GM's `/log`.",
    [
        Example("roll", "Dice, with a comment", dice="3d6+4 hit the kobold"),
        Example("roll", "Six attributes; triples add and roll over", dice="6x 3d6taro"),
        Example("roll", "A monster's dice and adds", dice="mr 80"),
        Example("sr", "Level 2 on Luck, for your character", roll="lk 2 to grab the ledge"),
        Example("sr", "An open roll: which level do you make?", roll="dex ?", secret=True),
        Example("sr", "With the value given, it needs no character", roll="lk 14 level 2"),
        Example("versus", "One character against another", roll="st vs Gorz"),
        Example("versus", "Against a monster", gm=True, roll="st vs ogre 30 level 2", who="Fang"),
        Example("do", "Any actions in one line", action="Fang: sr dex 1; con -2"),
    ],
)

VERBS_HELP = Topic(
    "In words: /do",
    "`/do` reads a saving roll, a change, dice, or any of these:\n"
    + " · ".join(f"`{example}`" for example in sorted({verb.example for verb in verbs().values()})),
    [
        Example("do", "Several actions, refused together or not at all", action="sr lk 1; con -2"),
        Example("do", "Say who, if not your active character", gm=True, action="Gorz takes 3 damage"),
    ],
)


class RollCommands(commands.Cog):
    @app_commands.command()
    @anywhere
    @answers_refusals
    async def roll(self, interaction: Interaction, dice: TextOrSaved, secret: bool = False) -> None:
        """Roll dice.

        Args:
            dice: 3d6+4, 2d6daro, 4d6k3, mr 80, 6x 3d6taro
            secret: Show it only to you, with a Reveal button
        """
        await play(interaction, RollText(dice, secret))

    @app_commands.command()
    @anywhere
    @answers_refusals
    async def sr(
        self,
        interaction: Interaction,
        roll: str,
        who: Who | None = None,
        secret: bool = False,
        success: str = "",
        failure: str = "",
    ) -> None:
        """Make a saving roll.

        Args:
            roll: lk 2, L2SR on Luck, dex 2 +3, lk ? or, with no character, lk 14 level 2
            who: The character; by default your active one
            secret: Show it only to you, with a Reveal button
            success: What making it brings: 50 gp
            failure: What missing brings: miss damage less armour
        """
        await play(interaction, RollSave(parse_ask(roll), secret, success, failure, who=who))

    @app_commands.command()
    @answers_refusals
    async def versus(self, interaction: Interaction, roll: str, who: Name | None = None) -> None:
        """Roll one attribute against someone else's.

        Args:
            roll: st vs Gorz, dex vs Gorz roll off or, for a monster, st vs ogre 30 level 2
            who: The character; by default your active one
        """
        action = parse_versus(roll)
        await play(interaction, replace(action, who=action.who or who))

    @app_commands.command()
    @answers_refusals
    async def do(self, interaction: Interaction, action: TextOrSaved, who: Who | None = None) -> None:
        """Do anything, in words.

        Args:
            action: sr lk 2, con -3, shoot orc 2, jump 13 ft. Join several with ;
            who: The character; by default your active one
        """
        await play(interaction, Do(action, who=who))
