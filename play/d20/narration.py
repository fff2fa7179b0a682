"""Turns a deed's story into what the table may read of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from play.d20.roster import current, veiled_ids
from play.engine.game import Game
from rules.base.actions import Tap
from rules.characters.character import Character
from rules.d20.actions import DreamAway
from rules.d20.body import stats
from rules.d20.story import Story, StoryStep

Mood = Literal["plain", "good", "bad"]


@dataclass(frozen=True)
class Standing:
    sheet: Character
    veiled: bool


@dataclass(frozen=True)
class Told:
    headline: str
    steps: Sequence[StoryStep]
    standings: Sequence[Standing]
    """How those involved are left."""
    mood: Mood = "plain"
    offers: Mapping[str, Tap] = field(default_factory=dict)
    private: bool = False


def new_story(game: Game) -> Story:
    return Story(game.dice)


def told(game: Game, headline: str, story: Story, involved: Sequence[Character], mood: Mood = "plain") -> list[Told]:
    """Log it and show it. A GM also gets, privately, whatever the table's version leaves out."""
    hidden = veiled_ids(game)
    sheets = list({each.id: current(game, each) for each in involved}.values())
    veiled = (
        StoryStep(step.veiled, step.about, kind=step.kind) if step.about in hidden and step.veiled is not None else step
        for step in story.steps
    )
    steps = [step for step in veiled if step.text]
    game.log(". ".join((headline, *(step.text for step in steps))))
    public = Told(headline, steps, [Standing(each, each.id in hidden) for each in sheets], mood, _dreams(game, sheets))
    if game.is_gm and steps != story.steps:
        withheld = [step for step in story.steps if step not in steps]
        figures = [Standing(each, False) for each in sheets if each.id in hidden]
        return [public, Told("", withheld, figures, private=True)]
    return [public]


def _dreams(game: Game, sheets: Sequence[Character]) -> dict[str, Tap]:
    """A button for the attack that a lone character has just suffered."""
    struck = [
        after
        for before, after in game.changes(Character)
        if before and before.d20 and after and after.d20 and after.d20.blows_taken > before.d20.blows_taken
    ]
    if not game.switches.dream or len(struck) != 1 or struck[0] not in sheets:
        return {}
    return {"Dream Twist": DreamAway(struck[0].id, stats(struck[0]).blows_taken)}
