"""`/wound` and `/adjust` at a d20 table."""

from collections.abc import Sequence
from typing import cast

from grammar.d20.phrases import weapon_from
from play.consequences.adjust import apply_to, read_adjustment
from play.consequences.setting import people_at
from play.d20.amounts import require_rollable
from play.d20.attacks import after_acting
from play.d20.narration import Told, new_story, told
from play.d20.roster import current, is_fighting, keep, one_run_by_user, run_by_user, sheets_named, veiled_ids
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import active_character, require_consent, require_gm
from play.shots.locations import locations_of
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.character import Character
from rules.characters.d20_stats import Size
from rules.characters.health.ability import why_helpless
from rules.consequences.actions import Adjust
from rules.consequences.tree import ALL_LOST, VARIABLE, Change
from rules.d20 import mending
from rules.d20.actions import Act, Damage, Decree, Heal, PassRound, Treat
from rules.d20.attacks import weapon_damage
from rules.d20.body import is_bleeding, require_living, require_numbers, stats, with_stats
from rules.d20.harm import Hit, points_moved, require_action, struck
from rules.d20.rounds import after_round
from rules.d20.story import Story
from rules.dice.evaluation import evaluate
from rules.shots.actions import Staunch
from rules.shots.locations import Spot, find_spot

AT_A_TNT_TABLE = "/adjust for damage and healing, or /injury for injuries"


@performs(Damage, system="d20", instead=AT_A_TNT_TABLE)
async def damage(game: Game, action: Damage) -> list[Told]:
    victims = [require_living(each) for each in _suffering(game, action.who)]
    spot = find_spot(action.location, await locations_of(game)) if action.location else None
    return _damaged(game, action, victims, spot)


def _damaged(game: Game, action: Damage, victims: Sequence[Character], spot: Spot | None) -> list[Told]:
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
    kind = " ".join((f"{points:,}", *action.types, "damage straight to wounds" if action.to_wounds else "damage"))
    return told(game, f"{_listed(victims)}: {kind}", story, victims, "bad")


@performs(Heal, system="d20", instead=AT_A_TNT_TABLE)
async def heal(game: Game, action: Heal) -> list[Told]:
    return _healed(game, action, [require_living(each) for each in run_by_user(game, action.who)])


def _healed(game: Game, action: Heal, patients: Sequence[Character]) -> list[Told]:
    story = new_story(game)
    points = _rolled(game, story, patients[0], action.amount)
    for patient in patients:
        keep(game, mending.tell_recovery(story, patient, mending.healed(patient, points, action.pool)))
    game.allow_veto()
    return told(game, f"{_listed(patients)}: {points:,} healing", story, patients, "good")


@performs(Act, system="d20", instead="/sr or /do")
async def act(game: Game, action: Act) -> list[Told]:
    who, story = require_action(one_run_by_user(game, action.who), game.switches, to="act"), new_story(game)
    if not after_acting(game, story, who, assisted=action.assisted):
        story.work(who, "That forces no save.")
    return told(game, f"{who.name} acts", story, [who])


@performs(Treat, system="d20", instead="/do staunch, or /injury")
async def treat(game: Game, action: Treat) -> list[Told]:
    """First aid harms nobody, so it needs no consent. The GM, naming no healer, rolls for a bystander."""
    patient, *others = sheets_named(game, action.who)
    if others:
        raise Refusal("First aid is for one patient at a time. Name just one.")
    mending.require_bleeding(require_living(patient))
    story, bonus = new_story(game), None if action.bonus is None else limits.ATTRIBUTE.check(action.bonus)
    own, healer = active_character(game), None
    if action.total is not None:
        require_consent(game, None, f"count a Heal check of {action.total} for {patient.name}")
        story.tell(patient, f"Heal {mending.HEAL_DC}: {action.total}, rolled elsewhere")
        made = action.total >= mending.HEAL_DC
    elif game.is_gm and not action.healer and not (own and _can_tend(game, own)):
        made = mending.first_aid(story, Character(name="A helper"), bonus or 0)
    else:
        healer = one_run_by_user(game, action.healer or (own.name if own else None))
        made = mending.first_aid(story, require_action(healer, game.switches, to="give first aid"), bonus)
    if made:
        keep(game, mending.staunched(patient))
    involved = [patient, *after_acting(game, story, healer)] if healer else [patient]
    if made:
        return told(game, f"{patient.name} has stopped bleeding", story, involved, "good")
    return told(game, f"{patient.name} is still bleeding", story, involved, "bad")


