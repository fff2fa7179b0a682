"""`/do`, and what holds for every grammar."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trollbones
from grammar.actions.sentences import parse_actions
from grammar.actions.verbs import verbs
from grammar.consequences.language import parse_consequence
from grammar.consequences.stakes import parse_stakes
from grammar.saves.asks import parse_ask
from grammar.saves.versus import parse_versus
from grammar.text.typography import normalise
from rules.base.errors import NotationError, Refusal
from rules.characters.actions import Acquire, AddNote
from rules.consequences.actions import Adjust
from rules.consequences.wording import worded
from rules.dice.actions import RollDice
from rules.saves.actions import RollSave, Versus
from tests.support.dice import Seeded


@pytest.mark.parametrize(
    ("text", "action"),
    [
        *((text, RollSave(parse_ask(text))) for text in ["sr lk 2", "lk 2", "L2SR vs Luck", "sr con -3", "dex 2 +3"]),
        *((text, RollSave(parse_ask(text))) for text in ["lk=14 2", "sp 2", "sr lk 2: grab it"]),
        *(
            (text, Adjust(worded(parse_consequence(text))))
            for text in ["con -3", "48 sp", "sp +5", "con = 9", "mr -5", "heal 4"]
        ),
        *((text, RollDice(text)) for text in ["3d6", "mr 80", "MR: 60", "sabre+adds", "2d6+lk"]),
        ("roll 3d6 for it: now", RollDice("3d6 for it: now")),
        ("roll lk 2", RollSave(parse_ask("lk 2"))),
        ("/sr lk 2", RollSave(parse_ask("lk 2"))),
        ("st vs Gorz", Versus("st", "Gorz")),
        ("Dex versus Old Gorz, roll off", Versus("dex", "Old Gorz", roll_off=True)),
        ("st vs ogre 30 level 2", Versus("st", "ogre", 30, 2)),
        ("st vs. ogre L2 ST 30 roll-off", Versus("st", "ogre", 30, 2, roll_off=True)),
    ],
)
def test_one_action(text, action):
    assert parse_actions(text) == (action,)


def test_a_name_carries_on_until_another():
    actions = parse_actions("lk 1; Fang: con -3; lk 2\n**Mc’Gorz, orc 2:**\nheal 1; Luck: 2d6")
    assert [action.who for action in actions] == [None, "Fang", "Fang", "Mc'Gorz, orc 2", "Luck"]


@pytest.mark.parametrize(
    ("text", "position", "says"),
    [
        ("lk 2; Fang: roll 2d6+", 21, "ends too soon"),
        ("lk 2; rolll 3d6", 6, "Did you mean roll"),
        ("fang lk 2", 0, "how to “fang”"),
        ("con -3 oops", 7, "what to change"),
        ("lk 14", 3, "Is 14 the level"),
        ("st vs", 5, "opponent"),
        ("Fang:", 5, "something to do"),
    ],
)
def test_errors_point_into_the_whole_text(text, position, says):
    with pytest.raises(NotationError, match=says) as caught:
        parse_actions(text)
    assert (caught.value.text, caught.value.position) == (text, position)


def test_too_many_actions():
    with pytest.raises(Refusal, match="10 actions"):
        parse_actions("lk 1;" * 11)


def test_every_verbs_example_reads():
    for verb in verbs().values():
        assert len(parse_actions(verb.example)) == 1


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("“Fang’s” **2d6** – 1.", '"Fang\'s" 2d6 - 1'), ("2*3*4", "2*3*4"), ("2**3**4", "2**3**4"), ("a\r\nb", "a\nb")],
)
def test_normalising(typed, plain):
    assert normalise(typed) == plain


WORDS = (
    "0 1 2 6 14 1,000 99999999999999 ٣ ² d d6 2d6 3D dF d66 d% bs mr k3 dl ! e r< ro mi t5 adv daro aro max6 halve x # "
    "+ - * / ( ) [ ] >= = ? 2lv ; , . : ' lk st sp con İQ ß level L2 SR srs two second 2nd easy open best of and or "
    "with to the on either critical vs roll off damage heal lose max ap gp for rounds miss then keep adds Fang"
)
PHRASES = st.lists(st.sampled_from(WORDS.split()).flatmap(lambda word: st.sampled_from([word, f"{word} "])), max_size=9)


def roll(text):
    return str(trollbones.roll(text, Seeded()))


@settings(max_examples=300)
@given(st.text(max_size=30) | PHRASES.map("".join))
def test_any_text_is_read_or_refused(text):
    for read in (roll, parse_ask, parse_consequence, parse_stakes, parse_versus, parse_actions):
        with contextlib.suppress(Refusal):
            try:
                read(text)
            except NotationError as error:
                assert 0 <= error.position <= len(error.text)
                assert error.example
                raise


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("I flee", "flee"),
        ("I’ll shoot orc 2", "shoot orc 2"),
        ("Fang shoots orc 2; con -1", "Fang: shoot orc 2; con -1"),
        ("Fang and Gorz take 3 damage", "Fang and Gorz: 3 damage"),
        ("everyone roll lk 2", "everyone: lk 2"),
        ("stunt lk 2 to trip the ogre", "stunt trip the ogre lk 2"),
        ("stunt L2 SPD: trip the ogre", "stunt trip the ogre spd 2"),
        ("charge", "fight"),
        ("I attack", "fight"),
        ("switch to bow", "equip bow"),
    ],
)
def test_a_phrase_reads_as_it_is_said(typed, meant):
    assert parse_actions(typed) == parse_actions(meant)


@pytest.mark.parametrize("typed", ["pass", "sheet", "Lcuk 2", "hide lk 2"])
def test_an_unknown_word_is_neither_a_name_nor_a_far_off_verb(typed):
    with pytest.raises(NotationError) as refusal:
        parse_actions(typed)
    assert "casts" not in refusal.value.message
    assert "sheathe" not in refusal.value.message


def test_an_error_after_i_points_at_the_verb():
    with pytest.raises(NotationError, match="how to “hide”") as refusal:
        parse_actions("I hide")
    assert refusal.value.position == 2


@pytest.mark.parametrize("text", sorted({each.example for each in verbs().values()}))
def test_extra_spaces_change_nothing(text):
    assert parse_actions(text.replace(" ", "   ")) == parse_actions(text)


def test_brackets_that_close_hold_their_semicolons_and_colons():
    held = "wand (use: 3d6 damage (fire; hot); worth 5 gp)"
    assert parse_actions(f"Fang: note {held}; lk 2")[0] == AddNote(held, who="Fang")
    assert parse_actions(f"pick up {held}") == (Acquire(held),)
    assert parse_actions("note sad :( ; lk 2")[0] == AddNote("sad :(")


def test_a_verb_is_a_whole_word_in_any_script():
    assert parse_actions("Røland lk 2") == parse_actions("Røland: lk 2")
    assert parse_actions("Røland lk 2")[0].who == "Røland"
