"""Reading a consequence, whole or not at all: `2d6 damage less armour, then con 2 or poisoned`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Token, Transformer, v_args

from grammar.consequences import words
from grammar.consequences.clauses import (
    ChangeClause,
    Clause,
    RollClause,
    checked_amount,
    named_condition,
    settled,
    span_of,
)
from grammar.feats.kinds import parse_feat
from grammar.saves.asks import parse_ask
from grammar.text.parsing import Grammar, Misread, being_read, typed, within
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.attributes import ATTRIBUTES
from rules.base.errors import NotationError
from rules.base.names import EVERYONE
from rules.consequences.tree import (
    ALL_LOST,
    COINS,
    PICKED,
    Change,
    Choosing,
    Compared,
    Condition,
    Conditional,
    Consequence,
    Cure,
    Death,
    Fact,
    Falling,
    Flight,
    FollowUp,
    Gear,
    Joined,
    Node,
    Passing,
    Predicate,
    Recurring,
    Share,
    Span,
    TableRoll,
    Upon,
    What,
    within_limits,
)
from rules.consequences.wording import worded
from rules.feats.kinds import Drop
from rules.saves.saving_roll import Option

EXAMPLE = "con -3, ap +100"
WHOM: dict[str, Any] = {
    **dict.fromkeys((*EVERYONE, "all delvers", "each delver", "all foes"), "all"),
    **dict.fromkeys(("a random delver", "random delver", "one random delver", "a random foe"), "a random delver"),
    **dict.fromkeys(("target", "the target"), "target"),
    **dict.fromkeys(("self", "caster", "the caster", "user", "the user"), "self"),
}
_COMPARISONS: dict[str, Any] = {
    **dict.fromkeys(("below", "under", "less than"), "<"),
    **dict.fromkeys(("above", "over", "more than"), ">"),
    "at least": ">=",
    "at most": "<=",
    "==": "=",
}
_FACTS: dict[str, Any] = {"ha": "has", "carr": "has", "wear": "wearing", "wield": "wearing", "know": "knows"}
_NOT_GEAR = re.compile(r"(?:next +|whole +)?(?:levels?|turns?|rounds?|life|points?|attributes?|consciousness)")
_ARTICLE = re.compile(r"^(?:an?|the|your|his|her|their|some) +", re.IGNORECASE)


def parse_consequence(text: str, *, after_a_roll: bool = False) -> Consequence:
    """Amounts stay as text, to be rolled for each character. Only `after_a_roll` can they name its miss or margin."""
    text = tidied(text)
    consequence = read_wording(text.strip(",;! "))
    if not after_a_roll and _needs_a_roll(consequence):
        at = re.search("miss|margin|differ|made", lowered(text))
        message = "What a roll was missed or made by means something only in its stakes."
        raise NotationError(message, text, at.start() if at else 0, "lk 2 or miss damage")
    return consequence


@lru_cache(maxsize=512)
def read_wording(text: str) -> Consequence:
    """For text that needs no tidying, as the bot's own wording does not."""
    consequence = within_limits(GRAMMAR.parse(text))
    if boon := _untimed_boon(consequence):
        example = f"{worded((boon,))} for 3 rounds" if boon.can_be_held else f"{boon.what} +1 for 3 rounds"
        raise NotationError(f"A change to {boon.what} is a bonus or penalty for a time.", text, len(text), example)
    return consequence


def parse_predicate(text: str) -> Predicate:
    """What follows `if`."""
    test: Predicate = GRAMMAR.parse(tidied(text), "test")
    return test


def _needs_a_roll(consequence: Consequence) -> bool:
    outside = (node for node in consequence if not isinstance(node, FollowUp))
    return any(_names_the_roll(node) or any(map(_needs_a_roll, node.branches)) for node in outside)


def _names_the_roll(node: Node) -> bool:
    spans = [each for each in vars(node).values() if isinstance(each, Span | Compared)]
    amounts = [getattr(each, field, "") for each in (node, *spans) for field in ("amount", "per", "count")]
    return bool(re.search("miss|margin", " ".join(amounts)))


