"""Stakes: each sentence is story, is applied, or is left for the GM."""

from types import SimpleNamespace

import pytest

from grammar.consequences.stakes import parse_stakes
from rules.base.errors import Refusal

PEOPLE = [SimpleNamespace(name="Fang"), SimpleNamespace(name="Gorz")]
APPLIED = {
    "2d6 damage": (
        "You fall: 2d6 damage|You slip—2d6 damage.|The dart hits for 2d6 damage|The spikes do **2d6** damage (ouch)"
        "|You lose your footing and take 2d6 damage.|The floor gives way and you take 2d6 damage."
        "|You can't hold on: 2d6 damage|You fall 30 feet, taking 2d6 damage.|If you fail, take 2d6 damage."
        "|The blade slices your leg for 2d6 damage.|You fall 20 ft. Take 2d6 damage.|You are hit for 2d6 damage."
        "|You slip. [[2d6 damage]] The ogre laughs at 3 hits.|2d6 damage. Armour does not help."
    ),
    "4d6 damage less armour": "A beam clouts you, doing 4D6 of damage. Armor will help.|4d6 damage, armour counts",
    "miss damage": "It bites: damage = miss|You take damage equal to the miss|Take the difference in hits.",
    "ST -1d6, 2 damage": "It drinks deep: lose 1d6 ST and 2 damage",
    "ST -5": "A chill takes you, reducing your ST by 5.|The climb costs you 5 ST.",
    "max ST -1": "Your Strength is permanently reduced by 1.",
    "raise LK by 2": "The fountain raises your Luck by 2.",
    "gain 50 gp": "+50 gp|You find 50 gp and a gem|You grab 50 gold pieces from the bowl.",
    "gain 50 gp, CHR -1": "You win 50 gp and lose 1 CHR.",
    "stunned for 2 rounds": "You are stunned for 2 rounds.",
    "poison: CON -1d6 each round for 3 rounds": "Poison: con -1d6 each round for 3 rounds",
    "die": "You die.|The pit is bottomless. You are dead.",
    "lose sword": "You lose your sword.",
    "fall 20 ft": "You fall 20 feet.",
    "roll on wander": "roll on wander",
    "light for 6 turns": "light for 6 turns",
    "Fang: 2d6 damage": "Fang: 2d6 damage",
    "then L2 CON (miss: die)": "Poison! Then make a L2SR on CON, or die.",
    "1d6 damage, then L2 CON (miss: 2d6 damage)": "1d6 damage. Make a L2SR on CON or take 2d6 poison damage",
    "then L2 CON (made: AP +10) (miss: 2d6 damage)": (
        "Make a L2SR on CON. If you fail, the venom burns: 2d6 damage. If you succeed, gain 10 AP."
    ),
    "if has rope: 1d6 damage, else 3d6 damage": "If you have a rope, take 1d6 damage. Otherwise take 3d6 damage.",
}
STORY = (
    "|you fall 20 feet, then the door shuts|then luck runs out|it hits 3 times|You miss the ledge|Room 2, St John's"
    "|You roll on the floor.|You lose your footing.|The door is held shut.|It is a dead end.|You take no damage."
)
FOR_THE_GM = (
    "The ogre swings at Gorz for 2d6 damage.|Toll: 5 gp.|You lose the bet, 10 gp.|Take 2d6 damage (max 8).|"
    "Take 2d6 damage, minus your level.|Lose 2 DEX while in the room.|Take 2d6 damage. Dwarves take none.|"
    "You dodge the boulder (6d6 damage).|The boulder misses you, doing 6d6 damage.|He shouts: die!|"
    "The blade (3d6 damage) whistles past.|You find a ring: +2 LK.|Lose 2 ST (recover 1 per turn).|"
    "Take 2-12 damage.|Take 1/2 d6 damage.|Lose 10% of your gold.|Your luck doubles!|You lose 1 turn.|"
    "You take 2d6 damage and so does the next in line.|Swap your ST and IQ.|"
    "The ogre takes 2d6 damage|2d6 damage to the ogre|You avoid 2d6 damage|a ring worth 50 gp|it saps 1d6 ST"
    "|Deal 30 damage and the ghost flees|The ogre trips and takes 2d6 damage.|You hit the troll for 2d6 damage."
    "|Your sword does 2d6 damage.|The dart hits the guard for 1d6 damage.|The fire burns the troll, doing 3d6 damage."
    "|You shove the orc off the ledge: 3d6 damage.|A guard demands 10 gp.|The chest holds 50 gp.|It costs 10 gp."
    "|The merchant pays you 50 gp.|The thief steals 10 gp.|The guard is stunned for 2 rounds.|The orc is killed."
    "|You are stunned by its beauty.|You nearly die.|You don't lose 2 ST.|It takes 2d6 damage.|gain entry"
    "|2d6 damage, but not to dwarves|Elves: st -2 for 3 rounds|Take 2d6 damage or pay 10 gp.|Gorz takes 2d6 damage."
    "|Lose 1 ST every hour until you eat.|You lose 2 ST for the rest of the day.|You will lose 1 ST tomorrow."
    "|Take 1d6 damage for each round you remain.|If you have any sense, lose 1 IQ.|3d6 damage, L2SR on DEX for half."
    "|2d6 damage. Armour helps, but no shield.|3d6 damage. Halve this for dwarves.|Roll 1d6. On a 6, you die."
    "|3d6 damage. Make a L2SR on DEX to avoid it.|ST -2. This lasts until dawn.|then con 14"
)


@pytest.mark.parametrize("wording", APPLIED)
def test_what_is_read_whole_is_applied(wording):
    for text in APPLIED[wording].split("|"):
        stakes = parse_stakes(text, PEOPLE, made=False)
        assert (stakes.text, stakes.applies, stakes.for_gm) == (text, wording, ()), text


def test_story_holds_nothing():
    assert [text for text in STORY.split("|") if parse_stakes(text, PEOPLE).reading] == []


def test_what_is_in_doubt_is_left_whole_for_the_gm():
    readings = {text: parse_stakes(text, PEOPLE).reading for text in FOR_THE_GM.split("|")}
    assert {text: reading for text, reading in readings.items() if reading != [f"For the GM: {text}"]} == {}


def test_a_sentence_for_the_gm_leaves_the_others_applied():
    text = "A dart strikes: 1d6 damage. Make a L2SR on CON or be poisoned. Elves lose 1d6 ST per league walked."
    assert parse_stakes(text).reading == [
        "Applies: 1d6 damage, then L2 CON (miss: poisoned)",
        "For the GM: Elves lose 1d6 ST per league walked.",
    ]


def test_a_sentence_that_sets_a_condition_holds_the_next_back():
    stakes = parse_stakes("If you carry a flame, the gas ignites. Take 3d6 damage.")
    assert (stakes.applies, stakes.for_gm) == ("", ("Take 3d6 damage.",))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("99999d6 damage", "over the limit"),
        ("Ouch: 1d0 damage", "one side"),
        ("You slip. [[2d6 dmage]]", "dmage"),
        ("[[2d6 damage", "]]"),
        ("[[Fnag: 2 damage]]", "Did you mean Fang"),
    ],
)
def test_only_bad_dice_limits_and_exact_parts_are_refused(text, says):
    with pytest.raises(Refusal, match=says):
        parse_stakes(text, PEOPLE)
