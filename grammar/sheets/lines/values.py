"""Finds labelled numbers in a line, whichever side the label is on: `ST 13 IQ 10`, `7 Strength`, `CON: 9 of 12`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from grammar.sheets.facts import SheetFact, quoted
from grammar.sheets.vocabulary import (
    ASIDE,
    CARDINALS,
    COINS,
    NUMERALS,
    ORDINALS,
    QUALIFIERS,
    VALUE_LABEL,
    VALUE_LABELS,
    value_label,
)
from grammar.text.patterns import any_of
from rules.base.attributes import ATTRIBUTES, attribute_adds
from rules.base.values import Gauge

_WHOLE = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18}+)(?:\.0{1,2}(?!\d))?"
_DIGITS = re.compile(_WHOLE)
_SIDE = rf"{any_of(QUALIFIERS)}\b\.?"
_ANY_LABEL = rf"{any_of(VALUE_LABELS)}(?![a-z])"
_GAUGE_TAIL = (
    rf"(?: ?/ ?| of | out of | ?-?-> ?){_WHOLE}"
    rf"| ?\(?{_SIDE}\)?[ ,/]{{1,3}}{_WHOLE} ?\(?{_SIDE}\)?"
    rf"|[ ,|/]{{0,3}}{_SIDE}[:= ]{{0,2}}{_WHOLE}"
    rf"| {{0,2}}[(\[](?:(?:{_SIDE}|of|out of)[:= ]{{0,2}}{_WHOLE}|{_WHOLE}(?: {_SIDE})?)[)\]]"
)
_NUMBER_ENDS = rf"(?![./:+*×-]\d|[%'\"+]| ?d\d| ?[x×*] ?\d|-(?!{_ANY_LABEL})[a-z])(?:(?![a-z])|(?={_ANY_LABEL}))"
_TOKEN = re.compile(
    rf"(?=\S|\t|  )(?:(?P<level>(?:\d{{1,3}}(?:st|nd|rd|th)|{any_of(ORDINALS)})[ -](?:level|lvl)\b"
    rf"|level:? (?:{any_of(CARDINALS + NUMERALS + ORDINALS)}(?![\w'])|\d{{1,3}}(?:st|nd|rd|th)\b)|l\d{{1,3}}(?![\w-]))"
    rf"|(?P<label>{VALUE_LABEL})"
    rf"|(?P<number>(?!\d*(?:1st|2nd|3rd)\b)[+-]?{_WHOLE}(?:{_GAUGE_TAIL})?{_NUMBER_ENDS})"
    rf"|(?P<aside>{ASIDE})"
    r"|(?P<bind>[:=]|\.{2,}+|-+(?= ))|(?P<stop>[,;]|[.!?](?!\w))|(?P<gap>[|\t•/]| {2,})"
    r'|(?P<word>"[^"]{1,200}"|https?://\S+|w/|(?:\d[,/]\d|\.(?=\w)|[^\s,;|•/:=.!?(\[])++|\S))',
    re.IGNORECASE,
)
_GAUGES = (*ATTRIBUTES, "mr")
_SIGNED = ("adds", "missile_adds", "adds_bonus", "missile_bonus")
_LINKS = ("of", "is")
_JOINERS = ("and", "&", "with", "plus", "has", "have", "carries", "also", "a", "an")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    @property
    def joins(self) -> bool:
        """Whether it can stand between two values of one run."""
        return self.kind in ("stop", "gap", "aside", "bind") or self.text.casefold() in _JOINERS


@dataclass(frozen=True, slots=True)
class LabelledNumber:
    """A labelled number, and the tokens that it takes up."""

    fact: SheetFact
    first: int
    last: int
    bound: bool = False
    """Whether a colon or the like ties the number to its label."""
    number_first: bool = False


def tokens_of(text: str) -> list[Token]:
    return [Token(found.lastgroup or "", found[0], *found.span()) for found in _TOKEN.finditer(text)]


def runs_of(text: str, tokens: list[Token]) -> list[list[LabelledNumber]]:
    """The line's values, in runs that have nothing but punctuation and asides between them."""
    values = [value for chain in _chains(tokens) for value in _paired(text, tokens, chain)]
    values += [_ordinal_level(token, place) for place, token in enumerate(tokens) if token.kind == "level"]
    runs: list[list[LabelledNumber]] = []
    for value in sorted(values, key=lambda value: value.first):
        between = tokens[runs[-1][-1].last + 1 : value.first] if runs else []
        if runs and all(token.joins or token.kind == "number" for token in between):
            runs[-1].append(value)
        else:
            runs.append([value])
    return runs


def is_adds_of(text: str, fact: SheetFact) -> bool:
    """Whether some text beside an attribute only notes the adds that it gives: `(+3)`, `+1 combat add`."""
    found = re.fullmatch(r"[(\[]?(?:adds?:? ?)?([+-]?\d{1,6})(?: (?:combat )?adds?)?[)\]]?", text, re.IGNORECASE)
    if found is None or fact.number is None or fact.kind not in ATTRIBUTES:
        return False
    return int(found[1]) in (attribute_adds(fact.number.current), attribute_adds(fact.number.max))


