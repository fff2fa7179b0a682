"""Reads attacks, and what `/wound` takes."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from lark import Token, Transformer

from grammar.d20.phrases import SIZE, TYPE_WORDS
from grammar.dice.expressions import parse_amount
from grammar.dice.patterns import AMOUNT
from grammar.text.parsing import Grammar, Misread, being_read, typed
from grammar.text.patterns import any_word, number
from grammar.text.typography import tidied
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.d20.actions import Act, Attack, Damage, Decree, Dream, Heal, PassRound, Treat
from rules.d20.attacks import INFLICT_SPELLS
from rules.d20.mending import Pool

ATTACK_EXAMPLE = "attack orc 1 with dagger"
WOUND_EXAMPLE = "7 slashing"

_POOLS: dict[str, Pool] = {"WOUNDS": "wounds", "VITALITY": "vitality"}
_DECREES: dict[str, Literal["stabilise", "revive", "wake", "new meeting"]] = {
    "NEW_MEETING": "new meeting",
    "STABILISE": "stabilise",
    "REVIVE": "revive",
    "WAKE": "wake",
}
_RULES = {"HEAL": "heal", "TREAT": "treat", "ACT": "act", "DREAM": "dream", "ROUND": "pass_round"}
_RULES |= dict.fromkeys(_DECREES, "decree")
"""The rule that reads each verb's phrases."""
_JOINERS = ("LINK", "AT", "MARK")
_SHORT_PLACE = re.compile(r"(?i)(?:left +|right +)?\w+")
_SNEAK_DICE = re.compile(r"(?<=\d) *\+ *(\d*)d6$")


def parse_attack(text: str) -> Attack:
    """`orc 1 with dagger flanking +2`, `sneak attack orc`, `backstab orc's neck`, `inflict light wounds on orc`."""
    attack: Attack = _ATTACKS.parse(tidied(text))
    return attack


def parse_wound(text: str) -> Action:
    """Damage, unless it has another word of `/wound`. Any name that is left over is who it is for."""
    action: Action = parse_points(text) or _WOUNDS.parse(tidied(text), _WOUNDS.parse(tidied(text), "verb"))
    return action


def parse_points(text: str) -> Action | None:
    """`vp -3` or `wp +1d8`, as `/adjust` would have it. None is any other text."""
    try:
        action: Action = _WOUNDS.parse(tidied(text), "points")
    except NotationError:
        return None
    return action


class _Parts:
    """A phrase's tokens. The options are taken out, and leave gaps; what is left is a name."""

    def __init__(self, tokens: list[Token]) -> None:
        self.left: list[Token | None] = list(tokens)

    def of(self, *types: str) -> list[Token]:
        return [token for token in self.left if token is not None and token.type in types]

    def remove(self, *tokens: Token) -> None:
        taken = {token.start_pos for token in tokens}
        self.left = [None if token is None or token.start_pos in taken else token for token in self.left]

    def take(self, *types: str) -> list[Token]:
        found = self.of(*types)
        self.remove(*found)
        return found

    def one(self, type: str) -> str:
        """The value of an option that can be given only once, or nothing."""
        found = self.take(type)
        if len(found) > 1:
            raise _unread(found[1])
        return str(found[0]) if found else ""

    def name(self) -> str:
        """The one stretch between gaps, without the punctuation and linking words at either end."""
        runs = (run for _, run in groupby(self.left, key=lambda token: token is None))
        stretches = [words for run in runs if (words := [each for each in run if each and each.type not in _JOINERS])]
        if len(stretches) > 1:
            raise _unread(stretches[1][0])
        return typed(*stretches[0]) if stretches else ""


def _unread(at: Token | int, expected: str = "") -> Misread:
    position = at if isinstance(at, int) else at.start_pos
    word = "".join(being_read()[position:].split()[:1])[:30]
    found = f"I could not read “{word}”" if word else "That ends too soon"
    return Misread(f"{found}: I expected {expected}." if expected else f"{found}.", at)


def _option(type: str, tokens: list[Token], words: list[Token]) -> Token:
    """One token in place of several, whose value is `words` as they were typed."""
    return Token(type, typed(*words).strip(" ,"), tokens[0].start_pos, end_pos=tokens[-1].end_pos)


def _figure(option: str) -> int | None:
    """The number in `bonus - 2` or `critical x3`."""
    found = re.search(r"-?\d+", option.replace(" ", ""))
    return int(found[0]) if found else None


def _assisted(parts: _Parts) -> bool:
    return not parts.take("UNASSISTED") and bool(parts.take("ASSISTED"))


def _amount(parts: _Parts) -> str:
    """Of `orc 2 7 slashing`, the 7: the last number is the amount, unless the phrase opens with one."""
    words = [token for token in parts.left if token and token != ":"]
    if not (amounts := parts.of("AMOUNT")):
        expected = "an amount of damage, or heal, treat, action, round or dream"
        raise _unread(words[0] if words else len(being_read()), expected)
    chosen = amounts[0] if words[0] is amounts[0] else amounts[-1]
    if being_read()[: chosen.start_pos].rstrip().endswith("-"):
        raise Misread("An amount has no sign here.", (chosen.start_pos or 0) - 1, "7 slashing, or heal 7")
    try:
        parse_amount(str(chosen))
    except NotationError as error:
        raise Misread(error.message, (chosen.start_pos or 0) + error.position) from None
    parts.remove(chosen)
    return str(chosen)


