"""Called shots that say what they are made with, and `shoot` at a location."""

import re

HIT_L3 = (6, 6, 3, 4)
CROSSBOW = "crossbow 5d+0 ammo 4"


def crossbow(table):
    return next(each for each in table.character("Fang").weapons if each.name == "crossbow")


async def test_in_a_fight_it_is_declared_with_that_weapon(table):
    await table.gm("fight start", foes="ogre MR 200; Hell's hound MR 1")
    assert "no missile weapon" in await table.ann("do", action="shoot ogre's left arm")
    await table.ann("do", action=f"pick up {CROSSBOW}")
    assert "2 ST short" in await table.ann("do", action="shoot ogre's left arm")
    await table.gm("do", action="Fang: max st +2")
    assert "no weapon of Fang's called" in await table.ann("do", action="aim at ogre's left arm with pike")
    assert "leave out the range" in await table.ann("do", action="shoot ogre's left arm far")
    assert "aims at" not in await table.ann("do", action="shoot Hell's hound")
    assert "left arm with the sabre" in await table.ann("do", action="aim at ogre's left arm with my sabre")
    for phrase in ("shoot ogre's left arm", "shoot the ogre in the left arm", "aim at ogre's left arm with crossbow"):
        assert "aims at ogre's left arm with the crossbow" in await table.ann("do", action=phrase)
    table.dice.load(*HIT_L3, *[1] * 80)
    assert "with the crossbow and hits" in await table.gm("fight resolve")
    table.dice.faces.clear()
    assert crossbow(table).ammo == 3


async def test_outside_a_fight_it_rolls_that_weapons_dice(table):
    await table.ann("do", action=f"pick up {CROSSBOW}")
    await table.gm("do", action="Fang: max st +2")
    table.dice.load(*HIT_L3, 1, 1, 1, 1, 1, 20)
    assert "5d6" in await table.ann("do", action="aim at ogre MR 200's left arm with crossbow")
    assert crossbow(table).ammo == 3


async def test_a_thrown_weapon_takes_missile_adds_and_a_stab_does_not(table):
    await table.gm("table set", rule="missile_adds", value="double_dex")
    await table.bob("do", action="pick up dirk 2d+1")
    await table.gm("fight start", foes="ogre MR 200", who="Gorz")
    damage = {}
    for verb in ("aim at", "shoot"):
        await table.bob("do", action=f"{verb} ogre's left arm with dirk")
        table.dice.load(*HIT_L3, *[1] * 80)
        damage[verb] = int(re.search(r"and hits\D* for (\d+)", (await table.gm("fight resolve")).text)[1])
        table.dice.faces.clear()
        await table.gm("undo")
    assert damage["shoot"] - damage["aim at"] == 3  # DEX 15 counts again.
