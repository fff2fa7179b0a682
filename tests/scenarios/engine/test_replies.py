import asyncio
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cogs.cards.text import percent, plain
from cogs.core import custom_ids
from play.engine.engine import Engine
from play.engine.users.rate_limit import RateLimit
from play.saves import rolls
from rules.base.errors import Refusal
from rules.calls.actions import AnswerCall
from tests.support.harness import text_of

MARKUP = [*"\\*_~`|<>[]()#@:-+.!/ \n1a", "http://", "www.", "x.com", "everyone", "```", "\u202e", "<t:1>", "-# "]


@given(st.lists(st.sampled_from(MARKUP), max_size=12).map("".join))
def test_users_text_cannot_format_link_or_ping(text):
    escaped = plain(text)
    blocks = MarkdownIt("gfm-like").disable("code").parse(escaped)
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {child.type for block in blocks for child in block.children or []} <= {"text"}
    assert not any(danger in escaped for danger in ("@everyone", "<@", "<t:", "<#", "</", "://", "\n", "\u202e"))


@pytest.mark.parametrize(
    ("chance", "shown"), [(0.255914, "25.6%"), (0.00031, "0.031%"), (1e-9, "under 0.0001%"), (0.99999, "over 99.9%")]
)
def test_a_chance_never_rounds_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_a_button_id_gives_back_its_action():
    assert custom_ids.tap_of(custom_ids.id_of(AnswerCall(12, -1, 3))) == AnswerCall(12, -1, 3)
    assert custom_ids.tap_of("tb:answer:12:0") == AnswerCall(12, 0)
    with pytest.raises(Refusal, match="does not know that button"):
        custom_ids.tap_of("tb:answer:twelve")


def test_the_rate_limit_is_per_user_and_lifts():
    limit = RateLimit(2)
    for user, now in ((1, 0), (1, 4), (2, 4), (1, 10)):
        limit.admit(user, now)
    with pytest.raises(Refusal, match="Try again in 3 s"):
        limit.admit(1, 11)


async def test_the_rate_limit_covers_commands_and_buttons(table, monkeypatch):
    card = await table.gm("call", rolls="lk 1")
    monkeypatch.setenv("TROLLBONES_RATE_LIMIT", "2")
    await table.restart()
    await table.ann("party")
    await table.ann.tap(card, "Odds")
    assert "2 commands in 10 seconds" in await table.ann.refused("adjust", change="con -1")
    assert "Too fast" in await table.ann.tap(card, "L1 LK")
    await table.env.advance_time(10)
    assert "CON 12 → 11" in await table.ann("adjust", change="con -1")


async def test_a_fault_shows_no_traceback_and_changes_nothing(table, monkeypatch, caplog):
    card = await table.gm("call", rolls="lk 1")
    monkeypatch.setattr(rolls, "book", lambda *_, **__: 1 / 0)
    before = table.dump()
    answer = await table.ann.tap(card, "L1 LK")
    assert answer.private
    assert "fault of its own" in answer
    assert "ZeroDivision" not in answer
    assert table.dump() == before
    assert [record.levelno for record in caplog.records if record.name == "cogs.core.dispatch"] == [logging.ERROR]
    caplog.clear()


@pytest.mark.parametrize("secret", [False, True])
async def test_a_slow_command_is_deferred_and_keeps_its_privacy(server, monkeypatch, secret):
    monkeypatch.setattr("cogs.core.reply.PATIENCE", 0.01)
    perform = Engine.perform

    async def slowly(*arguments):
        await asyncio.sleep(0.1)
        return await perform(*arguments)

    monkeypatch.setattr(Engine, "perform", slowly)
    server.dice.load(17)
    rolled = await server.ann("roll", dice="d20", secret=secret)
    assert rolled.private is secret
    assert [each.json["type"] for each in server.env.http_requests if each.path.endswith("/callback")] == [5]
    assert ("Ann: 17" in server.public_text()) is not secret
    assert any("Ann: 17" in text_of(message) for message in server.channel.history(viewer=server.ann.member))
