"""Reads attacks, and what `/wound` takes. Each is a handful of options in any order, around a name."""

import re
from dataclasses import replace

from grammar.d20.phrases import SIZE, TYPE_WORDS
from grammar.dice.expressions import parse_amount
from grammar.dice.patterns import AMOUNT
from grammar.text.patterns import any_word, number
from grammar.text.typography import lowered, tidied
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.d20.actions import Act, Attack, Damage, Decree, Dream, Heal, PassRound, Treat
from rules.d20.attacks import INFLICT_SPELLS

ATTACK_EXAMPLE = "attack orc 1 with dagger"
WOUND_EXAMPLE = "7 slashing"

_WOUNDS = r"(?:wp|wounds?(?: points?)?)"
_VITALITY = r"(?:vp|vitality(?: points?)?)"
_ENERGY = any_word(("fire", "cold", "acid", "electricity", "lightning", "sonic", "force", "poison", "magic", "untyped"))
_LINKS = r"(?:to|at|on|for|against|the|a|an|and|as|of|by|from|with)"
_WORD = re.compile(rf"(?P<link>{_LINKS}(?![\w']))|[\w']+|[^ ,:()]")


class _Words:
    """A phrase from which known parts are struck out one by one."""

    def __init__(self, text: str, example: str) -> None:
        self.text, self.example = text, example
        self.left = lowered(text)

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"(?<![\w'])(?:{pattern})(?![\w'])", self.left)
        if found:
            self.strike(found)
        return found

    def strike(self, found: re.Match[str]) -> None:
        self.left = f"{self.left[: found.start()]}{'~' * len(found[0])}{self.left[found.end() :]}"

    def typed(self, pattern: str) -> str:
        """The first group of a part, as it was typed."""
        found = self.take(pattern)
        return self.text[slice(*found.span(1))].strip(" ,") if found else ""

    def name(self) -> str:
        """The one stretch that is left, which holds no option."""
        stretches = [found for found in re.finditer(r"[^~]+", self.left) if self._bare(found)]
        if len(stretches) > 1:
            raise self.unread(stretches[1].end() - len(stretches[1][0].lstrip(" ,")))
        return self._bare(stretches[0]) if stretches else ""

    def unread(self, position: int, expected: str = "") -> NotationError:
        word = "".join(self.text[position:].split()[:1])[:30]
        found = f"I could not read “{word}”" if word else "That ends too soon"
        return NotationError(
            f"{found}: I expected {expected}." if expected else f"{found}.", self.text, position, self.example
        )

    def _bare(self, stretch: re.Match[str]) -> str:
        """Without the punctuation and linking words at either end."""
        words = [word for word in _WORD.finditer(self.left, *stretch.span()) if not word["link"]]
        return self.text[words[0].start() : words[-1].end()] if words else ""


def parse_attack(text: str) -> Attack:
    """`orc 1 with dagger flanking +2`, `sneak attack orc`, `backstab orc's neck`, `inflict light wounds on orc`."""
    words = _Words(tidied(text), ATTACK_EXAMPLE)
    inflict = ""
    if words.take(r"(?:casts? +)?inflicts?"):
        inflict = words.typed(rf"({any_word(INFLICT_SPELLS)}|(?=\d*d\d){AMOUNT})") or "light"
        words.take(r"wounds?")
    backstab = bool(words.take(r"back ?stabs?|from behind"))
    sneak = bool(words.take(r"sneaks?(?: +attacks?)?"))
    words.take(r"^(?:attacks?|strikes?)")
    flanking = bool(words.take(r"(?:while +)?flank(?:ing|ed)?"))
    assisted = _assisted(words)
    bonus = words.take(r"(?:bonus +)?([-+]) ?(\d{1,6})(?: +to hit)?")
    location = words.typed(
        r"(?:in|on|at) +(?:the|his|her|its|their) +((?:left +|right +)?\w+)(?= *(?:$|[~,]|with|using))"
    )
    weapon = words.typed(
        r"(?:with|using) +(?:(?:my|his|her|their|an?|the) +)?([^~,]*?[^~, ])(?= *(?:$|[~,])| +(?:at|on|against) )"
    )
    target = words.name()
    if not target and location:
        target, location = location, ""
    if not target:
        raise words.unread(len(words.text), "a target")
    amount = int(bonus[1] + bonus[2]) if bonus else 0
    return Attack(target, weapon, location, sneak, backstab, inflict.lower(), flanking, amount, assisted)


