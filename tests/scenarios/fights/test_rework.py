"""A rework takes in corrections, and nothing else that has happened since the round."""

import random

import pytest

from rules.characters.character import Character
from rules.fights.fight import Fight
from tests.support.stress import seeds

EVENTS = (
    *(
        ("adjust", {"change": change, "who": who})
        for who in ("Fang", "Gorz", "troll")
        for change in ("con -3", "con +9")
    ),
    ("adjust", {"change": "st -10", "who": "Fang"}),
    ("adjust", {"change": "st +5 for 2 rounds", "who": "Gorz"}),
    ("adjust", {"change": "stunned for 2 rounds", "who": "Gorz"}),
    ("adjust", {"change": "poisoned: 1 damage each round for 3 rounds", "who": "Fang"}),
    ("adjust", {"change": "cure poisoned", "who": "Fang"}),
    ("adjust", {"change": "ap +1000, gp +5", "who": "Gorz"}),
    ("do", {"action": "Gorz: level up st"}),
    ("do", {"action": "Fang: fight with dirk"}),
    ("do", {"action": "Fang: fight with sabre"}),
    ("do", {"action": "Fang: use wand"}),
    ("do", {"action": "Gorz: defend"}),
    ("do", {"action": "troll: aim at Fang's right arm"}),
    ("injury", {"who": "Gorz", "location": "head", "now": "crippled"}),
    ("injury", {"who": "Fang", "location": "right hand", "now": "crippled"}),
    ("fight add", {"foes": "rat MR 4"}),
)


def everything(table):
    return table.records(Character), [fight.but(result=None) for fight in table.records(Fight)]


@pytest.mark.parametrize("seed", seeds(3))
async def test_with_no_corrections_a_rework_changes_nothing(table, seed):
    chance = random.Random(seed)
    table.dice.roll_freely(seed)
    await table.gm("adjust", change="max con +400", who="all")
    await table.ann("char edit", changes="dirk 2d+1, wand (use: heal 2, 9 charges)")
    await table.gm("fight start", foes="troll MR 60 1/stun\n5 imps MR 3, 2 at a time")
    for _ in range(4):
        for command, options in chance.sample(EVENTS, 3):
            await table.gm(command, **options)
        await table.gm("fight resolve")
        for command, options in chance.sample(EVENTS, 5):
            await table.gm(command, **options)
        before = everything(table)
        assert "no corrections" in await table.gm("fight rework")
        assert everything(table) == before


async def test_the_card_lists_the_corrections_and_a_vetoed_one_is_none(table):
    await table.ann("char edit", changes="dirk 2d+1, gladius 3d+2")
    await table.gm("fight start", foes="ogre MR 60")
    table.dice.load(*[2] * 14)
    await table.gm("fight resolve")
    await table.gm.tap(await table.bob("char edit", changes="mail 11 hits"), "Veto")
    await table.ann.do("fight with dirk")
    await table.ann.do("equip gladius")
    await table.gm("adjust", change="max lk +4, st -9", who="Fang")
    await table.gm("table set", rule="spite", value="off")
    seen = await table.gm("fight rework")
    assert all(each in seen for each in ("Fang equips gladius", "Fang: LK 14 → 18", "spite")), seen
    assert "mail" not in seen and "Fang: ST" not in seen
    assert "Delvers 33 against foes 44" in seen
    assert table.character("Fang").gauge("st").current == 4
