from fractions import Fraction
from itertools import product

import pytest

from play.shots.locations import standard_locations
from rules.base.errors import Refusal
from rules.base.values import Gauge
from rules.characters.character import Character
from rules.characters.gear.items import Armour, Weapon
from rules.characters.health import injuries
from rules.feats import falls
from rules.feats.kinds import Drop
from rules.shots import hits
from rules.shots.actions import CallShot
from rules.shots.locations import aimed_at, find_spot
from rules.table.switches import Switches
from tests.support.dice import Loaded

SABRE, DIRK = Weapon(name="sabre", dice=3, held=1), Weapon(name="dirk", dice=2, held=1)
POLEAXE, SHIELD = Weapon(name="poleaxe", dice=7, two_handed=True, held=1), Armour(name="target shield", hits=4)


def spot(name):
    return find_spot(name, standard_locations())


def hurt(*names):
    held = ()
    for severity, location in (name.split(maxsplit=1) for name in names):
        held = injuries.with_injury(held, spot(location).injury(severity))
    return held


def delver(con=25, **fields):
    attributes = {"st": 12, "dex": 12, "spd": 13, "con": con}
    return Character(name="Ada", attributes={key: Gauge.full(value) for key, value in attributes.items()}, **fields)


def hit(victim, location, damage, *faces, critical=False):
    dice = Loaded(*faces)
    blow = hits.land(victim, spot(location), damage, 6, dice, Switches(), critical=critical)
    assert not dice.faces
    return blow


@pytest.mark.parametrize(
    ("critical", "boundaries"),
    [
        (False, {15: None, 14: "injured", 10: "injured", 9: "crippled", 8: "crippled", 1: "crippled", 0: "maimed"}),
        (True, {20: None, 19: "injured", 15: "injured", 14: "crippled", 6: "crippled", 5: "maimed", -3: "maimed"}),
    ],
)
def test_both_sides_of_each_boundary(critical, boundaries):
    assert {total: injuries.severity_of(total, critical=critical) for total in boundaries} == boundaries


@pytest.mark.parametrize(
    ("location", "d20", "level", "injured", "maimed"),
    [
        ("chest", -2, 2, "-2 ST", "-4 ST, cannot run, bleed 2"),
        ("abdomen", -4, 3, "-1 ST, -1 DEX", "-2 ST, -2 DEX, cannot run, bleed 2"),
        ("arm", -4, 3, "-2 ST", "-4 ST, holds no weapon or shield, bleed 1"),
        ("leg", -4, 3, "-2 DEX, SPD × 3/4", "-4 DEX, SPD × 1/2, cannot stand, bleed 1"),
        ("hand", -6, 4, "-2 DEX", "-4 DEX, holds no weapon, bleed 1"),
        ("foot", -6, 4, "SPD × 3/4", "-2 DEX, SPD × 1/2, cannot walk, bleed 1"),
        ("groin", -6, 4, "-2 DEX", "-4 DEX, loses the next round, bleed 2"),
        ("head", -6, 4, "-2 IQ", "-4 IQ, -2 DEX, loses the next round, unconscious, bleed 1"),
        ("face", -8, 5, "-2 CHR", "-4 CHR, -2 DEX, blind, bleed 1"),
        ("neck", -8, 5, "-2 ST", "-4 ST, cannot speak or cast, bleed 3"),
    ],
)
def test_the_standard_locations(location, d20, level, injured, maimed):
    row = spot(location).location
    assert (row.d20, row.level) == (d20, level)
    assert [spot(location).injury(each).words() for each in ("injured", "maimed")] == [injured, maimed]
    assert row.shock == (location in ("head", "neck", "chest", "abdomen", "groin"))
    assert row.backstab == (location not in ("face", "groin"))


@pytest.mark.parametrize(
    ("typed", "target", "location"),
    [
        ("ogre's left arm", "ogre's", "left arm"),
        ("orc 2 R leg", "orc 2", "right leg"),
        ("the head hunter's head", "the head hunter's", "head"),
        ("Fang arm (left)", "Fang", "left arm"),
        ("Fang feet", "Fang", "right foot"),
    ],
)
def test_a_target_and_location_typed_together(typed, target, location):
    found, where = aimed_at(CallShot(typed), standard_locations())
    assert (found, where.name) == (target, location)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("tail", "chest, abdomen, arm, leg, hand, foot, groin, head, face or neck"),
        ("h", "hand or head"),
        ("left head", "no left"),
    ],
)
def test_a_location_that_is_not_clear(typed, why):
    with pytest.raises(Refusal, match=why):
        spot(typed)


def test_effects_add_across_locations_but_only_the_worst_of_one_counts():
    sheet = delver(injuries=hurt("crippled left arm", "injured left arm", "injured right arm", "injured left hand"))
    assert (sheet.value("st"), sheet.value("dex")) == (12 - 4 - 2, 12 - 2)
    assert injuries.bleeding(hurt("maimed neck", "maimed left foot", "maimed neck")) == 4


