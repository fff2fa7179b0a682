"""The sets of switches that a table can start from."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.base.values import Value
from rules.table.switches import Switches


class Preset(Value):
    name: str
    about: str
    switches: Switches = Switches()


@cache
def presets() -> tuple[Preset, ...]:
    listed = tomllib.loads((files("data.lists") / "presets.toml").read_text(encoding="utf-8"))
    return tuple(Preset(name=name, **fields) for name, fields in listed.items())
