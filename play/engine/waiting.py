"""Whom a called roll or a round waits for, and until when. `play/pace` acts on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from play.engine.game import Game
from rules.calls.call import Call
from rules.characters.character import Character
from rules.fights.fight import Fight
from rules.pace.records import Away, Pace, Timer

_NO_PACE = Pace()


@dataclass(frozen=True)
class Wait:
    """What a live card says of it."""

    deadline: int | None
    auto: bool
    """Whether the bot will then act for the silent."""
    away: Mapping[int, int]
    """Until when, by character, for those who would otherwise owe a move."""


def now(game: Game) -> int:
    return int(game.actor.at.timestamp())


def pace_of(game: Game) -> Pace:
    return next(iter(game.all(Pace)), _NO_PACE) if game.system == "tnt" else _NO_PACE


def absences(game: Game) -> dict[int, int]:
    """Until when, by user."""
    return {each.user: each.until for each in game.all(Away) if each.until > now(game)}


def present(game: Game, characters: Iterable[Character]) -> list[Character]:
    """Those whose players are not away."""
    away = absences(game)
    return [each for each in characters if each.owner not in away]


def silent(game: Game, subject: Call | Fight) -> list[Character]:
    """Those who have yet to answer or declare, away or not. A fight comes with its sheets."""
    if isinstance(subject, Call):
        return subject.awaited(game.party)
    return [each.sheet for each in subject.awaited(game.switches)]


def is_open(game: Game, subject: Call | Fight) -> bool:
    if isinstance(subject, Call):
        return bool(subject.tag and not subject.hidden and silent(game, subject))
    return not (subject.ended or subject.in_a_book or subject.is_decided(game.switches))


def is_automatic(game: Game, subject: Call | Fight) -> bool:
    return pace_of(game).auto and not (isinstance(subject, Call) and subject.importance == "critical")


def has_declarations(subject: Call | Fight) -> bool:
    return isinstance(subject, Fight) and any(each.declared for each in subject.fighters)


def timer_for(game: Game, subject: Call | Fight) -> Timer | None:
    """Its timer, started now if need be, so that a card shows only a deadline that is set. None where none is due."""
    pace, timer = pace_of(game), next((each for each in game.all(Timer) if each.subject == subject.id), None)
    round = subject.round if isinstance(subject, Fight) else 0
    is_wanted = (pace.deadline or pace.auto) and is_open(game, subject)
    if timer and is_wanted and timer.round == round and not (timer.is_paused and has_declarations(subject)):
        return timer
    if timer:
        game.delete(timer)
    if not is_wanted:
        return None
    awaits_anyone = bool(timer and timer.round == round and timer.awaits_anyone)
    fresh = Timer(subject=subject.id, channel=subject.channel, round=round, awaits_anyone=awaits_anyone)
    return game.add(fresh.started(pace, now(game)))


def wait_for(game: Game, subject: Call | Fight) -> Wait:
    timer, away = timer_for(game, subject), absences(game)
    return Wait(
        deadline=timer.deadline if timer else None,
        auto=timer is not None and not timer.expired and is_automatic(game, subject),
        away={each.id: away[each.owner] for each in silent(game, subject) if each.owner in away} if away else {},
    )
