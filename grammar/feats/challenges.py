"""Reading what a GM can call: saving rolls and feats, as in `jump 13 ft stressed or scramble 10 ft or lk 3`."""

import re
from contextlib import suppress

from grammar.feats.kinds import VERB, parse_feat
from grammar.saves.asks import parse_ask
from grammar.text.parsing import within
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.errors import NotationError, Refusal
from rules.saves.feat_rolls import option_for
from rules.saves.saving_roll import Ask

_OR = re.compile(r",? +or +")
_LIST = re.compile(rf",? +or +|, +(?={VERB.pattern})(?!break *\d+ *(?:$|,|or ))")
_EITHER = re.compile(r"either +")


def parse_challenge(text: str) -> Ask:
    """An option that is a feat has it in `feat`. Text with no feat in it reads just as `parse_ask` reads it."""
    text = tidied(text)
    plain = lowered(text)
    either = _EITHER.match(plain)
    start = either.end() if either and VERB.match(plain, either.end()) else 0
    asks: list[Ask] = []
    while start < len(text) or not asks:
        ask, start = _next(text, start)
        asks.append(ask)
        limits.ALTERNATIVES.check(sum(len(each.options) for each in asks))
    importances = {ask.importance for ask in asks if ask.importance}
    if len(importances) > 1:
        raise NotationError("A roll has one importance: color, stressful or critical.", text, 0, "jump 13 ft critical")
    return Ask(
        options=tuple(dict.fromkeys(option for ask in asks for option in ask.options)),
        importance=next(iter(importances), None),
        task=" or ".join(ask.task for ask in asks if ask.task),
    )


def _next(text: str, start: int) -> tuple[Ask, int]:
    """One feat or a run of plain rolls, and where the next begins. An `or` that starts neither is part of a task."""
    plain = lowered(text)
    is_feat = VERB.match(plain, start) is not None
    gaps = [gap for gap in _LIST.finditer(plain, start) if is_feat or VERB.match(plain, gap.end())]
    for gap in gaps[: limits.ALTERNATIVES.most]:
        ask = _read(text, start, gap.start())
        if not ask.task or _begins_a_roll(text[gap.end() :]):
            return ask, gap.end()
    return _read(text, start, len(text)), len(text)


def _read(text: str, start: int, end: int) -> Ask:
    with within(text, start):
        if not VERB.match(lowered(text), start):
            return parse_ask(text[start:end])
        reading = parse_feat(text[start:end])
    return Ask(options=(option_for(reading.feat),), importance=reading.importance, task=reading.task)


def _begins_a_roll(text: str) -> bool:
    first = _OR.split(text)[0]
    with suppress(Refusal):
        return bool(_read(first, 0, len(first)))
    return False
