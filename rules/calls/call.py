"""A roll that the GM has called, with its stakes and everyone's answers."""

from typing import ClassVar

from rules.base.values import ChannelId, Record, RecordId, Value
from rules.calls.attempts import Attempt, Owed
from rules.characters.character import Character
from rules.consequences.stakes import Stakes
from rules.feats.offers import Terms
from rules.saves.saving_roll import Option
from rules.table.switches import Importance

OPEN = "open"


class Answer(Value):
    character: RecordId
    name: str
    attempt: Attempt | None = None
    """None is a refusal to try."""
    secret: RecordId | None = None
    """The record that holds the roll, if it was made in secret."""


class Call(Record):
    KIND: ClassVar[str] = "called roll"

    channel: ChannelId
    options: tuple[Option, ...]
    importance: Importance = "stressful"
    task: str = ""
    success: Stakes = Stakes()
    failure: Stakes = Stakes()
    secret: bool = False
    """Whether the answers are secret rolls."""
    hides_stakes: bool = False
    own: bool = False
    """Whether a player's own words led to it, so that it counts as an own roll."""
    hidden: bool = False
    """Whether the card itself is secret, as a follow-up to a secret roll was in release 0.1.0."""
    called: tuple[RecordId, ...] = ()
    """The characters it is for. None named means everyone, latecomers included."""
    answers: tuple[Answer, ...] = ()
    closed: bool = False
    finished: bool = False
    """Whether everyone had answered, when the last one did."""

    @property
    def tag(self) -> str:
        return "" if self.closed or self.finished else OPEN

    @property
    def is_exported(self) -> bool:
        return bool(self.tag)

    def __str__(self) -> str:
        rolls = " or ".join(option.label for option in self.options)
        return f"{rolls} ({self.task})" if self.task else rolls

    def owed_to(self, character: int, *, made: bool) -> Owed:
        terms = Terms(importance=self.importance, task=self.task, call=None if self.own else self.id)
        stakes = self.success if made else self.failure
        return Owed(stakes=stakes, character=character, terms=terms, by_gm=not self.own, is_hidden=self.hides_stakes)

    def is_for(self, character: Character) -> bool:
        return not self.called or character.id in self.called

    def answer_of(self, character: Character) -> Answer | None:
        return next((answer for answer in self.answers if answer.character == character.id), None)

    def without(self, character: int) -> "Call":
        return self.but(answers=tuple(each for each in self.answers if each.character != character), finished=False)

    def answered(self, answer: Answer, party: list[Character]) -> "Call":
        call = self.but(answers=(*self.without(answer.character).answers, answer))
        return call.but(finished=not call.awaited(party))

    def awaited(self, party: list[Character]) -> list[Character]:
        answered = {answer.character for answer in self.answers}
        return [] if self.closed else [each for each in party if self.is_for(each) and each.id not in answered]
