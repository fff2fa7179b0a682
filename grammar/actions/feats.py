"""Feats, falls and jumps."""

from grammar.actions.fights import catching
from grammar.actions.verbs import read_after_verb, verb
from grammar.feats.kinds import FeatReading, parse_feat
from rules.base.actions import Action
from rules.feats.actions import Fall, TryFeat
from rules.feats.kinds import FEATS, Drop


def feat(phrase: str) -> Action:
    """A bare `catch` is the standing option of a fight."""
    return catching(phrase) or action_for(parse_feat(phrase))


for _kind in FEATS:
    verb(*_kind.VERBS, example=_kind.EXAMPLE)(feat)


@verb("feat", example="feat break 2 in oak")
def named_feat(phrase: str) -> Action:
    return action_for(read_after_verb(phrase, parse_feat))


def action_for(reading: FeatReading) -> Action:
    if isinstance(reading.feat, Drop):
        return Fall(reading.feat, reading.tumble, reading.importance, reading.task)
    return TryFeat(reading.feat, reading.importance, reading.task)
