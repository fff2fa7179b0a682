"""Cuts a line into phrases, and judges which labelled numbers are the character's and which only occur in prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grammar.sheets.facts import SheetFact, quoted
from grammar.sheets.items.figures import has_figures
from grammar.sheets.lines import identity
from grammar.sheets.lines.rewording import reworded
from grammar.sheets.lines.values import LabelledNumber, Token, is_adds_of, runs_of, tokens_of
from grammar.sheets.vocabulary import ASIDE, COINS, POWER, TYPES, VALUE_LABELS
from grammar.text.patterns import any_of
from rules.base.attributes import ATTRIBUTES

_MONEY = (*COINS, "coin or speed", "speed or coin")
_HITS = ("hit", "hits", "point", "points", "pt", "pts")
_OWN_LABELS = (label for label, key in VALUE_LABELS.items() if key not in ("st", "dex", *COINS))
_OF_A_SHEET = re.compile(rf"(?<![a-z])(?:l\d|{any_of({*TYPES, *_OWN_LABELS})}(?![a-z]))", re.IGNORECASE)
_LONGEST_RUN = 20
_ABBREVIATION = re.compile(
    r"(?!(?:one|me|him|her|it|up|go|now|too|day|man|elf|orc|axe|bow|sax|die)$)[^\W\d]{1,3}", re.I
)
_UNITS = re.compile(r"ft|feet|yards?|mph|times|per|dice|or|to|at|for|in|on|of|after|until|by|from|x", re.IGNORECASE)


@dataclass(slots=True)
class SheetPhrase:
    """What stands between two commas or the like: a value, or words still to be understood."""

    text: str
    start: int
    end: int
    fact: SheetFact | None = None
    runs_on: bool = False
    """Whether a value follows with no comma between."""

    @property
    def is_item(self) -> bool:
        return self.fact is None and has_figures(self.text)


def unwrapped(text: str, section: str) -> str:
    """Without brackets that hold the sheet itself: `ST [13]`, `Fang (dwarf warrior, level 2)`."""
    text = reworded(text, section)
    return re.sub(ASIDE, lambda aside: f", {aside[0][1:-1]}, " if _is_sheet(aside, section) else aside[0], text).strip(
        ", "
    )


def phrases_of(text: str, section: str) -> list[SheetPhrase]:
    tokens = tokens_of(text)
    runs = runs_of(text, tokens) if any(token.kind in ("label", "level") for token in tokens) else []
    values = {value.first: value for run in runs for value in _believed(run, tokens, section)}
    phrases: list[SheetPhrase] = []
    words: list[Token] = []
    place = 0
    while place < len(tokens):
        token, value = tokens[place], values.get(place)
        if value is None and not _separates(token, words):
            words.append(token)
        else:
            phrases += _worded(
                text, words, phrases, runs_on=value is not None or (token.text == "/" and text[token.start - 1] != " ")
            )
            words = []
        if value is not None:
            phrases.append(SheetPhrase(value.fact.text, token.start, tokens[value.last].end, value.fact))
            place = value.last
        place += 1
    phrases += _worded(text, words, phrases, runs_on=False)
    return _without_attribute_adds(phrases)


def _is_sheet(aside: re.Match[str], section: str) -> bool:
    inner = aside[0][1:-1]
    before = re.split("[,;|)]", aside.string[max(0, aside.start() - 20) : aside.start()])[-1]
    if not _OF_A_SHEET.search(inner) or "(" in inner or POWER.search(inner) or has_figures(before):
        return False
    phrases = phrases_of(inner, "")
    kinds = {phrase.fact.kind for phrase in phrases if phrase.fact}
    kinds |= {fact.kind for phrase in phrases if not phrase.fact for fact in identity.identity_in(phrase.text)}
    if kinds in ({"level"}, {"ap"}, {"missile_adds"}):
        return section in ("", "name", "type", "identity") and len(phrases) == 1
    if aside[0] == aside.string and "con" in kinds and len(kinds) > 2:
        return True
    return len(kinds & set(ATTRIBUTES)) >= 3 or kinds == {"mr"} or ("type" in kinds and len(kinds) > 1)


def _separates(token: Token, words: list[Token]) -> bool:
    if token.text == "." and words and _ABBREVIATION.fullmatch(words[-1].text):
        return False
    return token.kind in ("stop", "gap")


def _believed(run: list[LabelledNumber], tokens: list[Token], section: str) -> list[LabelledNumber]:
    """Several attributes together are a sheet's. Fewer values must stand where a sheet would put them."""
    if run[-1].number_first and not _ends_phrase(run[-1], tokens):
        run = run[:-1]
    if run and run[0].fact.kind == "protection" and not _starts_phrase(run[0], tokens):
        run = run[1:]
    if not run or len({value.fact.kind for value in run} & set(ATTRIBUTES)) > 2:
        return run
    if section in ("talents", "spells"):
        is_levelled = any(value.fact.kind == "level" for value in run)
        return run if run[0].first == 0 and _ends_phrase(run[-1], tokens) and not is_levelled else []
    for start in range(len(run)) if len(run) < _LONGEST_RUN else (0,):
        if _stands_alone(run[start:], tokens, section):
            return run[start:]
    return []


