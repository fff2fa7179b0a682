"""The players' side of a called roll: the odds, the roll and its consequences, or declining."""

from dataclasses import dataclass, replace
from functools import partial

from play.calls.showing import RollerChances, chances
from play.calls.taking_back import entry_of
from play.consequences.stakes import with_stakes
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import active_character, controls, require_control, require_gm
from play.engine.waiting import is_automatic, present
from play.feats.attempts import chooser, has_choice, perform_feat, with_shed
from play.saves.rolls import attempt
from play.saves.secrets import hide, may_see
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.calls.actions import AnswerCall, ShowChances
from rules.calls.attempts import Attempt, Attempts
from rules.calls.call import Answer, Call
from rules.characters.character import Character
from rules.feats.kinds import Drop, Feat
from rules.feats.offers import UNCHOSEN, Terms
from rules.saves.feat_rolls import safest, sheddings
from rules.saves.saving_roll import Option

DECLINE = -1
"""The option of not trying."""
EVERYONE_AWAITED = -1
GM_AWAY = 600
"""The seconds since a GM last acted after which they are told that a card is finished. At a live table they see it."""


@dataclass(frozen=True)
class WhoRolls:
    """The user's characters that have yet to answer, to pick from."""

    call: Call
    characters: list[Character]
    option: int | None
    """None offers every alternative."""


@dataclass(frozen=True)
class LetItRide:
    attempt: Attempt


@dataclass(frozen=True)
class OwnChances:
    call: Call
    chances: list[RollerChances]


@dataclass(frozen=True)
class MoveOwed:
    """A roll made for the absent has left them something to do, such as a fall to break."""

    characters: list[Character]


@dataclass(frozen=True)
class AllAnswered:
    call: Call
    gms: tuple[int, ...]


@performs(ShowChances, system="tnt")
async def show_chances(game: Game, tap: ShowChances) -> OwnChances:
    call = await game.load(Call, tap.call)
    return OwnChances(call, [chances(game, call, each) for each in _eligible(game, call)])


@performs(AnswerCall, system="tnt", instead="/roll, as in d20+3")
async def answer_call(game: Game, tap: AnswerCall) -> list[object]:
    call = await game.load(Call, tap.call)
    if tap.character == EVERYONE_AWAITED:
        require_gm(game, "roll for everyone")
        return await _answer_for_all(game, call, tap.option)
    character = _tapped_for(game, call, tap.character)
    if character is None:
        if awaited := call.awaited(game.party):
            return [WhoRolls(call, awaited, tap.option)]
        raise Refusal("Nobody is left to roll this. The card's GM button reopens it.")
    call = await _inherited(game, call, character)
    if (answer := call.answer_of(character)) and answer.attempt:
        unseen = Notice(f"The GM has rolled this for {character.name} in secret", ["That roll stands."], private=True)
        outcomes: list[object] = [LetItRide(answer.attempt) if await may_see(game, answer.secret) else unseen]
    elif drop := _fall_to_break(game, call, character, tap):
        choosing = chooser(game, character, drop, partial(AnswerCall, call.id, tap.option, character.id))
        return [replace(choosing, private=True)]
    else:
        outcomes = await _answer(game, call, [character], tap.option, tap.shed)
    was_waiting, call = _is_waiting(game, call), await game.load(Call, tap.call)
    if was_waiting and not _is_waiting(game, call) and await _waits_for_absent_gm(game, call):
        outcomes.append(AllAnswered(call, game.table.gms))
    others = [each for each in call.awaited(game.party) if each.owner == game.actor.user]
    return [*outcomes, WhoRolls(call, others, None)] if others and not tap.character else outcomes


def _is_waiting(game: Game, call: Call) -> bool:
    """The away are not waited for, though the bot is if it will roll for them."""
    awaited = call.awaited(game.party)
    only_the_away = bool(awaited) and not present(game, awaited)
    return not call.finished and (is_automatic(game, call) or not only_the_away)


async def _inherited(game: Game, call: Call, character: Character) -> Call:
    """A character made after its player's last one answered, and was deleted, is held to that answer."""
    orphans = (each for each in call.answers if each.attempt and game.get(Character, each.character) is None)
    for answer in () if call.answer_of(character) else orphans:
        deletion = next(await game.history(answer.character), None)
        gone = Character.model_validate_json(deletion.before) if deletion and deletion.before else None
        if gone and gone.owner == character.owner and not await _is_older(game, character, call, answer):
            heir = answer.but(character=character.id, name=character.name)
            return game.save(call.without(answer.character).answered(heir, game.party))
    return call


