"""`/call`, which can post a saved call by its name, or save one for later."""

from grammar.feats.challenges import parse_challenge
from grammar.text.subjects import with_subject
from grammar.text.typography import normalise
from play.calls.calling import call_for
from play.engine.game import Game
from play.engine.handlers import handle, performs
from play.saved.keeping import usable
from rules.base.errors import Refusal
from rules.calls.actions import CallRoll
from rules.consequences.stakes import Stakes
from rules.saved.actions import AddSaved, CallInWords
from rules.saved.entries import Saved, SavedCall, saved_tag


@performs(CallInWords, gm="call a roll", system="tnt", instead="/roll, as in d20+3")
async def call_in_words(game: Game, action: CallInWords) -> list[object]:
    namesakes = usable(game, await game.tagged(Saved, saved_tag(normalise(action.rolls))), None)
    call, who = next((each.call for each in namesakes if each.call), None), action.who
    if call is None:
        subject, ask = with_subject(action.rolls, parse_challenge)
        call, who = SavedCall(ask=ask), subject or who
    task = ": ".join(filter(None, (action.task.strip(), call.ask.task)))
    call = SavedCall(
        ask=call.ask.but(importance=action.importance or call.ask.importance, task=task),
        success=action.success or call.success,
        failure=action.failure or call.failure,
        secret=action.secret or call.secret,
        hide_stakes=action.hide_stakes or call.hide_stakes,
    )
    if not action.save_as:
        return await handle(game, to_post(call, who))
    if who:
        raise Refusal("A saved call is for whoever you name as you post it. Leave out who for now.")
    return await handle(game, AddSaved(action.save_as, str(call_for(game, to_post(call, None))), call=call))


def to_post(call: SavedCall, who: str | None) -> CallRoll:
    success, failure = Stakes(text=call.success), Stakes(text=call.failure)
    return CallRoll(call.ask, success, failure, call.secret, call.hide_stakes, who=who)
