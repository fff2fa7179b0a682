"""The lengths of time that the game counts in."""

from rules.base.names import counted

MINUTES_A_ROUND = 2


TURN = 5


HOUR = 6 * TURN


NIGHT = 8 * HOUR
DAY = 24 * HOUR


WEEK = 7 * DAY
"""Each in rounds."""


def in_units(rounds: int) -> str:
    """`1 day 6 hours`, `3 turns`."""
    parts = []
    for unit, length in (("day", DAY), ("hour", HOUR), ("turn", TURN), ("round", 1)):
        count, rounds = divmod(rounds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts)
