"""One row of a list, and the figures in its cells as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import fold

_BLANK = re.compile(r"[-–—]*|n/?a|none|null", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[, '’.])\d{3}(?:(?P=mark)\d{3})*(?P<part>(?!(?P=mark))[.,]\d+)?")
_DECIMAL = re.compile(r"(?:\d{1,12}(?:[.,]\d{0,18})?|[.,]\d{1,18})(?:e[-+]?0?\d)?")
_RATIO = re.compile(r"(?:(?P<whole>\d{1,3}) )?(?P<over>\d{1,4}) ?/ ?(?P<under>[1-9]\d{0,3})")
_IN_ASCII = str.maketrans({"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "−": "-", "–": "-"})
_DATE = re.compile(r"\d+([-/.])\d+\1\d+.*|\d+[- ][a-z]{3}|[a-z]{3}[- ]\d+")
_COINS = re.compile(r"(?P<figure>\d[\d,.' ]*?) ?(?P<coin>[gsc])(?:p|old|ilver|opper)?\b\.?[, ]*")
_COPPER = {"g": 100, "s": 10, "c": 1}
_YES = ("yes", "y", "true", "x", "1", "✓", "✔")
_NO = ("no", "n", "false", "0")


@dataclass(frozen=True)
class Cells:
    """A cell that cannot be read is refused with its column and its cause."""

    by_column: Mapping[str, str]
    others: Sequence[str] = ()
    """The cells under headings that mean nothing here, each as `heading: value`."""

    def text(self, column: str) -> str:
        cell = self.by_column.get(column, "")
        return "" if _BLANK.fullmatch(cell) else cell

    @property
    def name(self) -> str:
        name = self.by_column["name"]
        if not any(map(str.isalnum, name)):
            raise Refusal("It has no name.")
        limits.NAME.check(len(name))
        return name

    @property
    def aliases(self) -> tuple[str, ...]:
        aliases = tuple(filter(fold, map(str.strip, re.split("[,;/]", self.text("aliases")))))
        limits.NAME.check(max(map(len, aliases), default=0))
        return aliases

    @property
    def notes(self) -> str:
        notes = "; ".join(filter(None, (self.text("notes"), *self.others)))
        limits.TEXT.check(len(notes))
        return notes

    def whole(self, column: str, least: int, most: int, *, default: int | None = None, unit: str = "") -> int:
        """`unit` is a pattern for a word that may stand before or after the figure."""
        if not self.text(column) and default is not None:
            return default
        figure = self._figure(column, re.sub(rf"^(?:{unit}) ?| ?(?:{unit})\.?$", "", self._plain(column)))
        if figure is None or figure.denominator != 1 or not least <= figure <= most:
            raise self.fault(column, f"a whole number from {least:,} to {most:,}")
        return int(figure)

    def flag(self, column: str) -> bool:
        if (word := self._plain(column)) not in ("", *_YES, *_NO):
            raise self.fault(column, "yes or no")
        return word in _YES

    def copper(self, column: str) -> int:
        """A price: `70`, `0.5`, `3 gp 5 sp`. A bare figure is gold."""
        text = self._plain(column).replace("free", "") or "0"
        coins = [(text, "g")] if _COINS.sub("", text) else _COINS.findall(text)
        total = Fraction(0)
        for written, coin in coins:
            if (figure := self._figure(column, written)) is None or figure < 0:
                raise self.fault(column, "a price such as 70, 0.5 or 5 sp")
            total += figure * _COPPER[coin]
        if not math.isclose(total, round(total)):
            raise self.fault(column, "a whole number of copper pieces")
        return limits.VALUE.check(round(total))

    def multiplier(self, column: str) -> Fraction:
        """`3/2`, `1.5`, `×1½` or `150%`. An empty cell is 1."""
        text = self._plain(column).replace("⁄", "/").strip("x×* ") or "1"
        if _DATE.fullmatch(text):
            raise self.fault(column, "a multiplier. A spreadsheet has made a date of it: write 1.5, or x3/2")
        if ratio := _RATIO.fullmatch(" ".join(text.split())):
            figure: Fraction | None = int(ratio["whole"] or 0) + Fraction(int(ratio["over"]), int(ratio["under"]))
        elif text.endswith("%"):
            figure = (_decimal(text.rstrip("% ")) or Fraction(0)) / 100
        else:
            figure = _decimal(text)
        # A spreadsheet saves =2/3 as 0.666666666666667, which is to be two thirds again.
        if figure is None or (figure := figure.limit_denominator(10_000)) <= 0:
            raise self.fault(column, "a multiplier such as 2, 3/2 or 1.5")
        return figure

    def fault(self, column: str, wanted: str) -> Refusal:
        cell = self.by_column.get(column, "")
        if not cell:
            return Refusal(f"Its {column} cell is empty, and should be {wanted}.")
        return Refusal(f"Under {column}, “{cell[:40]}” is not {wanted}.")

    def _plain(self, column: str) -> str:
        return unicodedata.normalize("NFKC", self.text(column).translate(_IN_ASCII)).casefold().strip("$£€ ")

    def _figure(self, column: str, text: str) -> Fraction | None:
        text = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", text)
        digits = text[1:].strip() if text.startswith(("+", "-")) else text
        if grouped := _GROUPED.fullmatch(digits):
            if grouped["mark"] == "." and digits.count(".") == 1 and not grouped["part"]:
                raise self.fault(column, "clear, as its point may mark thousands or decimals. Write it without")
            digits = digits.replace(grouped["mark"], "")
        figure = _decimal(digits)
        return -figure if figure and text.startswith("-") else figure


def _decimal(text: str) -> Fraction | None:
    return Fraction(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None
