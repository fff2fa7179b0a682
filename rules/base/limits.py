"""How much is too much. Each limit is refused by name, before anything is rolled or stored."""

from dataclasses import dataclass

from rules.base.errors import Refusal


@dataclass(frozen=True)
class Limit:
    """Make each a constant of its module, where `python -m scripts.limits` finds it for docs/limits.md."""

    most: int
    what: str

    def __str__(self) -> str:
        return self.what.format(f"{self.most:,}")

    def check(self, value: int) -> int:
        """The value, if it is within the limit on either side of zero."""
        if abs(value) > self.most:
            raise Refusal(f"That is over the limit: {self}.")
        return value


TEXT = Limit(1_000, "at most {} characters of text")
DEPTH = Limit(20, "brackets at most {} deep")
REPEATS = Limit(100, "at most {} repeats")
SIDES = Limit(1_000_000, "a die has at most {} sides")
VALUE = Limit(10**12, "values stay within ±{}")
DICE = Limit(10_000, "at most {} dice a command, re-rolls included")
ROUND_DICE = Limit(100_000, "at most {} dice a combat round")
MR = Limit(20_000, "an MR is at most {}")
ATTRIBUTE = Limit(100_000, "an attribute is at most {}")
LEVEL = Limit(100, "a level is at most {}")
LENGTH = Limit(40_000, "a length is at most {} ft")
CHARACTERS = Limit(200, "a table holds at most {} characters")
FOES = Limit(100, "a fight holds at most {} foes")
NAME = Limit(60, "a name has at most {} characters")
SHEET_FILE = Limit(2**20, "a sheet or roster file is at most 1 MiB")
TABLE_FILE = Limit(8 * 2**20, "a table file is at most 8 MiB")
ACTIONS = Limit(10, "at most {} actions a command")
ALTERNATIVES = Limit(10, "at most {} alternatives on a card")
SAVES = Limit(10, "at most {} saving rolls together")
