"""`/rest` at a d20 table."""

from fractions import Fraction

from play.consequences.passing import bystanders, pass_time
from play.d20.narration import new_story, told
from play.d20.roster import current, is_fighting, keep, run_by_user
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.users.rights import active_character
from rules.base import names
from rules.base.durations import HOUR
from rules.base.errors import Refusal
from rules.characters.actions import Care, Rest
from rules.characters.character import Character
from rules.characters.health.ability import why_helpless
from rules.consequences.conditions import after_the_fight
from rules.d20 import mending
from rules.d20.body import heal_bonus, is_bleeding, require_living, stats
from rules.d20.story import Story

_CARE_IN_WORDS = {"none": "", "bed": " in bed", "healer": " in bed with a healer"}


@performs(Rest, system="d20")
async def rest(game: Game, action: Rest) -> list[object]:
    resters = [_free_to_rest(game, each, action.care) for each in _resters(game, action.who)]
    story = new_story(game)
    cares = [_nursed(game, story, who) if action.care == "healer" else action.care for who in resters]
    passed = await pass_time(game, action.rounds, [*resters, *bystanders(game, [each.id for each in resters])])
    for who, care in zip([current(game, each) for each in resters], cares, strict=True):
        after = who if stats(who).dead else mending.rested(after_the_fight(who), Fraction(action.rounds, HOUR), care)
        keep(game, mending.tell_recovery(story, who, after))
    if action.rounds < HOUR:
        story.work(resters[0], "VP return 1 per level each hour, and WP 1 a day: /rest 8 hours.")
    game.allow_veto()
    whom, verb = names.names_of(resters, most=3), "rests" if len(resters) == 1 else "rest"
    return [*told(game, f"{whom} {verb} {action}{_CARE_IN_WORDS[action.care]}", story, resters, "good"), passed]


def _resters(game: Game, who: str | None) -> list[Character]:
    """A GM with no character of their own means the whole party, less any who have no points to recover."""
    if not who and game.is_gm and not active_character(game):
        who = "all"
    sheets = run_by_user(game, who)
    if names.fold(who or "") in names.EVERYONE:
        return [each for each in sheets if each.d20] or sheets
    return sheets


def _free_to_rest(game: Game, who: Character, care: Care) -> Character:
    if is_fighting(game, require_living(who)):
        raise Refusal(f"{who.name} is in a fight, and cannot rest until it is over. The GM can /fight end it.")
    if is_bleeding(who) and care != "healer":
        raise Refusal(f"{who.name} is bleeding. Stop it with /wound treat or /wound heal, or rest with a healer.")
    return who


def _nursed(game: Game, story: Story, patient: Character) -> Care:
    """By the best companion who is trained in Heal and free to use it, or else by a stranger with no bonus."""
    trained = (each for each in game.party if each.d20 and each.d20.heal is not None and each.id != patient.id)
    free = (each for each in trained if not why_helpless(each, game.switches) and not is_fighting(game, each))
    if healer := max(free, key=heal_bonus, default=None):
        return mending.nursed(story, healer, patient)
    return mending.nursed(story, Character(name="A healer"), patient, bonus=0)
