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
    assert "Calling rolls" in await server.ann.tap(await server.ann.tap(start, "GM"), "Calling rolls")
    assert (await server.ann("help", topic="/adjust")).text.startswith("Damage")
    assert "no help on" in await server.ann.refused("help", topic="zzzz")


async def test_every_command_is_in_the_help(server):
    shown = " ".join(f"{topic.text} {' '.join(map(str, topic.examples))}" for topic in TOPICS)
    shown += (await server.ann("help")).text
    names = [command.qualified_name for command in server.bot.tree.walk_commands()]
    assert [name for name in names if f"/{name}" not in shown and name != "help"] == []


FOUND_ON = {
    "Fights": ("combat", "rework", "how do I flee", "/fight start"),
    "Rolling up": ("xp", "level up", "dwarf"),
    "In words": ("do",),
    "Called": ("bleeding",),
    "Magic": ("wizard", "staff", "Wizards", "poor baby", "rest"),
    "Gear": ("broadsword", "buying armor", "shop"),
    "Dice": ("luck", "No, but", "/sr"),
    "The table": ("fumble", "house rules"),
}


async def test_help_is_found_by_the_words_that_come_to_mind(server):
    for page, asked in FOUND_ON.items():
        for words in asked:
            assert (await server.ann("help", topic=words)).text.startswith(page), words


async def test_every_page_is_two_taps_from_the_start_and_search_needs_no_command(server):
    listed = {
        label for way in ("Player", "GM") for label in (await server.ann.tap(await server.ann("help"), way)).labels
    }
    assert listed >= {topic.title for topic in TOPICS}
    form = await server.ann.tap(await server.ann("help"), "Search")
    assert "with a staff" in await server.ann.submit(form, words="staff")