def _untimed_boon(consequence: Consequence) -> Change | None:
    for node in consequence:
        if isinstance(node, Change) and node.what in ("dice", "armour"):
            return node
        branches = node.branches
        if isinstance(node, Condition):
            branches = tuple(part.parts for part in node.parts if isinstance(part, Recurring))
        if found := next(filter(None, map(_untimed_boon, branches)), None):
            return found
    return None


def _whats(token: str) -> tuple[What, ...]:
    found = re.findall(rf"\b{words.WHAT}", token)
    return tuple(dict.fromkeys(what for word in found for what in words.WHATS[" ".join(word.split())]))


def _sign(token: str | None) -> str:
    """`+`, `-`, `×`, `=`, `=-` or nothing."""
    text = (token or "").strip(": ")
    if text in ("", "by") or text[0] in "+-":
        return text[:1].replace("b", "")
    if text[0] in "x×*":
        return "×"
    return "=-" if text.endswith("-") else "="


def _thing(token: Token) -> str:
    return _ARTICLE.sub("", typed(token)).strip('"')


def _amount_first(token: Token) -> str:
    """An amount that could stand at the head of a clause, where an attribute would be taken for what is changed."""
    amount = checked_amount(token, token)
    stands = re.fullmatch(words.AMOUNT, amount) or re.fullmatch(words.TERMINALS["SCORE_TEXT"], amount)
    return amount if stands else f"({amount})"


def _with_else(parts: Consequence, branch: Consequence, at: Token) -> Consequence:
    *earlier, last = parts
    match last:
        case Upon():
            last = replace(last, parts=_with_else(last.parts, branch, at))
        case Conditional():
            last = replace(last, otherwise=_with_else(last.otherwise, branch, at) if last.otherwise else branch)
        case FollowUp(missed=()):
            last = replace(last, missed=branch)
        case FollowUp(made=()):
            last = replace(last, made=branch)
        case _:
            raise Misread("That follows a test or a saving roll.", at, "if has rope: 1 damage else 2d6 damage")
    return *earlier, last


