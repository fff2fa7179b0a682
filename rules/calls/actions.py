"""What can be asked of a called roll."""

from dataclasses import dataclass

from rules.base.actions import Action, Tap
from rules.consequences.stakes import Stakes
from rules.feats.offers import UNCHOSEN
from rules.saves.saving_roll import Ask


@dataclass(frozen=True)
class CallRoll(Action, stored_as="CallRoll"):
    ask: Ask
    success: Stakes
    failure: Stakes
    """Only their text counts. It is read at the table, where the names in it are known."""
    secret: bool = False
    hide_stakes: bool = False


@dataclass(frozen=True)
class EditStakes(Tap, stored_as="EditStakes", code="stakes"):
    call: int


@dataclass(frozen=True)
class AnswerCall(Tap, stored_as="AnswerCall", code="answer"):
    call: int
    option: int
    character: int = 0
    """0 leaves the choice to the bot: the user's active character, if the card is for it."""
    shed: int = UNCHOSEN
    """The dice to shed, if the option is a fall."""


@dataclass(frozen=True)
class ShowChances(Tap, stored_as="ShowChances", code="chances"):
    call: int


@dataclass(frozen=True)
class ManageCall(Tap, stored_as="ManageCall", code="call-gm"):
    call: int


@dataclass(frozen=True)
class ReopenCall(Tap, stored_as="ReopenCall", code="reopen"):
    call: int
    character: int = 0
    """0 is everyone."""


@dataclass(frozen=True)
class NudgeCall(Tap, stored_as="NudgeCall", code="nudge-call"):
    call: int


@dataclass(frozen=True)
class CloseCall(Tap, stored_as="CloseCall", code="close"):
    call: int


@dataclass(frozen=True)
class RepostCalls(Tap, stored_as="RepostCalls", code="calls"):
    """Bring the channel's open cards to the bottom."""


@dataclass(frozen=True)
class TakeBackAnswer(Tap, stored_as="TakeBackAnswer", code="take-back"):
    call: int
    character: int
