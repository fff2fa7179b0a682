"""Feats, falls and jumps."""

import re

from grammar.actions.fights import catching
from grammar.actions.verbs import verb
from grammar.feats.kinds import EXAMPLES, VERBS, FeatReading, parse_feat
from grammar.text.parsing import within
from rules.base.actions import Action
from rules.feats.actions import Fall, TryFeat
from rules.feats.kinds import Drop


def feat(phrase: str) -> Action:
    """A bare `catch` is the standing option of a fight."""
    return catching(phrase) or action_for(parse_feat(phrase))


for _rule, _words in VERBS.items():
    verb(*_words, example=EXAMPLES[_rule])(feat)


@verb("feat", example="feat break 2 in oak")
def named_feat(phrase: str) -> Action:
    with within(phrase, start := len(phrase) - len(re.sub(r"^\w+[\s:]*", "", phrase))):
        return action_for(parse_feat(phrase[start:]))


def action_for(reading: FeatReading) -> Action:
    if isinstance(reading.feat, Drop):
        return Fall(reading.feat, reading.tumble, reading.importance, reading.task)
    return TryFeat(reading.feat, reading.importance, reading.task)
