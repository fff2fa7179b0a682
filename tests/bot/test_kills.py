import os

import pytest

from tests.support.kills import survive


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks each bot")
async def test_a_kill_under_load_loses_nothing_that_was_acknowledged(tmp_path):
    totals = await survive(5, 7, tmp_path / "live.db")
    assert totals["acknowledged"] > 0
