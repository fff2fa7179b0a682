"""A table rolls every die unless all its players agree to a shortcut."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from play.engine.game import Game
from play.engine.handlers import Notice, performs, watches
from rules.base.errors import Refusal
from rules.base.values import ChannelId, Record, UserId
from rules.characters.character import Character
from rules.dice.shortcuts import ALL, parse_shortcut
from rules.table.actions import CastVote, RollEveryDie


class Vote(Record):
    KIND: ClassVar[str] = "vote"

    channel: ChannelId
    shortcut: str
    agreed: tuple[UserId, ...]
    status: Literal["open", "carried", "refused", "replaced"] = "open"

    @property
    def tag(self) -> str:
        return "live" if self.status in ("open", "carried") else ""

    @property
    def is_exported(self) -> bool:
        return False


WITHDRAW = "Roll every die"


@dataclass(frozen=True)
class VoteCard:
    vote: Vote
    awaited: list[int]
    fresh: bool


async def propose_shortcut(game: Game, word: str) -> Notice | None:
    """What `/table set dice` does. Going back to every die needs no vote."""
    shortcut = parse_shortcut(word)
    await _retire(game, "open")
    if shortcut == ALL:
        await _retire(game, "carried")
        _use(game, str(ALL))
        return Notice("dice: all", ["Every die is rolled."])
    game.log(f"{game.actor.name} proposes the dice shortcut {shortcut}")
    await _count(game, game.add(Vote(channel=game.actor.channel, shortcut=str(shortcut), agreed=(game.actor.user,))))
    return None


@performs(CastVote)
async def cast_vote(game: Game, tap: CastVote) -> None:
    """A player can also withdraw their agreement later, which ends the shortcut."""
    vote, user = await game.load(Vote, tap.vote), game.actor.user
    _require_a_vote(game)
    if not vote.tag or (vote.status == "carried" and (tap.agree or game.switches.dice != vote.shortcut)):
        raise Refusal("That vote is over. The GM calls another with /table set.")
    game.log(f"{game.actor.name} {'agrees to' if tap.agree else 'declines'} the dice shortcut {vote.shortcut}")
    if tap.agree:
        await _count(game, game.save(vote.but(agreed=tuple(dict.fromkeys((*vote.agreed, user))))))
    else:
        game.save(vote.but(status="refused"))
        if vote.status == "carried":
            _use(game, str(ALL))


@performs(RollEveryDie)
async def roll_every_die(game: Game, _: RollEveryDie) -> Notice:
    _require_a_vote(game)
    if not (shortcut := game.switches.shortcut_in_use):
        raise Refusal("Every die is rolled already.")
    game.log(news := f"{game.actor.name} declines the dice shortcut {shortcut}")
    await _retire(game, "carried")
    _use(game, str(ALL))
    return Notice(news, ["Every die is rolled."])


@watches
def tell_newcomers(game: Game) -> list[object]:
    """Whoever brings a first character after the vote has had no say in it."""
    shortcut = game.switches.shortcut_in_use
    if not shortcut or game.reverses or game.system != "tnt":
        return []
    arrived = {new.id for old, new in game.changes(Character) if new and not (old and old.owner == new.owner)}
    seated = {each.owner for each in game.characters if each.id not in arrived}
    if not set(_players(game)) - seated - set(game.table.gms):
        return []
    lines = ["Fights roll fewer dice, so results spread wider. Any player can end it, here or in /table rules."]
    return [Notice(f"This table uses the dice shortcut {shortcut}", lines, offers={WITHDRAW: RollEveryDie()})]


@watches
def keep_votes_current(game: Game) -> list[object]:
    votes = ((new or (old and old.but(status="replaced")), old is None) for old, new in game.changes(Vote))
    return [VoteCard(vote, _awaited(game, vote), fresh) for vote, fresh in votes if vote]


def _require_a_vote(game: Game) -> None:
    if game.actor.user not in _players(game) and not game.is_gm:
        raise Refusal("Only those with a character in play here have a vote.")


async def _count(game: Game, vote: Vote) -> None:
    if not _awaited(game, vote):
        await _retire(game, "carried")
        game.save(vote.but(status="carried"))
        _use(game, vote.shortcut)


async def _retire(game: Game, *statuses: str) -> None:
    for vote in await game.tagged(Vote, "live"):
        if vote.status in statuses:
            game.save(vote.but(status="replaced"))


def _use(game: Game, shortcut: str) -> None:
    game.log(f"dice: {game.switches.dice} → {shortcut}")
    game.save(game.table.but(switches=game.switches.but(dice=shortcut)))


def _players(game: Game) -> list[int]:
    return list(dict.fromkeys(each.owner for each in game.party if each.owner))


def _awaited(game: Game, vote: Vote) -> list[int]:
    return [player for player in _players(game) if player not in vote.agreed] if vote.status == "open" else []
