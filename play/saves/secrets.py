"""Secret rolls: seen by the roller and in the GM's log, until one of them reveals it."""

from dataclasses import dataclass
from typing import ClassVar

from play.engine.game import Game
from play.engine.handlers import performs
from play.saves.awards import release
from rules.base.errors import Refusal
from rules.base.values import ChannelId, Record, UserId
from rules.calls.attempts import Attempt, Attempts, DiceRolled
from rules.calls.call import Call
from rules.saves.actions import Reveal
from rules.saves.awards import Award


class Secret(Record):
    KIND: ClassVar[str] = "secret roll"

    user: UserId
    channel: ChannelId
    at: int
    outcome: Attempts | DiceRolled
    lines: tuple[str, ...]
    number: int = 0
    """Its place among its roller's secret rolls in that channel."""
    revealed: bool = False

    @property
    def tag(self) -> str:
        return f"{self.user} in {self.channel}"

    @property
    def is_exported(self) -> bool:
        return not self.revealed


@dataclass(frozen=True)
class Hidden:
    secret: Secret


@dataclass(frozen=True)
class Revealed:
    secret: Secret
    out_of: int


async def hide(game: Game, outcome: Attempts | DiceRolled) -> Hidden:
    """Keep this command's result, and all that it has logged, from everyone but the roller and the GM."""
    actor = game.actor
    joined = [added for before, added in game.changes(Secret) if added and not before]
    lines = tuple(game.lines[sum(len(each.lines) for each in joined) :])
    secret = Secret(user=actor.user, channel=actor.channel, at=int(actor.at.timestamp()), outcome=outcome, lines=lines)
    secret = game.add(secret.but(number=await game.count(Secret, secret.tag) + len(joined) + 1))
    game.secret = secret.id
    return Hidden(secret)


async def may_see(game: Game, secret_id: int | None) -> bool:
    """Whether the user is entitled to the result of a roll that may have been made in secret."""
    if secret_id is None or game.is_gm:
        return True
    secret = await game.find(Secret, secret_id)
    return secret is None or secret.revealed or secret.user == game.actor.user


@performs(Reveal, needs_table=False)
async def reveal(game: Game, tap: Reveal) -> list[object]:
    secret = await game.load(Secret, tap.secret)
    if secret.user != game.actor.user and not game.is_gm:
        raise Refusal("Only whoever made a secret roll, or the GM, can reveal it.")
    if secret.channel != game.actor.channel:
        raise Refusal("A secret roll can be revealed only where it was made.")
    if secret.revealed:
        raise Refusal("That roll has been revealed already.")
    if isinstance(secret.outcome, Attempts):
        attempts = tuple([await _in_the_open(game, attempt) for attempt in secret.outcome.attempts])
        secret = secret.but(outcome=Attempts(attempts=attempts), lines=tuple(map(str, attempts)))
    for line in secret.lines:
        game.log(f"Revealed: {line}")
    return [Revealed(game.save(secret.but(revealed=True)), await game.count(Secret, secret.tag))]


async def _in_the_open(game: Game, attempt: Attempt) -> Attempt:
    if attempt.follow_up and (call := await game.find(Call, attempt.follow_up)):
        game.save(call.but(hidden=False))
    if attempt.award is None:
        return attempt
    return attempt.but(award=game.save(release(game, await game.load(Award, attempt.award.id))))
