"""What the end of a round does to the wounded."""

from rules.characters.character import Character
from rules.characters.health import injuries
from rules.d20.body import stats, with_stats
from rules.d20.harm import fainting, losing, tiring
from rules.d20.story import Story

STABILISES_ON = 1


def after_round(story: Story, who: Character) -> Character:
    """Bleeding forces a save only when it is what brings vitality or wounds to 0."""
    was = stats(who)
    if not was.dead:
        who = _bleeding_injuries(story, _bleeding_out(story, who))
        if was.vitality.current > 0:
            who = tiring(story, who)
        if not was.staggered:
            who = fainting(story, who)
    out = was.out_next or injuries.hindered_by(who.injuries, injuries.LOST_ROUND) is not None
    who = out_of_rounds(who.but(injuries=injuries.round_lost(who.injuries)).after_rounds(1))
    return with_stats(who, freshly_cut=False, out=out, dreaming=max(0, was.dreaming - 1), blows=())


def out_of_rounds(who: Character) -> Character:
    """Where nobody is counting rounds, each deed is a round of its own, and only the last attack is remembered."""
    return with_stats(who, acted=False, busy=False, dreaming=0, out=False, out_next=False, blows=stats(who).blows[-1:])


def _bleeding_out(story: Story, who: Character) -> Character:
    body = stats(who)
    if not body.bleeding:
        return who
    if not body.freshly_cut:
        [face] = story.dice.roll(1, 10)
        story.tell(who, f"{who.name}, d10: ({face}), {'stabilises' if face == STABILISES_ON else 'not yet stable'}")
        if face == STABILISES_ON:
            return with_stats(who, bleeding=False)
    return who if body.acted else losing(story, who, direct=1, cause=" bleeds 1")


def _bleeding_injuries(story: Story, who: Character) -> Character:
    points = injuries.bleeding(who.injuries)
    return (
        losing(story, who, points, cause=f" bleeds {points} from injuries") if points and not stats(who).dead else who
    )
