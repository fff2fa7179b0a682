"""Using what was saved: by its name in `/do` and `/roll`, from a menu, or with `/saved use`."""

from dataclasses import replace

from grammar.actions.sentences import parse_actions, phrases_of
from grammar.consequences.powers import without_secrets
from grammar.dice.expressions import parse_amount
from grammar.text.typography import normalise, tidied
from play.consequences.setting import NOBODY, Adjusted, TableSetting, people_at
from play.engine.game import Game
from play.engine.handlers import Notice, handle, performs
from play.engine.systems import acting_or_run, as_meant
from play.engine.users.rights import active_character
from play.fights.setup import begin
from play.saved.calls import to_post
from play.saved.keeping import owner_of, saved_called, usable
from rules.base import limits
from rules.base.actions import Action, Tap
from rules.base.errors import NotationError, Refusal
from rules.base.names import fold
from rules.consequences.setting import Cause
from rules.dice.actions import RollDice
from rules.dice.evaluation import evaluate
from rules.feats.offers import Terms
from rules.fights.foes import Encounter
from rules.saved.actions import Do, FightRolled, RollText, UseChosen, UseSaved
from rules.saved.entries import Saved, TableRow, saved_tag
from rules.saves.actions import RollSave


@performs(Do, needs_table=False, rehearsed=False)
async def do(game: Game, action: Do) -> list[object]:
    phrases = (phrase.whole.text.rpartition(":") for phrase in phrases_of(tidied(action.text)))
    named = [(normalise(words), who.strip() or action.who) for who, _, words in phrases][: limits.ACTIONS.most]
    saved_names = {fold(name) for name, who in named if await _exactly(game, name, who)}
    actions: list[Action] = []
    for each in _for(action.who, *parse_actions(action.text, saved_names, people_at(game))):
        actions += await _recalled(game, each) if isinstance(each, UseSaved) else [as_meant(game, each)]
    limits.ACTIONS.check(len(actions))
    return await handle(game, *actions)


@performs(RollText, needs_table=False, rehearsed=False)
async def roll(game: Game, action: RollText) -> list[object]:
    saved = await _exactly(game, normalise(action.text), None)
    actions: list[Action] = _actions_of(game, saved, None) if saved else [RollDice(action.text)]
    if action.secret:
        only, *others = actions
        if others or not isinstance(only, RollDice | RollSave):
            raise Refusal("Only one roll of dice or one saving roll can be secret.")
        actions = [replace(only, secret=True)]
    return await handle(game, *actions)


@performs(UseSaved)
async def use_saved(game: Game, action: UseSaved) -> list[object]:
    return await handle(game, *await _recalled(game, action))


@performs(UseChosen)
async def use_chosen(game: Game, tap: UseChosen) -> object:
    saved = await game.load(Saved, tap.saved)
    owner = owner_of(game, saved)
    if not usable(game, [saved], owner.name if owner else None):
        raise Refusal("That is not yours to use. /saved list shows what is.")
    return await _roll_on(game, saved, tap.who) if saved.rows else await handle(game, *_actions_of(game, saved, None))


@performs(FightRolled, gm="start a fight", system="tnt")
async def fight_rolled(game: Game, tap: FightRolled) -> object:
    row = (await game.load(Saved, tap.saved)).row_for(tap.roll)
    if row is None or not row.foes:
        raise Refusal("That table has changed since. Roll on it again.")
    return begin(game, Encounter(text=row.text, foes=row.foes))


async def _recalled(game: Game, action: UseSaved) -> list[Action]:
    saved = await _exactly(game, action.name, action.who) or await saved_called(game, action.name, action.who)
    return _actions_of(game, saved, action.who)


async def _exactly(game: Game, name: str, who: str | None) -> Saved | None:
    """A saved name comes before any other reading of the same words."""
    if game.table_if_any is None or not name[:1].isalpha() or len(name) > limits.NAME.most:
        return None
    return next(iter(usable(game, await game.tagged(Saved, saved_tag(name)), who)), None)


def _for(who: str | None, *actions: Action) -> list[Action]:
    return [replace(action, who=action.who or who) for action in actions]


def _actions_of(game: Game, saved: Saved, who: str | None) -> list[Action]:
    if saved.rows:
        return [UseChosen(saved.id, who=who)]
    if saved.call:
        return [to_post(saved.call, who)]
    owner = owner_of(game, saved)
    try:
        actions = parse_actions(saved.text, people=people_at(game))
    except NotationError:
        actions = (RollDice(saved.text),)
    return _for(owner.name if owner else who, *actions)


async def _roll_on(game: Game, saved: Saved, who: str | None) -> list[object]:
    """Foes are the GM's secret until the fight starts, so their rolls on a table that has any are private."""
    rolled = evaluate(parse_amount(saved.text), game.dice)
    row = saved.row_for(rolled.total)
    result = without_secrets(row.text) if row else f"No row has {rolled.total}"
    has_foes = bool(row and row.foes)
    private = game.is_gm and any(each.foes for each in saved.rows)
    game.log(
        "The GM rolls on a random table"
        if private
        else f"{game.actor.name} rolls {rolled.total} on {saved.name}: {result}"
    )
    offers: dict[str, Tap] = {"Start the fight": FightRolled(saved.id, rolled.total)} if has_foes else {}
    working = f"{saved.name}: {rolled.total} on {rolled.echo}"
    if "+" in rolled.working:
        working += f" ({rolled.working})"
    notice = Notice(result, [working], private=private, offers={**offers, "Roll again": UseChosen(saved.id)})
    return [notice, await _applied(game, row, who) if row else None]


async def _applied(game: Game, row: TableRow, who: str | None) -> Adjusted | None:
    """To whoever is named, or else the user's active character."""
    setting = TableSetting(game, by_gm=game.is_gm, terms=Terms(importance="stressful" if game.is_gm else "color"))
    subjects = acting_or_run(game, who) if who else filter(None, [active_character(game)])
    await setting.load_tables()
    for id in [each.id for each in subjects] or [NOBODY]:
        setting.apply_row(row, Cause(id))
    await setting.move_clock()
    adjusted = setting.account()
    return adjusted if adjusted.changes or adjusted.remarks else None
