"""Every example in the manual's notation page reads."""

import re
from pathlib import Path

import pytest

from grammar.actions.sentences import parse_actions
from grammar.consequences.language import parse_consequence
from grammar.consequences.stakes import parse_stakes
from grammar.dice.expressions import parse_rolls
from grammar.saves.asks import parse_ask

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text("utf-8")


def examples(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [text for cell in re.findall(r"^\| (`[^|]+) \|", section, re.MULTILINE) for text in cell.split("`")[1::2]]


@pytest.mark.parametrize(
    ("heading", "read"),
    [("Dice", parse_rolls), ("Saving rolls", parse_ask), ("Changes", parse_consequence), ("Actions", parse_actions)],
)
def test_examples(heading, read):
    assert len([read(text) for text in examples(heading)]) > 5


def test_stakes():
    acted_on = [bool(stakes.applies) for stakes in map(parse_stakes, examples("Stakes"))]
    assert acted_on == [True] * 6 + [False] * 3
