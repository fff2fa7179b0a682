"""Applying what the stakes of a called roll promised."""

from play.consequences.adjust import changed
from play.engine.game import Game
from rules.base.errors import Refusal
from rules.calls.attempts import Attempt
from rules.calls.call import Call
from rules.calls.stakes import Stakes
from rules.characters.character import Character


def with_consequences(game: Game, call: Call, character_id: int, rolled: Attempt) -> Attempt:
    """The dice are down by now, so nothing here may refuse the roll."""
    stakes = call.success if rolled.made else call.failure
    character = game.get(Character, character_id)
    assert character is not None
    rolled = rolled.but(told=" ".join(filter(None, (rolled.told, stakes.text))))
    for change in stakes.changes:
        try:
            character, changes = changed(game, character, [change], rolled.result.missed_by if rolled.results else 0)
            rolled = rolled.but(changes=rolled.changes + changes)
        except Refusal as refusal:
            rolled = rolled.but(remarks=(*rolled.remarks, f"Not applied: {refusal.message}"))
    game.save(character)
    if character.condition(game.switches) == "dead":
        return rolled.but(offer=None)
    if not stakes.then:
        return rolled
    follow_up = game.add(_follow_up(call, stakes, character))
    game.to_post.add(follow_up.id)
    return rolled.but(follow_up=follow_up.id)


def _follow_up(call: Call, stakes: Stakes, character: Character) -> Call:
    return Call(
        channel=call.channel,
        options=stakes.then,
        importance=call.importance,
        task=f"After: {call.task}" if call.task and not call.task.startswith("After: ") else call.task,
        failure=stakes.then_failure or Stakes(),
        secret=call.secret,
        hidden=call.secret,
        called=(character.id,),
    )
