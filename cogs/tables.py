"""`/table`: the group, and the subcommands that set a game up."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform

from cogs.characters import person
from cogs.core.dispatch import play
from cogs.core.options import Suggest
from cogs.core.topics import Example, Topic
from data.lists.presets import presets
from play.engine.game import Game
from play.table.setup import PRESET
from rules.table.actions import NameGm, SetSwitch, ShowRules, StartTable
from rules.table.switches import Switches

HELP = Topic(
    "The table and its rules",
    90,
    "A table is one channel's game: its GM, rules and characters. Threads and forum posts play at their channel's "
    "table unless its GM starts one there, and in a DM you are the GM. `/table gm` hands the table over or adds a GM.",
    [
        Example("table rules", "Every switch, and what it does"),
        Example("table set", "Change one switch", gm=True, rule="fumble", value="4"),
        Example("table set", "Play another edition; no sheet changes", gm=True, rule="preset", value="deluxe"),
    ],
)

SHORTCUTS = ("all", "max6", "max10", "factor5", "factor10", "halve", "avg6")

table = app_commands.Group(name="table", description="Set up this channel's game.")


async def preset_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(f"{preset.name}: {preset.about}", preset.name) for preset in presets()]


async def switch_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    switches = [(f"{name}: {field.description}", name) for name, field in Switches.model_fields.items()]
    return [(f"{PRESET}: Every switch at once, by edition", PRESET), *switches]


async def switch_values(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    if options.rule == PRESET:
        return await preset_names(game, typed, options)
    name = Switches.named(options.rule or "")
    words = Switches.choices(name) or SHORTCUTS
    return [(f"{word} (now)" if word == game.switches.word(name) else word, word) for word in words]


PresetName = Transform[str, Suggest(preset_names)]
SwitchName = Transform[str, Suggest(switch_names)]
SwitchValue = Transform[str, Suggest(switch_values)]


@table.command()
async def start(interaction: Interaction, rules: PresetName | None = None) -> None:
    """Start a game in this channel, with you as its GM.

    Args:
        rules: house (the default), 5e, 7.5, deluxe or d20-wounds
    """
    await play(interaction, StartTable(rules))


@table.command()
async def gm(
    interaction: Interaction, user: discord.User | None = None, how: Literal["replace", "add", "remove"] = "replace"
) -> None:
    """Change who the GM is (GM, or Manage Channels).

    Args:
        user: The new GM; by default you
        how: Replace the GM (the default), add a second one, or remove one
    """
    named = user or interaction.user
    await play(interaction, NameGm(person(named), named.display_name, how))


@table.command()
async def rules(interaction: Interaction) -> None:
    """See who the GM is, and the rules that this table plays by."""
    await play(interaction, ShowRules())


@table.command(name="set")
async def set_(interaction: Interaction, rule: SwitchName, value: SwitchValue) -> None:
    """Change one of the table's rules (GM).

    Args:
        rule: The switch, or preset for all of them
        value: Its new value
    """
    await play(interaction, SetSwitch(rule, value))
