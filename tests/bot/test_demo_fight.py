"""The demo's encounter, played in its page."""

from tests.support.browser import demo_page
from tests.support.dice import Seeded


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
    assert text.count("Mirelle casts Take That You Fiend at") == 2
    assert text.count("Gorz shoots at") >= 2
