"""Reading saving rolls: `lk 2`, `L2SR on either Luck or Speed`, `iq 2 and spd 2 critical to read the runes`."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from lark import Token, Transformer

from grammar.saves.parts import ATTRIBUTE, TERMINALS, SaveDraft, drafts
from grammar.text.parsing import Grammar, Misread, being_read
from grammar.text.typography import tidied
from rules.base import limits
from rules.saves.saving_roll import Ask, Option
from rules.table.switches import Importance

_LAST_IMPORTANCE = re.compile(r"(?:[,.(] *(colou?r)|[ ,.(]+(stressful|critical))\)?$", re.IGNORECASE | re.ASCII)
_PART_OF_A_ROLL = re.compile(
    rf"(?:\+ *|(?<!\S)-)\d+|^ *d\d+|\b[dt]aro\b|\b(?:or|and) +(?:{ATTRIBUTE} *\d+|l\d+)|^[^\d]*[,(] *level *\d+\)?$"
    r"|^ *(?:(?:at|on|the|this|current|dungeon(?:'s)?|same) +)*level\b(?! +(?:the|an?|up)\b)",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def parse_ask(text: str) -> Ask:
    ask: Ask = _GRAMMAR.parse(tidied(text))
    return ask


@dataclass
class _Choice:
    """Alternatives, each a list of rolls that must all be made."""

    options: list[list[SaveDraft]]
    drafts: list[SaveDraft]
    importance: list[Token] = field(default_factory=list)
    end: int = 0
    """Where its last word that means anything ends."""


class _Builder(Transformer[Token, Any]):
    def start(self, parts: list[Any]) -> Ask:
        choice: _Choice = parts[0]
        _share_levels(choice.drafts)
        task, named = _task(choice.end) if parts[1] else ("", "")
        importances = {importance_of(word) for word in (*choice.importance, named) if word}
        if len(importances) > 1:
            raise Misread("A roll has one importance: color, stressful or critical.", choice.importance[-1])
        options = [Option(saves=tuple(draft.save() for draft in _counted(option))) for option in choice.options]
        return Ask(options=tuple(dict.fromkeys(options)), importance=next(iter(importances), None), task=task)

    def save(self, tokens: list[Token]) -> list[_Choice]:
        """One roll, or several that only commas part."""
        return [_Choice([[draft]], [draft], draft.tokens("IMPORTANCE"), draft.end) for draft in drafts(tokens)]

    def bracketed(self, parts: list[Any]) -> list[_Choice]:
        choice: _Choice = parts[0]
        choice.importance += parts[1:]
        choice.end = parts[1].end_pos if parts[1:] else being_read().index(")", choice.end) + 1
        return [choice]

    def choice(self, parts: list[Any]) -> _Choice:
        items: list[_Choice] = [item for listed in parts[::2] for item in listed]
        joins = [(token, token in ("and", "&")) for token in parts[1::2]]
        if len(items) > 1 and not joins:
            message = "Say whether one of these will do (or) or all are needed (and)."
            raise Misread(message, items[1].drafts[0].start, "iq 2 or spd 2")
        if odd := [token for token, both in joins if both != joins[0][1]]:
            raise Misread("With both “and” and “or”, use brackets.", odd[0], "(iq 2 and spd 2) or lk 3")
        options = items[0].options
        for item in items[1:]:
            if joins[0][1]:
                options = [first + second for first, second in product(options, item.options)]
            else:
                options = options + item.options
            limits.ALTERNATIVES.check(len(options))
        importance = [token for item in items for token in item.importance]
        return _Choice(options, [draft for item in items for draft in item.drafts], importance, items[-1].end)


def _share_levels(drafts: list[SaveDraft]) -> None:
    """A level in front, as in `L2SR on Luck or Speed`, or the only one and last, as in `lk or spd 2`, is for all."""
    shared = drafts[-1] if not any(draft.has_level for draft in drafts[:-1]) else None
    for draft in drafts:
        if draft.has_level:
            shared = draft if draft.level_leads else None
        elif shared:
            draft.level, draft.own_level = shared.level, shared.own_level


def _counted(option: list[SaveDraft]) -> list[SaveDraft]:
    """`two L2SRs on Luck` is that roll twice; `two L2SRs on INT and SPD` must name two."""
    count = limits.SAVES.check(option[0].count or len(option))
    if len(option) == 1:
        return option * count
    if count != len(option):
        raise Misread(f"That says {count} rolls but names {len(option)}.", option[0].start, "two L2SRs on IQ and SPD")
    return option


def _task(start: int) -> tuple[str, str]:
    """The words after the rolls, and any importance that ends them."""
    words = being_read()[start:]
    if found := _PART_OF_A_ROLL.search(words):
        message = f"“{found[0]}” looks like part of the roll, so I will not take it as the task. The task goes last."
        raise Misread(message, start + found.start(), "dex 2 +3 or lk 3 to pick the lock")
    if words[0].isalnum() or re.match(r"[.,]\d| *[-+=*()](?: *\d|$)| *\)", words):
        raise Misread(f"I could not read “{words.split()[0][:30]}”: I expected a level, a modifier or the task.", start)
    named = _LAST_IMPORTANCE.search(words)
    task = " ".join(words[: named.start() if named else None].split()).lstrip(",.:;- ")
    return re.sub(r"(?i)^((roll|check|test|save) )?to\b *", "", task), (named[1] or named[2]).lower() if named else ""


def importance_of(word: str) -> Importance:
    if "critical" in word:
        return "critical"
    return "stressful" if "stressful" in word else "color"


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    example="lk 2",
    terminals=TERMINALS,
    expected={
        "ATTRIBUTE": "an attribute (ST, IQ, LK, CON, DEX, CHR, SPD, POW)",
        "LEVEL": "a level",
        "_CLOSE": "a closing bracket",
    },
)
