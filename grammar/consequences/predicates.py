"""Reading what follows `if`."""

import re
from typing import Any

from lark import Token, Transformer, v_args

from grammar.consequences import words
from grammar.consequences.changes import whats_in
from grammar.consequences.clauses import checked_amount
from grammar.consequences.deeds import thing_named
from grammar.text.parsing import Misread, typed
from rules.consequences.tree import PICKED, Compared, Fact, Joined, Predicate

_COMPARISONS: dict[str, Any] = {
    **dict.fromkeys(("below", "under", "less than"), "<"),
    **dict.fromkeys(("above", "over", "more than"), ">"),
    "at least": ">=",
    "at most": "<=",
    "==": "=",
}


_FACTS: dict[str, Any] = {"ha": "has", "carr": "has", "wear": "wearing", "wield": "wearing", "know": "knows"}


@v_args(inline=True)
class PredicateBuilder(Transformer[Token, Any]):
    def all_of(self, *tests: Predicate) -> Predicate:
        return Joined("and", tests)

    def any_of(self, *tests: Predicate) -> Predicate:
        return Joined("or", tests)

    def negated(self, _: Token, test: Predicate) -> Predicate:
        return Joined("not", (test,))

    def compared(self, measure: Token, sign: Token, amount: Token) -> Predicate:
        terms = [term for each in measure.split("+") for term in whats_in(each) or ("level",)]
        if unmeasured := next((term for term in terms if term in (*PICKED, "dice")), None):
            raise Misread(f"A test cannot compare {unmeasured}.", measure, "if con < 5: flee")
        said = " ".join(sign.removeprefix("is").split())
        return Compared(tuple(terms), _COMPARISONS.get(said, said), checked_amount(amount, amount))

    def fact(self, verb: Token, thing: Token) -> Predicate:
        fact = Fact(next(fact for stem, fact in _FACTS.items() if stem in verb), thing_named(thing))
        return Joined("not", (fact,)) if verb.endswith(" no") else fact

    def state(self, thing: Token) -> Predicate:
        name = re.sub(r"^(?:(?:you|they) +)?(?:(?:are|is) +)?(?:an? +)?", "", typed(thing).lower())
        if not re.fullmatch(rf"[^\W\d]+(?:[ -][^\W\d]+)?|{words.CONDITION}", name) or re.match("you|the|it ", name):
            message = "I expected has, wearing, knows, a comparison, a condition, a kindred or a type."
            raise Misread(message, thing, "if has rope: 1 damage")
        return Fact("is", words.condition_called(name))