async def _is_older(game: Game, character: Character, call: Call, answer: Answer) -> bool:
    creation = min((each.entry for each in await game.history(character.id)), default=0)
    return creation < (await entry_of(game, call, answer) or 0)


async def _waits_for_absent_gm(game: Game, call: Call) -> bool:
    if game.is_gm or call.hidden or call.own or game.to_post:
        return False
    acted = await game.journal.one(game.table_id, game.gm_acted)
    return acted is None or game.actor.at.timestamp() - acted.at >= GM_AWAY


def _fall_to_break(game: Game, call: Call, character: Character, tap: AnswerCall) -> Drop | None:
    feat = None if tap.option == DECLINE or tap.shed != UNCHOSEN or call.closed else call.options[tap.option].feat
    return feat if isinstance(feat, Drop) and has_choice(game, character, feat) else None


def _eligible(game: Game, call: Call) -> list[Character]:
    """The characters that the user could answer for, or has."""
    party = {each.id for each in game.party}
    on_card = [each for each in game.characters if call.answer_of(each) or (each.id in party and call.is_for(each))]
    if eligible := [each for each in on_card if controls(game, each)]:
        return eligible
    if call.called and on_card:
        raise Refusal(f"This roll is for {names_of(on_card)}, and not yours to make.")
    raise Refusal("You have no character in play here. Add one with /char add, then tap again.")


def _tapped_for(game: Game, call: Call, character_id: int) -> Character | None:
    """The character that a tap means; None when the GM has to say."""
    if character_id and (character := game.get(Character, character_id)):
        require_control(game, character)
    eligible = _eligible(game, call)
    if character_id:
        if not (chosen := [each for each in eligible if each.id == character_id]):
            raise Refusal("That character is no longer in play.")
        return chosen[0]
    active = active_character(game)
    if own := [each for each in eligible if each.owner == game.actor.user]:
        return active if active in own else own[0]
    return eligible[0] if len(eligible) == 1 else None


async def _answer_for_all(game: Game, call: Call, option: int) -> list[object]:
    awaited = call.awaited(game.party)
    able = [each for each in awaited if option == DECLINE or chances(game, call, each).each[option] is not None]
    if not awaited:
        raise Refusal("Nobody is left to roll this.")
    return await _answer(game, call, able or awaited, option)


async def _answer(
    game: Game, call: Call, characters: list[Character], option: int, shed: int = UNCHOSEN
) -> list[object]:
    if call.closed:
        raise Refusal("The GM has closed this roll.")
    if option == DECLINE:
        return [_decline(game, call, characters)]
    attempts = [await _roll(game, call, character, call.options[option], shed) for character in characters]
    outcome = Attempts(attempts=tuple(attempts))
    hidden = await hide(game, outcome) if call.secret else None
    for character, each in zip(characters, attempts, strict=True):
        answer = Answer(character=character.id, name=character.name, attempt=each, secret=game.secret)
        call = game.save(call.answered(answer, game.party))
    owing = [
        each
        for each, rolled in zip(characters, attempts, strict=True)
        if rolled.offer and each.owner != game.actor.user
    ]
    owed = [MoveOwed(owing)] if owing and not call.secret else []
    return [hidden or outcome, *owed]


def _decline(game: Game, call: Call, characters: list[Character]) -> Notice:
    for character in characters:
        call = game.save(call.answered(Answer(character=character.id, name=character.name), game.party))
    title = f"{names_of(characters)} will not try"
    if not call.hidden:
        game.log(f"{title}: {call}")
    return Notice(title, ["The roll stays open, should you change your mind."], private=True)


def _feat_for(game: Game, option: Option, character: Character, shed: int) -> Feat | None:
    """For a faller who has not chosen, as when the GM rolls for the absent, the safest choice."""
    feat = option.feat and with_shed(option.feat, shed)
    if isinstance(feat, Drop) and feat.shed is None:
        return feat.but(shed=safest(sheddings(feat, character, game.switches)).shed)
    return feat


async def _roll(game: Game, call: Call, character: Character, option: Option, shed: int) -> Attempt:
    """A fall that nobody tries to break is neither a success nor a failure."""
    if feat := _feat_for(game, option, character, shed):
        terms = Terms(importance=call.importance, task=call.task, call=call.id)
        rolled = perform_feat(game, character, feat, terms, secret=call.secret)
    else:
        rolled = attempt(game, character, option.saves, call.importance, call.task, own=call.own, secret=call.secret)
    if rolled.results or not isinstance(feat, Drop):
        rolled = await with_stakes(game, rolled, call.owed_to(character.id, made=rolled.made), secret=call.secret)
    game.log(str(rolled))
    return rolled