def _stands_alone(run: list[LabelledNumber], tokens: list[Token], section: str) -> bool:
    first, kinds = run[0], {value.fact.kind for value in run}
    if _follows_an_item(first, tokens) or _ends_a_list(first, tokens):
        return True
    if section in ("weapons", "armour", "arms") and first.first > 0 and kinds != {"protection"}:
        return False
    if _starts_phrase(first, tokens):
        return len(run) > 1 or _ends_phrase(first, tokens)
    if section in ("type", "kindred", "identity") or (first.bound and section in ("name", "other")):
        return True
    return _follows_a_name(run, tokens, section) or _follows_a_statement(run, tokens, section)


def _follows_a_name(run: list[LabelledNumber], tokens: list[Token], section: str) -> bool:
    lead = tokens[: run[0].first]
    if len(lead) > 12 or section not in ("", "name") or all(value.fact.kind in _MONEY for value in run):
        return False
    text = " ".join(token.text for token in lead).rstrip(" :-")
    is_a_name = not any(token.kind == "stop" for token in lead) and identity.opens_a_sheet(text)
    is_whole = len(run) > 1 or (_ends_phrase(run[0], tokens) and not run[0].number_first)
    return is_a_name and is_whole and not has_figures(text)


def _follows_a_statement(run: list[LabelledNumber], tokens: list[Token], section: str) -> bool:
    """`dwarf warrior level 2`, or `sabre 3d+4 CON 12`, where it is neither a requirement nor a price."""
    lead = [token.text for token in tokens[max(0, run[0].first - 3) : run[0].first] if token.text != "-"]
    is_own = run[0].fact.kind not in _MONEY and any(value.fact.kind not in ("st", "dex") for value in run)
    return bool(lead and identity.identity_in(lead[-1])) or (not section and is_own and has_figures(" ".join(lead)))


def _follows_an_item(value: LabelledNumber, tokens: list[Token]) -> bool:
    """`opal (250 gp) AP: 342`: a label that no item has, with a colon, straight after an item's figures."""
    is_own = value.fact.kind not in ("st", "dex", "adds", "protection", *_MONEY) and ":" in value.fact.text
    return is_own and value.first > 0 and tokens[value.first - 1].text[-1] in ")]0123456789"


def _ends_a_list(value: LabelledNumber, tokens: list[Token]) -> bool:
    """`Armour: leather (6), Gold: 20`: a phrase of its own, which is neither a requirement nor a price."""
    is_plain = value.fact.kind == "ap" or (
        not value.number_first and (value.bound or value.fact.kind in ("level", "gp"))
    )
    is_own = is_plain and value.fact.kind not in ("st", "dex", "protection")
    return is_own and value.first > 0 and _starts_phrase(value, tokens) and _ends_phrase(value, tokens)


def _starts_phrase(value: LabelledNumber, tokens: list[Token]) -> bool:
    place = value.first - 1
    while place >= 0 and tokens[place].kind == "word" and tokens[place].joins:
        place -= 1
    if place > 0 and tokens[place].kind == "bind" and tokens[place - 1].kind == "stop":
        return True
    return place < 0 or tokens[place].kind in ("stop", "gap")


def _ends_phrase(value: LabelledNumber, tokens: list[Token]) -> bool:
    following = tokens[value.last + 1 : value.last + 4]
    if not following or following[0].joins or following[0].kind == "number":
        return True
    if value.fact.kind == "protection":
        return following[0].text.casefold() in _HITS
    if value.fact.kind == "level" and identity.opens_identity(" ".join(token.text for token in following)):
        return True
    is_next_label = [token.kind for token in following[:2]] == ["word", "number"]
    return (value.bound or is_next_label) and not value.number_first and not _UNITS.fullmatch(following[0].text)


def _worded(text: str, words: list[Token], before: list[SheetPhrase], runs_on: bool) -> Iterator[SheetPhrase]:
    """The phrase that some tokens make. What only trails a value, such as an aside, is settled here."""
    value = before[-1].fact if before else None
    while words and value and words[0].kind == "aside":
        aside, words = words[0], words[1:]
        if not is_adds_of(aside.text, value):
            yield SheetPhrase(aside.text, aside.start, aside.end, SheetFact("unread", f"{value.text} {aside.text}"))
    if not (words := _trimmed(words, follows=bool(before), runs_on=runs_on)):
        return
    phrase = SheetPhrase(text[words[0].start : words[-1].end], words[0].start, words[-1].end, runs_on=runs_on)
    if value is None or value.number is None:
        yield phrase
    elif is_adds_of(phrase.text, value) or (value.kind == "protection" and phrase.text.casefold() in _HITS):
        return
    elif value.kind != "level" and all(word.kind == "number" or word.text == "+" for word in words):
        question = f"What is the {phrase.text[:20]} after {quoted(value.text)}?"
        yield replace(phrase, fact=SheetFact("unread", f"{value.text} {phrase.text}", question=question))
    else:
        yield phrase


def _trimmed(words: list[Token], follows: bool, runs_on: bool) -> list[Token]:
    """Without the words and signs that only join a phrase to its neighbours."""
    while (
        words
        and words[0].joins
        and words[0].kind != "aside"
        and (len(words) == 1 or follows or words[0].kind == "bind")
    ):
        words = words[1:]
    while words and words[-1].joins and words[-1].kind != "aside" and (runs_on or words[-1].kind == "bind"):
        words = words[:-1]
    return words


def _without_attribute_adds(phrases: list[SheetPhrase]) -> list[SheetPhrase]:
    """In `ST 15 adds +3`, alone on its line, the adds are that attribute's share and not the character's total."""
    if len(phrases) == 2 and phrases[0].fact and is_adds_of(phrases[1].text, phrases[0].fact):
        return phrases[:1]
    return phrases
