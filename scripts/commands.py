"""Writes docs/commands.md from the command tree: `python -m scripts.commands`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.client import Trollbones
from grammar.actions.verbs import verbs

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
Command = app_commands.Command[Any, ..., Any]
Tree = app_commands.CommandTree[Any]

_OPENING = """\
# Commands

Options marked `?` may be left out. `/help` has worked examples, and [notation.md](notation.md) says what to type.

<!-- Written by `python -m scripts.commands`. To change a description, change the command. -->
"""
_KINDS = {"boolean": "True or False", "integer": "A whole number", "user": "A member", "attachment": "A file"}


def command_tree() -> Tree:
    """That of a bot which is never started, and so opens no database."""
    return Trollbones(Path("unopened.db"), None, rate_limit=0).tree


def commands_of(tree: Tree) -> list[Command]:
    found = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    return sorted(found, key=lambda command: command.qualified_name)


def page() -> str:
    tree = command_tree()
    commands = commands_of(tree)
    lines = [_OPENING, "| Command | What it does |", "|---|---|"]
    for top in sorted(tree.get_commands(type=discord.AppCommandType.chat_input), key=lambda each: each.name):
        lines.append(_row(f"[`/{top.name}`](#{top.name})", top.description))
    groups = set()
    for command in commands:
        if command.parent and command.parent.name not in groups:
            groups.add(command.parent.name)
            lines += ["", f"## /{command.parent.name}"]
        lines += _section(command)
    lines += ["", "## On a message", "", "Press and hold a message, or right-click it, and choose Apps.", ""]
    lines += [f"- {menu.name}" for menu in tree.get_commands(type=discord.AppCommandType.message)]
    lines += ["", "## Verbs of /do", "", "| Example | Words that begin it |", "|---|---|"]
    for verb in sorted(set(verbs().values()), key=lambda each: each.words):
        lines.append(_row(f"`{verb.example}`", ", ".join(verb.words)))
    return "\n".join(lines) + "\n"


def _section(command: Command) -> Iterator[str]:
    yield from ("", f"{'###' if command.parent else '##'} /{command.qualified_name}", "", command.description)
    if command.parameters:
        yield from ("", "| Option | Meaning | Takes |", "|---|---|---|")
    for option in command.parameters:
        yield _row(f"`{option.display_name}{'' if option.required else '?'}`", option.description, _takes(option))


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.type.name == "integer" and option.min_value is not None and option.max_value is not None:
        return f"{option.min_value:,} to {option.max_value:,}"
    return _KINDS.get(option.type.name, "Text, with suggestions" if option.autocomplete else "Text")


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
