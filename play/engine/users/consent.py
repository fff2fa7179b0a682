"""A command that touches someone else's character waits here for a tap from its player or the GM."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from pydantic import TypeAdapter

from play.engine.game import Game
from play.engine.handlers import Notice, handle, performs
from play.engine.users.rights import NeedsConsent
from rules.base.actions import Action
from rules.base.errors import Refusal
from rules.base.values import Record, UserId
from rules.table.actions import AnswerRequest


class Request(Record):
    KIND: ClassVar[str] = "request"
    DISPOSABLE: ClassVar[bool] = True

    user: UserId
    name: str
    said: str
    """The command as it was typed."""
    actions: tuple[tuple[str, str], ...]
    """Each action's stored name and JSON."""
    consent: tuple[UserId, ...] = ()
    owner: UserId | None = None
    wish: str = ""


@dataclass(frozen=True)
class Asked:
    request: Request
    deciders: tuple[int, ...]


async def handle_or_ask(game: Game, actions: Sequence[Action], said: str) -> list[object]:
    try:
        return await handle(game, *actions)
    except NeedsConsent as need:
        game.drop_changes()
        stored = tuple((each.STORED_AS, TypeAdapter(type(each)).dump_json(each).decode()) for each in actions)
        request = Request(user=game.actor.user, name=game.actor.name, said=said, actions=stored)
        return [_ask(game, game.add(request), need)]


@performs(AnswerRequest)
async def answer_request(game: Game, tap: AnswerRequest) -> list[object]:
    request = await game.load(Request, tap.request)
    answerer = game.actor
    withdrawn = answerer.user == request.user and not tap.allow
    if not (game.is_gm or answerer.user == request.owner or withdrawn):
        raise Refusal(f"Only {'the GM' if request.owner is None else 'that player or the GM'} can answer this.")
    verdict = f"{answerer.name} {'allows' if tap.allow else 'declines'} {request.name}'s request to {request.wish}"
    outcomes: list[object] = []
    if tap.allow:
        request = request.but(consent=(*request.consent, answerer.user))
        game.actor, game.consent = replace(answerer, user=request.user, name=request.name), frozenset(request.consent)
        try:
            outcomes = await handle(game, *_actions_of(request))
        except NeedsConsent as need:
            game.drop_changes()
            return [Notice(verdict, replaces=True), _ask(game, request, need)]
    game.delete(request)
    game.log(verdict)
    return [Notice(verdict, replaces=True), *outcomes]


def _ask(game: Game, request: Request, need: NeedsConsent) -> Asked:
    request = game.save(request.but(owner=need.owner, wish=need.wish))
    game.log(f"{request.name} asks to {need.wish}")
    return Asked(request, (need.owner,) if need.owner else game.table.gms)


def _actions_of(request: Request) -> list[Action]:
    return [TypeAdapter(Action.STORED[name]).validate_json(body) for name, body in request.actions]