@v_args(inline=True)
class _Changes(Transformer[Token, Any]):
    def changed(self, change: ChangeClause, *timings: Token) -> Clause:
        return Clause(change, list(timings))

    def named_first(
        self, verb: Token, before: Token, whats: Token, after: Token, later: Token, *rest: Token
    ) -> ChangeClause:
        *sign, amount = rest
        clause = ChangeClause(
            _whats(whats), amount, checked_amount(amount, amount), _sign("".join(sign)), later or verb
        )
        if clause.whats == ("sp",) and (before or after):
            clause.whats = ("spd",)
        if clause.whats[0] in ("life", "ap", *COINS):
            clause.amount = _amount_first(amount) if clause.whats == ("life",) else _bracketed(amount)
        return replace(clause, lasting=bool(before or after or (later and "permanently" in later)), name=whats)

    def amount_first(
        self, verb: Token, sign: Token, amount: Token, of: Token, lasting: Token, whats: Token, harm: Token
    ) -> ChangeClause:
        clause = ChangeClause(_whats(whats), amount, checked_amount(amount, amount), _sign(sign), verb, name=whats)
        if clause.whats == ("sp",) and lasting:
            clause.whats = ("spd",)
        if harm:
            clause.sign, clause.verb = "-", None
        return replace(clause, joint=(of or " ").split(" ")[-1], lasting=bool(lasting))

    def damage_first(self, verb: Token, _: Token, *rest: Token) -> ChangeClause:
        *sign, amount = rest
        return self._damage(sign[0] if sign else None, amount, ("life",))

    def damage_last(self, verb: Token, sign: Token, amount: Token, of: Token, _: Token, whats: Token) -> ChangeClause:
        if verb and re.match("gain|add|los|reduc|lower|subtract|rais|increas", verb):
            raise Misread(f"Damage is taken or healed, so “{typed(verb)}” is unclear.", verb, "take 3 damage")
        named = _whats(whats or "")
        return self._damage(sign, amount, ("life",) if named in ((), ("con",)) else named)

    def _damage(self, sign: Token | None, amount: Token, whats: tuple[What, ...]) -> ChangeClause:
        if sign and _sign(sign) in ("-", "=-", "×"):
            raise Misread("Damage has no sign. To undo some, heal it.", sign, "3 damage")
        return ChangeClause(whats, amount, _amount_first(amount), "-")

    def heal(self, _: Token, sign: Token, amount: Token, healed: Token) -> ChangeClause:
        if "-" in _sign(sign):
            raise Misread("Healing has no minus sign.", sign, "heal 4")
        return ChangeClause(_whats(healed or "") or ("life",), amount, _amount_first(amount), "+")

    def heal_fully(self, at: Token, whats: Token | None = None) -> ChangeClause:
        named = _whats(whats or "") or ("life",)
        if not set(named) <= {*ATTRIBUTES, "all attributes", "life", "mr"}:
            raise Misread("Only an attribute has a maximum to come back to.", whats or at, "restore all st")
        return ChangeClause(named, at, ALL_LOST, "+")

    def scaled(self, verb: Token, scale: Token, lasting: Token, whats: Token) -> ChangeClause:
        if scale.startswith(("half", "all")) != bool(verb and re.search(rf"\b(?:{words.LOSING})\b", verb)):
            raise Misread("I expected the like of “lose half”, “lose all”, “halve” or “double”.", scale, "halve st")
        return self._scaled(scale, whats, lasting)

    def scaled_after(
        self, verb: Token, before: Token, whats: Token, after: Token, later: Token, scale: Token
    ) -> ChangeClause:
        if "half" in scale and not re.search(rf"\b(?:{words.LOSING})\b", later or verb or ""):
            raise Misread("I expected the like of “reduce ST by half”.", scale, "halve st")
        return self._scaled(scale, whats, before or after or "permanently" in (later or verb or ""))

    def _scaled(self, scale: Token, whats: Token, lasting: object) -> ChangeClause:
        ways = {"hal": ("halve", ""), "doubl": ("×", "2"), "tripl": ("×", "3"), "all": ("=", "0")}
        sign, amount = next(way for stem, way in ways.items() if stem in scale)
        return ChangeClause(_whats(whats), scale, amount, sign, lasting=bool(lasting))

    def rolled_first(self, amount: Token, verb: Token, *rest: Token) -> ChangeClause:
        if rest[0].type == "DAMAGE":
            return self._damage(None, amount, ("life",))
        return ChangeClause(_whats(rest[1]), amount, checked_amount(amount, amount), verb=verb, joint=rest[0])


def _bracketed(token: Token) -> str:
    amount = checked_amount(token, token)
    return amount if re.fullmatch(words.AMOUNT, amount) else f"({amount})"


@v_args(inline=True)
class _Deeds(Transformer[Token, Any]):
    def step(self, deed: Consequence, *timings: Token) -> Clause:
        return Clause(deed, list(timings))

    def group(self, parts: Consequence) -> Consequence:
        return parts

    def condition(self, name: Token) -> Consequence:
        limits.NAME.check(len(name))
        return (Condition(words.condition_called(typed(name).lower())),)

    def cure(self, name: Token) -> Consequence:
        return (Cure(words.condition_called(_thing(name).lower())),)

    def gear(self, verb: Token, count: Token | None, thing: Token) -> Consequence:
        item = _thing(thing)
        misspelt = get_close_matches(item.lower(), [word for word in words.WHATS if len(word) > 4], cutoff=0.85)
        if misspelt or _NOT_GEAR.fullmatch(item.lower()) or not re.match("gain|los|get|got|find|found|receiv", verb):
            raise Misread("I expected what to change: an attribute, AP, gp or damage.", thing, "lose 3 con")
        return (Gear(not verb.startswith("los"), item, checked_amount(count, count) if count else "1"),)

    def share(self, amount: Token, whats: Token) -> Consequence:
        coin, *others = _whats(whats)
        if others or coin not in ("gp", "sp", "cp", "ap"):
            raise Misread("Only coins of one kind, or AP, can be shared.", whats, "share 150 gp")
        return (Share(checked_amount(amount, amount), coin),)

    def death(self, _: Token) -> Consequence:
        return (Death(),)

    def flight(self, _: Token) -> Consequence:
        return (Flight(),)

    def falling(self, token: Token) -> Consequence:
        with within(being_read(), token.start_pos or 0):
            fall = parse_feat(re.sub("^falls", "fall", token)).feat
        assert isinstance(fall, Drop)
        return (Falling(round(fall.feet, 2)),)

    def table_roll(self, name: Token) -> Consequence:
        return (TableRoll(_thing(name)),)

    def passing(self, token: Token) -> Consequence:
        return (Passing(span_of(token)),)


