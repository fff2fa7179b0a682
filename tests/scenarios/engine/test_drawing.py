"""Cards as Discord gets them: components, dice, mentions and limits."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.cards.card import Button, Card, Field, FieldOption, File, Form, Live, Menu
from cogs.cards.text import DIVIDER, bar, plain
from cogs.core.messages import render
from cogs.core.messages.paging import pages
from rules.calls.actions import AnswerCall
from rules.calls.call import Call
from rules.table.actions import ShowHelp
from tests.support.harness import markdown_in, parts_of


def drawn(seen):
    return markdown_in(seen.messages[0].components)


@given(
    lines=st.lists(st.text("ab\\*", max_size=30).map(lambda text: plain(text * 300)) | st.just(DIVIDER), max_size=25),
    rows=st.integers(0, 9),
    pings=st.integers(0, 200),
    live=st.booleans(),
)
def test_any_card_keeps_within_the_limits_and_is_never_cut(lines, rows, pings, live):
    buttons = [[Button("Roll", AnswerCall(row, place)) for place in range(5)] for row in range(rows)]
    card = Card(
        "title",
        lines,
        rows=buttons,
        pings=range(10**18, 10**18 + pings),
        thumbnail="https://example.com/a.png",
        live=Live(1, 1) if live else None,
    )
    paged = pages(card)
    for page in paged:
        parts = list(parts_of(render.for_sending(page)["view"].to_components()))
        assert len(parts) <= 40
        assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert sum(len(row.choices if isinstance(row, Menu) else row) for row in paged[-1].rows) == 5 * rows
    kept = paged[0].files[0].content.decode() if paged[0].files else "title" + "".join("".join(p.lines) for p in paged)
    assert "".join(filter(set("title ab\\*").__contains__, kept)) == "title" + "".join(lines).replace(DIVIDER, "")


def test_every_file_is_shown_by_a_component():
    files = [File("chart.png", b""), File("table.json", b"")]
    [page] = pages(Card("Files", image="attachment://chart.png", files=files))
    shown = str(render.for_sending(page)["view"].to_components())
    assert [shown.count(f"attachment://{file.name}") for file in files] == [1, 1]


@pytest.mark.parametrize(("now", "shown"), [(-3, "▱▱▱▱▱"), (1, "▰▱▱▱▱"), (60, "▰▰▰▱▱"), (99, "▰▰▰▰▱"), (120, "▰▰▰▰▰")])
def test_a_bar_is_full_or_empty_only_when_it_is_so(now, shown):
    assert bar(now, 100) == shown


async def test_a_few_six_sided_dice_are_drawn_and_all_else_is_digits(table):
    table.dice.roll_freely()
    for dice, faces in {"3d6+4": 3, "4d6kh3": 3, "2d4": 0, "d66": 0, "d20+1d6": 0, "13d6": 0, "(3)+1d6": 0}.items():
        assert drawn(await table.ann("roll", dice=dice)).count("<:die") == faces, dice
    assert "<:die" not in drawn(await table.ann("roll", dice="d20 to forge <dice:(6+6)> and (6+6)"))
    table.dice.load(4, 4, 2, 3)
    rolled = await table.ann("sr", roll="lk 2")
    assert drawn(rolled).count("<:die") == 4
    assert "(4+4) (2+3) + 14" in rolled
    assert "(4+4) (2+3) + 14" in drawn(await table.ann("log"))


async def test_the_dice_are_uploaded_once_and_digits_serve_without_them(table, monkeypatch, caplog):
    await table.restart()
    assert sum(each.method == "POST" and each.path.endswith("/emojis") for each in table.env.http_requests) == 6

    async def unreachable(_):
        raise OSError("no route")

    monkeypatch.setattr(discord.Client, "fetch_application_emojis", unreachable)
    await table.restart()
    table.dice.load(1, 2, 3)
    assert "(1+2+3)" in drawn(await table.ann("roll", dice="3d6"))
    assert "without dice emojis" in caplog.text


async def test_the_bot_mentions_its_commands_and_users_cannot(table):
    assert "</table start:" in drawn(await table.ann("help"))
    table.dice.load(1)
    assert "</" not in drawn(await table.ann("roll", dice="d20 to use `/table erase` or </table erase:1>"))


async def test_a_card_posted_as_an_embed_converts_when_next_edited(table):
    card = await table.gm("call", rolls="lk 1")
    channel = table.bot.get_channel(table.channel.id)
    old = await channel.send("To roll", embed=discord.Embed(title="Saving roll"))
    [call] = table.records(Call)
    await table.bot.shared.live_cards._store.remember_card(call.id, old.id)
    table.dice.load(4, 5)
    await table.ann.tap(card, "L1 LK")
    [converted] = [each for each in table.channel.history() if each.id == old.id]
    assert (converted.content, converted.embeds, converted.flags.components_v2) == ("", [], True)


async def test_the_menus_of_a_form_answer_in_typed(table, monkeypatch):
    card = await table.gm("call", rolls="lk 1")
    options = [FieldOption(name, name.lower()) for name in ("Fang", "Gorz", "Lyra")]
    fields = [Field("one", "Who?", options=options), Field("some", "And?", options=options, many=True)]
    answers = []

    async def play(interaction, action):
        answers.append(action.typed)
        if action.typed:
            await interaction.response.defer()
        else:
            await interaction.response.send_modal(render.modal(Form("Pick", ShowHelp(), fields)))

    monkeypatch.setattr("cogs.core.dispatch.play", play)
    await table.ann.submit(await table.ann.tap(card, "Odds"), one=["gorz"], some=["fang", "lyra"])
    assert answers[-1] == {"one": "gorz", "some": "fang\nlyra"}


async def test_terms_of_art_are_explained_once_to_each_user(table):
    table.dice.load(1, 4, 1, 4, 4, 5)
    first, second, anothers = [await seat("sr", roll="lk 1") for seat in (table.ann, table.ann, table.bob)]
    for term in ("“No, but”: it fails", "“Color”: little is at stake"):
        assert (term in first, term in second, term in anothers) == (True, False, True)


async def test_a_tap_takes_away_only_the_buttons_that_it_uses_up(table):
    table.dice.load(4, 5)
    rolled = await table.ann("sr", roll="lk 1")
    await table.bob.tap(rolled, "Stressful")
    assert rolled.labels == ["Stressful ×5 (GM)", "Critical ×20 (GM)"]
    await table.gm.tap(rolled, "Stressful")
    assert rolled.labels == ["Critical ×20 (GM)"]
    assert "(4+5) + 14" in rolled and "✓ Stressful" in rolled
    await table.gm("undo")
    assert len(rolled.labels) == 2 and "✓" not in rolled
