import importlib
import pkgutil
import re
from pathlib import Path

from rules.base.limits import Limit

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text("utf-8")
WRITTEN_AS = {10**12: "10^12", 2**16: "64 KiB", 2**20: "1 MiB", 8 * 2**20: "8 MiB", 10 * 2**20: "10 MiB"}
UNLISTED = {"play.engine.validation", "play.fights.rounds"}
"""Their limits guard against forged files and runaway re-rolls, and no player has to plan around them."""


def every_limit():
    for package in map(importlib.import_module, ("cogs", "play", "grammar", "rules")):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if found.name not in UNLISTED:
                values = vars(importlib.import_module(found.name)).values()
                yield from (value for value in values if isinstance(value, Limit))


def is_on_the_page(limit):
    figure = "Ten years" if "ten years" in limit.what else WRITTEN_AS.get(limit.most, f"{limit.most:,}")
    return re.search(rf"(?<![\d,]){re.escape(figure)}(?!,?\d)", PAGE)


def test_the_figure_of_every_limit_is_on_the_page():
    limits = set(every_limit())
    assert len(limits) > 40
    assert [limit for limit in limits if not is_on_the_page(limit)] == []
