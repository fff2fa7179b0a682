"""Spaces out logins, across restarts too: Discord resets the token of a bot that makes 1,000 in a day."""

from contextlib import suppress
from pathlib import Path

HOUR = 3600
FREE = 8
"""Logins in an hour before each further one has to wait."""
LONGEST_PAUSE = 600


def pause_after(failures: int) -> float:
    return float(min(5 * 2 ** min(failures, 10), LONGEST_PAUSE))


class Logins:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._times: list[float] = []
        with suppress(OSError, ValueError):
            self._times = [float(line) for line in file.read_text().split()]

    def wait(self, now: float) -> float:
        """The seconds until the next one may be made."""
        recent = self._recent(now)
        if len(recent) < FREE:
            return 0
        return max(0, min(now, recent[-1]) + pause_after(len(recent) - FREE) - now)

    def note(self, now: float) -> None:
        self._times = [*self._recent(now), now]
        with suppress(OSError):
            self._file.write_text("".join(f"{time:.0f}\n" for time in self._times))

    def _recent(self, now: float) -> list[float]:
        """Those that seem to lie well ahead were made by a clock that has since been put right."""
        return [time for time in self._times if -60 < now - time < HOUR]
