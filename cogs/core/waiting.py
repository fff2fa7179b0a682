"""Outcomes that take time: the reply is deferred while the worker process makes them."""

from collections.abc import Iterable

from discord import Interaction

from cogs.core.reply import Reply
from play.engine.worker import WORKER, Work


async def worked_out(interaction: Interaction, outcomes: Iterable[object]) -> list[object]:
    """The outcomes, with each `Work` replaced by what it comes to."""
    finished = []
    for outcome in outcomes:
        while isinstance(outcome, Work):
            await Reply.to(interaction).defer(private=outcome.private)
            outcome = await WORKER.run(outcome.function, *outcome.arguments, user=interaction.user.id)
        finished.append(outcome)
    return finished