@v_args(inline=True)
class _Rolls(Transformer[Token, Any]):
    def roll(self, save: Token, task: Token | None, *outcomes: tuple[str, list[Clause]]) -> list[Clause]:
        """With any clauses that follow its last alternative."""
        following: list[Clause] = []
        asked = re.sub(r"^(?:(?:makes?|roll|attempt|try|pass|another) +)+", "", save)
        is_bare = re.fullmatch(r"[a-z]+ *\d+", save) and not outcomes and int(re.sub(r"\D", "", save)[:9]) > 10
        roll = FollowUp(() if is_bare else self._options(asked, save))
        for kind, clauses in outcomes:
            first = clauses[0].body
            if kind == "or" and isinstance(first, RollClause) and not first.introduced:
                roll = replace(first.roll, options=(*roll.options, *self._alternatives(first)))
                following = clauses[1:]
            elif getattr(roll, field := "made" if kind == "made" else "missed"):
                raise Misread("That says twice what the roll brings.", save, "con 2 or 1d6 damage")
            else:
                roll = (
                    replace(roll, made=settled(clauses)) if field == "made" else replace(roll, missed=settled(clauses))
                )
        limits.ALTERNATIVES.check(len(roll.options))
        return [Clause(RollClause(roll, save, has_task=bool(task))), *following]

    def _alternatives(self, clause: RollClause) -> tuple[Option, ...]:
        return clause.roll.options or self._options(clause.at, clause.at)

    def _options(self, asked: str, at: Token) -> tuple[Option, ...]:
        with within(being_read(), (at.end_pos or 0) - len(asked)):
            ask = parse_ask(asked)
        if ask.task or any(save.given is not None for option in ask.options for save in option.saves):
            raise Misread("I expected a saving roll on the character's own sheet.", at, "then con 2")
        return ask.options

    def or_else(self, clauses: list[Clause]) -> tuple[str, list[Clause]]:
        return "or", clauses

    def made(self, body: list[Clause] | Consequence) -> tuple[str, list[Clause]]:
        return "made", body if isinstance(body, list) else [Clause(body)]

    def missed(self, body: list[Clause] | Consequence) -> tuple[str, list[Clause]]:
        return "missed", body if isinstance(body, list) else [Clause(body)]

    def introduced(self, _: Token, clauses: list[Clause]) -> list[Clause]:
        first = clauses[0].body
        if isinstance(first, RollClause):
            first.introduced, first.roll = True, replace(first.roll, options=self._alternatives(first))
        return clauses


@v_args(inline=True)
class _Tests(Transformer[Token, Any]):
    def all_of(self, *tests: Predicate) -> Predicate:
        return Joined("and", tests)

    def any_of(self, *tests: Predicate) -> Predicate:
        return Joined("or", tests)

    def negated(self, _: Token, test: Predicate) -> Predicate:
        return Joined("not", (test,))

    def compared(self, measure: Token, sign: Token, amount: Token) -> Predicate:
        terms = [term for each in measure.split("+") for term in _whats(each) or ("level",)]
        if unmeasured := next((term for term in terms if term in (*PICKED, "dice")), None):
            raise Misread(f"A test cannot compare {unmeasured}.", measure, "if con < 5: flee")
        said = " ".join(sign.removeprefix("is").split())
        return Compared(tuple(terms), _COMPARISONS.get(said, said), checked_amount(amount, amount))

    def fact(self, verb: Token, thing: Token) -> Predicate:
        fact = Fact(next(fact for stem, fact in _FACTS.items() if stem in verb), _thing(thing))
        return Joined("not", (fact,)) if verb.endswith(" no") else fact

    def state(self, thing: Token) -> Predicate:
        name = re.sub(r"^(?:(?:you|they) +)?(?:(?:are|is) +)?(?:an? +)?", "", typed(thing).lower())
        if not re.fullmatch(rf"[^\W\d]+(?:[ -][^\W\d]+)?|{words.CONDITION}", name) or re.match("you|the|it ", name):
            message = "I expected has, wearing, knows, a comparison, a condition, a kindred or a type."
            raise Misread(message, thing, "if has rope: 1 damage")
        return Fact("is", words.condition_called(name))


