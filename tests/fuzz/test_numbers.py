"""A huge number, wherever one can be typed, is refused or leaves a table that can be shown, exported and read back."""

import random
import re

import pytest

from bot.demo import PARTY
from cogs.help import TOPICS
from play.archive.importing import checked_export
from tests.support.mangling import allowed
from tests.support.stress import FACTOR

HUGE = (99_999, 10**12, 2**53 - 1, 10**30)
"""Under the limits, at the highest of them, the most that Discord sends as a number, and past SQLite's integers."""


def swollen(command, options):
    """The options, with each number in them and each number that they leave out made huge in turn."""
    for option in command.parameters:
        name = option.display_name
        if option.type.name == "integer":
            for huge in (*HUGE[:3], -HUGE[2]):
                yield options | {name: allowed(huge, option)}
        elif isinstance(text := options.get(name), str) and not option.choices:
            for number in re.finditer(r"\d+", text):
                yield from (options | {name: f"{text[: number.start()]}{huge}{text[number.end() :]}"} for huge in HUGE)


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.title)
async def test_the_help_examples_with_huge_numbers(empty_table, topic):
    table, chance = empty_table, random.Random(0)
    for seat, sheet in zip((table.ann, table.bob, table.bob), PARTY, strict=True):
        await seat("char add", sheet=sheet)
    table.dice.roll_freely()
    commands = {command.qualified_name: command for command in table.bot.tree.walk_commands()}
    for example in topic.examples:
        seat = table.gm if example.gm else table.ann
        variants = list(swollen(commands[example.command], example.options))
        for options in chance.sample(variants, min(len(variants), FACTOR)):
            before = table.state()
            await seat(example.command, **options)
            if table.state() != before:
                await can_be_shown_and_moved(table, options)
                await table.gm("undo")
        await seat(example.command, **example.options)


async def test_gains_that_pile_up_stop_at_the_limit(table):
    table.dice.roll_freely()
    for change in ("ap +1000000000000", "gp +1000000000000", "con -100000", "st +99000 for 1000000000000 rounds"):
        for _ in range(3):
            await table.gm("adjust", change=change, who="Fang")
        await table.gm.do("Fang: sr st 100")
        await can_be_shown_and_moved(table, change)


async def can_be_shown_and_moved(table, after):
    await table.gm("party")
    await table.ann("char show", who="Fang")
    export = await (await table.gm("table export")).file.read()
    try:
        checked_export(export.decode())
    except ValueError as refusal:
        pytest.fail(f"After {after}, the table's own export is refused: {refusal}")