def _target_and_location(parts: _Parts) -> tuple[str, str]:
    """`at the orc` is the target where there is no other, and `in the iron mask` is more of its name."""
    places = (place for place in parts.of("PLACE")[::-1] if _SHORT_PLACE.fullmatch(place))
    location = min(places, key=lambda place: typed(place).lower().startswith("at"), default=None)
    if location:
        parts.remove(location)
    name, others = parts.name(), parts.of("PLACE")
    if others and name == typed(others[0]):
        name = str(others[0])
    if not (name or location):
        raise _unread(len(being_read()), "a target")
    return (name, str(location or "")) if name else (str(location), "")


def _after_verb(tokens: list[Token]) -> _Parts:
    parts = _Parts(tokens)
    parts.take("WOUND", "ATTACK", "HEAL", "TREAT", "ACT", "DREAM", "ROUND")
    return parts


class _Builder(Transformer[Token, Any]):
    def verb(self, tokens: list[Token]) -> str:
        return next((_RULES[token.type] for token in tokens if token.type in _RULES), "damage")

    def weapon(self, tokens: list[Token]) -> Token:
        return _option("WEAPON", tokens, tokens[1:])

    def place(self, tokens: list[Token]) -> Token:
        return _option("PLACE", tokens, tokens[1:])

    def healer(self, tokens: list[Token]) -> Token:
        return _option("HEALER", tokens, tokens[1:])

    def location(self, tokens: list[Token]) -> Token:
        return _option("LOCATION", tokens, [token for token in tokens if token.type in ("SIDE", "WORD")])

    def points(self, tokens: list[Token]) -> Action:
        parts = _Parts(tokens)
        pool, amount = _POOLS[parts.of(*_POOLS)[0].type], parts.one("ADJUSTMENT")
        return Damage(amount, to_wounds=pool == "wounds") if parts.one("SIGN") == "-" else Heal(amount, pool)

    def attack(self, tokens: list[Token]) -> Attack:
        parts = _after_verb(tokens)
        inflict = ""
        if parts.take("INFLICT"):
            strength = parts.of("STRENGTH")[:1]
            inflict = str(strength[0]) if strength else "light"
            parts.remove(*strength)
            parts.take("WOUNDS")
        sneak, backstab, flanking = (bool(parts.take(type)) for type in ("SNEAK", "BACKSTAB", "FLANKING"))
        weapon, bonus, assisted = parts.one("WEAPON"), _figure(parts.one("BONUS")) or 0, _assisted(parts)
        target, location = _target_and_location(parts)
        return Attack(target, weapon, location, sneak, backstab, inflict, flanking, bonus, assisted)

    def damage(self, tokens: list[Token]) -> Damage:
        parts = _after_verb(tokens)
        sneak, critical, direct = parts.take("SNEAK"), parts.one("CRITICAL"), parts.take("DIRECT", "WOUNDS")
        types = tuple(TYPE_WORDS[word] for word in parts.take("TYPE"))
        size, location = re.split("[- ]", parts.one("WEAPON_SIZE"))[0], parts.one("LOCATION")
        parts.take("VITALITY", "VITALITY_FIRST", "ENERGY", "MAGIC", "TAKES", "POINTS", "DAMAGE")
        amount = _amount(parts)
        if sneak:
            amount = _SNEAK_DICE.sub(lambda dice: f"+{dice[1] or 1}", amount)
        to_wounds, multiplier = bool(direct or sneak or critical), _figure(critical)
        multiplier = 2 if multiplier is None else multiplier
        return Damage(amount, to_wounds, types, bool(critical), location, size, multiplier, who=parts.name() or None)

    def heal(self, tokens: list[Token]) -> Heal:
        parts = _after_verb(tokens)
        pools = {_POOLS[token.type] for token in parts.take(*_POOLS)}
        parts.take("POINTS", "MAGIC")
        return Heal(_amount(parts), pools.pop() if len(pools) == 1 else None, who=parts.name() or None)

    def treat(self, tokens: list[Token]) -> Treat:
        """A number that ends it is the check's total, unless it ends a name."""
        parts = _after_verb(tokens)
        bonus, total, healer = _figure(parts.one("BONUS")), _figure(parts.one("ROLLED")), parts.one("HEALER")
        if total is None and tokens[-1].isdecimal() and parts.left[-1] and parts.left[-2] is None:
            total = number(tokens[-1][:20])
            parts.remove(tokens[-1])
        parts.take("BLEEDING", "WOUNDS")
        return Treat(healer, bonus, total, who=parts.name() or None)

    def act(self, tokens: list[Token]) -> Act:
        parts = _after_verb(tokens)
        return Act(_assisted(parts), who=parts.name() or None)

    def dream(self, tokens: list[Token]) -> Dream:
        parts = _after_verb(tokens)
        parts.take("REVERSE")
        stop_bleeding = bool(parts.take("BLEEDING"))
        return Dream(parts.name().removesuffix("'s"), stop_bleeding)

    def pass_round(self, tokens: list[Token]) -> PassRound:
        return PassRound(who=_after_verb(tokens).name() or None)

    def decree(self, tokens: list[Token]) -> Decree:
        parts = _after_verb(tokens)
        return Decree(_DECREES[parts.take(*_DECREES)[0].type], who=parts.name() or None)


def _grammar(example: str, *starts: str) -> Grammar:
    terminals = {"DICE_SUM": AMOUNT, "SIZE": SIZE, "DAMAGE_TYPE": any_word(TYPE_WORDS)}
    terminals["SPELL_STRENGTH"] = any_word(INFLICT_SPELLS)
    path = Path(__file__).with_suffix(".lark")
    return Grammar(path, _Builder(), example=example, expected={"WORD": "a name"}, terminals=terminals, starts=starts)


_ATTACKS = _grammar(ATTACK_EXAMPLE, "attack")
_WOUNDS = _grammar(WOUND_EXAMPLE, "verb", "damage", "points", *dict.fromkeys(_RULES.values()))