def parse_wound(text: str) -> Action:
    """Damage, unless it opens with another word of `/wound`. Any name that is left over is who it is for."""
    if points := parse_points(text):
        return points
    words = _Words(tidied(text), WOUND_EXAMPLE)
    words.take(r"^wound(?= )")
    action: Action
    if words.take(r"new +(?:meeting|session)|reset(?: +dreams?(?: +twisting)?)?|dreams?(?: +twisting)? +reset"):
        action = Decree("new meeting")
    elif words.take(r"dream(?:[ -]+twist(?:ing|s)?)?|twist"):
        bleeding = bool(words.take(r"(?:stops? +)?(?:the +)?bleed(?:ing)?"))
        words.take(r"reverse(?: +(?:the +)?(?:last +)?attack)?")
        return Dream(words.name().removesuffix("'s"), bleeding)
    elif words.take(r"treats?|first aid|heal +check|stop(?: +the)? +bleeding"):
        action = _treatment(words)
    elif words.take(r"heals?|healing|cure"):
        action = _healing(words)
    elif words.take(r"(?:takes? +an +)?(?:action|acts?)"):
        action = Act(_assisted(words))
    elif words.take(r"(?:next +|end +(?:of +)?)?round|bleeds?|tick"):
        action = PassRound()
    elif words.take(r"stabili[sz]e[sd]?|stable"):
        action = Decree("stabilise")
    elif found := words.take(r"revive|wake(?: +up)?"):
        action = Decree("revive" if found[0] == "revive" else "wake")
    else:
        action = _damage(words)
    return replace(action, who=words.name() or None)


def parse_points(text: str) -> Action | None:
    """`vp -3` or `wp +1d8`, as `/adjust` would have it. None is any other text."""
    pool = rf"(?:(?P<wounds>{_WOUNDS})|{_VITALITY})"
    plain = lowered(tidied(text))
    forms = (rf"{pool} *(?P<sign>[-+]) *(?P<amount>{AMOUNT})", rf"(?P<sign>[-+]) *(?P<amount>{AMOUNT}) *{pool}")
    if (found := next(filter(None, (re.fullmatch(form, plain) for form in forms)), None)) is None:
        return None
    if found["sign"] == "-":
        return Damage(found["amount"], to_wounds=bool(found["wounds"]))
    return Heal(found["amount"], "wounds" if found["wounds"] else "vitality")


def _assisted(words: _Words) -> bool:
    return not words.take(r"unassisted|unaided") and bool(words.take(r"assisted|aided|with +help"))


def _amount(words: _Words) -> str:
    """Of `orc 2 7 slashing`, the 7: the last number is the amount, unless the phrase opens with one."""
    opening = re.match(rf"[~ :]*(?:-|takes? +)?(?={AMOUNT})", words.left)
    found = list(re.finditer(rf"(?<![\w']){AMOUNT}(?![\w'])", words.left))
    if not found:
        start = len(words.left) - len(words.left.lstrip("~ "))
        raise words.unread(start, "an amount of damage, or heal, treat, action, round or dream")
    chosen = found[0] if opening else found[-1]
    if words.left[: chosen.start()].rstrip().endswith("-"):
        raise NotationError("An amount has no sign here.", words.text, chosen.start() - 1, "7 slashing, or heal 7")
    words.strike(chosen)
    parse_amount(chosen[0])
    return chosen[0]


def _damage(words: _Words) -> Damage:
    sneak = words.take(r"sneak(?: +attack)?")
    direct = words.take(rf"(?:(?:straight|direct(?:ly)?) +)?(?:to +)?{_WOUNDS}|straight|direct|inflict")
    critical = words.take(r"crit(?:ical)?(?: +hit)?(?: *[x×] ?(\d{1,6}))?")
    words.take(rf"(?:to +)?(?:{_VITALITY}|hp)(?: +first)?")
    types = []
    while found := words.take(any_word(TYPE_WORDS)):
        types.append(TYPE_WORDS[found[0]])
    size = words.typed(rf"({SIZE})(?: +weapon)").lower().partition("-")[0]
    location = words.typed(r"(?:in|on|at|to) +(?:the|his|her|its|their) +((?:left +|right +)?\w+)")
    location = location or words.typed(r"((?:left|right) +\w+)") or words.typed(r"in +(\w+)")
    for filler in (_ENERGY, r"takes?", r"points?", r"damage|dmg|hits?"):
        words.take(filler)
    amount = _amount(words)
    if sneak:
        amount = re.sub(r"(?<=\d) *\+ *(\d*)d6$", lambda dice: f"+{dice[1] or 1}", amount)
    multiplier = int(critical[1] or 2) if critical else 2
    return Damage(amount, bool(direct or sneak or critical), tuple(types), bool(critical), location, size, multiplier)


def _healing(words: _Words) -> Heal:
    wounds, vitality = words.take(_WOUNDS), words.take(_VITALITY)
    for filler in (r"hp|(?:hit +)?points?", r"magic(?:al(?:ly)?)?"):
        words.take(filler)
    return Heal(_amount(words), None if bool(wounds) == bool(vitality) else "wounds" if wounds else "vitality")


def _treatment(words: _Words) -> Treat:
    bonus = words.take(r"(?:(?:heal|bonus) +)?([-+]) ?(\d{1,6})")
    total = words.take(r"(?:rolled|total|check|result) +(\d{1,6})|(?<=~ )(\d{1,6}) *$")
    healer = words.typed(r"by +([^~]+)")
    words.take(r"bleeding|wounds?")
    return Treat(healer, int(bonus[1] + bonus[2]) if bonus else None, number(total[1] or total[2]) if total else None)
