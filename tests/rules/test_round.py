import pytest

from play.engine.lists import STARTER_LISTS
from rules.characters.gear.items import Coins, Item, Weapon
from rules.characters.gear.wielding import hindrance
from rules.characters.health.effects import Effect
from rules.characters.ratings import mr_adds, mr_dice
from rules.fights.attacks import melee_attack, rated_attack
from rules.fights.orders import Magic, Melee, Missile, Stunt, shot_level
from rules.fights.round.hits import equal_shares
from rules.fights.round.missiles import catch_level
from rules.fights.solo import harmless_sides
from rules.fights.spoils import shares_of, worth
from rules.magic.spells import Casting
from rules.saves.saving_roll import Save
from tests.support.fights import Battle, delver

BOW = Weapon(name="bow", dice=2, missile="fired", held=1, ammo=5)
SHOT = Missile(target=-1, weapon="bow", level=2)
FLEE = Stunt(kind="flee", save=Save(attributes=("spd",)))
HIT, MISS = (4, 5), (2, 3)
POST = "post 0d+0 CON 100"


def archer(name="Lyra", **more):
    """Hits a level 2 shot with a 9, and has +12 missile adds."""
    return delver(name, weapons=(BOW,), dex=18, **more)


def cast(name, target, times=1):
    [spell] = [each for each in STARTER_LISTS.spells if name in (each.name, *each.aliases)]
    return Magic(casting=Casting(spell=spell, times=times), target=target)


@pytest.mark.parametrize(("mr", "dice", "adds"), [(10, 2, 5), (80, 9, 40), (93, 10, 47), (1, 1, 1), (9, 1, 5)])
def test_a_rating_gives_dice_and_adds(mr, dice, adds):
    assert (mr_dice(mr), mr_adds(mr)) == (dice, adds)


def test_ten_orcs_apart_and_as_a_horde():
    apart = Battle([], "10 orcs MR 30")
    attacks = [melee_attack(each, apart.switches) for each in apart.fight.fighters]
    assert (sum(each.dice for each in attacks), sum(each.adds for each in attacks)) == (40, 150)
    assert str(rated_attack(apart.fight.fighters, apart.switches)) == "31d6+150"
    assert Battle([delver(con=999)], "horde of 10 orcs MR 30").round(1, *[2] * 31).totals == [1, 212]


def test_loser_takes_one_and_winner_one_spite():
    battle = Battle([delver(dice=4, adds=3, st=24)], "bandit ST 27 CON 12 sabre 3d+4").round(1, 1, 5, 6, 2, 2, 6)
    assert battle.totals == [28, 29]
    assert [(harm.hits, harm.spite, harm.after) for harm in battle.report.harms] == [(1, 0, 11), (0, 1, 11)]


def test_a_spell_lands_though_the_troll_wins():
    party = [delver("Merlin", type="wizard", iq=15, st=13), delver(dice=4, adds=8)]
    battle = Battle(party, "troll MR 50").set("Merlin", declared=cast("TTYF", -1)).round(3, 3, 3, 3, 2, 2, 2, 3, 3, 3)
    assert battle.totals == [35, 40]
    assert battle.lives() == [10, 9, 35]
    assert (battle["Merlin"].sheet.value("pow"), battle["Merlin"].sheet.ap) == (6, 6)


def test_direct_damage_is_not_dealt_twice():
    party = [delver("Merlin", iq=15, st=13), delver(adds=20)]
    battle = Battle(party, "ogre 0d+30 CON 50 armour 2").set("Merlin", declared=cast("TTYF", -1))
    assert battle.round(5).report.clashes[0].hits == 0
    assert battle.life("ogre") == 35


def test_strain_comes_at_half_of_st_and_the_spell_still_works():
    battle = Battle([delver("Merlin", st=12)], POST).set("Merlin", declared=cast("TTYF", -1)).round(1, 4)
    assert "Merlin is strained, and cannot walk for 3 min" in battle.told
    assert battle.life("post") == 88
    assert "Merlin is strained, and fights instead" in battle.set("Merlin", declared=FLEE).round(1).told


