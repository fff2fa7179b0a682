"""Making one saving roll out of its parts, in whatever order they came."""

import re
from typing import Literal

from lark import Token

from grammar.text.number_words import CARDINALS, ORDINALS
from grammar.text.parsing import Misread, typed
from grammar.text.patterns import NUMBER, any_word, number
from rules.base import limits
from rules.base.attributes import ALIASES, FULL_NAMES, Attribute
from rules.saves.saving_roll import LEVEL_NAMES, Save, level_name, target_for

_COUNTS = {word: value for word, value in CARDINALS.items() if value <= 10}
_SPELT = _COUNTS | ORDINALS
_NAMED_LEVELS = {name.lower(): level for level, name in enumerate(LEVEL_NAMES, 1)}
_FILLERS = (
    "saving roll,saving rolls,saving throw,save,saves,roll,rolls,check,test,make,a,an,the,on,vs,v,versus,against,"
    "for,at,of,his,her,their,your,my,its,either,both,with"
)
_HIGHEST_LONE_LEVEL = 10

ATTRIBUTE = any_word(ALIASES)
_NEXT_SAVE = rf"(?:and|or) +(?:\d|\(|l\d|level|best|worst|average|{ATTRIBUTE})"
_AFTER_TALENT = any_word(("to", "at", "critical", "stressful", "color", "colour", "level", "lvl", "plus", "minus"))
TERMINALS = {
    "ATTRIBUTE_WORD": ATTRIBUTE,
    "COUNT_WORD": any_word(_COUNTS),
    "ORDINAL_WORD": any_word(ORDINALS),
    "LEVEL_NAME_WORD": any_word(_NAMED_LEVELS),
    "FILLER_WORD": any_word(_FILLERS.split(",")),
    "OPEN_WORD": rf"open(?= *$| +(?:sr|sav|roll|best|worst|average|{ATTRIBUTE}))",
    "TALENT_WORD": rf"(?!{_AFTER_TALENT}|l\d|{_NEXT_SAVE})[^\W\d_]+(?:'[a-z]+)?",
    "DIGITS": NUMBER,
}


def drafts(tokens: list[Token]) -> list["SaveDraft"]:
    """The rolls in a run of parts: a comma starts another only when both sides of it name an attribute."""
    runs: list[list[Token]] = [[]]
    comma = 0
    for token in tokens:
        run = runs[-1]
        if token.type == "COMMA":
            comma = len(run)
        elif _is_attribute(token) and any(map(_is_attribute, run[:comma])):
            runs[-1:] = [run[:comma], [*run[comma:], token]]
            comma = 0
        else:
            run.append(token)
    return [SaveDraft(run or tokens) for run in runs]


def _is_attribute(token: Token) -> bool:
    return token.type in ("ATTRIBUTE", "SEVERAL")


