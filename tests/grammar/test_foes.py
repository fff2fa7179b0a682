from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.actions.sentences import parse_actions
from grammar.consequences.loot import parse_loot
from grammar.fights.foes import parse_foes, parse_traits
from rules.base.errors import NotationError, Refusal
from rules.base.names import singular
from rules.fights.actions import Allot, Calm, Catch, Engage, Repeat, Shoot, Try


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("orc MR 20", "orc: MR 20"),
        ("80 MR troll", "troll: MR 80"),
        ("MR: 60", "monster: MR 60"),
        ("MR=12", "monster: MR 12"),
        ("MR. 64.", "monster: MR 64"),
        ("3 orcs MR 20 each", "3 orcs: MR 20"),
        ("3x orc mr20", "3 orc: MR 20"),
        ("orc MR 20 x3", "3 orc: MR 20"),
        ("ten MR 30 orcs", "10 orcs: MR 30"),
        ("1d4+1 rats MR 6", "1d4+1 rats: MR 6"),
        ("horde of 10 orcs MR 30", "horde of 10 orcs: MR 30"),
        ("a horde of 2d6 rats, MR 4 each", "horde of 2d6 rats: MR 4"),
        ("ogre MR 60 armour 4 3/stun", "ogre: MR 60, armour 4, 3/stun"),
        ("jelly MR 3d6 × 5", "jelly: MR 3d6 × 5"),
        ("Newt-Dragon (MR 70, 8D6+35)", "Newt-Dragon: MR 70, 8d6+35"),
        ("spider MR 30 poison 1/2", "spider: MR 30, 1/2, poison"),
        ("poison frog MR 11/20", "poison frog: MR 11/20"),
        ("bandit 3d+4 CON 14 armor 6", "bandit: 3d6+4, armour 6, CON 14"),
        ("bandit, sabre (3+4), CON 9/14, leather 6 hits", "bandit: armour 6, CON 9/14, sabre 3d6+4"),
        ("Mr. Bones MR 1,000 4/Hold That Pose", "Mr. Bones: MR 1000, 4/Hold That Pose"),
        ("**Ogré** MR\u00a060\r\n2 wolves: MR 12;", "Ogré: MR 60 | 2 wolves: MR 12"),
        ("orc MR 20, 2 imps MR 5 and a troll MR 80", "orc: MR 20 | 2 imps: MR 5 | troll: MR 80"),
    ],
)
def test_foes(text, read):
    assert " | ".join(map(str, parse_foes(text))) == read


@pytest.mark.parametrize("text", ["", "orc", "orc MR 2.5", "orc MR -5", "orc MR 20 7", "orc MR 9 MR 8", "orc MR 9 2d8"])
def test_no_number_is_dropped_in_silence(text):
    with pytest.raises(NotationError):
        parse_foes(text)


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("orcs", "orc"),
        ("Wolves", "Wolf"),
        ("harpies", "harpy"),
        ("zombies", "zombie"),
        ("lizardmen", "lizardman"),
        ("giant leeches", "giant leech"),
        ("mice", "mouse"),
        ("priests of Set", "priest of Set"),
        ("ogress", "ogress"),
        ("orc", "orc"),
        ("slaves", "slave"),
        ("cyclops", "cyclops"),
        ("octopus", "octopus"),
        ("horses", "horse"),
    ],
)
def test_singular(plural, one):
    assert singular(plural) == one


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("fight", Engage()),
        ("Fang: Fight with my Sabre & dirk.", Engage(weapons=("Sabre", "dirk"), who="Fang")),
        ("go berserk", Engage("berserk")),
        ("always defend", Engage("defend", standing=True)),
        ("shoot orc 2 near english 1", Shoot("orc 2", range="near", english=1)),
        ("shoot at huge rat, far, tiny with light bow", Shoot("huge rat", "light bow", "far", "tiny")),
        ("shoot orc 2 level 3", Shoot("orc 2", level=3)),
        ("shoot at point blank with 2 english", Shoot(range="point-blank", english=2)),
        ("stunt trip orc 2", Try("stunt", "trip orc 2")),
        ("stunt trip the ogre st 2", Try("stunt", "trip the ogre", "st", 2)),
        ("flee L2SR on Luck", Try("flee", "", "lk", 2)),
        ("stop catching", Catch(None)),
        ("calm Fang down", Calm("Fang")),
        ("again", Repeat()),
        ("allot Fang 10, orc 1 7 and Fang 2 spite", Allot((("Fang", 10), ("orc 1", 7)), (("Fang", 2),))),
    ],
)
def test_declarations(text, action):
    assert parse_actions(text) == (action,)


def test_loot():
    assert parse_loot("1,200 gold, 4d6 SP and 3cp") == [("1,200", "gp"), ("4d6", "sp"), ("3", "cp")]


_WORDS = "orc orcs MR mr20 3 0 1d4 3d+4 x3 3x × horde of each armour hits CON 1/2 3/stun poison , ; ( ) and with . ² ٣"
_WORDS += " near tiny english level at spite : - + é"


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_WORDS.split()), max_size=7), st.sampled_from([" ", ""]))
def test_any_text_parses_or_gets_our_error(words, space):
    text = space.join(words)
    for parse in (parse_foes, parse_traits, parse_loot):
        with suppress(Refusal):
            assert parse(text) is not None
    for verb in ("shoot", "fight", "stunt", "flee", "allot", "always"):
        with suppress(Refusal):
            assert parse_actions(f"{verb} {text}")