def test_the_slain_roll_nothing_and_the_wounded_as_they_stood():
    party = [delver("A", st=13), delver("B", st=13)]
    battle = (
        Battle(party, "rat MR 5; orc MR 20").set("A", declared=cast("TTYF", -1)).set("B", declared=cast("TTYF", -2))
    )
    assert battle.round(1, 1, 1).totals == [24, 13]
    assert battle.lives()[2:] == [0, 8]


def test_a_spell_multiplies_this_rounds_dice_and_then_wears_off():
    battle = Battle([delver("Merlin", st=13), delver(dice=2)], POST).set("Merlin", declared=cast("Vorpal Blade", 2))
    assert battle.round(1, 1, 1, 1).totals == [4, 0]
    assert battle["Fang"].sheet.effects == ()


def test_a_timed_boon_counts_for_its_rounds():
    battle = Battle([delver(effects=(Effect(name="ST +2", rounds=2, attributes={"st": 2}),))], POST)
    assert [battle.round(1).totals[0] for _ in range(3)] == [3, 3, 1]


def test_odd_hits_go_to_non_wizards_first():
    assert equal_shares(17, [delver()] * 3) == [6, 6, 5]
    assert equal_shares(17, [delver(type="wizard"), delver(), delver()]) == [5, 6, 6]


def test_overkill_is_lost():
    assert Battle([delver(adds=39)], "rat 0d+0 CON 2; ogre 0d+0 CON 50").round(1).lives() == [12, 0, 30]


@pytest.mark.parametrize(("armour", "taken"), [(20, 2), (7, 5), (11, 2)])
def test_spite_is_a_floor(armour, taken):
    assert Battle([delver(dice=2)], f"{POST} armour {armour}").round(6, 6).life("post") == 100 - taken


def test_a_tie_has_spite_both_ways_and_one_die_picks_each_victim():
    battle = Battle([delver("A"), delver("B")], "orc 2d+0 CON 9").round(6, 6, 6, 6, 2, 2)
    assert battle.lives() == [12, 10, 7]


def test_spite_passes_over_whoever_it_has_just_killed():
    battle = Battle([delver("A", con=1, adds=20), delver("B")], "orc 3d+0 CON 99").round(1, 1, 6, 6, 6, 1)
    assert battle.lives()[:2] == [0, 10]


def test_a_special_fires_on_its_sixes_and_may_pay_more_spite():
    assert "ogre sets off stun" in Battle([delver(adds=40)], "ogre MR 20 3/stun").round(1, 6, 6, 6).told
    assert not Battle([delver(adds=40)], "ogre MR 20 3/stun").round(1, 6, 6, 5).told
    assert Battle([delver(adds=40)], "spider MR 20 1/2").round(1, 6, 6, 5).life("Fang") == 8


def test_shot_and_catch_levels():
    assert [shot_level(), shot_level("near"), shot_level("far", "small"), shot_level("extreme", "huge")] == [2, 4, 9, 4]
    assert [catch_level(name) for name in ("spear", "longbow", "sling", "crossbow")] == [3, 4, 5, 5]


@pytest.mark.parametrize(("missile", "adds"), [("fired", 12), ("thrown", 0)])
def test_fired_and_thrown_adds(missile, adds):
    sheet = delver(weapons=(BOW.but(missile=missile),), st=3, dex=18)
    battle = Battle([sheet], POST).set("Fang", declared=SHOT).round(*HIT, 1, 1)
    assert battle.life("post") == 98 - adds
    assert (battle["Fang"].sheet.weapons[0].ammo, battle["Fang"].sheet.ap) == (4, 9 * 2 * 5)


def test_missiles_use_the_armour_first():
    battle = Battle([archer(), delver(adds=9)], f"{POST} armour 16").set("Lyra", declared=SHOT).round(*HIT, 1, 1, 1)
    [harm] = battle.report.harms
    assert (harm.missile, harm.hits, harm.stopped, harm.after) == (14, 10, 16, 92)


def test_english_raises_the_shot_and_the_catch():
    battle = Battle([archer()], "monk 1d+0 CON 50 DEX 40").set("monk", catching="first")
    battle.set("Lyra", declared=SHOT.but(english=2)).round(6, 6, 2, 3, 2, 3, 1)
    assert [event.working.split("(")[1][:6] for event in battle.report.events] == ["L4 DEX", "L6 DEX"]
    assert (battle.life("monk"), battle.totals) == (50, [0, 1])


