"""Tries each limit with memory capped, and prints what came of it. `test_limits.py` runs this in a process."""

import asyncio
import json
import resource
import sys
import tempfile
from pathlib import Path

import simcord

from tests.support.harness import FANG, Table

HEADROOM = 250 * 2**20
_MANY = 10**11


def _roster(count):
    return ("party.csv", "\n".join(["Name,ST,CON", *(f"Delver{number},9,9" for number in range(count))]).encode())


OVER = {
    "1,000 characters": [("roll", "dice", "1+" * 500 + "1"), ("do", "action", "roll 1 " + "a" * 5000)],
    "20 deep": [("roll", "dice", "(" * depth + "1" + ")" * depth) for depth in (21, 499)],
    "100 repeats": [("roll", "dice", f"{count}x 3d6") for count in (101, _MANY)],
    "1,000,000 sides": [
        (*where, f"1d{sides}") for where in (("roll", "dice"), ("odds", "of")) for sides in (1000001, _MANY)
    ],
    "±1,000,000,000,000": [("roll", "dice", text) for text in ("1000000000001", "9" * 999, "*".join(["999999"] * 140))],
    "10,000 dice": [
        *(("roll", "dice", text) for text in ("10001d6", f"{_MANY}d6", "100x 101d6", f"({_MANY})d6", f"{_MANY}bs")),
        ("odds", "of", f"{_MANY}d6"),
        ("adjust", "change", f"gp +{_MANY}d6"),
    ],
    "100,000 dice": [("fight start", "foes", "100 giants MR 20000")],
    "MR is at most 20,000": [("fight start", "foes", f"ogre MR {mr}") for mr in (20001, _MANY)],
    "attribute is at most 100,000": [
        ("sr", "roll", "lk 100001 level 1"),
        ("char add", "sheet", "Osk, ST 100001"),
        ("adjust", "change", "max st +100000"),
    ],
    "level is at most 100": [("sr", "roll", "L101SR on Luck"), ("call", "rolls", f"lk level {_MANY}")],
    "40,000 ft": [(command, "distance", f"{feet} ft") for command in ("fall", "jump") for feet in (40001, _MANY)],
    "200 characters": [("char add", "file", _roster(count)) for count in (200, 2000)],
    "100 foes": [("fight start", "foes", f"{count} rats MR 2") for count in (101, _MANY)],
    "60 characters": [("char roll", "name", "N" * 61), ("fight start", "foes", "n" * 61 + " MR 5")],
    "1 MiB": [("char add", "file", ("sheet.txt", b"a" * (2**20 + 1)))],
    "8 MiB": [("table import", "file", ("table.json", b" " * (8 * 2**20 + 1)))],
    "never": [("roll", "dice", text) for text in ("2d1daro", "1d6r<7", "1d1!")],
}
"""By the words that must name the limit: a command, its option and a value that is just or far over."""
HEAVY_ODDS = ("2d1000000daro", "2d500000daro", "1d500000!", "10000d1000000", "1d1000000*1d1000000")


def cap_memory():
    """From here on, the process may grow by no more than `HEADROOM`."""
    size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (size + HEADROOM, resource.getrlimit(resource.RLIMIT_AS)[1]))


async def refusals(scratch):
    """Dice that are never loaded show that nothing is rolled first."""
    table, told = Table(scratch / "game.db"), {}
    try:
        async with simcord.run(table.bot, settle_timeout=60, check_errors=False) as env:
            table.seat_everyone(env)
            await table.gm("table start")
            await table.gm("char add", sheet=FANG)
            cap_memory()
            for words, cases in OVER.items():
                told[words] = [await table.gm.refused(command, **{option: value}) for command, option, value in cases]
    finally:
        await table.bot.close()
    return told


def odds():
    from grammar.odds.questions import parse_question
    from rules.odds.solver import solve
    from tests.support.dice import Seeded

    cap_memory()
    return {text: solve(parse_question(text)[1], Seeded()).spreads[0].mean for text in HEAVY_ODDS}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(odds() if sys.argv[1:] == ["odds"] else asyncio.run(refusals(Path(scratch)))))