def test_speed_is_multiplied_and_rounded_once():
    lame = hurt("injured left leg", "injured right foot")
    assert injuries.speed_factor(lame) == Fraction(9, 16)
    assert delver(injuries=lame).value("spd") == 7


def test_a_maimed_head_knocks_out_until_it_mends():
    assert delver(injuries=hurt("maimed head")).condition(Switches()) == "down"
    assert delver(injuries=injuries.after_rest(hurt("maimed head"), 7)).condition(Switches()) == "up"


def test_a_class_a_week_and_short_rests_add_up():
    maimed = hurt("maimed left leg")
    assert injuries.after_rest(maimed, 6)[0].severity == "maimed"
    assert injuries.after_rest(injuries.after_rest(maimed, 6), 1) == hurt("crippled left leg")
    assert injuries.after_rest(maimed, 14) == hurt("injured left leg")
    assert injuries.after_rest(maimed, 21) == ()
    assert injuries.after_rest((spot("arm").injury("maimed", severed=True),), 700)[0].name == "severed right arm"


def test_only_an_uninjured_hit_meets_armour():
    assert hit(delver(), "arm", 10, 13).victim.value("con") == 21
    injured = hit(delver(), "arm", 10, 12)
    assert (injured.victim.value("con"), injured.injury.name) == (15, "injured right arm")


@pytest.mark.parametrize(
    ("faces", "strength"),
    [((8, 8), 12), ((8, 7, 4), 8), ((7, 13), 12), ((7, 12, 4, 3), 5), ((7, 1, 6, 6), 1)],
)
def test_shock_is_saved_against_on_con_as_it_stood_and_leaves_1_st(faces, strength):
    assert hit(delver(), "head", 20, *faces).victim.gauge("st").current == strength


def test_a_maiming_shock_is_three_dice_against_20():
    assert hit(delver(), "chest", 1, 3, 18, critical=True).shock.dice == ()
    assert hit(delver(), "chest", 1, 3, 17, 1, 2, 3, critical=True).shock.after == 6


def test_a_natural_die_settles_a_shock_save_but_not_the_check():
    assert hit(delver(con=5), "chest", 1, 1, 20, critical=True).shock.dice == ()
    assert hit(delver(con=130), "chest", 1, 1, 1, 2).shock.dice == (2,)
    assert hit(delver(con=140), "chest", 1, 1).injury is None


def test_a_rated_monster_checks_on_its_mr_and_ignores_shock():
    blow = hit(Character(name="ogre", mr=Gauge(current=59, max=80)), "head", 20, 4)
    assert (blow.check.total, blow.injury.name, blow.shock, blow.victim.mr.current) == (9, "crippled head", None, 39)


@pytest.mark.parametrize(("damage", "die", "name"), [(25, 3, "severed"), (24, 3, "maimed"), (25, 4, "crippled")])
def test_a_maiming_hit_that_kills_severs(damage, die, name):
    assert hit(delver(), "arm", damage, die, critical=True).injury.name == f"{name} right arm"


@pytest.mark.parametrize(
    ("weapons", "armour", "location", "dropped"),
    [
        ((SABRE, DIRK), (), "right hand", ("sabre",)),
        ((SABRE, DIRK), (), "left hand", ("dirk",)),
        ((SABRE,), (SHIELD,), "left hand", ()),
        ((SABRE,), (SHIELD,), "left arm", ("target shield",)),
        ((SABRE,), (SHIELD,), "right arm", ("sabre",)),
        ((POLEAXE,), (), "left arm", ("poleaxe",)),
        ((POLEAXE,), (), "left leg", ()),
    ],
)
def test_a_crippled_limb_drops_what_it_held(weapons, armour, location, dropped):
    blow = hit(delver(weapons=weapons, armour=armour), location, 1, 5)
    assert blow.dropped == dropped
    in_use = [each.name for each in blow.victim.weapons if each.held] + [
        each.name for each in blow.victim.armour if each.worn
    ]
    assert in_use == [each.name for each in (*weapons, *armour) if each.name not in dropped]


@pytest.mark.parametrize("cushion", [0, 2, 5, 11, 30])
def test_expected_fall_damage_is_the_mean_of_every_roll(cushion):
    def mean(count):
        return sum(max(0, sum(faces) - cushion) for faces in product(range(1, 7), repeat=count)) / 6**count

    assert falls.expected_damage(Drop(feet=25, shed=3), 0.3, cushion) == pytest.approx(0.3 * mean(1) + 0.7 * mean(4))


def test_expected_damage_is_smooth_where_counting_gives_way_to_the_curve():
    counted, curved = (falls.expected_damage(Drop(feet=feet), 0, cushion) for feet, cushion in ((505, 350), (515, 357)))
    assert curved == pytest.approx(counted * 1.02**0.5, abs=0.02)
