"""Keeps one user from crowding out the rest."""

import math
from collections import deque

from cachetools import LRUCache

from rules.base.errors import Refusal

WINDOW = 10
"""Seconds."""
_USERS = 10_000
"""More than can send a command within one window."""


class RateLimit:
    """At most `most` commands from a user in any ten seconds. 0 is no limit."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._recent: LRUCache[int, deque[float]] = LRUCache(_USERS)

    def admit(self, user: int, now: float) -> None:
        if not self._most:
            return
        times = self._recent.setdefault(user, deque(maxlen=self._most))
        if len(times) == self._most and (wait := times[0] + WINDOW - now) > 0:
            limit = f"{self._most} commands in {WINDOW} seconds"
            raise Refusal(f"Too fast: the rate limit is {limit}. Try again in {math.ceil(wait)} s.")
        times.append(now)
