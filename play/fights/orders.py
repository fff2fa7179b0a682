"""Declarations. Nothing is rolled until the round is resolved, and until then they can be changed."""

from collections.abc import Sequence
from dataclasses import replace

from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.rights import require_consent
from play.fights.current import current_fight, is_fighting, keep, reckoner
from play.fights.names import fighters_named
from play.magic.casting import caster_meant
from play.magic.spells import casting_of
from play.saves.rolls import attempt
from rules.base import names
from rules.base.chance import TrialDice
from rules.base.errors import Refusal
from rules.calls.attempts import Attempts
from rules.characters.gear import wielding
from rules.fights import declaring
from rules.fights.actions import Calm, Catch, Choose, Engage, Repeat, Shoot, Try
from rules.fights.fight import Fight, Fighter
from rules.fights.orders import Aim, Magic, Melee, Missile, Order, target_of
from rules.fights.wording import order_in_words
from rules.magic.actions import Cast
from rules.magic.casting import check_can_pay
from rules.magic.spells import Casting
from rules.saves.saving_roll import Save

MOST_TARGETS_OFFERED = 20


def give_order(game: Game, fighter: Fighter, order: Order, *, standing: bool = False) -> Notice:
    """Record a declaration. What a foe will do is told to the GM alone."""
    fight = current_fight(game)
    fighter = declaring.declared(fight, fighter, order, game.switches, standing=standing)
    keep(game, fight.with_fighters([fighter]))
    news = f"{fighter.name} {'from now on ' * standing}{order_in_words(order, fighter, fight)}"
    game.log(f"Round {fight.round}: " + (f"the GM declares for {fighter.name}" if fighter.side == "foes" else news))
    return Notice("", [news], private=fighter.side == "foes")


def together(notices: Sequence[Notice]) -> Notice:
    lines = [line for notice in notices for line in notice.lines]
    return Notice("", lines, private=any(notice.private for notice in notices))


@performs(Engage, system="tnt", instead="/attack or /shot")
async def engage(game: Game, action: Engage) -> Notice:
    fight, notices = current_fight(game), []
    for fighter in fighters_named(game, fight, action.who):
        weapons = declaring.weapons_meant(action, fighter, fight)
        armed, remarks = rearmed(game, fighter, weapons) if weapons else (fighter, [])
        notices += [give_order(game, armed, Melee(kind=action.kind), standing=action.standing), Notice("", remarks)]
    return together(notices)


def rearmed(game: Game, fighter: Fighter, typed: Sequence[str]) -> tuple[Fighter, list[str]]:
    """With these weapons in hand, and any remarks on that. The GM can allow what the rules would not."""
    weapons = wielding.weapons_named(fighter.sheet, typed)
    sheet = wielding.wielding(fighter.sheet, weapons)
    if bow := next((weapon for weapon in weapons if weapon.missile == "fired"), None):
        raise Refusal(f"The {bow.name} is for shooting: /do shoot orc with {bow.name}.")
    reason = wielding.hindrance(fighter.sheet, weapons) if sheet != fighter.sheet else ""
    if reason and not (game.is_gm or game.consent & set(game.table.gms)):
        raise Refusal(f"{reason} The GM can allow it by declaring it for them.")
    remarks = (reason and f"{reason} The GM allows it.", wielding.warning(sheet, weapons))
    return fighter.but(sheet=sheet), list(filter(None, remarks))


@performs(Shoot, system="tnt", instead="/attack or /shot")
async def shoot(game: Game, action: Shoot) -> Notice:
    fight, notices = current_fight(game), []
    for fighter in fighters_named(game, fight, action.who):
        if action == Shoot(range=action.range, who=action.who):
            _ask_target(game, fighter, Choose(fight.id, fight.round, "shoot", fighter.id, detail=action.range or ""))
        target = _consenting(game, fighter, declaring.target_named(action.target, fighter, fight, game.switches))
        shot = declaring.shot_of(action, fighter, target, by_gm=game.is_gm)
        notices.append(give_order(game, fighter, shot, standing=action.standing))
    return together(notices)


@performs(Try, system="tnt", instead="/attack or /shot")
async def try_(game: Game, action: Try) -> Notice:
    notices = []
    for fighter in fighters_named(game, current_fight(game), action.who):
        order = declaring.attempt_of(action, fighter, game.switches, by_gm=game.is_gm)
        notices.append(give_order(game, fighter, order, standing=action.standing))
    return together(notices)


def _is_cast_in_a_fight(game: Game, action: Cast) -> bool:
    return action.standing or is_fighting(game, caster_meant(game, action))


@performs(Cast, system="tnt", when=_is_cast_in_a_fight)
async def declare_cast(game: Game, action: Cast) -> Notice:
    """What `cast` means for someone in a fight."""
    fight, notices = current_fight(game), []
    present = [each for each in fight.fighters if each.is_present(game.switches)]
    for caster in fighters_named(game, fight, caster_meant(game, action)):
        casting, typed = casting_of(action, caster.sheet, [each.sheet for each in fight.fighters], game.switches)
        target: Fighter | None
        if casting.spell.hostile:
            if not (typed or action.standing) and casting.spell.listed and casting == Casting(spell=casting.spell):
                _ask_target(game, caster, Choose(fight.id, fight.round, "cast", caster.id, detail=casting.spell.name))
            target = _consenting(game, caster, declaring.target_named(typed, caster, fight, game.switches))
        elif casting.spell.effect == "text" and not names.matches(typed, present):
            target = None
        else:
            target = willing(game, caster, names.find(typed, present, "target")) if typed else caster
        notices.append(order_casting(game, caster, casting, target, standing=action.standing))
    return together(notices)


