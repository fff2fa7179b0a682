"""Reading how long a rest lasts: `3 turns`, `1 day 6 hours`, `overnight in bed`."""

import re
from fractions import Fraction

from grammar.text.number_words import SPELT, spelt
from grammar.text.patterns import NUMBER, any_word
from grammar.text.typography import lowered, tidied
from rules.base.durations import DAY, HOUR, MINUTES_A_ROUND, NIGHT, TURN, WEEK
from rules.base.errors import NotationError
from rules.characters.actions import Care, Rest
from rules.characters.health.rest import LONGEST

EXAMPLE = "rest 3 turns"
_LENGTHS: dict[str, int | Fraction] = {
    "round": 1,
    "minute min m": Fraction(1, MINUTES_A_ROUND),
    "turn t": TURN,
    "hour hr h": HOUR,
    "night overnight": NIGHT,
    "day d": DAY,
    "week wk w": WEEK,
    "fortnight": 2 * WEEK,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_UNITS = {word + plural: length for words, length in _LENGTHS.items() for word in words.split() for plural in ("", "s")}
_ARTICLES: dict[str, int | Fraction] = {
    **dict.fromkeys(("a", "an", "the", "all"), 1),
    **dict.fromkeys(("half a", "half an", "a half", "half"), Fraction(1, 2)),
}
_PART = re.compile(
    r"(?:[\s,]|(?:for|and) )*(?:"
    r"(?P<bed>(?:in +(?:a +)?)?bed\b)|(?P<healer>(?:with +(?:a +)?)?healer\b)"
    rf"|(?:(?P<count>{NUMBER}(?:\.\d+)?)|(?P<spelt>{SPELT})|(?P<article>{any_word(_ARTICLES)}))?"
    r"[ -]*(?:(?:full|whole) +)?"
    rf"(?P<unit>{any_word(_UNITS)})(?!(?<=d)\d)|(?P<turns>{NUMBER})$)"
)


def parse_rest(text: str) -> Rest:
    """With or without the verb. A bare number is turns, and no length at all is one turn."""
    text = tidied(text)
    plain = lowered(text)
    position = verb.end() if (verb := re.match(r"(?:rests?|sleeps?)\b[ :]*", plain)) else 0
    lengths: list[Fraction] = []
    care: Care = "none"
    nights = 0
    while position < len(plain):
        part = _PART.match(plain, position)
        if part is None or (part["turns"] and lengths):
            raise NotationError("I expected turns, minutes, hours, days or weeks.", text, position, EXAMPLE)
        if part["bed"] or part["healer"]:
            care = "healer" if part["healer"] or care == "healer" else "bed"
        else:
            count = _count_of(part)
            lengths.append(count * _UNITS[part["unit"] or "turn"])
            nights += int(count) if "night" in (part["unit"] or "").removeprefix("fortnight") else 0
        position = part.end()
    if not lengths and plain.startswith("sleep"):
        lengths, nights = [Fraction(NIGHT)], 1
    days_between = max(0, nights - 1) * (DAY - NIGHT)
    rounds = int(sum(lengths)) + days_between if lengths else TURN
    if rounds < 1:
        raise NotationError("A rest lasts at least a round, which is 2 minutes.", text, 0, EXAMPLE)
    return Rest(LONGEST.check(rounds), care, ends_in_a_night=nights > 0)


def _count_of(part: re.Match[str]) -> Fraction:
    if digits := part["count"] or part["turns"]:
        return Fraction(digits.replace(",", ""))
    return Fraction(spelt(part["spelt"]) if part["spelt"] else _ARTICLES[" ".join((part["article"] or "a").split())])
