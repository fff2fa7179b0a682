"""Finding, in a sentence of prose, the runs of words that the language of consequences reads."""

import re
from collections.abc import Sequence

from grammar.consequences import prose, words
from grammar.consequences.language import GRAMMAR, WHOM, read_wording
from grammar.consequences.naming import resolved
from grammar.text.typography import lowered
from rules.base.errors import NotationError, Refusal
from rules.base.names import Named, fold
from rules.characters.health.effects import NAMED_CONDITIONS
from rules.consequences.tree import (
    Condition,
    Conditional,
    Consequence,
    Cure,
    Fact,
    Falling,
    Flight,
    Gear,
    TableRoll,
    facts_of,
    nodes_of,
)

Run = tuple[int, int, Consequence]
"""Where it starts and ends, and what it says."""

_WORD_START = re.compile(r"(?<![\w'.+*/×-])[\w(+\"-]|(?<=[a-z][a-z][.-])\w")
_LABEL = re.compile(words.LABEL)
_EVERYDAY_GEAR = re.compile(
    r"\b(?:rope|torch|lantern|lamp|key|potion|gem|jewel|ring|wand|scroll|map|amulet|crown|cloak|boot|pack|backpack|ration"
    r"|sword|sabre|dagger|dirk|knife|axe|mace|spear|bow|arrow|staff|shield|helm|helmet|book|pearl|ruby|elixir)(?:e?s)?\b"
)
_MERELY_FOUND = re.compile(r"\b(?:finds?|found|gets?|got) +(?!\d)")
_TRIES = 3
"""How many of a run's possible endings are tried, from the longest."""
_PATIENCE = 900
"""How many characters of one text may be read in vain. Each start also counts as a short word."""
_SHORT_WORD = 8


class Finder:
    """For the sentences of one text."""

    def __init__(self, people: Sequence[Named]) -> None:
        self.people = people
        self._patience = _PATIENCE

    def runs(self, sentence: str) -> list[Run] | None:
        """Each as long as it can be made. None once the text has proved too tangled to search to its end."""
        plain, position = lowered(sentence), 0
        runs: list[Run] = []
        if not prose.may_hold_a_consequence(plain):
            return runs
        while word := _WORD_START.search(plain, position):
            if self._patience <= 0:
                return None
            position = word.start() + 1
            if run := self._run_from(sentence, word.start()):
                runs.append(run)
                position = run[1]
        return runs

    def _run_from(self, sentence: str, start: int) -> Run | None:
        if _is_a_label_of_story(sentence, start, self.people):
            return None
        ends, last_read = GRAMMAR.ends(sentence[start:])
        self._patience -= _SHORT_WORD
        for end in ends[::-1][:_TRIES]:
            consequence = read_whole(sentence[start : start + end], self.people)
            if consequence and _is_meant(consequence, lowered(sentence), start, start + end):
                return start, start + end, consequence
            if end > self._patience // _TRIES:
                break
        self._patience -= last_read
        return None


def _is_a_label_of_story(sentence: str, start: int, people: Sequence[Named]) -> bool:
    """`You slip:` is, and `Fang:`, `all:` and `poisoned:` are not. One word can also name a timed condition."""
    label = _LABEL.match(lowered(sentence), start)
    if label is None:
        return False
    name = label[0].strip('": ')
    if name in WHOM or re.fullmatch(words.CONDITION, name) or any(fold(each.name) == fold(name) for each in people):
        return False
    is_timed = re.search(rf"{words.DURATION}|\beach\b", sentence[label.end() :].lower())
    return not (start == 0 and is_timed and " " not in name and prose.is_plain_story(name))


def read_whole(text: str, people: Sequence[Named]) -> Consequence:
    try:
        consequence = read_wording(text)
    except NotationError:
        return ()
    try:
        return resolved(consequence, people)
    except Refusal:
        return ()


def _is_meant(consequence: Consequence, sentence: str, start: int, end: int) -> bool:
    """Some forms are also everyday speech: `you lose your footing`, `you roll on the floor`, `wait for a turn`."""
    is_bare = start == 0 and end == len(sentence) and not re.match(r"(?:you|the|it|an?|they)\b", sentence)
    for node in nodes_of(consequence):
        match node:
            case Gear() if not _is_gear(node.item) or _MERELY_FOUND.search(sentence[start:end]):
                return False
            case Conditional() if any(not _is_known(each) for each in facts_of(node.test)):
                return False
            case Condition(name=name, parts=()) if name not in NAMED_CONDITIONS and not (is_bare and " " not in name):
                return False
            case Falling() if end < len(sentence):
                return False
            case TableRoll() | Flight() | Cure() if (
                re.search(r"\b(?:you|the) ", sentence[:end]) and "cured" not in sentence
            ):
                return False
    return True


def _is_gear(item: str) -> bool:
    return bool(
        _EVERYDAY_GEAR.search(item.lower().partition(" of ")[0].rpartition(" ")[2]) or re.search(r"[\d(]", item)
    )


def _is_known(fact: Fact) -> bool:
    if fact.verb == "is":
        return fact.name in NAMED_CONDITIONS or bool(re.fullmatch(prose.PEOPLES, fact.name))
    return fact.verb != "has" or _is_gear(fact.name)
