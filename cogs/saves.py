"""`/roll`, `/sr`, `/versus` and `/do`: what a player does unasked."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.cards.text import percent
from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Name, Suggest, Who, anywhere
from cogs.core.topics import Example, Topic
from cogs.saved import TextOrSaved, typed_or_saved
from grammar.actions.verbs import verbs
from grammar.saves.asks import parse_ask
from grammar.saves.versus import parse_versus
from play.engine.game import Game
from play.engine.handlers import is_performed_here
from play.home.suggestions import likely_deeds, likely_saves, meant
from rules.base.names import fold
from rules.calls.actions import CallRoll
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


async def saves_to_hand(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    """What has been typed comes first, so that Enter never swaps it for a roll that only resembles it."""
    roller = meant(game, options.who) if is_performed_here(game, CallRoll) else None
    likely = likely_saves(game, roller) if roller else {}
    pairs = [(f"{text}: {each.save}, {percent(each.chance)}", text) for text, each in likely.items()]
    is_offered = not typed or typed in likely or not any(fold(typed) in fold(label) for label, _ in pairs)
    return pairs if is_offered else [(typed, typed), *pairs]


async def deeds_to_hand(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    """Saved names; and before anything is typed, what the character could do now."""
    character = None if typed else meant(game, options.who)
    likely = likely_deeds(game, character) if character else []
    return [*await typed_or_saved(game, typed, options), *((each, each) for each in likely)]


SavingRoll = Transform[str, Suggest(saves_to_hand)]
Deeds = Transform[str, Suggest(deeds_to_hand)]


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
        roll: SavingRoll,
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
    async def do(self, interaction: Interaction, action: Deeds, who: Who | None = None) -> None:
        """Do anything, in words.

        Args:
            action: sr lk 2, con -3, shoot orc 2, jump 13 ft. Join several with ;
            who: The character; by default your active one
        """
        await play(interaction, Do(action, who=who))
