"""The lengths of time that the game counts in."""

MINUTES_A_ROUND = 2


TURN = 5


HOUR = 6 * TURN


DAY = 24 * HOUR


WEEK = 7 * DAY
"""Each in rounds."""
