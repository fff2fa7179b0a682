import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.actions.sentences import parse_actions
from grammar.feats.challenges import parse_challenge
from grammar.feats.kinds import parse_feat
from grammar.saves.asks import parse_ask
from grammar.sheets import read_sheets
from rules.base.errors import Refusal
from rules.feats.kinds import Drop, Jump
from rules.fights.actions import Catch
from rules.saves.feat_rolls import option_for
from rules.shots.actions import CallShot, Staunch

LEVELS = {
    "break 2 in oak": "L3 ST",
    "break 1 in steel": "L5 ST",
    "break 3 in oak": "L3 ST",
    "break 4 in stone": "L6 ST",
    "break 3.9 inches of stone": "L5 ST",
    "break pine": "L1 ST",
    "break 1/2 in pine": "L1 ST",
    'Break 2" Oak.': "L3 ST",
    "break 2” hardwood": "L3 ST",
    "break the 2-inch thick iron-bound oak door": "L3 ST",
    "break reinforced wood": "L2 ST",
    "break 8 soft wood": "L4 ST",
    "break soft metal 2in": "L4 ST",
    "break 1 ft hard metal": "L8 ST",
    "break 6 cm gold": "L4 ST",
    "break 2 in oak +3 with smashing": "L3 ST +3 with smashing",
    "hold breath": "L1 CON",
    "hold breath 3 min": "L3 CON",
    "hold breath 3": "L3 CON",
    "hold breath third minute": "L3 CON",
    "hold my breath for three minutes": "L3 CON",
    "hold breath, struggling, 3rd minute": "L3 CON",
    "hold breath minute 3": "L3 CON",
    "endure a day's hike": "L1 CON",
    "endure marathon": "L2 CON",
    "endure finish a marathon unladen": "L2 CON",
    "endure marathon in a passable time": "L3 CON",
    "endure marathon in a good time": "L4 CON",
    "endure marathon passable with a light load": "L4 CON",
    "endure marathon, place near the top": "L5 CON",
    "endure forced march": "L6 CON",
    "endure days of forced march and arrive fit to fight": "L7 CON",
    "endure level 5": "L5 CON",
    "catch hurled weapon": "L3 DEX",
    "catch the thrown axe": "L3 DEX",
    "catch spear": "L3 DEX",
    "catch arrow": "L4 DEX",
    "catch spear-thrower": "L4 DEX",
    "catch sling bullet": "L5 DEX",
    "catch crossbow bolt": "L5 DEX",
    "catch arrow english 2": "L6 DEX",
    "catch an arrow with 2 English": "L6 DEX",
    "throw playing card at guard level 4": "L4 DEX",
    "bullseye 4": "L4 DEX",
    "bullseye playing card L4 english 1": "L5 DEX",
    "throw rock at orc 2 near small": "L6 DEX",
    "scramble 25 ft rock": "L5 SPD",
    "scramble 25 ft glass": "L6 SPD",
    "scramble 25 ft sheer": "L6 SPD",
    "scramble up a sheer 25' wall": "L6 SPD",
    "scramble 26": "L6 SPD",
    "scramble 1": "L1 SPD",
    "scramble 10 -2": "L2 SPD -2",
    "hang on": "L1 ST",
    "jump 13 ft stressed": "L2 SPD",
    "jump 13 ft running under stress": "L2 SPD",
    "jump 13 ft standing stressed": "L5 SPD",
    "standing jump 13 stressed": "L5 SPD",
    "jump 10 ft high stressed": "L9 SPD",
    "jump over a 10 ft wall, stressed": "L9 SPD",
    "jump 10 ft high": "L8 SPD",
    "jump 10 stressed": "L1 SPD",
    "jump 11 stressed": "L2 SPD",
    "jump 15 stressed": "L2 SPD",
    "jump 16 stressed": "L3 SPD",
    "jump 14 unhurried": "L1 SPD",
    "jump 3": "L1 SPD",
    "fall 10 ft break 1": "L1 SPD",
    "fall 10 ft pushed break 1": "L2 SPD",
    "fall 30 ft pushed break 3": "L4 SPD",
    "fall 30 ft, break 3 dice, pushed": "L4 SPD",
    "fall 30 break all": "L5 SPD",
}


@pytest.mark.parametrize(("phrase", "roll"), LEVELS.items())
def test_the_level_of_a_feat(phrase, roll):
    [save] = option_for(parse_feat(phrase).feat).saves
    assert save.label == roll


@pytest.mark.parametrize(
    ("length", "feet"),
    [
        *(
            (each, 13)
            for each in ("13", "13ft", "13'", "13’", "13 feet", "13 FT.", "13\u00a0ft", "**13 ft**", "13-foot")
        ),
        ("thirteen feet", 13),
        ("twenty-five ft", 25),
        ("4 yd", 12),
        ("4 yards", 12),
        ("4 m", 13.12),
        ("4m", 13.12),
        ("2,5 m", 8.2),
        ("12.5", 12.5),
        ("12½ ft", 12.5),
        ("12 1/2 ft", 12.5),
        ("5'6\"", 5.5),
        ("5 ft 6 in", 5.5),
        ("1,000 ft", 1000),
        ("40000", 40000),
    ],
)
def test_every_form_of_a_length(length, feet):
    assert [parse_feat(f"{verb} {length}").feat.feet for verb in ("fall", "jump", "scramble")] == [feet] * 3


@pytest.mark.parametrize(("feet", "dice"), [(0, 0), (5, 0), (9.99, 0), (10, 1), (12, 1), (14, 1), (15, 2), (30, 5)])
def test_the_dice_of_a_fall(feet, dice):
    assert Drop(feet=feet).dice == dice


