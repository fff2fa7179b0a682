import importlib

import pytest

from rules.base.limits import Limit
from scripts.limits import PAGE, limits_made_in, page


def test_the_limits_page_is_current():
    is_current = PAGE.read_text("utf-8") == page()
    assert is_current, "docs/limits.md is stale. Run: python -m scripts.limits"


def test_a_new_limit_is_found_or_else_reported(tmp_path, monkeypatch):
    imports = "from rules.base.limits import DICE, Limit\n"
    (tmp_path / "stable.py").write_text(imports + "MULES = Limit(100, 'at most {} mules')")
    (tmp_path / "cellar.py").write_text(imports + "def rats(): return Limit(100, 'at most {} rats')")
    monkeypatch.syspath_prepend(tmp_path)
    assert list(limits_made_in(importlib.import_module("stable"))) == [Limit(100, "at most {} mules")]
    with pytest.raises(ValueError, match="cellar, line 2"):
        list(limits_made_in(importlib.import_module("cellar")))
