"""The GM's screen."""

from rules.calls.call import Call
from rules.fights.fight import Fight


async def screen_of(table, seat=None):
    gm = seat or table.gm
    return await gm.tap(await gm("party"), "GM's screen")


async def test_a_call_from_a_form_or_a_saved_one(table):
    assert "Only the GM" in await screen_of(table, table.ann)
    await table.gm("call", rolls="dex 1", task="Darts", save_as="dart trap")
    screen = await screen_of(table)
    assert screen.private
    assert "Nothing is waiting" in screen

    form = await table.gm.tap(screen, "Call a roll")
    posted = await table.gm.submit(form, rolls="lk 2 critical", task="Duck", failure="2d6 damage", who=["Gorz"])
    assert not posted.private
    await table.gm.tap(screen, "dart trap")
    first, second = table.records(Call)
    assert (first.task, first.importance, first.called) == ("Duck", "critical", (table.character("Gorz").id,))
    assert (second.task, second.called) == ("Darts", ())

    refused = await table.gm.submit(await table.gm.tap(screen, "Call a roll"), rolls="??", failure="A long tale")
    assert refused.private
    assert "A long tale" in refused


async def test_an_encounter_is_typed_saved_or_suggested(table):
    await table.gm("fight save", name="gate guards", foes="2 orcs MR 10")
    screen = await screen_of(table)
    assert "MR" in await table.gm.tap(screen, "2 monsters")
    form = await table.gm.tap(screen, "Post an encounter")
    await table.gm.submit(form, foes="grue MR 173", description="It is dark", surprised=["foes"], who=["Fang"])
    [fight] = table.records(Fight)
    assert (fight.description, fight.surprised, len(fight.fighters)) == ("It is dark", "foes", 2)
    assert "173" not in table.public_text()

    await table.gm.tap(screen, "Refresh")
    assert "Fang to declare" in screen
    assert "gate guards" not in screen.labels
    assert "grue" in await table.gm.tap(screen, "Show the fight")
    await table.gm("fight end")
    await table.gm.tap(await screen_of(table), "gate guards")
    assert "orc 2" in table.public_text()


async def test_a_consequence_falls_on_just_those_picked(table):
    table.dice.roll_freely()
    names = ("Salt and Pepper", "Salt", "Pepper, the Younger")
    for name in names:
        await table.ann("char roll", name=name)
    before = {each: table.character(each).coins.gp for each in ("Fang", *names)}
    form = await table.gm.tap(await screen_of(table), "Consequence")
    await table.gm.submit(form, consequence="7 gp", who=["Fang", "Salt and Pepper", "Pepper, the Younger"])
    assert [table.character(name).coins.gp - gold for name, gold in before.items()] == [7, 7, 0, 7]


async def test_it_shows_what_waits_here_and_settles_it(table):
    table.dice.roll_freely()
    cellar = await table.thread("cellar", private=True)
    await table.gm.at(cellar)("call", rolls="iq 1", task="cellarword")
    await table.bob.at(cellar)("adjust", change="con -2", who="Fang")
    await table.gm("call", rolls="lk 1", who="Gorz")
    await table.gm("adjust", change="choose: 1 damage or lose all gold", who="Gorz")
    await table.ann("adjust", change="con -1", who="Gorz")
    for _ in range(3):
        await table.ann("sr", roll="lk 1")

    screen = await screen_of(table)
    for line in ("Gorz to roll\nL1 LK", "Gorz to make a choice", "Ann asks to act for Gorz", "grant or void AP: Fang"):
        assert line in screen
    assert "cellarword" not in repr(screen)
    assert "Bob asks" not in screen
    await table.gm.tap(screen, "Allow")
    assert table.character("Gorz").life.current == 19