@pytest.mark.parametrize(
    ("phrase", "why"),
    [
        ("fall -30 ft", "negative"),
        ("fall −30", "negative"),
        ("jump -1", "negative"),
        ("break -2 in oak", "negative"),
        ("break oak -2 in", "negative"),
        ("hold breath -3 min", "negative"),
        ("fall 30 break -1", "negative"),
        ("fall 40001 ft", "at most 40,000 ft"),
        ("fall 20 km", "at most 40,000 ft"),
        (f"fall {'9' * 900}", "at most 40,000 ft"),
        ("scramble 505 ft", "level is at most 100"),
        ("hold breath 101", "level is at most 100"),
        ("hold breath 0", "minute 1"),
        ("jump 0", "above 0"),
        ("jump", "a length"),
        ("fall 30 parsecs", "could not read “parsecs”"),
        ("jump 13 stresed", "could not read “stresed”"),
        ("jump 13 14", "length twice"),
        ("jump 13 standing running", "not both"),
        ("fall 30 ft break 6", "5 dice at risk"),
        ("fall 5 ft break 1", "nothing to break"),
        ("fall 30 ft to the floor pushed", "goes last"),
        ("break 2 in cheese", "soft wood.*hard wood.*soft metal.*stone.*hard metal"),
        ("break 2 in oak and steel", "one material"),
        ("endure boredom", "hike.*marathon.*forced march"),
        ("catch cold", "hurled weapon.*arrow.*bolt"),
        ("throw card at guard", "GM's level"),
        ("juggle", "break, hold breath"),
    ],
)
def test_what_is_refused(phrase, why):
    with pytest.raises(Refusal, match=why):
        option_for(parse_feat(phrase).feat)


def test_the_rest_of_a_phrase_is_kept():
    reading = parse_feat("jump 13 ft over a 30 ft drop stressed critical to reach Élan")
    assert reading.feat == Jump(feet=13, stressed=True, depth=30)
    assert (reading.importance, reading.task) == ("critical", "reach Élan")
    throw = parse_feat("throw a playing card at the Guard level 4").feat
    assert (throw.thing, throw.target) == ("playing card", "Guard")
    assert [parse_feat(f"fall 30 {each}").tumble for each in ("tumble", "dc 20", "tumble 9", "no tumble")] == [
        None,
        20,
        9,
        0,
    ]


@pytest.mark.parametrize(
    ("text", "labels", "task"),
    [
        ("jump 13 ft stressed or scramble 10 ft or lk 3", ["L2 SPD jump", "L2 SPD scramble", "L3 LK"], ""),
        (
            "lk 3 or dex 2 or jump 13 stressed to get across or die",
            ["L3 LK", "L2 DEX", "L2 SPD jump"],
            "get across or die",
        ),
        ("either fall 30 ft, scramble 30 ft, or st 4", ["Fall 30 ft", "L6 SPD scramble", "L4 ST"], ""),
        ("fall 30 ft, break 3 or break 2 in oak", ["L3 SPD fall", "L3 ST break"], ""),
        ("lk 2 to hang on or fall", ["L2 LK"], "hang on or fall"),
        ("(iq 2 and spd 2) or catch arrow", ["L2 IQ and L2 SPD", "L4 DEX catch"], ""),
    ],
)
def test_feats_among_alternatives(text, labels, task):
    ask = parse_challenge(text)
    assert ([option.label for option in ask.options], ask.task) == (labels, task)


@pytest.mark.parametrize("text", ["L2SR on either Luck or Speed", "lk or spd 2 critical to dodge, jump or hide"])
def test_plain_rolls_read_as_they_do_in_sr(text):
    assert parse_challenge(text) == parse_ask(text)


@pytest.mark.parametrize(
    ("phrase", "action"),
    [
        ("aim at ogre’s left arm", CallShot("ogre's left arm")),
        ("Aim at orc 2 in the head", CallShot("orc 2", "head")),
        ("aim for the neck of the ogre from behind", CallShot("the ogre", "the neck", backstab=True)),
        ("called shot ogre, right leg", CallShot("ogre", "right leg")),
        ("staunch Gorz's bleeding", Staunch("Gorz")),
        ("bandage my wounds", Staunch("")),
        ("catch", Catch()),
    ],
)
def test_other_verbs(phrase, action):
    assert parse_actions(phrase) == (action,)


WORDS = (
    "fall jump break hold breath endure catch throw scramble or at to with 3 -3 0 1/0 2,5 ½ ft m in ' \" , : oak arrow"
)


@given(
    st.lists(st.sampled_from([*WORDS.split(), "level", "english", "two", "٣", "lk"]), max_size=7),
    st.sampled_from(["", " "]),
)
def test_any_jumble_is_read_or_refused(words, gap):
    for verb in ("fall", "jump", "break", "hold breath", "throw", "endure", "catch"):
        try:
            assert parse_challenge(f"{verb} {gap.join(words)}").options[0].label
        except Refusal as refusal:
            assert refusal.message


@pytest.mark.parametrize(
    "armour",
    ["magic mail +2 (13 hits)", "mail 13 hits +2 magic", "mail (13 hits, magic +2)", "mail 13 hits magic bonus 2"],
)
def test_the_bonus_that_cushions_a_fall_as_sheets_write_it(armour):
    [sheet] = read_sheets(f"Lyra, CON 20, {armour}").sheets
    assert [(piece.hits, piece.bonus) for piece in sheet.character.armour] == [(13, 2)]