@performs(Staunch, system="d20")
async def staunch(game: Game, action: Staunch) -> list[Told]:
    return await treat(game, Treat(action.who or "", who=action.patient or action.who))


@performs(PassRound, system="d20", instead="/fight resolve")
async def pass_round(game: Game, action: PassRound) -> list[Told]:
    everyone = game.is_gm and not action.who
    sheets = [each for each in game.party if each.d20] if everyone else run_by_user(game, action.who)
    free = [require_numbers(each) for each in sheets if not is_fighting(game, each)]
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


@performs(Adjust, system="d20")
async def adjust(game: Game, action: Adjust) -> list[object]:
    """Hit points go the way of `/wound`, after the rest. A change of Con moves wound points with it."""
    who, consequence = read_adjustment(game, action)
    own = [
        each
        for each in consequence
        if isinstance(each, Change) and each.what == "life" and not (each.per or VARIABLE.search(each.amount))
    ]
    points = [_points(game, change, who) for change in own]
    outcomes: list[object] = []
    if rest := tuple(each for each in consequence if each not in own):
        before = people_at(game)
        outcomes += await apply_to(game, who, rest)
        for sheet in before:
            moved = (
                points_moved(sheet, now)
                if sheet.d20 and (now := current(game, sheet)).attributes != sheet.attributes
                else ""
            )
            if moved:
                news = f"{sheet.name}: {moved}, which follows Con. For damage, use /wound."
                outcomes.append(Notice("", [news], private=sheet.id in veiled_ids(game)))
    for deed, sheets in points:
        living = [now for each in sheets if not stats(now := current(game, each)).dead]
        if len(living) < len(sheets):
            outcomes.append(Notice("", [f"A change of {deed.amount} to hit points is skipped for the dead."]))
        if living:
            outcomes += _damaged(game, deed, living, None) if isinstance(deed, Damage) else _healed(game, deed, living)
    return outcomes


def _points(game: Game, change: Change, who: str | None) -> tuple[Damage | Heal, list[Character]]:
    """What a change of hit points comes to and whom it is for. If it is to be refused, that is now, before any die."""
    if change.how not in ("+", "-") or change.amount == ALL_LOST or change.maximum != "stays":
        raise Refusal("Here, /wound damages and heals, and /char edit sets the points: vp 3/5, wp 9/11.")
    require_rollable(change.amount, limits.ATTRIBUTE)
    if change.how == "-":
        return Damage(change.amount), [require_living(each) for each in _suffering(game, who)]
    return Heal(change.amount), [require_living(each) for each in run_by_user(game, who)]


def _suffering(game: Game, who: str | None) -> list[Character]:
    """Damage that a player rolled against a foe is taken on the GM's word."""
    sheets = sheets_named(game, who)
    if any(each.id < 0 for each in sheets):
        require_consent(game, None, f"wound {_listed(sheets)}")
        return sheets
    return run_by_user(game, who)


def _rolled(game: Game, story: Story, about: Character, amount: str) -> int:
    rolled = evaluate(require_rollable(amount, limits.ATTRIBUTE), game.dice)
    if rolled.echo != str(rolled.total):
        story.work(about, f"{rolled.echo}: {rolled.working}")
    return max(0, min(rolled.total, limits.ATTRIBUTE.most))


def _can_tend(game: Game, character: Character) -> bool:
    return bool(character.d20 and not character.d20.staggered and not why_helpless(character, game.switches))


def _listed(sheets: Sequence[Character]) -> str:
    return names_of(sheets, most=3)
