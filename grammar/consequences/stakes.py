"""Finding, in the GM's own words, the changes and the follow-up roll that the bot can act on."""

import re
from itertools import islice

from grammar.consequences.changes import GRAMMAR, WHAT
from grammar.saves.asks import parse_ask
from grammar.saves.parts import ATTRIBUTE
from grammar.text.parsing import within
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.errors import NotationError
from rules.calls.stakes import Stakes
from rules.consequences.changes import Change
from rules.saves.saving_roll import Option

_FOLLOW_UPS = limits.Limit(5, "at most {} follow-up rolls in a row")
_SUM_ON_MISS = re.compile(r"= *miss *[-+*/×x] *d?\d|\d *[+*×] *miss\b|\bmiss *[+*/×x] *d?\d\w* +damage")
_MOST_THENS = 20
_AMOUNT_NEAR = re.compile(r".{0,40}?(?:\d|miss|margin|aro)")
_WORD_START = re.compile(r"(?<![\w'.+*/×-])[\w(+-]|(?<=[a-z][a-z][.-])\w")
_THEN = re.compile(r"\bthen\b[ ,:]*(?:you +(?:must +)?)?")
_OR_ELSE = r"\b(?:or else|or|else|otherwise|failing that|on a (?:miss|failure)|if (?:missed|failed|that fails))\b[ ,:]*"
_GAP = re.compile(rf"(?:[.;!,\n]? +|\n){_OR_ELSE}|[.;!,](?:\s+|$)|\n|$")
_SAVE_WORDS = re.compile(r"\d|\?|\b(?:sr|sav|roll|easy|difficult|epic|level)")
_SURELY_A_SAVE = re.compile(rf"{ATTRIBUTE} *\d+$|l\d+[ -]?sr")
_SIGNED = re.compile(rf"{WHAT} *[-+=]|[-+]")
_CLAUSE_START = re.compile(r"(?:^|[,;:.!(\n-]|\band|\bplus)\s*$")
_CLAUSE_END = re.compile(r" *(?:$|[,;:.!)\n]|(?:and|then|or)\b)")
_SCENERY = re.compile(
    r"[\d(d][^a-z]*(?:[dx][^a-z]*)*(?:gp|sp|cp|gold|silver|copper)|(?:gp|sp|cp|gold|silver|copper) *\d"
)
_NUMBER_LAST = re.compile(r"[a-z ]*(?:damage|hits?|to):? +\d+")
_AVOIDED = re.compile(
    r"\b(?:avoids?|avoiding|escape|without|instead of|rather than|no|not|don't|never|half(?: of)?"
    r"|you (?:deal|do|inflict))(?: the| taking| losing)? *$"
)
_ROLLER = "roller|delver|character|player|victim|party|loser|head|face|chest|body|arm|hand|leg|foot"
_SOMEONE_ELSE = rf"(?:the|an?|your) +(?!(?:{_ROLLER})s?\b)\w+"
_OTHER_SUBJECT = re.compile(rf"\b{_SOMEONE_ELSE} +$")
_OTHER_OBJECT = re.compile(rf" +to +{_SOMEONE_ELSE}")
_THIRD_PERSON = re.compile(r"(?:takes|suffers|loses|gains|heals|gets|recovers|regains)\b")


def parse_stakes(text: str) -> Stakes:
    """Prose is always accepted. Only dice that cannot be rolled, or a limit, are refused."""
    words = tidied(text)
    if sum_on_miss := _SUM_ON_MISS.search(lowered(words)):
        message = "“miss” stands alone as an amount. For more, give a second change."
        raise NotationError(message, words, sum_on_miss.start(), "damage = miss, 1d6 damage")
    return _stakes(words, 0, 0).but(text=text.strip())


def _stakes(text: str, start: int, depth: int) -> Stakes:
    plain = lowered(text)
    for then in islice(_THEN.finditer(plain, start), _MOST_THENS):
        if follow_up := _follow_up(text, then.end()):
            options, end, otherwise = follow_up
            _FOLLOW_UPS.check(depth + 1)
            changes = _changes(text, start, then.start())
            if otherwise:
                return Stakes(
                    text=text[start:], changes=changes, then=options, then_failure=_stakes(text, end, depth + 1)
                )
            return Stakes(text=text[start:], changes=changes + _changes(text, end, len(text)), then=options)
    return Stakes(text=text[start:], changes=_changes(text, start, len(text)))


def _follow_up(text: str, start: int) -> tuple[tuple[Option, ...], int, bool] | None:
    """The longest run of alternatives that are saving rolls, where it ends, and whether an `or` follows it."""
    plain = lowered(text)
    found = None
    piece = start
    for gap in islice(_GAP.finditer(plain, start), limits.ALTERNATIVES.most + 1):
        if _SIGNED.match(plain, piece) or _changes(text, piece, gap.start()):
            break
        otherwise = any(map(str.isalpha, gap[0])) and gap.end() < len(text)
        options = _saving_rolls(text, start, gap.start(), insist=not found)
        if options and not (found and options == found[0]):
            found = options, gap.end(), otherwise
        if not otherwise and "," not in gap[0]:
            break
        piece = gap.end()
    return found


def _saving_rolls(text: str, start: int, end: int, *, insist: bool) -> tuple[Option, ...]:
    """The rolls that some words ask for; none if they are prose, such as `luck runs out`."""
    words = lowered(text[start:end])
    try:
        with within(text, start):
            ask = parse_ask(text[start:end])
    except NotationError:
        if insist and _SURELY_A_SAVE.match(words):
            raise
        return ()
    return ask.options if not ask.task or _SAVE_WORDS.search(words.removesuffix(lowered(ask.task))) else ()


def _changes(text: str, start: int, end: int) -> tuple[Change, ...]:
    plain = lowered(text)
    changes: list[Change] = []
    while word := _WORD_START.search(plain, start, end):
        at = word.start()
        stop = at + GRAMMAR.reach(text[at:end], "change") if _AMOUNT_NEAR.match(plain, at, end) else at
        start = at + 1
        if stop > at and (found := _change(text, at, stop)):
            start = stop
            if _is_for_the_roller(plain[:at], plain[at:stop], plain[stop:]):
                changes += found
    limits.ACTIONS.check(len(changes))
    return tuple(changes)


def _change(text: str, start: int, end: int) -> tuple[Change, ...]:
    """Words that only resemble a change, such as `room 2 st John`, are prose, unless they hold dice."""
    try:
        with within(text, start):
            changes: tuple[Change, ...] = GRAMMAR.parse(text[start:end], "change")
    except NotationError:
        if re.search(r"\b\d*[dD]\d", text[start:end]):
            raise
        return ()
    return changes


def _is_for_the_roller(before: str, words: str, after: str) -> bool:
    if _AVOIDED.search(before) or _OTHER_OBJECT.match(after):
        return False
    if _THIRD_PERSON.match(words):
        return not _OTHER_SUBJECT.search(before)
    if _NUMBER_LAST.fullmatch(words):  # "It hits 3 times."
        return bool(_CLAUSE_END.match(after))
    # "A ring worth 50 gp" is scenery; "50 gp" by itself is a prize.
    return not _SCENERY.match(words) or bool(_CLAUSE_START.search(before))
