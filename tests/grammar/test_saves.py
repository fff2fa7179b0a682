"""Saving rolls as people type them."""

import pytest

from grammar.saves.asks import parse_ask
from rules.base.errors import NotationError, Refusal
from rules.saves.saving_roll import Ask, Option, Save

LEVEL_2_LUCK = (
    "lk 2|2 lk|lk2|sr2 lk|l2 luck|L2SR on LK|L2-SR on Luck|L2 LK SR|level 2 Luck SR|SRlvl2 for lk|"
    "Lvl 2 saving roll on his Luck|2nd level saving roll vs Luck|second level Luck saving roll|"
    "L2SR against Luck. (25 - LK)|slightly difficult luck|LUK 2.|**L2SR** on Lück|L2SR (Luck)|L2SR (25 – LK)|"
    "make a 2nd-level SR vs. Luck|luck, level two|L2SR-LK|slightly difficult luck 2"
)


@pytest.mark.parametrize("text", LEVEL_2_LUCK.split("|"))
def test_level_2_on_luck(text):
    assert parse_ask(text) == Ask(options=(Option(saves=(Save(attributes=("lk",), level=2),)),))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("lk", "L1 LK"),
        ("lk ?", "Open LK"),
        ("lk 10", "L10 LK"),
        ("lk level 100", "L100 LK"),
        ("epic mana", "L5 POW"),
        ("sp 2", "L2 SPD"),
        ("dex 2 +3", "L2 DEX +3"),
        ("con −3", "L1 CON -3"),
        ("dex 2 with Lockpicking", "L2 DEX with Lockpicking"),
        ("dex 2 with hide and seek (+1) or lk 3", "L2 DEX +1 with hide and seek|L3 LK"),
        ("best of st, dex 2", "L2 best of ST/DEX"),
        ("worst of st and dex 2 or lk 1", "L2 worst of ST/DEX|L1 LK"),
        ("L3SR on the average of ST, IQ and DEX", "L3 average of ST/IQ/DEX"),
        ("spd 2 or lk 3 or dex 5", "L2 SPD|L3 LK|L5 DEX"),
        ("spd 2, lk 3 or dex 5", "L2 SPD|L3 LK|L5 DEX"),
        ("L2SR on either Luck or Speed", "L2 LK|L2 SPD"),
        ("luck or speed level 2", "L2 LK|L2 SPD"),
        ("lk 2 or spd", "L2 LK|L1 SPD"),
        ("iq 2 and spd 2", "L2 IQ and L2 SPD"),
        ("two L2SRs on INT and SPD", "L2 IQ and L2 SPD"),
        ("two L2SRs on luck", "L2 LK and L2 LK"),
        ("(iq 2 and spd 2) or lk 3", "L2 IQ and L2 SPD|L3 LK"),
        ("iq 2 and (spd 2 or lk 3)", "L2 IQ and L2 SPD|L2 IQ and L3 LK"),
    ],
)
def test_forms(text, labels):
    assert [option.label for option in parse_ask(text).options] == labels.split("|")


@pytest.mark.parametrize("text", ["lk 14 level 2", "lk=14 2", "lk 14 2", "L2SR on Luck 14", "2 lk (14)"])
def test_a_given_value(text):
    assert parse_ask(text).options[0].saves == (Save(attributes=("lk",), level=2, given=14),)


@pytest.mark.parametrize(
    ("text", "importance", "task"),
    [
        ("lk 2 critical to grab the ledge", "critical", "grab the ledge"),
        ("Stressful lk 2: Grab Éowyn", "stressful", "Grab Éowyn"),
        ("lk 2 to run and hide (colour)", "color", "run and hide"),
        ("L2 luck roll to avoid 2d6 damage", None, "avoid 2d6 damage"),
        ("lk 2 save the child", None, "save the child"),
        ("(lk 2) to mix the color", None, "mix the color"),
    ],
)
def test_importance_and_task(text, importance, task):
    ask = parse_ask(text)
    assert (ask.options[0].label, ask.importance, ask.task) == ("L2 LK", importance, task)


@pytest.mark.parametrize(
    ("text", "position", "says"),
    [
        ("lk 14", 3, "Is 14 the level"),
        ("iq 2 and spd 2 or lk 3", 15, "brackets"),
        ("lk 2, dex 3", 6, r"\(or\)"),
        ("lk 2 dex 3", 5, "Join"),
        ("lukc 2", 0, "an attribute"),
        ("level 2", 7, "an attribute"),
        ("lk 2 or", 7, "ends too soon"),
        ("lk 0", 3, "level 1"),
        ("lk 2 3 4", 5, "too many"),
        ("lk 2.5", 4, "could not read"),
        ("lk 2 +1d6", 7, "part of the roll"),
        ("lk 2 to jump +3", 13, "part of the roll"),
        ("lk 2 to jump or dex 3", 13, "part of the roll"),
        ("L2SR on Luck (30 - LK)", 13, "means level 3"),
        ("three L2SRs on IQ and SPD", 0, "names 2"),
    ],
)
def test_errors(text, position, says):
    with pytest.raises(NotationError, match=says) as caught:
        parse_ask(text)
    assert caught.value.position == position
    parse_ask(caught.value.example)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("lk level 101", "at most 100"),
        ("lk=100001 1", "100,000"),
        (" or ".join(f"lk level {level}" for level in range(1, 12)), "10 alternatives"),
        (" and ".join(["lk 1"] * 11), "10 saving rolls"),
    ],
)
def test_limits(text, named):
    with pytest.raises(Refusal, match=named):
        parse_ask(text)