def test_a_failed_catch_costs_the_round():
    battle = Battle([archer()], "monk 1d+9 CON 50 DEX 10").set("monk", catching="first").set("Lyra", declared=SHOT)
    assert battle.round(*HIT, *MISS, 1, 1).totals == [14, 0]


@pytest.mark.parametrize(("choice", "first"), [("first", "monk"), ("second", "Lyra")])
def test_the_higher_dex_chooses_who_shoots_first(choice, first):
    battle = Battle([archer()], "monk 1d+0 CON 50 DEX 19").set("Lyra", declared=SHOT, catching="first")
    battle.set("monk", declared=Missile(target=1, level=2), catching=choice).round(*MISS, *MISS)
    assert battle.report.events[0].name == first


def test_a_hopeless_shot_that_a_player_chose_waits_for_its_ap():
    battle = Battle([archer()], POST).set("Lyra", declared=SHOT.but(english=20, by_player=True)).round(*MISS)
    assert [(each.ap, each.held) for each in battle.report.earned] == [(5 * 22 * 5, True)]
    assert battle["Lyra"].sheet.ap == 0


def test_a_standing_shot_finds_the_next_foe():
    battle = Battle([archer()], "rat 0d+0 CON 5; ogre 0d+0 CON 50").set("Lyra", standing=SHOT)
    assert battle.round(*HIT, 1, 1).round(*HIT, 1, 1).lives() == [12, 0, 36]


def test_flight():
    battle = Battle([delver("A"), delver("B"), delver("C")], "orc 0d+9 CON 9")
    battle.set("A", declared=FLEE).set("B", declared=FLEE).round(*HIT, *MISS, 1)
    assert battle.lives()[:3] == [12, 8, 8]
    assert battle["A"].fled


def test_the_surprised_total_nothing_for_one_round():
    battle = Battle([delver()], "ogre MR 30", surprised="foes")
    assert battle.round(5).totals == [5, 0]
    assert battle.round(5, 1, 1, 1).totals == [5, 16]


def test_a_defenders_roll_deals_nothing():
    battle = Battle([delver("A", adds=9), delver("B", adds=9)], "orc 0d+5 CON 50").set(
        "A", declared=Melee(kind="defend")
    )
    assert battle.round(1, 1).life("orc") == 45


def test_berserk_starts_on_a_match_and_ends_when_spent():
    battle = Battle([delver(dice=3, adds=4, st=9, lk=20, type="warrior")], POST)
    battle.set("Fang", standing=Melee(kind="berserk"))
    assert (battle.round(1, 2, 3).totals[0], battle["Fang"].berserk) == (6 + 4 + 9, False)
    assert (battle.round(2, 2, 3, 6, 1).totals[0], battle["Fang"].berserk) == (14 + 4, True)
    assert battle.round(1, 3, 5, 2, 4).totals[0] == 1 + 1 + 5 + 6 + 4
    assert (battle["Fang"].sheet.value("st"), battle["Fang"].berserk) == (5, False)


def test_fatigue_collapse_and_rising():
    battle = Battle([delver(con=2, st=2, armour=99)], f"{POST} armour 99")
    assert [battle.round(1)["Fang"].sheet.value("st") for _ in range(4)] == [2, 2, 1, 0]
    assert battle["Fang"].collapsed == 1
    assert (battle.round()["Fang"].collapsed, battle["Fang"].sheet.value("st")) == (0, 1)


def test_a_heavy_weapon_costs_its_shortfall():
    battle = Battle([delver(weapons=(Weapon(name="maul", dice=1, st=15, held=1),))], POST)
    assert [battle.round(5)["Fang"].sheet.value("st") for _ in range(3)] == [9, 3, -9]
    assert battle["Fang"].collapsed == 9


def test_a_monster_tires_after_mr_rounds():
    battle = Battle([delver(armour=99)], "rat MR 2 armour 9")
    assert [battle.round(1, 5).totals[1] for _ in range(5)] == [6, 6, 6, 5, 4]


