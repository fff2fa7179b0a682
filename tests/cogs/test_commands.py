import inspect

import discord
from discord.ext import commands

import cogs
import trollbones
from cogs.core.dispatch import answers_refusals
from cogs.core.topics import Topic
from cogs.families import COGS
from cogs.help import TOPICS, HelpCommands
from play.engine.engine import modules_of
from scripts.commands import PAGE, command_tree, commands_of, page


def test_the_command_reference_is_current():
    is_current = PAGE.read_text("utf-8") == page()
    assert is_current, "docs/commands.md is stale. Run: python -m scripts.commands"


def test_every_option_is_described():
    options = [(command.qualified_name, each) for command in commands_of(command_tree()) for each in command.parameters]
    assert [f"/{name} {option.name}" for name, option in options if option.description == "…"] == []


def test_every_command_answers_its_own_refusals():
    tree = command_tree()
    every = [*commands_of(tree), *tree.get_commands(type=discord.AppCommandType.message)]
    answering = answers_refusals(print).__code__
    assert every
    assert [command.qualified_name for command in every if command.callback.__code__ is not answering] == []


def test_no_cog_or_page_is_left_off_the_lists():
    values = [value for module in modules_of(cogs) for value in vars(module).values()]
    assert {each for each in values if inspect.isclass(each) and issubclass(each, commands.Cog)} == {
        *COGS,
        HelpCommands,
    }
    assert {each.title for each in values if isinstance(each, Topic)} == {topic.title for topic in TOPICS}


async def test_a_new_bots_tree_holds_every_command_before_it_logs_in(server, tmp_path):
    tree = trollbones.create_bot(tmp_path / "unopened.db").tree
    [synced] = [request.json for request in server.env.http_requests if request.method == "PUT"]
    assert {each.name for each in tree.get_commands()} == {each["name"] for each in synced} >= {"roll", "char", "help"}
    assert tree.get_command("char").get_command("add") is not None
    assert not (tmp_path / "unopened.db").exists()
