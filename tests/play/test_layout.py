"""The rules of the tree that import-linter cannot state."""

import ast
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest

import bot.client  # noqa: F401 - it imports every action
from rules.base.actions import Action, Tap

ROOT = Path(__file__).parents[2]
SOURCE = [
    path for floor in ("bot", "cogs", "play", "grammar", "data", "rules") for path in (ROOT / floor).rglob("*.py")
]


def test_a_public_class_name_has_one_meaning():
    homes = defaultdict(list)
    for path in SOURCE:
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_every_action_lives_in_its_subjects_actions():
    actions = [*Action.STORED.values(), *Tap.CODES.values()]
    homes = {each.__module__ for each in actions if not each.__module__.startswith("tests.")}
    assert {home for home in homes if not (home.startswith("rules.") and home.endswith(".actions"))} == set()


def test_two_actions_cannot_share_a_stored_name():
    taken = next(iter(Action.STORED))
    with pytest.raises(TypeError, match="already stored"):

        @dataclass(frozen=True)
        class Twin(Action, stored_as=taken):
            pass