@v_args(inline=True)
class _Builder(_Changes, _Deeds, _Rolls, _Tests):
    def consequence(self, *sentences: list[Clause]) -> Consequence:
        return settled([clause for sentence in sentences for clause in sentence])

    def sentence(self, clauses: list[Clause], *others: Any) -> list[Clause]:
        if not others:
            return clauses
        if isinstance(last := clauses[-1].body, RollClause):
            self.introduced(last.at, clauses[-1:])
        parts = settled(clauses)
        for word, branch in zip(others[::2], others[1::2], strict=True):
            parts = _with_else(parts, settled(branch), word)
        return [Clause(parts)]

    def last(self, *items: Clause | list[Clause]) -> list[Clause]:
        return [clause for item in items for clause in (item if isinstance(item, list) else [item])]

    def more(self, *items: Any) -> list[Clause]:
        clauses, rest = self.last(*items[:-1]), items[-1]
        _share_duration(clauses, rest)
        return [*clauses, *rest]

    def labelled(self, label: Token, clauses: list[Clause]) -> list[Clause]:
        """A capital or quotes mark a name. `naming.resolved` puts that right once the table's names are known."""
        name, parts = typed(label).rstrip(": "), settled(clauses)
        plain = " ".join(name.lower().split())
        if plain in WHOM:
            return [Clause((Upon(WHOM[plain], parts),))]
        if re.fullmatch(words.CONDITION, plain) or (name[0].islower() and is_timed(parts)):
            return [Clause(named_condition(words.condition_called(plain), parts, label))]
        return [Clause((Upon("named", parts, name.strip('"')),))]

    def conditional(self, word: Token, test: Predicate, clauses: list[Clause]) -> list[Clause]:
        return [Clause((Conditional(Joined("not", (test,)) if word == "unless" else test, settled(clauses)),))]

    def choosing(self, *options: list[Clause]) -> list[Clause]:
        limits.ALTERNATIVES.check(len(options))
        return [Clause((Choosing(tuple(map(settled, options))),))]

    def recurring(self, every: Token, duration: Token | None, clauses: list[Clause]) -> list[Clause]:
        return [Clause(settled(clauses), [every, duration] if duration else [every])]


def is_timed(parts: Consequence) -> bool:
    return any(isinstance(part, Condition) and not part.name for part in parts)


def _share_duration(clauses: Sequence[Clause], rest: Sequence[Clause]) -> None:
    """`st -2 and dex -2 for 3 rounds` is timed throughout. After a comma, only the last change is."""
    if not clauses or clauses[-1].timings:
        return
    first, second = clauses[-1].body, rest[0].body
    if isinstance(first, ChangeClause) and isinstance(second, ChangeClause):
        between = lowered(being_read())[first.at.end_pos : second.at.start_pos]
        if re.search(r"\band\b", between) and not {"life", "con", "ap", "mr", *COINS} & set(first.whats):
            clauses[-1].timings = [token for token in rest[0].timings if token.type in ("DURATION", "FOR_GOOD")]


GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    starts=("consequence", "test"),
    example=EXAMPLE,
    terminals=words.TERMINALS,
    expected={
        "WHATS": "what to change (an attribute, AP, gp, damage…)",
        "LATER_WHATS": "what to change (an attribute, AP, gp, damage…)",
        "AMOUNT": "an amount",
        "FORMULA": "an amount",
        "CONDITION": "a condition",
        "FACT": "a test (has rope, con < 5, poisoned)",
        "COMPARISON": "a comparison (<, >=, =)",
        "_COLON": "a colon",
        "_CLOSE": "]",
    },
)
