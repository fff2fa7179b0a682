"""The demo's encounter, played in its page."""

from tests.support.browser import demo_page
from tests.support.dice import Seeded
from tests.support.fights import LYRA


async def test_a_warrior_an_archer_and_a_wizard_fight_by_taps(tmp_path):
    async with demo_page(tmp_path / "demo.db", Seeded(3)) as demo:
        await demo.sit("GM")
        await demo.tap("Post it now")
        await demo.sit("Player 1")
        await demo.tap("Fight")
        await demo.sit("Player 2")
        for label in ("Shoot", "ogre", "Point-blank L2 (25.6%)", "Cast", "Take That You Fiend (6)", "ogre"):
            await demo.tap(label)
        await demo.sit("GM")
        await demo.tap("Resolve")
        await demo.sit("Player 2")
        await demo.tap("Repeat")
        await demo.sit("GM")
        await demo.tap("Resolve")
        text = await demo.text()
    assert "Round 2: the" in text
    assert text.count("Mirelle casts Take That You Fiend at") >= 2
    assert text.count("Gorz shoots at") >= 2


async def test_a_round_of_four_against_four_is_one_screen(tmp_path):
    async with demo_page(tmp_path / "demo.db", Seeded(3)) as demo:
        channel, gm, (first, second) = demo.table.channel, demo.table.gm, demo.table.players
        await first.slash(channel, "char add", sheet=LYRA)
        await gm.slash(channel, "fight start", foes="3 orcs MR 16; ogre MR 30 armour 2")
        await second.slash(channel, "do", action="Gorz: shoot ogre near; Mirelle: cast ttyf at orc 1")
        await gm.slash(channel, "fight resolve")
        await demo.refresh()
        await demo.screenshot(tmp_path / "round.png")
        timeline = await demo.page.locator("#channel-timeline").bounding_box()
        result = await demo.page.locator("#channel-message-list").get_by_text("Round 1: the").bounding_box()
    assert result["y"] >= timeline["y"]
