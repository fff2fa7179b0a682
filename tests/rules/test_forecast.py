"""The vectorised resolver against the real one, and the tiers."""

import math
import statistics
from collections import Counter

import numpy as np
import pytest

from data.lists.presets import presets
from grammar.fights.foes import parse_foes
from play.engine.reader import reader_for
from rules.base.errors import Refusal
from rules.base.values import Gauge
from rules.characters.character import Character
from rules.characters.gear.items import Weapon
from rules.characters.health.effects import Effect
from rules.characters.health.injuries import LOST_ROUND, Injury
from rules.characters.ratings import CombatDice
from rules.dice.shortcuts import parse_shortcut
from rules.fights.orders import Melee, Stunt
from rules.fights.solo import MOST_ROUNDS
from rules.forecast.advice import advise
from rules.forecast.arrays import roll, scatter
from rules.forecast.omissions import needs_real_rounds, omissions
from rules.forecast.sampling import EFFORT, FIGHTS, Forecaster
from rules.forecast.tiers import even_mr, likely_victim, party_attack, split, strength
from rules.saves.saving_roll import Save
from rules.table.switches import Switches
from tests.support.dice import Seeded
from tests.support.fights import Battle, delver

TRIO = [delver("A", 4, 13, armour=6), delver("B", 3, 12, armour=6), delver("C", 3, 12)]
MIXED = [
    delver("Mirelle", 2, armour=3, type="wizard", st=7, con=9),
    delver("Fang", 3, 4, armour=4, type="warrior", level=2, lk=14, spd=15),
    Character(name="Hound", mr=Gauge.full(16)),
]
HEAVY = (Weapon(name="maul", dice=4, st=12, held=1),)


def forecaster(battle, seed=0):
    return Forecaster(battle.fight, battle.switches, reader_for(battle.switches), seed)


def proposing(party, **switches):
    battle = Battle(party, "rat MR 1", **switches)
    battle.fight = battle.fight.but(fighters=tuple(battle.fight.side("delvers")))
    return forecaster(battle)


def assert_agrees(battle, fights=200):
    """Every figure is within four standard errors of the real resolver's."""
    forecast, start, dice = forecaster(battle).forecast(fights=fights * 100), battle.fight, Seeded(1)
    seen, rounds = Counter(), []
    for _ in range(fights):
        battle.fight = start
        while not battle.fight.is_decided(battle.switches) and battle.fight.round - start.round < MOST_ROUNDS:
            battle.round(dice=dice)
        rounds.append(battle.fight.round - start.round)
        delvers, foes = (battle.fight.standing(side, battle.switches) for side in ("delvers", "foes"))
        seen["loss" if not delvers else "stalemate" if foes else "win"] += 1
        seen.update((each.name, each.sheet.condition(battle.switches)) for each in battle.fight.side("delvers"))
    chances = {ending: getattr(forecast, ending) for ending in ("win", "loss", "stalemate")}
    chances |= {(fate.name, state): getattr(fate, state) for fate in forecast.fates for state in ("dead", "down")}
    for what, chance in chances.items():
        assert abs(seen[what] - chance * fights) <= 1 + 4 * math.sqrt(fights * chance * (1 - chance)), (what, chance)
    assert abs(statistics.mean(rounds) - forecast.mean_rounds) <= 0.03 + 4 * statistics.stdev(rounds) / fights**0.5
    return forecast


@pytest.mark.parametrize(
    ("mr", "low", "high"), [(80, 0.995, 0.999), (95, 0.17, 0.23), (105, 0.0003, 0.002)], ids=["99.7%", "20%", "0.1%"]
)
def test_the_tier_names_flatter(mr, low, high):
    assert low < assert_agrees(Battle(TRIO, f"troll MR {mr}", fatigue="off")).win < high


@pytest.mark.parametrize(("preset", "mr"), [("house", 23), ("5e", 20), ("7.5", 23), ("deluxe", 28)])
def test_every_preset_agrees(preset, mr):
    [switches] = [each.switches for each in presets() if each.name == preset]
    battle = Battle(MIXED, f"2 orcs MR {mr} armour 1", **switches.model_dump())
    assert 0.1 < assert_agrees(battle).win < 0.9


