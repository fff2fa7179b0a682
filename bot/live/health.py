"""The running bot's word on how it is, left in a file for `trollbones health`. It opens no port."""

import time
from contextlib import suppress
from pathlib import Path

from data.schema import beside

WELL = "Trollbones is connected and saving."
EVERY = 15
"""Seconds between reports."""


def report(database: Path, trouble: str) -> None:
    with suppress(OSError):
        draft = beside(database, "-health-draft")
        draft.write_text(f"Trollbones is running, but {trouble}." if trouble else WELL, encoding="utf-8")
        draft.replace(beside(database, "-health"))


def withdraw(database: Path) -> None:
    with suppress(OSError):
        beside(database, "-health").unlink()


def latest(database: Path) -> str:
    file = beside(database, "-health")
    try:
        if time.time() - file.stat().st_mtime > 4 * EVERY:
            return "Trollbones has stopped reporting: it was killed or is stuck, or the disk is full."
        return file.read_text(encoding="utf-8")
    except OSError:
        return f"Trollbones is not running on {database}."
