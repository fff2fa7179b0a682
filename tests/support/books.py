"""Small adventures, and ways to read and play them without a table."""

from pathlib import Path

from bot.playtest import character_in
from play.adventures.playtests import Playtest, summary_of
from play.adventures.reading import checked
from rules.table.switches import Switches
from tests.support.harness import FANG

MILL = (Path(__file__).parents[1] / "adventures" / "mill.md").read_text(encoding="utf-8")
PLAIN = """The Cellar

1. You stand at the top of the stair. If you go down, go to 2. To leave, turn to 4B.

2
A step gives way. Make a L1SR on Luck. If you make it, go to
3. If not, go to 4B.

§3 A giant rat (MR 6) leaps at you. You see 4 holes in the wall. If you win, see 4B.

4B You are out. For more, go to 90.
"""


def book(*places, head=""):
    """Each place is its steps, in which a line that starts with `- ` is a choice. They are numbered from 1."""
    text = f"# Test\n\n```\n{head}\n```\n"
    for number, place in enumerate(places, 1):
        lines = place.split("\n")
        steps, choices = ("\n".join(e for e in lines if e.startswith("- ") == wanted) for wanted in (False, True))
        text += f"\n## {number}\n\nPlace {number}.\n\n```\n{steps}\n```\n\n{choices}\n"
    return text


def played(text, runs=1, sheet=FANG, seed=0):
    reading = checked(text)
    assert reading.errors == []
    return summary_of(Playtest(text, character_in(sheet), Switches(), seed).play(range(runs)), reading.book)


async def add(seat, text, name="book.md"):
    return await seat("adventure add", file=(name, text if isinstance(text, bytes) else text.encode()))