def test_two_weapons():
    sabre, dirk = Weapon(name="sabre", dice=3, adds=4, st=9, dex=10, count=2), Weapon(name="dirk", dice=2, st=1, dex=4)
    sheet = delver(st=10, dex=22, weapons=(sabre.but(held=1), dirk.but(held=1)))
    assert not hindrance(sheet, [sabre, dirk])
    assert "8 ST short" in hindrance(sheet, [sabre, sabre])
    assert Battle([sheet], POST).round(1, 1, 1, 1, 1).totals[0] == 5 + 4 + 10


def test_split_melees_share_a_round_and_winners_join_the_rest():
    battle = Battle([delver("A", adds=9), delver("B")], "ogre 0d+5 CON 50; rat 0d+0 CON 5")
    battle.set("A", melee="door").set("rat", melee="door").round(1, 1)
    assert battle.lives() == [12, 8, 50, 0]
    assert battle["A"].melee == ""


def test_a_stated_attack_wins_and_still_shrinks():
    battle = Battle([delver(adds=19, con=99)], "drake MR 20 5d6+1")
    assert battle.round(1, 1, 1, 1, 1, 1).totals == [20, 6]
    assert str(melee_attack(battle["drake"], battle.switches)) == "3d6-6"


def test_a_shortcut_pools_plain_dice_and_multiplies_spite():
    battle = Battle([delver("A", dice=4), delver("B", dice=6)], f"{POST} armour 99", dice="max6")
    assert battle.round(3, 6, 1, 6, 2, 5).totals[0] == 37
    assert battle.life("post") == 97
    assert "white (3+6) + red (1+6+2+5) × 2" in battle.report.rolls[0].working


def test_factoring_a_monster_and_rolling_a_special_apart():
    battle = Battle([delver(dice=0, armour=999)], "dragon MR 300", dice="factor10").round(6, 4, 4, 3)
    assert (battle.totals[1], battle.life("Fang")) == (293, 2)
    assert Battle([delver(dice=0, armour=999)], "wyrm MR 100 3/stun", dice="factor10").round(*[1] * 11).totals[1] == 61


def test_halves_are_only_shown():
    battle = Battle([delver(dice=13, adds=15)], POST, dice="halve").round(*[1] * 7)
    assert battle.report.rolls[0].working.startswith("6.5d6+7.5")
    assert battle.life("post") == 72


def test_worth_and_loot():
    battle = Battle([], "orc MR 11/20; bandit ST 10 IQ 8 CON 9/14 DEX 30")
    assert [worth(each.sheet) for each in battle.fight.fighters] == [20, 32]
    assert list(map(str, shares_of(Coins(gp=100), 3))) == ["33 gp, 3 sp, 4 cp", *["33 gp, 3 sp, 3 cp"] * 2]


def test_a_stalemate_is_seen_coming():
    for spite, harmless in (("off", ["delvers"]), ("sixes", [])):
        battle = Battle([delver()], "golem MR 10 armour 20", spite=spite)
        assert harmless_sides(battle.fight, battle.switches) == harmless


def _warrior(faces, **switches):
    battle = Battle([delver(type="warrior", level=3, armour=2, con=30)], "orc 0d+20 CON 9", **switches)
    return battle.round(*faces).life("Fang")


def _adds(**switches):
    return Battle([delver(st=6, spd=20, lk=20)], POST, **switches).round(1).totals[0]


def _shot(roll, damage, **switches):
    battle = Battle([archer(st=14, level=2)], "orc 0d+20 CON 99", **switches).set("Lyra", declared=SHOT)
    battle.round(*roll, *damage)
    return battle.totals[0], battle.life("orc")


def _sixes(**switches):
    return Battle([delver(dice=5)], "orc 5d+0 CON 12", **switches).round(*[6] * 10).lives()


def _second_round(faces, **switches):
    return Battle([delver(adds=27)], "orc MR 20", **switches).round(1, 1, 1, 1).round(1, *faces).totals[1]


def _rounds_lasted(**switches):
    battle = Battle([delver(con=4, gear=(Item(name="anvil", weight=100),))], POST, **switches)
    return next((number for number in range(9) if battle.round(1)["Fang"].sheet.value("st") < 12), None)


