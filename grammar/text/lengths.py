"""Lengths as people type them: `13`, `13ft`, `13'`, `4 yd`, `2,5 m`, `1 1/2 in`, `5'6"`, `thirty feet`."""

import math
import re
import unicodedata
from fractions import Fraction

from grammar.text.number_words import SPELT, spelt
from grammar.text.patterns import any_word
from rules.base import limits
from rules.base.errors import Refusal

INCH = Fraction(1, 12)
_METRE = Fraction(10_000, 3_048)
_UNITS = {
    **dict.fromkeys(("ft", "feet", "foot", "'"), Fraction(1)),
    **dict.fromkeys(("in", "ins", "inch", "inches", '"', "''"), INCH),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), Fraction(3)),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), _METRE),
    **dict.fromkeys(("cm", "centimetres", "centimeters"), _METRE / 100),
    **dict.fromkeys(("mm", "millimetres", "millimeters"), _METRE / 1000),
    **dict.fromkeys(("km", "kilometres", "kilometers"), _METRE * 1000),
    **dict.fromkeys(("mi", "mile", "miles"), Fraction(5280)),
}

_UNIT = "(?:" + any_word(unit for unit in _UNITS if unit.isalpha()) + r"\.?|''|'|\x22)"
_FRACTION = r"(?:\d+ +)?\d+/[1-9]\d*|(?:\d+ ?)?[¼½¾]"
_DECIMAL = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d*\.\d+|\d+(?:,\d\d?(?!\d))?"
_FIGURE = f"(?:{_FRACTION}|{_DECIMAL}|{SPELT})"
LENGTH = rf"(?:- *)?{_FIGURE}(?:[ -]*(?:ft|feet|foot|') *\d+ *(?:inches|inch|in(?![a-z])|''|\x22)|[ -]*{_UNIT})?"
_PART = re.compile(rf"({_FIGURE})[ -]*({_UNIT})?")
NEGATIVE = "A length cannot be negative."


def feet_of(text: str, unit: Fraction = Fraction(1)) -> Fraction:
    """A `LENGTH` in feet. One that names no unit is in `unit`."""
    if text.startswith("-"):
        raise Refusal(f"{NEGATIVE} Leave out the minus sign.")
    parts = (_figure(figure) * _UNITS.get(named.rstrip("."), unit) for figure, named in _PART.findall(text))
    feet = sum(parts, Fraction(0))
    limits.LENGTH.check(math.ceil(feet))
    return feet


def _figure(text: str) -> Fraction:
    if text[0] in "abcdefghijklmnopqrstuvwxyz":
        return Fraction(spelt(text))
    digits = re.sub("[¼½¾]", lambda vulgar: f" {unicodedata.numeric(vulgar[0])}", text)
    return sum(map(Fraction, re.sub(r",(?=\d{3})", "", digits).replace(",", ".").split()), Fraction(0))
