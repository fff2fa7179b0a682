"""Changes to a sheet, typed alone and inside the stakes of a roll."""

import pytest

from grammar.consequences.changes import parse_changes
from grammar.consequences.stakes import parse_stakes
from rules.base.errors import NotationError, Refusal


def written(changes):
    return ", ".join(
        f"{'max ' * each.lasting}{each.what}{each.how}{each.amount}{f' for {each.rounds}' * bool(each.rounds)}"
        for each in changes
    )


@pytest.mark.parametrize(
    ("texts", "read"),
    [
        ("con -3|-3 con|CON − 3.|con-3|con: -3|lose 3 Constitution|lose 3 points of con|3 con damage", "con-3"),
        ("con -3, ap +100|con -3 ap +100|-3 con and +100 xp|con -3; 100 ap", "con-3, ap+100"),
        ("3 damage|damage 3|take 3 hits|3 points of damage|3 fire damage", "life-3"),
        ("heal 4|heal 4 points|recover 4 damage", "life+4"),
        ("heal 4 st", "st+4"),
        ("48 sp|sp +48|gain 48 silver pieces", "sp+48"),
        ("gp -1d6x10|pay 1d6x10 gold", "gp-1d6x10"),
        ("-10 gp 5 sp|pay 10 gp and 5 sp", "gp-10, sp-5"),
        ("lose 3 con, 2 st", "con-3, st-2"),
        ("ap +1,000", "ap+1,000"),
        ("+2 dex|+2dex|+2 dx", "dex+2"),
        ("st +2 for 3 rounds|st +2 for 6 minutes", "st+2 for 3"),
        ("st +2 for 3 turns", "st+2 for 15"),
        ("sp +2 for a round", "spd+2 for 1"),
        ("max con +1|con max +1|+1 max con|con +1 permanently", "max con+1"),
        ("con = 9|set con to 9", "con=9"),
        ("con = 9/12", "max con=12, con=9"),
        ("mr -5", "mr-5"),
        ("adds +2 for 1 round", "adds+2 for 1"),
    ],
)
def test_changes(texts, read):
    for text in texts.split("|"):
        assert written(parse_changes(text)) == read, text


@pytest.mark.parametrize(
    ("text", "position", "says"),
    [
        ("con 3", 4, "which way"),
        ("con -", 5, "an amount"),
        ("con -1.5", 5, "an amount"),
        ("cno -3", 0, "what to change"),
        ("con -3 4", 8, "what to change"),
        ("con -2d1daro", 8, "never end"),
        ("-3 damage", 0, "heal"),
        ("gain -3 con", 0, "disagree"),
        ("max st +1 for 2 rounds", 10, "timed or permanent"),
        ("damage = miss", 0, "stakes"),
    ],
)
def test_errors(text, position, says):
    with pytest.raises(NotationError, match=says) as caught:
        parse_changes(text)
    assert caught.value.position == position
    parse_changes(caught.value.example)


def outline(stakes):
    parts = [written(stakes.changes), " | ".join(option.label for option in stakes.then)]
    return " then ".join(parts).removesuffix(" then ").strip() + (
        f" else [{outline(stakes.then_failure)}]" if stakes.then_failure else ""
    )


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("You fall: 2d6 damage", "life-2d6"),
        ("You slip—2d6 damage.", "life-2d6"),
        ("The spikes do **2d6+3** damage (ouch)", "life-2d6+3"),
        ("damage = miss", "life-miss"),
        ("You take damage equal to the miss", "life-miss"),
        ("It drinks deep: lose 1d6 ST and 2 damage", "st-1d6, life-2"),
        ("con -3", "con-3"),
        ("+50 gp", "gp+50"),
        ("You grab 3d6x10 gp", "gp+3d6x10"),
        ("You find 50 gp and a gem", "gp+50"),
        ("then con 2", "then L2 CON"),
        ("then con -3", "con-3"),
        ("then con 2 or 1d6 damage", "then L2 CON else [life-1d6]"),
        ("Poison! Then make a L2SR on CON, or die.", "then L2 CON else []"),
        ("2d6 damage, then con 2 or lk 3 or con -3", "life-2d6 then L2 CON | L3 LK else [con-3]"),
        ("then con 2. On a miss, 3 damage", "then L2 CON else [life-3]"),
        ("then con 2 or lose 1d6 st, then lk 1 or 3 damage", "then L2 CON else [st-1d6 then L1 LK else [life-3]]"),
    ],
)
def test_stakes(text, read):
    stakes = parse_stakes(text)
    assert (stakes.text, outline(stakes)) == (text, read)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "you fall 20 feet, then the door shuts",
        "then luck runs out",
        "The ogre takes 2d6 damage",
        "2d6 damage to the ogre",
        "You avoid 2d6 damage",
        "a ring worth 50 gp",
        "it hits 3 times",
        "You miss the ledge",
        "Room 2, St John's",
    ],
)
def test_prose_holds_nothing(text):
    assert outline(parse_stakes(text)) == ""


@pytest.mark.parametrize(
    "text",
    ["99999d6 damage", "Ouch: 1d0 damage", "then con 14", "it saps 1d6 ST", "damage = miss x 2", "2d6+miss damage"],
)
def test_stakes_that_cannot_be_played_are_refused_when_they_are_set(text):
    with pytest.raises(Refusal):
        parse_stakes(text)
