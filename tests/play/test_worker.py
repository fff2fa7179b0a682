"""The worker process."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from grammar.dice.expressions import parse_rolls
from play.engine.worker import Worker, WorkerFault
from rules.base.errors import NotationError, Refusal


@pytest.fixture
def worker():
    worker = Worker(most_waiting=3, most_each=2)
    yield worker
    worker.stop()


async def test_it_starts_on_demand_and_outlives_refusals_and_faults(worker):
    assert not worker.is_running
    first = await worker.run(os.getpid)
    with pytest.raises(NotationError, match="ends too soon") as caught:
        await worker.run(parse_rolls, "2d6+")
    assert caught.value.position == 4
    with pytest.raises(WorkerFault, match="ZeroDivisionError"):
        await worker.run(divmod, 1, 0)
    await worker.run(print, "chatter does not reach the pipe")
    assert os.getpid() != first == await worker.run(os.getpid)


async def test_a_job_that_is_killed_says_so_and_the_next_gets_a_new_one(worker, caplog):
    with pytest.raises(Refusal, match="stopped before it could answer"):
        await worker.run(os.kill, await worker.run(os.getpid), signal.SIGKILL)
    assert "status -9" in caplog.text
    assert await worker.run(abs, -1) == 1


async def test_it_is_not_starved_by_other_programs(worker):
    assert await worker.run(os.nice, 0) == os.nice(0)


async def test_a_job_that_takes_too_long_is_ended():
    worker = Worker(patience=0.2)
    with pytest.raises(Refusal, match="too much"):
        await worker.run(time.sleep, 600)
    assert not worker.is_running


async def test_the_line_is_bounded_in_all_and_for_each_user(worker):
    results = await asyncio.gather(
        *(worker.run(abs, -1, user=user) for user in (1, 1, 1, 2, 3)), return_exceptions=True
    )
    assert [isinstance(result, Refusal) for result in results] == [False, False, True, False, True]


async def test_it_is_let_go_when_idle():
    worker = Worker(idle=0.01)
    await worker.run(abs, 1)
    async with asyncio.timeout(30):
        while worker.is_running:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert await worker.run(abs, -2) == 2


def test_a_script_with_no_main_guard_runs_once_and_loads_no_numpy(tmp_path):
    script = tmp_path / "host.py"
    script.write_text(
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})\n"
        "import asyncio, pathlib, trollbones\n"
        "from play.engine.worker import WORKER\n"
        "from play.engine.engine import modules_of\n"
        "import play; modules_of(play); trollbones.create_bot(pathlib.Path('game.db'))\n"
        "print(asyncio.run(WORKER.run(abs, -7)), {'numpy', 'matplotlib'} & sys.modules.keys())\n"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout == "7 set()\n"
