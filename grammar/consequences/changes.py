"""Reading changes to a sheet: `con -3`, `2d6 damage`, `+100 ap`, `st +2 for 3 rounds`."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from lark import Token, Transformer

from grammar.dice.expressions import parse_amount
from grammar.dice.patterns import AMOUNT
from grammar.text.number_words import SPELT, spelt
from grammar.text.parsing import Grammar, Misread, typed
from grammar.text.patterns import any_word, number
from grammar.text.typography import tidied
from rules.base import limits
from rules.base.attributes import ALIASES, AP_ALIASES, ATTRIBUTES
from rules.base.durations import HOUR, MINUTES_A_ROUND, TURN
from rules.base.errors import NotationError
from rules.consequences.changes import ALL_DAMAGE, MISS, Change

_COINS = {"gp": "gold", "sp": "silver", "cp": "copper"}
_WHATS: dict[str, Any] = {
    **ALIASES,
    **dict.fromkeys((*AP_ALIASES, "aps", "adventure points", "experience", "experience points"), "ap"),
    **{word: coin for coin, metal in _COINS.items() for word in (coin, metal, f"{metal} pieces", f"{metal} coins")},
    "mr": "mr",
    "adds": "adds",
    "hp": "life",
}
_LOSING = ("lose", "loses", "pay", "pays", "spend", "spends", "cost", "costs", "drain", "drains")
_GAINING = (
    *("gain", "gains", "get", "gets", "find", "finds", "earn", "earns", "win", "wins", "receive", "receives"),
    *("add", "award", "grab", "loot", "pocket"),
)
_SUFFERING = ("take", "takes", "suffer", "suffers")
_ROUNDS = {"r": 1, "t": TURN, "h": HOUR}

WHAT = any_word(_WHATS)
_FULL_HEALING = re.compile(
    r"full(?:y)? +heal(?:ing|ed)?|heals? +(?:fully|(?:to +|in +)?full|to +max|all(?: +damage)?)", re.I
)


def parse_changes(text: str) -> tuple[Change, ...]:
    """One change or several. Amounts stay as text, to be rolled for each character."""
    if _FULL_HEALING.fullmatch(tidied(text)):
        return (Change(what="life", how="+", amount=ALL_DAMAGE),)
    changes: tuple[Change, ...] = GRAMMAR.parse(tidied(text))
    if any(change.amount == MISS for change in changes):
        raise NotationError("“miss” means something only in the stakes of a called roll.", tidied(text), 0, "con -3")
    return changes


@dataclass
class _Body:
    what: Any
    sign: str
    amount: Token
    lasting: bool = False
    word: str = ""
    verb: Token | None = None
    rounds: int | None = None


class _Builder(Transformer[Token, Any]):
    def changes(self, bodies: list[_Body]) -> tuple[Change, ...]:
        limits.ACTIONS.check(len(bodies))
        for earlier, body in pairwise(bodies):
            # `lose 3 con, 2 st` and `-10 gp 5 sp` go one way throughout.
            if not body.sign and not body.verb:
                body.verb = earlier.verb
                if body.what in _COINS and earlier.what in _COINS:
                    body.sign = earlier.sign
        return tuple(change for body in bodies for change in _changes(body))

    def change(self, bodies: list[_Body]) -> tuple[Change, ...]:
        return self.changes(bodies)

    def named_first(self, parts: list[Any]) -> _Body:
        before, what, after, sign, amount = parts
        return _Body(_what(what), _sign(sign), amount, bool(before or after), what)

    def amount_first(self, parts: list[Any]) -> _Body:
        sign, amount, lasting, what = parts
        return _Body(_what(what), _sign(sign), amount, bool(lasting), what)

    def damage_first(self, parts: list[Any]) -> _Body:
        return self.damage_last(parts[1:])

    def damage_last(self, parts: list[Any]) -> _Body:
        sign, amount = parts[:2]
        if "-" in _sign(sign):
            raise Misread("Damage has no minus sign. To undo some, heal it.", sign, "3 damage")
        return _Body("life", "-", amount, word="damage")

    def heal(self, parts: list[Any]) -> _Body:
        _, sign, amount, healed = parts
        if "-" in _sign(sign):
            raise Misread("Healing has no minus sign.", sign, "heal 4")
        named = re.search(rf"\b{WHAT}", healed or "")
        return _Body(_what(named[0]) if named else "life", "+", amount, word="heal")

    def attribute_damage(self, parts: list[Any]) -> _Body:
        return _Body(_what(parts[2]), "-", parts[1], word="damage")

    def clause(self, parts: list[Any]) -> _Body:
        verb, body, duration, for_good = parts
        lasting = body.lasting or bool(for_good)
        if lasting and duration:
            raise Misread("A change is either timed or permanent.", duration, "st +2 for 3 rounds")
        what = "spd" if body.word == "sp" and (lasting or duration) else body.what
        return _Body(what, body.sign, body.amount, lasting, body.word, verb, _rounds(duration) if duration else None)


def _changes(body: _Body) -> list[Change]:
    how, amount = _how(body.verb, body), _amount(body.amount)
    change = Change(
        what=body.what,
        how="=" if how.startswith("=") else "+" if how == "+" else "-",
        amount=f"0-({amount})" if how == "=-" else amount,
        lasting=body.lasting,
        rounds=body.rounds,
    )
    if how == "=" and (gauge := re.fullmatch(r"(\d+) */ *(\d+)", amount)) and body.what in (*ATTRIBUTES, "mr"):
        return [change.but(amount=gauge[2], lasting=True), change.but(amount=gauge[1], lasting=False)]
    return [change]


def _what(word: str) -> Any:
    return _WHATS[" ".join(word.split())]


def _sign(token: str | None) -> str:
    """`+`, `-`, `=`, `=-` or nothing."""
    text = (token or "").strip(": ")
    return text[:1] if text[:1] in "+-" else "=-" if text.endswith("-") else "="


def _how(verb: Token | None, body: _Body) -> str:
    meant = "-" if verb in _LOSING else "+" if verb in _GAINING else ""
    if verb and meant and body.sign and body.sign != meant and not verb.startswith("get") and body.word != "damage":
        raise Misread(f"“{typed(verb)}” and the sign disagree.", verb)
    if how := body.sign or meant:
        return how
    if verb == "set":
        return "="
    if body.what == "ap" or body.what in _COINS:
        return "+"
    if verb in _SUFFERING:
        return "-"
    message = "Say which way it goes: - to lose, + to gain or = to set."
    raise Misread(message, body.amount, f"{body.word} {'= ' if '/' in body.amount else '-'}{body.amount[:20]}")


def _amount(token: Token) -> str:
    if "miss" in token or "margin" in token:
        return MISS
    try:
        parse_amount(token.value)
    except NotationError as error:
        raise Misread(error.message, (token.start_pos or 0) + error.position) from None
    return str(token.value)


def _rounds(duration: Token) -> int:
    _, *words, unit = re.findall(r"\d+|[a-z]+", duration.replace("combat", ""))
    count = " ".join(words)
    length = number(count) if count.isdecimal() else 1 if count in ("a", "an") else spelt(count)
    if length == 0:
        raise Misread("A timed change lasts at least a round.", duration, "st +2 for 1 round")
    return limits.ATTRIBUTE.check(-(-length // MINUTES_A_ROUND) if unit[0] == "m" else length * _ROUNDS[unit[0]])


GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    starts=("changes", "change"),
    example="con -3, ap +100",
    terminals={
        "AMOUNT_TEXT": AMOUNT,
        "SPELT_TEXT": SPELT,
        "WHAT_WORD": WHAT,
        "VERB_WORD": any_word((*_LOSING, *_GAINING, *_SUFFERING, "set")),
    },
    expected={"WHAT": "what to change (an attribute, AP, gp, damage…)", "AMOUNT": "an amount"},
)
