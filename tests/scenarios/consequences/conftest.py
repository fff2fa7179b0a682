import pytest

from rules.fights.fight import Fight

TAM = "Tam, human rogue, ST 16 IQ 14 LK 12 CON 40 DEX 15 CHR 11 SPD 10 POW 9, leather 6 hits, 100 gp\nGear: torch"


@pytest.fixture
async def party(table):
    """Ann's active character is Tam. She also plays Fang, and Bob plays Gorz."""
    await table.ann("char add", sheet=TAM)
    return table


def now(table, name, key):
    character = table.character(name)
    return character.coins.gp if key == "gp" else character.value(key)


def conditions(table, name):
    return [effect.in_brief for effect in table.character(name).effects]


def foe(table, name):
    return next(each for each in table.records(Fight)[-1].fighters if each.name == name)
