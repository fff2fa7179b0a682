import pytest

from bot.demo import PARTY
from cogs.help import TOPICS
from tests.support.harness import tone_of


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.title)
async def test_every_example_works_as_shown(empty_table, topic):
    table = empty_table
    for seat, sheet in zip((table.ann, table.bob, table.bob), PARTY, strict=True):
        await seat("char add", sheet=sheet)
    table.dice.roll_freely(1)
    page = await table.ann("help", topic=topic.title)
    for example in topic.examples:
        assert str(example) in page
        seen = await (table.gm if example.gm else table.ann)(example.command, **example.options)
        refusals = [each for each in seen.messages if each.ephemeral and tone_of(each) == "bad"]
        assert not refusals or example.options.get("secret"), f"{example}: {seen}"


async def test_help_needs_no_table_and_finds_a_command(server):
    start = await server.ann("help")
    assert start.private
    assert "Calling rolls" in await server.ann.tap(start, "Calling rolls")
    assert (await server.ann("help", topic="/adjust")).text.startswith("Damage")
    assert "no help on" in await server.ann.refused("help", topic="zzzz")


async def test_every_command_is_in_the_help(server):
    shown = " ".join(f"{topic.text} {' '.join(map(str, topic.examples))}" for topic in TOPICS)
    names = [command.qualified_name for command in server.bot.tree.walk_commands()]
    assert [name for name in names if f"/{name}" not in shown and name != "help"] == []


@pytest.mark.parametrize(
    ("word", "page"),
    [("combat", "Fights"), ("xp", "Rolling up"), ("do", "In words"), ("rework", "Fights"), ("bleeding", "Called")],
)
async def test_help_is_found_by_the_word_that_comes_to_mind(server, word, page):
    assert (await server.ann("help", topic=word)).text.startswith(page)
