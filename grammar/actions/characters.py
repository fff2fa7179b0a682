"""Gear, levels, spells learned and notes."""

import re

from grammar.actions.verbs import after_verb, read_after_verb, verb
from grammar.characters.advancement import RAISING, parse_raising
from grammar.text.typography import lowered
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.characters.actions import Acquire, AddNote, Buy, DropGear, Equip, Forget, Give, LearnSpell, Sell, Unequip
from rules.consequences.actions import RevealItem, UseItem

_PARTICLE = re.compile(r"^(?:- *)?(?:up|on|off|away)\b[\s:]*", re.IGNORECASE)
"""As in `drink up` and `sell off`."""


@verb("buy", "buys", example="buy sabre")
def buy(phrase: str) -> Action:
    wanted = _object(phrase, "buy sabre")
    return parse_raising(wanted) if RAISING.fullmatch(lowered(wanted)) else Buy(wanted)


@verb("sell", "sells", example="sell sabre for 30 gp")
def sell(phrase: str) -> Action:
    return Sell(_object(phrase, "sell sabre for 30 gp"))


@verb("pick up", "picks up", "loot", example="pick up dirk")
def pick_up(phrase: str) -> Action:
    return Acquire(_object(phrase, "pick up dirk"))


@verb("give", "gives", example="give dirk to Gorz")
def give(phrase: str) -> Action:
    gift = _object(phrase, "give dirk to Gorz")
    parts = re.fullmatch(r"(.+) +to +(.+)", gift, re.IGNORECASE)
    return Give(parts[1], parts[2]) if parts else Give(gift)


@verb("drop", "drops", example="drop rope")
def drop(phrase: str) -> Action:
    return DropGear(_object(phrase, "drop rope"))


@verb("use up", example="use up torch")
def use_up(phrase: str) -> Action:
    return DropGear(_object(phrase, "use up torch"), used=True)


@verb("drink", "drinks", "quaff", "quaffs", "eat", "eats", example="drink potion")
def drink(phrase: str) -> Action:
    return UseItem(_object(phrase, "drink potion"), consumes=True)


@verb("use", "uses", example="use wand on orc 2")
def use(phrase: str) -> Action:
    words = _object(phrase, "use wand on orc 2")
    parts = re.fullmatch(r"(.+?) +(?:on|at) +(.+)", words, re.IGNORECASE)
    return UseItem(parts[1], parts[2]) if parts else UseItem(words)


@verb("reveal", example="reveal crown")
def reveal(phrase: str) -> Action:
    return RevealItem(_object(phrase, "reveal crown"))


@verb(
    "equip",
    "equips",
    "wield",
    "wields",
    "draw",
    "draws",
    "wear",
    "wears",
    "put on",
    "switch to",
    example="equip sabre and dirk",
)
def equip(phrase: str) -> Action:
    items, anyway = re.subn(r"(?i),? +anyway$", "", _object(phrase, "equip sabre and dirk"))
    return Equip(items, bool(anyway))


@verb("unequip", "unequips", "stow", "sheathe", "take off", "put away", example="unequip dirk")
def unequip(phrase: str) -> Action:
    return Unequip(_object(phrase, "unequip dirk"))


@verb("level up", "levelup", example="level up st")
def level_up(phrase: str) -> Action:
    return read_after_verb(phrase, parse_raising)


@verb("learn", "learns", example="learn Whammy")
def learn(phrase: str) -> Action:
    return LearnSpell(_object(phrase, "learn Whammy"))


@verb("forget", example="forget Whammy")
def forget(phrase: str) -> Action:
    return Forget(_object(phrase, "forget Whammy"))


@verb("note", example="note owes Gorz 5 gp")
def note(phrase: str) -> Action:
    return AddNote(phrase[after_verb(phrase) :])


def _object(phrase: str, example: str) -> str:
    if not (words := _PARTICLE.sub("", phrase[after_verb(phrase) :])):
        raise NotationError("That ends too soon: I expected a name.", phrase, len(phrase), example)
    return words