def _chains(tokens: list[Token]) -> Iterator[list[int]]:
    """Stretches in which labels and numbers alternate. A label with a colon looks only to its right."""
    chain: list[int] = []
    for place, token in enumerate(tokens):
        after_label = bool(chain) and tokens[chain[-1]].kind == "label"
        if token.kind in ("label", "number"):
            looks_right = token.kind == "label" and place + 1 < len(tokens) and tokens[place + 1].text in ":="
            if chain and (looks_right or tokens[chain[-1]].kind == token.kind):
                yield chain
                chain = []
            chain.append(place)
        elif token.kind in ("gap", "bind") or (after_label and token.text.casefold() in _LINKS):
            continue
        elif chain and not (after_label and token.text == "." and len(tokens[chain[-1]].text) <= 4):
            yield chain
            chain = []
    yield chain


def _paired(text: str, tokens: list[Token], chain: list[int]) -> Iterator[LabelledNumber]:
    """Numbers come first only where a chain both starts with one and ends with a label."""
    if len(chain) % 2 and tokens[chain[0]].kind == "number":
        leading_coins = len(chain) > 1 and tokens[chain[1]].text.casefold() in ("gp", "cp", "gold")
        chain = chain[:-1] if leading_coins else chain[1:]
    for first, last in zip(chain[::2], chain[1::2], strict=False):
        number_first = tokens[first].kind == "number"
        label, number = (tokens[last], tokens[first]) if number_first else (tokens[first], tokens[last])
        between = [token.kind for token in tokens[first + 1 : last]]
        fact = _fact(label, number, text[tokens[first].start : tokens[last].end], number_first)
        if fact is not None:
            yield LabelledNumber(
                fact, first, last, bound="bind" in between or "gap" in between, number_first=number_first
            )


def _ordinal_level(token: Token, place: int) -> LabelledNumber:
    digits = re.search(r"\d+", token.text)
    words = re.split("[ :_-]", token.text.casefold())
    spelt = (each.index(word) + 1 for each in (ORDINALS, CARDINALS, NUMERALS) for word in words if word in each)
    level = int(digits[0]) if digits else next(spelt, 1)
    return LabelledNumber(SheetFact("level", token.text, Gauge.full(level)), place, place)


def _fact(label: Token, number: Token, text: str, number_first: bool) -> SheetFact | None:
    key, part = value_label(label.text) or ("", "")
    if label.text.casefold() == "sp":
        key = "coin or speed" if number_first else "speed or coin"
    first, *rest = (int(digits.replace(",", "").partition(".")[0]) for digits in _DIGITS.findall(number.text))
    may_be_negative = key in _GAUGES and bool(rest or part == "now" or key == "chr" or ":" in text)
    if not key or (sign := _sign(label, number, key, may_be_negative)) is None:
        return None
    fact = SheetFact(key, text, Gauge.full(sign * first), part if key in _GAUGES else "")
    return _with_second_number(fact, sign * first, rest[0], number.text.casefold()) if rest else fact


def _sign(label: Token, number: Token, key: str, may_be_negative: bool) -> int | None:
    """None where the sign makes it a change and not a value. In `ST-8` the hyphen is no sign."""
    sign = number.text[0]
    if sign not in "+-" or (sign == "-" and label.end == number.start and key not in _SIGNED):
        return 1
    return int(f"{sign}1") if key in _SIGNED or (sign == "-" and may_be_negative) else None


def _with_second_number(fact: SheetFact, first: int, second: int, written: str) -> SheetFact | None:
    if fact.kind in (*_GAUGES, "speed or coin"):
        return _with_gauge(fact, first, second, written)
    if fact.kind in (*COINS, "level") or "->" in written:
        return None
    meant = {"adds": "missile adds", "protection": "the doubled figure"}.get(fact.kind, "the right one")
    is_next_level = fact.kind == "ap" and second > first
    question = f"In {quoted(fact.text)} I took {first}. Is the {second} {meant}?"
    return replace(fact, question="" if is_next_level else question)


def _with_gauge(fact: SheetFact, first: int, second: int, written: str) -> SheetFact:
    sides = [QUALIFIERS[side.rstrip(".")] for side in re.findall(_SIDE, written)]
    unsure = False
    if sides:
        current, most = (first, second) if sides[-1] == "max" else (second, first)
        unsure = current > most
        most = max(current, most) if re.search("orig|base", written) else most
    elif "->" in written:
        current, most, unsure = second, max(first, second), True
    elif written[-1] in ")]" and "of" not in written:
        if second == attribute_adds(first):
            return fact
        current, most, unsure = min(first, second), max(first, second), first != second
    else:
        current, most, unsure = first, second, first > second
    question = f"I took {quoted(fact.text)} as {current} now and {most} at most. Is that right?" if unsure else ""
    return replace(fact, number=Gauge(current=current, max=most), part="", question=question)
