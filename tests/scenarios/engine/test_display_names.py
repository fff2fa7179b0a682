"""How cards name players."""

from tests.support.harness import markdown_in


async def test_cards_name_players_even_after_a_restart(table):
    await table.restart()
    assert "human warrior · Ann" in await table.bob("char show", who="Fang")
    assert "GM: GM" in await table.bob("table rules")
    for command in ("char list", "log"):
        seen = await table.outsider(command)
        assert "Ann" in seen
        assert "<@" not in seen


async def test_a_players_name_stays_text(table):
    loud = table.join("**@everyone**")
    [message] = (await loud("char add", sheet="Osk, ST 10 CON 10")).messages
    assert "\\*\\*@\u200beveryone\\*\\*" in markdown_in(message.components)


async def test_someone_who_has_left_keeps_their_mention(table):
    table.guild.remove_member(table.ann.member)
    await table.restart()
    assert f"<@{table.ann.id}>" in await table.bob("char show", who="Fang")
