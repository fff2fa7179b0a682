from pathlib import Path

import pytest

from bot.settings import Settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_an_env_file_reads_however_it_was_saved(encoding):
    Path(".env").write_bytes("DISCORD_TOKEN=MTIz.aB-c_9\r\nTROLLBONES_CONTACT=Zoë at the club\r\n".encode(encoding))
    settings = Settings()
    assert (settings.token.get_secret_value(), settings.contact) == ("MTIz.aB-c_9", "Zoë at the club")


async def test_privacy_gives_the_contact_that_is_set_and_never_a_bare_id(server, monkeypatch):
    unset = await server.ann("privacy")
    assert "hosts this bot" in unset
    assert "<@" not in unset
    monkeypatch.setenv("TROLLBONES_CONTACT", "keeper@example.org")
    await server.restart()
    assert "go to keeper@example.org." in await server.ann("privacy")