CASES = {
    "spite less one": lambda: Battle(TRIO, "troll MR 20 armour 60", spite="minus_one"),
    "delvers' spite": lambda: Battle([delver(dice=6, armour=9, con=6)], "troll MR 34 armour 9", spite="delvers_only"),
    "doubled spite": lambda: Battle([delver(name, 4, armour=90, con=5) for name in "AB"], "2 asps MR 5 armour 90 1/3"),
    "horde": lambda: Battle(TRIO, "horde of 6 rats MR 15"),
    "horde that keeps its dice": lambda: Battle(TRIO, "horde of 6 rats MR 14", monster_dice="keep"),
    "stated attack": lambda: Battle(TRIO, "slug MR 120 2d6+69"),
    "foes with attributes": lambda: Battle(TRIO, "2 bandits ST 20 DEX 18 CON 10 sword 5d+4 armour 3", dead_at=-10),
    "surprised foes": lambda: Battle(TRIO, "troll MR 165", surprised="foes"),
    "surprised delvers": lambda: Battle(TRIO, "troll MR 49", surprised="delvers"),
    "max6": lambda: Battle([delver(dice=40, con=60)], "troll MR 165", dice="max6"),
    "factor10": lambda: Battle([delver(dice=43, con=60)], "troll MR 90; asp MR 80 poison", dice="factor10"),
    "halve": lambda: Battle(TRIO, "troll MR 90", dice="halve"),
    "avg2": lambda: Battle(TRIO, "troll MR 87 armour 3", dice="avg2"),
    "collapse": lambda: Battle([delver(weapons=HEAVY, st=9, con=5, armour=9)], "rat MR 8 armour 4", spite="off"),
    "burst heart": lambda: Battle([delver(weapons=HEAVY, st=5, armour=30)], "rat MR 3 armour 30", heart_burst=True),
    "load": lambda: Battle([delver(weapons=(HEAVY[0].but(weight=900),))], "rat MR 12 armour 4", fatigue="load"),
    "tired monster": lambda: Battle([delver(dice=1, con=50)], "rat MR 3 armour 5", spite="off"),
    "lucky armour": lambda: Battle(
        [delver(armour=90, magic=True, lk=15, con=8)], "troll MR 70", magic_armour_spite="luck"
    ),
    "halving armour": lambda: Battle(
        [delver(armour=200, magic=True, con=8), delver("B", armour=200)], "troll MR 200", magic_armour_spite="half"
    ),
    "effects": lambda: Battle(
        [
            delver(dice=4, effects=(Effect(name="Whammy", rounds=1, dice_factor=3),)),
            Character(name="Hound", mr=Gauge.full(20), effects=(Effect(name="rage", rounds=2, dice_factor=2),)),
        ],
        "troll MR 60",
    ),
    "bleeding": lambda: Battle(
        [delver(dice=4, injuries=(Injury(location="neck", severity="maimed", bleed=3),)), delver("B", 2)],
        "troll MR 22",
        dead_at=-10,
    ),
    "a lost round": lambda: Battle(
        [*TRIO, delver("D", 9, injuries=(Injury(location="head", severity="crippled", hindrances=(LOST_ROUND,)),))],
        "troll MR 110",
    ),
    "separate melees": lambda: (
        Battle(TRIO, "orc MR 18; ogre MR 36; goblin MR 24")
        .set("A", melee="door")
        .set("orc", melee="door")
        .set("C", melee="stairs")
        .set("goblin", melee="stairs")
    ),
    "an onlooker": lambda: Battle(TRIO, "orc MR 75; ogre MR 90").set("ogre", melee="outside"),
    "under way": lambda: Battle(TRIO, "troll MR 88").round(dice=Seeded(3)).set("C", collapsed=1),
}


@pytest.mark.parametrize("case", CASES)
def test_each_rule_agrees(case):
    assert_agrees(CASES[case](), fights=100)


def test_a_stalemate_is_warned_of_and_stops_at_100_rounds():
    battle = Battle([delver(armour=40)], "golem MR 10 armour 40", spite="off", fatigue="off")
    forecast = assert_agrees(battle, fights=2)
    assert (forecast.stalemate, forecast.rounds, forecast.harmless) == (1, (100, 100, 100), ("delvers", "foes"))


def test_odd_hits_go_to_non_wizards_first():
    """The trap deals exactly 5, and then the survivor kills it."""
    party = [delver("Wizard", 0, 99, con=3, type="wizard"), delver("Fang", 0, 99, con=3)]
    battle = Battle(party, "trap MR 1", surprised="delvers").set("trap", sheet=delver("trap", 0, 5).but(id=-1))
    assert [fate.dead for fate in assert_agrees(battle, fights=2).fates] == [0, 1]


@pytest.mark.parametrize("word", ["all", "max6", "max10", "factor10", "halve", "avg6"])
def test_a_pool_has_its_shortcut_s_mean_and_spread(word):
    shortcut = parse_shortcut(word)
    total, sixes = roll(np.full(40_000, 66), np.random.default_rng(0), shortcut)
    assert total.mean() == pytest.approx(231, abs=1)
    assert total.std() == pytest.approx(shortcut.deviation(66), rel=0.02)
    assert sixes.mean() == pytest.approx(11, abs=0.2)


def test_spite_is_never_wasted_on_the_dead():
    life = np.array([[1], [0], [9]]).repeat(10_000, axis=1)
    struck = scatter(np.full(10_000, 3), life, np.random.default_rng(0))
    assert (struck.sum(axis=0) == 3).all() and (struck <= life).all()
    assert struck[0].mean() == pytest.approx(7 / 8, abs=0.01)


