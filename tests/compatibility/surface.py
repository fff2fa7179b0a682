"""All that users, their scripts and their posted buttons rely on, as JSON. It may grow, and may not change."""

import dataclasses
import inspect
import typing

import discord
import typer

import play
import trollbones
from bot import cli
from bot.settings import Settings
from cogs.core import custom_ids
from grammar.actions.verbs import verbs
from play.engine.engine import modules_of
from play.engine.handlers import HANDLERS
from rules.base.actions import Tap
from rules.table.switches import Switches
from scripts.commands import command_tree, commands_of


def surface():
    """Each section holds names, and each name its parts. A part that must be given is marked `required`."""
    modules_of(play)
    tree = command_tree()
    return {
        "commands": {each.qualified_name: dict(map(_option, each.parameters)) for each in commands_of(tree)},
        "message menus": {menu.name: {} for menu in tree.get_commands(type=discord.AppCommandType.message)},
        "buttons": {code: _button(kind) for code, kind in sorted(Tap.CODES.items())},
        # A request that waits for consent stores its actions by name.
        "actions": {
            kind.STORED_AS: {field.name: {"required": _is_required(field)} for field in dataclasses.fields(kind)}
            for kind in sorted(HANDLERS, key=lambda kind: kind.STORED_AS)
        },
        "verbs": {word: {} for word in sorted(verbs())},
        "switches": {name: {word: {} for word in Switches.choices(name)} for name in Switches.model_fields},
        "command line": {
            name: dict(map(_argument, enumerate(command.params)))
            for name, command in typer.main.get_command(cli.app).commands.items()
        },
        "settings": {
            field.validation_alias or f"TROLLBONES_{name.upper()}": {"required": field.is_required()}
            for name, field in Settings.model_fields.items()
        },
        "python": {name: _signature(getattr(trollbones, name)) for name in trollbones.__all__},
    }


def breaches(old, new, path=""):
    """Each way in which `new` fails someone who relies on `old`."""
    for key, was in old.items():
        here = f"{path} {key}".strip()
        if key not in new:
            yield f"{here} is gone"
        elif isinstance(was, dict):
            yield from breaches(was, new[key], here)
        elif not _WIDER.get(key, lambda was, now: was == now)(was, new[key]):
            yield f"{here} was {was}, and is {new[key]}"
    for key in new.keys() - old.keys():
        if isinstance(new[key], dict) and new[key].get("required") is True:
            yield f"{path} {key} is new, so it must be optional"


def sample_ids():
    """A posted id for each button code, with the values that it must be read as."""
    samples = {}
    for _, kind in sorted(Tap.CODES.items()):
        values = {name: _sample(hint, place) for place, (name, hint, _) in enumerate(_riding(kind))}
        samples[custom_ids.id_of(kind(**values))] = values
    return samples


_WIDER = {
    "required": lambda was, now: was or not now,
    "least": lambda was, now: now is None or (was is not None and now <= was),
    "most": lambda was, now: now is None or (was is not None and now >= was),
    "one of": lambda was, now: not now or (was and set(was) <= set(now)),
}


def _option(option):
    facts = {"type": option.type.name, "required": option.required, "least": option.min_value, "most": option.max_value}
    return option.display_name, facts | {"one of": [choice.value for choice in option.choices]}


def _button(kind):
    return {
        name: {"place": place, "type": type(_sample(hint, place)).__name__, "required": required}
        for place, (name, hint, required) in enumerate(_riding(kind))
    }


def _riding(kind):
    hints = typing.get_type_hints(kind)
    return [(each.name, hints[each.name], _is_required(each)) for each in dataclasses.fields(kind) if not each.kw_only]


def _sample(hint, place):
    return {int: 11 + place, bool: True, str: "a b:ç"}.get(hint) or typing.get_args(hint)[-1]


def _is_required(field):
    return field.default is field.default_factory is dataclasses.MISSING


def _argument(numbered):
    place, parameter = numbered
    if parameter.param_type_name == "argument":
        return f"argument {place + 1}", {"required": parameter.required}
    flags = {flag: {} for flag in (*parameter.opts, *parameter.secondary_opts)}
    return parameter.opts[0], {"required": parameter.required, **flags}


def _signature(public):
    if inspect.isclass(public):
        return {name: _signature(each) for name, each in vars(public).items() if name[0] != "_" and callable(each)}
    parameters = inspect.signature(public).parameters.values()
    return {each.name: {"place": at, "required": each.default is each.empty} for at, each in enumerate(parameters)}
