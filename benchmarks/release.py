"""The round resolver beside that of release 0.1.0, which is taken out of git's history."""

import asyncio
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import timed_fights
from benchmarks.fights import EVEN_FOES, fight_against
from benchmarks.seats import Row, scaled
from rules.fights.fight import Fight

RELEASE = "7b6d010"
TURNS = 30
_ROOT = Path(__file__).parents[1]
_WORK = "Whole fights of 4 against 4, by the round resolver"


class Batch(NamedTuple):
    seconds: float
    dice: int
    endings: list[list[int]]


def rows() -> list[Row]:
    """The two take turns on the same seeds, so that a busy machine slows both."""
    if not _has_history():
        return [(_WORK, "not measured", f"0.1.0 needs git, and a clone whose history has {RELEASE}", "", "3×")]
    fight = asyncio.run(fight_against(EVEN_FOES))
    with _released() as folder, _timer("ours", _ROOT, fight) as ours, _timer("released", folder, fight) as theirs:
        _warm_up, *turns = [(ours(seed), theirs(seed)) for seed in range(1 + scaled(TURNS))]
    if any((our.dice, our.endings) != (their.dice, their.endings) for our, their in turns):
        raise RuntimeError("The same seeds gave other fights than in 0.1.0.")
    our_rate, their_rate = (
        timed_fights.BATCH * len(turns) / sum(batch.seconds for batch in side) for side in zip(*turns, strict=True)
    )
    rounds = statistics.mean(ending[0] for our, _ in turns for ending in our.endings)
    work, ratio = f"{_WORK}, {rounds:.1f} rounds each", f"{our_rate / their_rate:.1f}×"
    return [(work, f"{our_rate:,.0f} fights/s", f"0.1.0: {their_rate:,.0f} fights/s", ratio, "3×")]


def _has_history() -> bool:
    asked = ["git", "cat-file", "-e", RELEASE]
    return (
        bool(shutil.which("git")) and not subprocess.run(asked, cwd=_ROOT, capture_output=True, check=False).returncode
    )


@contextmanager
def _released() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "release.zip"
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=_ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield Path(folder)


@contextmanager
def _timer(version: str, checkout: Path, fight: Fight) -> Iterator[Callable[[int], Batch]]:
    """A process of its own, since both versions have packages of the same names."""
    command = [sys.executable, "-c", Path(timed_fights.__file__).read_text(encoding="utf-8"), version]
    with subprocess.Popen(command, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def batch(seed: int) -> Batch:
            assert process.stdout
            print(seed, file=process.stdin, flush=True)
            return Batch(*json.loads(process.stdout.readline()))

        print(fight.model_dump_json(), file=process.stdin, flush=True)
        yield batch
