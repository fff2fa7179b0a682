"""Lengths of real time, and dates."""

import calendar
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from rules.base import limits
from rules.base.errors import Refusal
from rules.pace.records import HALFWAY, LONGEST_ABSENCE, UNITS, require_within

_OFF = ("off", "no", "none", "never", "false", "0")
_ON = ("on", "yes", "true", "half", "halfway")
_BACK = (*_OFF, "back", "now", "today")
_SECONDS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), UNITS["minute"]),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), UNITS["hour"]),
    **dict.fromkeys(("d", "day", "days"), UNITS["day"]),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * UNITS["day"]),
}
_PART = re.compile(r"(\d{1,9}(?:\.\d{1,9})?|an?(?= )|one(?= )) ?([a-z]+)(?:,? and |,? )?")
_DAYS_OF_THE_YEAR = ("%d %b", "%d %B", "%b %d", "%B %d")


def read_deadline(text: str) -> int:
    """In seconds. 0 is off."""
    words = _tidied(text)
    if words in _OFF:
        return 0
    if length := _length(words):
        return length
    raise Refusal(f"I cannot read “{text}” as a deadline. Give a length with its unit, such as 24h or 3 days, or off.")


def read_reminder(text: str) -> int:
    """The seconds before the deadline. 0 is off."""
    words = _tidied(text)
    if words in _OFF:
        return 0
    if words in _ON:
        return HALFWAY
    if length := _length(words.removesuffix(" before")):
        return length
    raise Refusal(f"I cannot read “{text}” as a reminder. Say how long before the deadline, such as 6h, or on or off.")


def read_return(text: str, now: datetime) -> int | None:
    """When an absence ends, in Unix time. None is at once. A day begins at midnight UTC."""
    words = re.sub(r"^(until|till|for) ", "", _tidied(text))
    if words in _BACK:
        return None
    start = int(now.timestamp())
    if length := _length(words):
        end = start + length
    elif day := _day(words, now.astimezone(UTC).date()):
        end = int(datetime.combine(day, time(), UTC).timestamp())
    else:
        raise Refusal(f"I cannot tell which day “{text}” is. Try 5 Jan, {now.year + 1}-01-05, Monday, 10 days or back.")
    if end <= start:
        raise Refusal("That day has begun already. Give a later one, or back to end an absence.")
    require_within(LONGEST_ABSENCE, end - start)
    return end


def _tidied(text: str) -> str:
    limits.TEXT.check(len(text))
    return " ".join(text.lower().split()).rstrip(".")


def _length(words: str) -> int | None:
    parts = _PART.findall(words)
    if _PART.sub("", words) or any(unit not in _SECONDS for _, unit in parts):
        return None
    return round(sum((1 if count.isalpha() else float(count)) * _SECONDS[unit] for count, unit in parts))


def _day(words: str, today: date) -> date | None:
    """Without a year, the next such day. Figures alone, as in 5/1, mean different days in different countries."""
    if words == "tomorrow":
        return today + timedelta(days=1)
    for day in (today + timedelta(days=ahead) for ahead in range(1, 8)):
        if words in (calendar.day_name[day.weekday()].lower(), calendar.day_abbr[day.weekday()].lower()):
            return day
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,| of\b", "", words).replace("sept ", "sep ")
    if dated := _dated(words):
        return dated
    coming = (_dated(f"{words} {year}") for year in (today.year, today.year + 1))
    return next((day for day in coming if day and day >= today), None)


def _dated(words: str) -> date | None:
    for form in ("%Y-%m-%d", *(f"{each} %Y" for each in _DAYS_OF_THE_YEAR)):
        with suppress(ValueError):
            return datetime.strptime(words, form).replace(tzinfo=UTC).date()
    return None
