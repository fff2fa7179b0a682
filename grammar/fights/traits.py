"""A foe's traits: `3/[stunned for 1 round]`, `regenerates 5`, `only magic`, `4 at a time`."""

import re
from typing import Any

from lark import Token

from grammar.consequences.language import parse_consequence
from grammar.consequences.loot import parse_loot
from grammar.dice.patterns import AMOUNT
from grammar.text.number_words import spelt
from grammar.text.parsing import Misread, being_read, within
from grammar.text.patterns import number
from rules.base import limits
from rules.consequences.wording import worded
from rules.fights.foes import Special

_HELD = r"\[(?P<does>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
_MAGIC = r"magic(?:al)?(?: +weapons?)?(?: +(?:and|or) +spells)?"
_HARMED = "(?:harmed|hurt|hit|damaged)"
_COINS = rf"{AMOUNT} *(?:[gsc]p|gold|silver|copper)(?: +(?:pieces|coins))?"
_FORMS = {
    "special": rf"(?P<count>\d+) */ *{_HELD}",
    "poison": rf"(?:poison(?:ous)?|venom(?:ous)?):? *{_HELD}",
    "each_round": rf"(?:each|every) +round:? *{_HELD}",
    "regenerates": r"regen(?:erates?|erating|eration)?:? +(?P<count>\d+)(?: +(?:mr|con|points?))?"
    r"(?:(?: +(?:a|per|each|every) +|/)(?:combat +)?round)?",
    "only_magic": rf"(?:(?:is +|can +)?(?:only +(?:be +)?{_HARMED}|{_HARMED} +only) +by +{_MAGIC}"
    rf"|only +{_MAGIC}(?: +(?:can +)?(?:harms?|hurts?)(?: +(?:it|them))?)?"
    r"|immune +to +(?:normal|ordinary|non-?magic(?:al)?) +weapons)",
    "immune_to_spells": r"(?:is +)?immune +to +(?:all +)?(?:spells|magic)",
    "flees_at": r"flees +at +(?:(?:mr|con) *)?(?P<count>\d+)(?: +mr)?(?: +or +less)?",
    "per_delver": r"(?P<count>\d+|one|two|three) +(?:per|for +each) +(?:delver|character|pc)",
    "at_a_time": r"(?P<count>\d+|one|two|three|four) +at +a +time",
    "carries": rf"(?:carries|carrying) +(?P<coins>{_COINS}(?:(?:,| +and) +{_COINS})*)",
}
TRAIT_TEXT = "(?:" + "|".join(re.sub(r"\?P<\w+>", "?:", form) for form in _FORMS.values()) + r")(?![\w/])"
"""A pattern for any one of them."""


def trait_of(token: Token) -> tuple[str, Any]:
    """Its field in `Traits` or `FoeSpec`, and its value."""
    kind, found = next((kind, found) for kind, form in _FORMS.items() if (found := re.fullmatch(form, token)))
    groups, start = found.groupdict(), token.start_pos or 0
    count = groups.get("count", "1")
    count = limits.MR.check(number(count)) if count.isdecimal() else spelt(count)
    if count < 1:
        raise Misread("That takes a number of 1 or more.", token)
    if "does" in groups:
        with within(being_read(), start + found.start("does")):
            does = worded(parse_consequence(being_read()[start + found.start("does") : start + found.end("does")]))
        return kind, Special(sixes=count, does=does) if kind == "special" else does
    if "coins" in groups:
        with within(being_read(), start + found.start("coins")):
            return kind, " and ".join(f"{amount} {coin}" for amount, coin in parse_loot(groups["coins"]))
    return kind, count if "count" in groups else True
