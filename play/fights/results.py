"""What the latest press of Resolve came to, which the fight's card shows until the next."""

from typing import ClassVar

from play.engine.game import Game
from rules.base.values import ChannelId, Record
from rules.fights.fight import Fight
from rules.fights.report import Report
from rules.fights.solo import Stop


class Rounds(Record):
    """It is also kept for its Working button."""

    KIND: ClassVar[str] = "rounds"
    DISPOSABLE: ClassVar[bool] = True

    channel: ChannelId
    reports: tuple[Report, ...]
    entry: int = 0
    """Its entry in the journal."""
    stop: Stop | None = None
    corrections: tuple[str, ...] | None = None
    """If it was worked again, what had been put right."""


async def result_of(game: Game, fight: Fight) -> Rounds | None:
    return await game.find(Rounds, fight.result) if fight.result else None
