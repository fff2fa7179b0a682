import pytest

from rules.d20.fight import D20Fight

BOBO = "Bobo, small, level 1, Str 10 Dex 14 Con 13, hp 5, fort +1, will +0, AC 14, attack +1, dagger 1d4 tiny piercing"
VEX = (
    "Vex, level 5, Str 14 Dex 16 Con 12, hp 30, fort +2, will +3, AC 16, attack +5, tumble +7, heal +4, "
    "sneak attack 3d6, dagger 1d4 tiny piercing, longsword 1d8+2 medium slashing 19-20, maul 2d6 large x3"
)
OGRE = "ogre, large, Str 20 Con 16, hp 27, fort +0, AC 17, attack +8, greatclub 2d6+7 large"


@pytest.fixture
async def d20(server):
    """Ann plays Bobo, and Bob plays Vex."""
    await server.gm("table start", rules="d20-wounds")
    await server.ann("char add", sheet=BOBO)
    await server.bob("char add", sheet=VEX)
    return server


@pytest.fixture
async def fight(d20):
    """The order is Vex, the ogre, Bobo. `card` is what starting it showed."""
    d20.dice.load(3, 18, 10)
    d20.card = await d20.gm("fight start", foes=OGRE)
    return d20


def sheet(table, name):
    monsters = [each for fight in table.records(D20Fight) for each in fight.monsters if each.name == name]
    return monsters[0] if monsters else table.character(name)


def points(table, name):
    own = sheet(table, name).d20
    return own.vitality.current, own.wounds.current


def injuries(table, name):
    return [injury.name for injury in sheet(table, name).injuries]
