"""No refusal gives a second try at the dice: a command is refused before its first die, or else its dice stand."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from play.engine.game import Game
from play.engine.users.rights import NeedsConsent
from rules.base.chance import Dice, ExtremeDice, Ledger, TrialDice
from rules.base.errors import Refusal

Step = Callable[[], Awaitable[list[object]]]

NO_RECORD = 0
"""What an entry has for its secret, when a secret roll came to nothing."""


@dataclass(frozen=True)
class Skipped:
    """An action that could not be done, in a command whose dice were already down."""

    reason: str
    private: bool


async def rehearse(game: Game, step: Step) -> list[object] | None:
    """Try a step on stand-in dice, and refuse it if it fails however they fall. A need for consent passes through.

    A step that draws no dice is thereby done, and this returns its outcomes. Otherwise the game is left as it was.
    """
    before, refusals = game.copy(), []
    stand_ins: tuple[Dice, ...] = (ExtremeDice(high=False), ExtremeDice(high=True), TrialDice())
    for dice in stand_ins:
        ledger = game.dice = Ledger(dice)
        game.rehearsing = True
        try:
            outcomes = await step()
        except Refusal as refusal:
            if not ledger.faces:
                raise
            refusals.append(refusal)
            game.revert_to(before)
            continue
        finally:
            game.dice, game.rehearsing = before.dice, False
        if not ledger.faces:
            return outcomes
        game.revert_to(before)
        return None
    refusals[0].message += "\nThat is what the dice would have led to, high or low. Nothing was rolled or changed."
    raise refusals[0]


async def keeping_dice(game: Game, step: Step, *, secret: bool = False) -> list[object]:
    """Take a step. If it fails once a real die has been drawn, it alone is dropped, and that is its outcome."""
    before, follows_dice = game.copy(), bool(game.dice.faces)
    try:
        return await step()
    except (Refusal, NeedsConsent) as failure:
        if game.rehearsing or not game.dice.faces:
            raise
        reason = failure.message if isinstance(failure, Refusal) else f"It takes consent to {failure.wish}."
    game.revert_to(before)
    if secret and game.secret is None:
        game.secret = NO_RECORD
    game.log(f"{game.actor.name} {'has an action skipped' if follows_dice else 'rolls dice that come to nothing'}")
    # What the GM is told may give a foe's figures away.
    return [Skipped(reason, private=game.is_gm or game.secret is not None or not follows_dice)]