class SaveDraft:
    """A saving roll whose level may yet come from its neighbour."""

    def __init__(self, parts: list[Token]) -> None:
        self.parts = parts
        self.start = parts[0].start_pos or 0
        self.subject = self._subject()
        meaningful = [part for part in parts if part.type != "FILLER" or "sr" in part or "saving" in part]
        self.end = meaningful[-1].end_pos or 0
        self.count = _value(counts[0]) if (counts := self.tokens("COUNT")) else 0
        self.level: int | None = 1
        self.given: int | None = None
        level = self._read_numbers()
        self.own_level = bool(self.tokens("OWN_LEVEL"))
        self.has_level = level is not None
        self.level_leads = level is not None and (level.start_pos or 0) < (self.subject.start_pos or 0)

    def tokens(self, *kinds: str) -> list[Token]:
        return [part for part in self.parts if part.type in kinds]

    def save(self) -> Save:
        attributes = self._attributes()
        talents = self.tokens("TALENT")
        if len(talents) > 1:
            raise Misread("One talent can help with a roll, not two.", talents[1], "dex 2 with lockpicking")
        if self.given is not None and len(attributes) > 1:
            raise Misread("A value can be given only for a single attribute.", self.subject, "best of st, dex 2")
        modifier = sum(_signed(token) for token in self.tokens("MODIFIER"))
        return Save(
            attributes=attributes,
            level=self.level,
            own_level=self.own_level,
            combine=_combination(self.subject) if self.subject.type == "SEVERAL" else "best",
            modifier=limits.ATTRIBUTE.check(modifier),
            talent=_talent(talents[0]) if talents else "",
            given=self.given,
        )

    def _attributes(self) -> tuple[Attribute, ...]:
        return tuple(dict.fromkeys(ALIASES[word] for word in re.findall("[a-z]+", self.subject) if word in ALIASES))

    def _subject(self) -> Token:
        subjects = self.tokens("ATTRIBUTE", "SEVERAL") or self.tokens("TARGET")
        if not subjects:
            message = "I expected an attribute to roll on: ST, IQ, LK, CON, DEX, CHR, SPD or POW."
            raise Misread(message, self.parts[-1].end_pos or 0)
        if len(subjects) > 1:
            first, second = (typed(subject) for subject in subjects[:2])
            raise Misread("Join two attributes with “or”, “and” or “best of”.", subjects[1], f"{first} 2 or {second} 2")
        return subjects[0]

    def _read_numbers(self) -> Token | None:
        """Settle the level and the given value, and return the part that gave the level."""
        levels = self.tokens("LEVEL", "OPEN", "OWN_LEVEL") or self.tokens("LEVEL_NAME") or self.tokens("TARGET")
        values, bare = self.tokens("GIVEN"), self.tokens("NUMBER")
        if len(bare) == len(levels) == 1 and levels[0].type == "LEVEL_NAME" and _level(levels[0]) == _value(bare[0]):
            bare = []
        if bare and not levels:
            leads = (bare[0].start_pos or 0) < (self.subject.start_pos or 0)
            levels = [bare.pop(0 if leads else -1)]
            if not values and not bare and _value(levels[0]) > _HIGHEST_LONE_LEVEL:
                raise self._level_or_value(levels[0])
        values += bare
        if extra := levels[1:] or values[1:]:
            raise Misread(
                "That is one number too many: a roll has a level and perhaps a value.", extra[0], "lk 14 level 2"
            )
        if values:
            self.given = limits.ATTRIBUTE.check(_signed(values[0]))
        if levels:
            self.level = _level(levels[0])
            self._require_agreement()
        return levels[0] if levels else None

    def _require_agreement(self) -> None:
        """A level that is said twice, as in `L2SR (25 - LK)`, must be the same both times."""
        for token in self.tokens("TARGET", "LEVEL_NAME"):
            same = _level(token) == self.level or (self.level and token == level_name(self.level).lower())
            if not same:
                raise Misread(f"“{typed(token)}” means level {_level(token)}, but the roll says otherwise.", token)

    def _level_or_value(self, token: Token) -> Misread:
        key = self._attributes()[0]
        message = (
            f"Is {token} the level, or the {FULL_NAMES[key]} to roll on? For the level, write {key} level {token}."
        )
        return Misread(message, token, f"{key} {token} level 1")


def _level(token: Token) -> int | None:
    if token.type in ("OPEN", "OWN_LEVEL"):
        return None if token.type == "OPEN" else 1
    level = _NAMED_LEVELS[" ".join(token.split())] if token.type == "LEVEL_NAME" else _value(token)
    if token.type == "TARGET":
        level, rest = divmod(level - target_for(0), target_for(1) - target_for(0))
        if rest:
            raise Misread("No level has that target: level 1 is 20, level 2 is 25, and so on.", token)
    if level < 1:
        raise Misread("Saving rolls start at level 1.", token, "lk 1")
    return limits.LEVEL.check(level)


def _value(token: Token) -> int:
    if digits := re.search(NUMBER, token):
        return number(digits[0])
    return next(value for word, value in _SPELT.items() if re.search(f"{word}(?![a-z])", token))


def _signed(token: Token) -> int:
    return -_value(token) if "-" in token or "minus" in token else _value(token)


def _combination(token: Token) -> Literal["best", "worst", "average"]:
    if token.startswith(("be", "high")):
        return "best"
    return "worst" if token.startswith(("wor", "low")) else "average"


def _talent(token: Token) -> str:
    return re.sub(r"(?i)^\w+ +((his|her|their|my|your|the) +(?=\w))?| +(talent|skill)$", "", typed(token))