def willing(game: Game, caster: Fighter, target: Fighter) -> Fighter:
    """A spell on another player's character takes a tap from them or the GM."""
    if not target.is_monster and target.id != caster.id:
        require_consent(game, target.sheet.owner, f"cast a spell on {target.name}")
    return target


def order_casting(
    game: Game, caster: Fighter, casting: Casting, target: Fighter | None, *, standing: bool = False
) -> Notice:
    check_can_pay(casting, caster.sheet, game.switches)
    if casting.spell.amount:
        reckoner(game.switches)(casting.spell.amount, caster.sheet, TrialDice())
    if not casting.spell.listed:
        game.allow_veto()
    return give_order(game, caster, Magic(casting=casting, target=target.id if target else None), standing=standing)


@performs(Repeat, system="tnt", instead="/attack or /shot")
async def repeat(game: Game, action: Repeat) -> Notice:
    return together([repeated(game, each) for each in fighters_named(game, current_fight(game), action.who)])


def repeated(game: Game, fighter: Fighter) -> Notice:
    """The last shot or spell again, at the next enemy if its target has fallen."""
    fight, order = current_fight(game), fighter.previous
    if not isinstance(order, Missile | Magic | Aim):
        raise Refusal(f"{fighter.name} has not shot or cast anything in this fight yet.")
    target = fight.fighter(target_of(order))
    if (not isinstance(order, Magic) or order.casting.spell.hostile) and not (target and target.stands(game.switches)):
        enemies = declaring.enemies_of(fighter, fight, game.switches)
        target = enemies[0] if enemies else declaring.target_named("", fighter, fight, game.switches)
        order = order.but(target=target.id)
    if isinstance(order, Magic):
        return order_casting(game, fighter, order.casting, target)
    return give_order(game, fighter, order)


@performs(Catch, system="tnt", instead="/attack or /shot")
async def catch(game: Game, action: Catch) -> Notice:
    return together([catching(game, each, action) for each in fighters_named(game, current_fight(game), action.who)])


def catching(game: Game, fighter: Fighter, action: Catch) -> Notice:
    fight = current_fight(game)
    declaring.check_can_choose(fight, fighter, game.switches, later=True)
    fighter.sheet.value("dex")
    keep(game, fight.with_fighters([fighter.but(catching=action.catching)]))
    news = f"{fighter.name} {'will try to catch' if action.catching else 'no longer tries to catch'} missiles"
    game.log(f"The GM declares for {fighter.name}" if fighter.side == "foes" else news)
    risk = ["A failed catch costs the rest of the round."] if action.catching else []
    return Notice("", [news, *risk], private=fighter.side == "foes")


@performs(Calm, system="tnt", instead="/attack or /shot")
async def calm(game: Game, action: Calm) -> list[object]:
    fight = current_fight(game)
    berserkers = [each for each in fight.fighters if each.berserk and each.stands(game.switches)]
    if not berserkers:
        raise Refusal("Nobody here is berserk.")
    berserker = names.find(action.berserker, berserkers, "berserker") if action.berserker else berserkers[0]
    return calming(game, fighters_named(game, fight, action.who)[0], berserker)


def calming(game: Game, ally: Fighter, berserker: Fighter) -> list[object]:
    """CHR 15 or more calms a berserker. Any other ally gets one level 1 LK roll."""
    declaring.check_can_calm(ally, berserker, game.switches)
    outcomes: list[object] = []
    calmed = declaring.is_calming(ally)
    if not calmed:
        if ally.is_monster:
            raise Refusal(f"{ally.name} lacks the CHR to calm anyone.")
        rolled = attempt(game, ally.sheet, [Save(attributes=("lk",))], "stressful", f"calm {berserker.name}", own=False)
        game.log(str(rolled))
        outcomes, calmed = [Attempts(attempts=(rolled,))], rolled.made
    fight: Fight = current_fight(game)
    keep(game, fight.with_fighters([berserker.but(berserk=not calmed, calmers=(*berserker.calmers, ally.id))]))
    news = f"{ally.name} {'calms' if calmed else 'fails to calm'} {berserker.name}"
    game.log(news)
    return [*outcomes, Notice("", [news])]


def _ask_target(game: Game, fighter: Fighter, tap: Choose) -> None:
    """Where there is a choice of enemies and none was named, offer each as a button that finishes the declaration."""
    enemies = declaring.enemies_of(fighter, current_fight(game), game.switches)
    if 1 < len(enemies) <= MOST_TARGETS_OFFERED:
        raise Refusal(
            f"At whom does {fighter.name} {tap.deed}?", {each.name: replace(tap, target=each.id) for each in enemies}
        )


def _consenting(game: Game, attacker: Fighter, target: Fighter) -> Fighter:
    """An attack on another player's character takes a tap from them or the GM."""
    if target.side == attacker.side:
        require_consent(game, None if target.is_monster else target.sheet.owner, f"attack {target.name}")
    return target
