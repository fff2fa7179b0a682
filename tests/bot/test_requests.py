"""Every scenario's requests are validated against Discord's description. Without it, the skip here says so."""

from types import SimpleNamespace

import pytest

from tests.support.discord_limits import OPENAPI, check_request


@pytest.mark.skipif(
    not OPENAPI.exists(), reason=f"NO request is validated against Discord's description: no copy is at {OPENAPI}"
)
def test_a_request_that_discord_would_refuse_fails_its_test():
    def reply(**data):
        return SimpleNamespace(method="POST", path="/interactions/1/token/callback", json={"type": 4, "data": data})

    def button(**fields):
        return [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", **fields}]}]

    check_request(reply(content="x" * 2000, embeds=[{"title": "é" * 256}], components=button(label="x" * 80)))
    for data in (
        {"content": "x" * 2001},
        {"embeds": [{"title": "x" * 257}]},
        {"components": button(label="x" * 81)},
        {"components": button(style=99)},
    ):
        with pytest.raises(AssertionError, match="callback: data"):
            check_request(reply(**data))
