"""`/wound`, `/adjust` and `/rest` at a d20 table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from grammar.d20.phrases import weapon_from
from grammar.dice.expressions import parse_amount
from play.consequences.adjust import adjust as adjust_sheets
from play.d20.attacks import as_an_action
from play.d20.narration import Told, new_story, told
from play.d20.roster import current, is_fighting, keep, one_run_by_user, run_by_user, sheets_named, veiled_ids
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.rights import active_character, require_consent, require_gm
from play.shots.locations import locations_of
from rules.base import limits
from rules.base.durations import HOUR
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.actions import Rest
from rules.characters.character import Character
from rules.characters.d20_stats import Size
from rules.consequences.actions import Adjust
from rules.consequences.changes import ALL_DAMAGE, Change
from rules.d20 import mending
from rules.d20.actions import Act, Damage, Decree, Heal, PassRound, Treat
from rules.d20.attacks import weapon_damage
from rules.d20.body import incapacity, is_bleeding, refitted, require_able, require_living, stats, with_stats
from rules.d20.harm import Hit, points_moved, struck
from rules.d20.rounds import after_round
from rules.d20.story import Story
from rules.dice.evaluation import evaluate
from rules.shots.actions import Staunch
from rules.shots.locations import find_spot

AT_A_TNT_TABLE = "/adjust for damage and healing, or /injury for injuries"


@performs(Damage, system="d20", instead=AT_A_TNT_TABLE)
async def damage(game: Game, action: Damage) -> list[Told]:
    victims = [require_living(each) for each in _suffering(game, action.who)]
    spot = find_spot(action.location, await locations_of(game)) if action.location else None
    story = new_story(game)
    if action.critical and (weapon := weapon_from("That critical", action.amount)):
        weapon = weapon.but(multiplier=action.multiplier)
        weapon.require_sound()
        points, working = weapon_damage(game.dice, weapon, {}, critical=True)
        story.work(victims[0], working)
    else:
        points = _rolled(game, story, victims[0], action.amount)
    ordinary, direct = (0, points) if action.to_wounds else (points, 0)
    hit = Hit(ordinary, direct, action.types, action.critical, spot, cast(Size, action.weapon_size) or None)
    for victim in victims:
        keep(game, struck(story, victim, hit))
    kind = " ".join((f"{points:,}", *action.types, "damage", *["straight to wounds"] * action.to_wounds))
    return told(game, f"{_listed(victims)}: {kind}", story, victims, "bad")


@performs(Heal, system="d20", instead=AT_A_TNT_TABLE)
async def heal(game: Game, action: Heal) -> list[Told]:
    patients = [require_living(each) for each in run_by_user(game, action.who)]
    story = new_story(game)
    points = _rolled(game, story, patients[0], action.amount)
    for patient in patients:
        keep(game, mending.tell_recovery(story, patient, mending.healed(patient, points, action.pool)))
    game.allow_veto()
    return told(game, f"{_listed(patients)}: {points:,} healing", story, patients, "good")


@performs(Act, system="d20", instead="/sr or /do")
async def act(game: Game, action: Act) -> list[Told]:
    who, story = require_able(one_run_by_user(game, action.who)), new_story(game)
    done: list[bool] = []
    as_an_action(game, story, who, lambda: done.append(True), assisted=action.assisted)
    if not story.steps:
        story.work(who, "That forces no save.")
    return told(game, f"{who.name} {'acts' if done else 'cannot act this round'}", story, [who])


@performs(Treat, system="d20", instead="/do staunch, or /injury")
async def treat(game: Game, action: Treat) -> list[Told]:
    """First aid harms nobody, so it needs no consent. The GM, naming no healer, rolls for a bystander."""
    patient, *others = sheets_named(game, action.who)
    if others:
        raise Refusal("First aid is for one patient at a time. Name just one.")
    mending.require_bleeding(require_living(patient))
    bystander = game.is_gm and not action.healer and not _can_tend(active_character(game))
    story, bonus = new_story(game), None if action.bonus is None else limits.ATTRIBUTE.check(action.bonus)

    def bind(made: bool) -> None:
        if made:
            keep(game, mending.staunched(current(game, patient)))

    involved = [patient]
    if action.total is not None:
        require_consent(game, None, f"count a Heal check of {action.total} for {patient.name}")
        story.tell(patient, f"Heal {mending.HEAL_DC}: {action.total}, rolled elsewhere")
        bind(action.total >= mending.HEAL_DC)
    elif bystander:
        bind(mending.first_aid(story, Character(name="A helper"), bonus or 0))
    else:
        own = active_character(game)
        healer = require_able(one_run_by_user(game, action.healer or (own.name if own else None)))
        as_an_action(game, story, healer, lambda: bind(mending.first_aid(story, healer, bonus)), assisted=False)
        involved += [healer] * (current(game, healer) != healer)
    if is_bleeding(current(game, patient)):
        return told(game, f"{patient.name} is still bleeding", story, involved, "bad")
    return told(game, f"{patient.name} has stopped bleeding", story, involved, "good")


@performs(Staunch, system="d20")
async def staunch(game: Game, action: Staunch) -> list[Told]:
    return await treat(game, Treat(action.who or "", who=action.patient or action.who))


@performs(PassRound, system="d20", instead="/fight resolve")
async def pass_round(game: Game, action: PassRound) -> list[Told]:
    everyone = game.is_gm and not action.who
    sheets = [each for each in game.party if each.d20] if everyone else run_by_user(game, action.who)
    free = [each for each in sheets if not is_fighting(game, each)]
    if not free:
        raise Refusal("In a fight, bleeding is counted as each round ends: use Next turn or /fight resolve.")
    story = new_story(game)
    for sheet in free:
        keep(game, after_round(story, sheet))
    headline = "A round passes" if story.steps else "A round passes, and nobody bleeds"
    return told(game, headline, story, [each for each in free if is_bleeding(each)])


@performs(Decree, system="d20", instead=AT_A_TNT_TABLE)
async def decree(game: Game, action: Decree) -> object:
    if action.what == "new meeting":
        require_gm(game, "reset Dream Twisting")
        for sheet in run_by_user(game, action.who) if action.who else game.characters:
            if sheet.d20 and sheet.d20.dreamt:
                keep(game, with_stats(sheet, dreamt=False))
        game.log(news := "A new meeting: Dream Twisting can be tried again")
        return Notice(news)
    require_gm(game, f"{action.what} someone without a roll")
    sheets, story = run_by_user(game, action.who), new_story(game)
    for sheet in sheets:
        if action.what == "revive":
            after = mending.revived(sheet)
        elif action.what == "wake":
            after = with_stats(require_living(sheet), unconscious=False, out=False)
        else:
            after = mending.staunched(mending.require_bleeding(require_living(sheet)))
        keep(game, mending.tell_recovery(story, sheet, after))
    return told(game, f"The GM {action.what}s {_listed(sheets)}", story, sheets, "good")


@performs(Rest, system="d20")
async def rest(game: Game, action: Rest) -> list[Told]:
    resters = [require_living(each) for each in run_by_user(game, action.who)]
    story = new_story(game)
    for who in resters:
        if is_fighting(game, who):
            raise Refusal(f"{who.name} is in a fight, and cannot rest until it is over. The GM can /fight end it.")
        if is_bleeding(who) and action.care != "healer":
            raise Refusal(f"{who.name} is bleeding. Stop it with /wound treat or /wound heal, or rest with a healer.")
        after = mending.rested(who.after_rounds(action.rounds), Fraction(action.rounds, HOUR), action.care)
        keep(game, mending.tell_recovery(story, who, after))
    if action.rounds < HOUR:
        story.work(resters[0], "VP return 1 per level each hour, and WP 1 a day: /rest 8 hours.")
    game.allow_veto()
    care = {"none": "", "bed": " in bed", "healer": " in bed with a healer"}[action.care]
    return told(game, f"{_listed(resters)} rest{'s' * (len(resters) == 1)} {action}{care}", story, resters, "good")


@performs(Adjust, system="d20")
async def adjust(game: Game, action: Adjust) -> list[object]:
    """Hit points go the way of `/wound`. A change of Con moves wound points with it."""
    outcomes: list[object] = []
    plain = [change for change in action.changes if change.what != "life"]
    for change in action.changes:
        if change.what == "life":
            outcomes += await _hit_points(game, change, action.who)
    if plain:
        outcomes.append(await adjust_sheets(game, Adjust(tuple(plain), who=action.who)))
        for sheet in run_by_user(game, action.who):
            if sheet.d20 and (moved := points_moved(sheet, keep(game, refitted(sheet)))):
                news = f"{sheet.name}: {moved}, which follows Con. For damage, use /wound."
                outcomes.append(Notice("", [news], private=sheet.id in veiled_ids(game)))
    return outcomes


async def _hit_points(game: Game, change: Change, who: str | None) -> list[Told]:
    if change.how == "=" or change.amount == ALL_DAMAGE or change.lasting or change.rounds is not None:
        raise Refusal("Here, /wound damages and heals, and /char edit sets the points: vp 3/5, wp 9/11.")
    if change.how == "-":
        return await damage(game, Damage(change.amount, who=who))
    return await heal(game, Heal(change.amount, who=who))


def _suffering(game: Game, who: str | None) -> list[Character]:
    """Damage that a player rolled against a foe is taken on the GM's word."""
    sheets = sheets_named(game, who)
    if any(each.id < 0 for each in sheets):
        require_consent(game, None, f"wound {_listed(sheets)}")
        return sheets
    return run_by_user(game, who)


def _rolled(game: Game, story: Story, about: Character, amount: str) -> int:
    rolled = evaluate(parse_amount(amount), game.dice)
    if rolled.echo != str(rolled.total):
        story.work(about, f"{rolled.echo}: {rolled.working}")
    return max(0, limits.ATTRIBUTE.check(rolled.total))


def _can_tend(character: Character | None) -> bool:
    return bool(character and character.d20 and not incapacity(character) and not stats(character).staggered)


def _listed(sheets: Sequence[Character]) -> str:
    return names_of(sheets, most=3)