def _beaten(**switches):
    return (
        Battle([delver()], "orc 0d+16 CON 9", **switches)
        .round(1)["Fang"]
        .sheet.condition(Battle([], POST, **switches).switches)
    )


def _collapsed(faces, **switches):
    return Battle([delver(con=1, st=1)], POST, **switches).round(1).round(1, *faces).life("Fang")


def _enchanted(faces, **switches):
    party = [delver(adds=99, magic=True)]
    return 12 - Battle(party, "orc 4d+0 CON 999", **switches).round(1, 6, 6, 6, 6, *faces).life("Fang")


def _bitten(faces, **switches):
    return Battle([delver(adds=20)], "spider MR 9 poison", **switches).round(1, 6, *faces).told


def _cast(faces, **switches):
    battle = Battle([delver()], POST, **switches).set("Fang", declared=cast("TTYF", -1)).round(*faces)
    return battle["Fang"].sheet.value("st"), battle["Fang"].sheet.value("pow"), battle["Fang"].sheet.ap


@pytest.mark.parametrize(
    ("play", "faces", "switches", "outcome"),
    [
        (_warrior, [[1]], {}, 16),
        (_warrior, [[1]], {"warrior": "cumulative_adds"}, 19),
        (_warrior, [[1]], {"warrior": "double_armour"}, 15),
        (_warrior, [[1]], {"warrior": "adds_and_armour"}, 18),
        (_warrior, [[2] * 4], {"warrior": "level_dice"}, 20),
        (_adds, [], {}, 6),
        (_adds, [], {"speed_adds": True}, 14),
        (_adds, [], {"negative_adds": False}, 9),
        (_shot, [HIT, [1, 1]], {}, (14, 85)),
        (_shot, [HIT, [1, 1]], {"missile_adds": "double_dex"}, (16, 83)),
        (_shot, [HIT, [1, 1]], {"missile_adds": "personal"}, (10, 89)),
        (_shot, [HIT, [1, 1]], {"missiles_in_total": "never"}, (0, 85)),
        (_shot, [MISS, []], {}, (0, 99)),
        (_shot, [MISS, [1, 1]], {"missiles_in_total": "always"}, (14, 99)),
        (_shot, [MISS, [1, 1]], {"level_bonus": True}, (14, 85)),
        (_sixes, [], {}, [7, 7]),
        (_sixes, [], {"spite": "minus_one"}, [8, 8]),
        (_sixes, [], {"spite": "delvers_only"}, [12, 7]),
        (_sixes, [], {"spite": "off"}, [12, 12]),
        (_second_round, [[1]], {}, 4),
        (_second_round, [[1, 1, 1]], {"monster_dice": "keep"}, 6),
        (_rounds_lasted, [], {}, 4),
        (_rounds_lasted, [], {"fatigue": "load"}, 2),
        (_rounds_lasted, [], {"fatigue": "off"}, None),
        (_beaten, [], {}, "dead"),
        (_beaten, [], {"dead_at": -10}, "down"),
        (_collapsed, [[]], {}, 1),
        (_collapsed, [MISS], {"heart_burst": True}, 0),
        (_enchanted, [[]], {}, 4),
        (_enchanted, [[]], {"magic_armour_spite": "half"}, 2),
        (_enchanted, [MISS], {"magic_armour_spite": "luck"}, 4),
        (_enchanted, [HIT], {"magic_armour_spite": "luck"}, 1),
        (_bitten, [[]], {}, ["Fang is poisoned"]),
        (_bitten, [MISS], {"poison_spite": "luck"}, ["Fang is poisoned"]),
        (_bitten, [HIT], {"poison_spite": "luck"}, ["Fang escapes the poison"]),
        (_cast, [MISS], {}, (12, 6, 31)),
        (_cast, [MISS], {"magic_pool": "st"}, (6, 12, 31)),
        (_cast, [[]], {"strain": False}, (12, 6, 6)),
        (_cast, [MISS], {"importance": False}, (12, 6, 11)),
        (_cast, [MISS], {"failed_ap": "none"}, (12, 6, 6)),
    ],
)
def test_each_switch_changes_the_outcome(play, faces, switches, outcome):
    assert play(*faces, **switches) == outcome
