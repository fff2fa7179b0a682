"""A roll that the GM has called, with its stakes and everyone's answers."""

from typing import ClassVar

from rules.base.values import ChannelId, Record, RecordId, Value
from rules.calls.attempts import Attempt
from rules.calls.stakes import Stakes
from rules.characters.character import Character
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
    hidden: bool = False
    """Whether the card itself is secret, as the follow-up to a secret roll is."""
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
