"""Declarations in a fight, and the losers' re-allotting of hits."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from lark import Token, Transformer

from grammar.actions.verbs import after_verb, read_after_verb, verb, verb_of
from grammar.consequences.language import parse_predicate
from grammar.dice.patterns import DICE
from grammar.text.parsing import Grammar, Misread, typed, within
from grammar.text.patterns import any_word, number
from grammar.text.typography import lowered, tidied
from rules.base.actions import Action
from rules.base.attributes import ALIASES
from rules.base.errors import NotationError
from rules.consequences.actions import UseItem
from rules.consequences.tree import Joined
from rules.consequences.wording import predicate_worded
from rules.fights.actions import Allot, Calm, Catch, Declaration, Engage, Repeat, Shoot, Try
from rules.magic.actions import Cast
from rules.shots.actions import CallShot as CalledShot

_ATTRIBUTE = any_word(ALIASES)
_ROLL = re.compile(
    rf"(?:^|(?<![ ,])[ ,]++)(?:(?:at|on|with) +)?\(?"
    rf"(?:(?P<on>{_ATTRIBUTE})(?: *(?:at +)?(?:level|lvl|l)? *(?P<after>\d+))?"
    rf"|(?:level|lvl|l) *(?P<level>\d+)(?: *-?sr)?(?: +(?:on +)?(?P<of>{_ATTRIBUTE}))?)(?: +sr)?\)?$"
)
_ROLL_FIRST = re.compile(
    rf"(?:(?P<on>{_ATTRIBUTE}) *(?:level|lvl|l)? *(?P<after>\d+)"
    rf"|(?:level|lvl|l) *(?P<level>\d+)(?: *-?sr)?(?: +(?:on +)?(?P<of>{_ATTRIBUTE}))?)[ ,:]+(?:to +)?(?=\S)"
)
_CATCHING = re.compile(
    r"(?P<stop>stop +|no +)?catch(?:ing)?(?: +(?:missiles|arrows))?"
    r"(?:,? +(?:(?P<off>off)|on|first|(?P<late>second|last)|up ?to +(?:level|lvl|l)? *(?P<most>\d{1,6}))){0,2}"
)
_SHARE = re.compile(r"(?P<name>\S.*?)(?: +takes)?(?<![ :=])[ :=]++(?P<points>\d{1,9})(?: +(?P<kind>hits?|spite))?")
TEST = re.compile(r",? +(if|when|whenever|while|once|unless|until) +")
"""Where the test of a standing order begins."""
_TWO = re.compile(r"(?:two|2|both) +(.+?)s")


@verb("fight", "fights", "melee", "charge", "charges", example="fight with sabre and dirk")
def fight(phrase: str) -> Action:
    return _engage("fight", phrase)


@verb("defend", "defends", "parry", example="defend")
def defend(phrase: str) -> Action:
    return _engage("defend", phrase)


@verb("berserk", "go berserk", "goes berserk", example="berserk")
def berserk(phrase: str) -> Action:
    return _engage("berserk", phrase)


@verb("shoot", "shoots", "fire", "fires", example="shoot orc 2 near english 1")
def shoot(phrase: str) -> Action:
    return Shoot(**_GRAMMAR.parse(phrase, "shot"))


@verb("stunt", example="stunt trip the ogre")
def stunt(phrase: str) -> Action:
    return _try("stunt", phrase)


@verb("flee", "flees", "run away", "retreat", example="flee")
def flee(phrase: str) -> Action:
    return _try("flee", phrase)


@verb("calm", "calms", example="calm Fang")
def calm(phrase: str) -> Action:
    return Calm(re.sub(r"(?i)^down +| +down$", "", phrase[after_verb(phrase) :]))


@verb("again", "repeat", example="again")
def again(phrase: str) -> Action:
    if (end := after_verb(phrase)) < len(phrase):
        raise NotationError("That repeats the last shot or spell, and takes nothing after it.", phrase, end, "again")
    return Repeat()


@verb("always", "standing order", "standing orders", example="always shoot orc 1 near")
def always(phrase: str) -> Action:
    start, test = after_verb(phrase), TEST.search(lowered(phrase))
    deed = phrase[start : test.start() if test else None]
    with within(phrase, start):
        order = found.parse(deed) if (found := verb_of(deed)) else None
    if isinstance(order, Catch) and not test:
        return order
    if not isinstance(order, Declaration | Cast | CalledShot | UseItem):
        raise NotationError(
            "I expected fight, defend, berserk, shoot, cast, use, stunt or flee.", phrase, start, "always defend"
        )
    return replace(order, standing=True, when=_when(phrase, test) if test else "")


def _when(phrase: str, word: re.Match[str]) -> str:
    with within(phrase, word.end()):
        test = parse_predicate(phrase[word.end() :])
    wording = predicate_worded(Joined("not", (test,)) if word[1] in ("unless", "until") else test)
    if re.search(rf"\b{DICE}|miss|margin", wording):
        raise NotationError("A standing order's test rolls nothing.", phrase, word.end(), "always flee if con < 5")
    return wording


@verb("catching", "stop catching", example="stop catching")
def stop_catching(phrase: str) -> Action:
    if (action := catching(phrase)) is None:
        raise NotationError("I expected on, off, first or second.", phrase, after_verb(phrase), "stop catching")
    return action


def catching(phrase: str) -> Catch | None:
    """The standing option of a fight, if that is what a phrase beginning with `catch` means."""
    found = _CATCHING.fullmatch(lowered(phrase))
    if found is None:
        return None
    if found["stop"] or found["off"]:
        return Catch(None)
    return Catch("second" if found["late"] else "first", int(found["most"]) if found["most"] else None)


@verb("allot", "reallot", "re allot", example="allot Fang 10, Lyra 7, Fang 2 spite")
def allot(phrase: str) -> Action:
    return read_after_verb(phrase, parse_shares)


def parse_shares(text: str, kind: str = "hits") -> Allot:
    """`Fang 10, Lyra 7, Fang 2 spite`. Points are of `kind` unless they say otherwise."""
    text = tidied(text)
    shares: dict[str, list[tuple[str, int]]] = {"hits": [], "spite": []}
    for part in re.finditer(r"\S.*?(?:(?<=\d)|(?<=\d hits)|(?<=\d hit)|(?<=\d spite))(?=,|\n| and |$)|\S.*", text):
        share = _SHARE.fullmatch(lowered(words := re.sub(r"^(?:,|and )\s*", "", part[0])))
        if share is None:
            raise NotationError("I expected a name and its points.", text, part.start(), "allot Fang 10, Lyra 7")
        taken = "spite" if (share["kind"] or kind) == "spite" else "hits"
        shares[taken].append((words[: share.end("name")], number(share["points"])))
    return Allot(tuple(shares["hits"]), tuple(shares["spite"]))


def parse_stunt(task: str, roll: str) -> Try:
    """From a form, which asks for the two apart."""
    asked = _try("stunt", f"stunt {tidied(roll)}")
    if asked.task:
        raise NotationError("I expected an attribute, a level or both.", tidied(roll), 0, "dex 2")
    return replace(asked, task=" ".join(tidied(task).split()))


def _engage(kind: Literal["fight", "defend", "berserk"], phrase: str) -> Engage:
    named, weapons = _GRAMMAR.parse(phrase, "engage")
    return Engage(kind, weapons or (), named or ())


def _try(kind: Literal["stunt", "flee"], phrase: str) -> Try:
    """The words may begin or end with the roll: `dex 2`, `level 2`, `L2 SPD`."""
    task = phrase[after_verb(phrase) :]
    if task.isdecimal():
        return Try(kind, level=number(task))
    roll = _ROLL.search(lowered(task))
    level = roll and (roll["after"] or roll["level"])
    if roll is None or (not level and roll.start() > 0):
        if first := _ROLL_FIRST.match(lowered(task)):
            attribute = ALIASES.get(first["on"] or first["of"])
            return Try(kind, task[first.end() :], attribute, number(first["after"] or first["level"]))
        return Try(kind, task)
    return Try(kind, task[: roll.start()], ALIASES.get(roll["on"] or roll["of"]), number(level) if level else None)


class _Builder(Transformer[Token, Any]):
    def shot(self, parts: list[tuple[str, object, Token] | None]) -> dict[str, object]:
        fields: dict[str, object] = {}
        for field, value, token in filter(None, parts):
            if field in fields:
                raise Misread(f"That gives the {field} twice.", token)
            fields[field] = value
            if "level" in fields and fields.keys() & {"range", "size"}:
                raise Misread("Give a range and size, or a level, but not both.", token)
        return fields

    def target(self, tokens: list[Token]) -> tuple[str, object, Token]:
        return "target", typed(*tokens), tokens[0]

    def range(self, tokens: list[Token]) -> tuple[str, object, Token]:
        return "range", "point-blank" if tokens[0].startswith("p") else tokens[0].split()[0], tokens[0]

    def size(self, tokens: list[Token]) -> tuple[str, object, Token]:
        size = " ".join(tokens[0].removesuffix("target").split())
        return "size", "man-sized" if size.startswith("man") else size, tokens[0]

    def level(self, tokens: list[Token]) -> tuple[str, object, Token]:
        return "level", number(re.sub(r"\D", "", tokens[0])), tokens[0]

    def english(self, tokens: list[Token]) -> tuple[str, object, Token]:
        return "english", number(re.sub(r"\D", "", tokens[0]) or "1"), tokens[0]

    def weapon(self, tokens: list[Token]) -> tuple[str, object, Token]:
        return "weapon", typed(*tokens), tokens[0]

    def engage(self, lists: list[tuple[str, ...] | None]) -> list[tuple[str, ...] | None]:
        return lists

    def names(self, names: list[list[str]]) -> tuple[str, ...]:
        return tuple(name for each in names for name in each)

    def name(self, tokens: list[Token]) -> list[str]:
        pair = _TWO.fullmatch(lowered(typed(*tokens)))
        return [pair[1]] * 2 if pair else [typed(*tokens)]


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    example="shoot orc 2 near english 1",
    expected={"WORD": "a name", "RANGE": "a range", "SIZE": "a size", "ENGLISH": "English", "_WITH": "“with” a weapon"},
    starts=("shot", "engage"),
)