def test_a_huge_fight_is_sampled_less_and_says_so():
    giants = [delver(f"Giant {number}", dice=2_000, adds=2_000, con=9_000) for number in range(30)]
    forecast = proposing(giants).forecast(parse_foes("100 trolls MR 3100"), effort=EFFORT // 20)
    assert 200 <= forecast.fights < FIGHTS
    assert forecast.margin > 1 / forecast.fights


def test_rolled_foes_are_rolled_afresh():
    party = proposing(TRIO)
    each = [party.forecast(parse_foes(f"{count} orcs MR 30"), 2_000).win for count in (1, 2, 3, 4)]
    mixed = party.forecast(parse_foes("1d4 orcs MR 30"), 4_000)
    assert mixed.lineups == 200
    assert abs(mixed.win - statistics.mean(each)) < mixed.margin < 0.08


def test_the_even_mr():
    attack = party_attack(TRIO, Switches())
    assert (attack, strength(attack), even_mr(72)) == (CombatDice(dice=10, adds=37), 72, 80)
    assert [even_mr(each) for each in (-9, 3.5, 16, 16.5, 75.5, 76)] == [10, 10, 10, 20, 80, 90]


def test_the_tiers():
    advice = advise(proposing(TRIO, fatigue="off"), monsters=1)
    assert [each.mr for each in advice.proposals] == [65, 80, 95, 105, 110, 120, 130]
    assert advice.proposals[3].tier == "Good Fight" and advice.proposals[3].forecast.win < 0.003
    with pytest.raises(Refusal, match="Ask for fewer"):
        advise(proposing([delver()]), monsters=100)


def test_the_mr_for_a_chance():
    [found] = advise(proposing(TRIO, fatigue="off"), monsters=1, wanted=0.2).proposals
    assert found.mr == 95


def test_a_split_keeps_the_whole_mr():
    assert list(map(str, split(80, 3, "orcs"))) == ["2 orc: MR 27", "orc: MR 26"]


def test_a_killing_attack_takes_the_lowest_con():
    assert likely_victim(MIXED).name == "Mirelle"


def test_only_what_could_matter_is_said_to_be_left_out():
    plain = Battle([delver()], "orc MR 9 1/2")
    assert omissions(plain.fight, plain.switches) == {}
    battle = Battle(MIXED, "ogre MR 60 3/stun; asp MR 5 poison", hits="choose")
    assert omissions(battle.set("Hound", declared=Melee(kind="defend")).fight, battle.switches) == {
        "spells": ["Mirelle"],
        "berserking": ["Fang"],
        "the special 3/stun": ["ogre"],
        "poison with no stated effect": ["asp"],
        "defending": ["Hound"],
        "re-allotting hits": [],
    }


@pytest.mark.parametrize("trait", ["regenerates 1", "only magic", "immune to spells", "flees at MR 3", "1 at a time"])
def test_a_trait_is_played_by_real_rounds_and_named_by_plain_melee(trait):
    battle = Battle([delver()], f"2 trolls MR 9, {trait}")
    assert needs_real_rounds(battle.fight, battle.switches)
    assert list(omissions(battle.fight, battle.switches).values()) == [["troll 1", "troll 2"]]
    assert omissions(battle.fight, battle.switches, in_real_rounds=True) == {}


def test_real_rounds_are_not_used_for_what_they_would_not_play_either():
    battle = Battle([*MIXED, delver(effects=(Effect(name="cursed"),))], "ogre MR 60 3/stun; asp MR 5 poison")
    assert not needs_real_rounds(battle.fight, battle.switches)
    assert omissions(battle.fight, battle.switches, in_real_rounds=True)["cursed"] == ["Fang"]


def test_real_rounds_give_a_chance_that_is_known_exactly():
    """The wisp flees after one round, in which its 1d6+1 kills unless Fang's 1d6 is as high: 15 times in 36."""
    battle = Battle([delver(con=1)], "wisp MR 1, armour 9, flees at MR 1", spite="off")
    forecast = forecaster(battle).in_real_rounds(fights=1_000)
    assert (forecast.fights, forecast.rounds) == (1_000, (1, 1, 1))
    assert abs(forecast.win - 15 / 36) < forecast.margin < 0.032
    assert forecast.fates[0].dead == forecast.loss == pytest.approx(1 - forecast.win)


def test_real_rounds_stop_at_their_effort_and_roll_up_foes_for_each_fight():
    forecast = proposing(TRIO).in_real_rounds(parse_foes("1d4 orcs MR 30, regenerates 1"), effort=1_000)
    assert 10 < forecast.fights == forecast.lineups < 100
    assert 0 < forecast.win < 1 and forecast.margin > 0.08


def test_real_rounds_stop_when_time_is_up():
    forecast = forecaster(Battle(TRIO, "orc MR 9")).in_real_rounds(has_time=iter([True, True, False]).__next__)
    assert forecast.fights == 3 and forecast.margin > 0.5


def test_who_gets_away_has_not_fallen():
    flight = Stunt(kind="flee", save=Save(attributes=("lk",)))
    battle = Battle([delver(con=1, lk=30)], "troll MR 90").set("Fang", standing=flight)
    forecast = forecaster(battle).in_real_rounds(fights=200)
    assert forecast.escape > 0.7 and forecast.win == forecast.stalemate == 0
    assert forecast.loss == forecast.any_death == pytest.approx(1 - forecast.escape)
