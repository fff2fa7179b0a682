"""Declarations. Nothing is rolled until the round is resolved, and until then they can be changed."""

from collections.abc import Sequence

from grammar.consequences.language import read_wording
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import require_consent
from play.fights.current import current_fight, is_fighting, keep
from play.fights.names import fighters_named
from play.magic.casting import caster_meant, require_castable
from play.magic.spells import casting_of
from play.saves.rolls import attempt
from rules.base import names
from rules.base.chance import TrialDice
from rules.base.errors import Refusal
from rules.calls.attempts import Attempts
from rules.characters.character import Character
from rules.characters.gear import wielding
from rules.characters.gear.items import Item
from rules.consequences.predicates import holds
from rules.consequences.tree import Upon, is_harmful, needs_a_subject, nodes_of
from rules.fights import declaring
from rules.fights.actions import Calm, Catch, Declaration, Engage, require_one_enemy
from rules.fights.declaring import Declarer
from rules.fights.fight import Fight, Fighter
from rules.fights.orders import Magic, Order
from rules.fights.round.missiles import EASIEST_CATCH
from rules.fights.wording import order_in_words
from rules.magic.actions import Cast
from rules.magic.spells import Casting
from rules.saves.saving_roll import Save


async def declare(game: Game, action: Declaration) -> Notice:
    notices = []
    for fighter in fighters_named(game, current_fight(game), action.who):
        armed, remarks = _armed_for(game, fighter, action)
        order = action.order_for(declarer(game, armed))
        notices += [give_order(game, armed, order, standing=action.standing, when=action.when), Notice("", remarks)]
    return together(notices)


for _kind in Declaration.__subclasses__():
    performs(_kind, system="tnt", instead="/attack or /shot")(declare)


def declarer(game: Game, fighter: Fighter) -> Declarer:
    return Declarer(fighter, current_fight(game), game.switches, game.is_gm)


def give_order(game: Game, fighter: Fighter, order: Order, *, standing: bool = False, when: str = "") -> Notice:
    """Record a declaration. What a foe will do is told to the GM alone."""
    fight = current_fight(game)
    if isinstance(order, Magic):
        require_castable(game, order.casting, fighter.sheet)
    if when:
        _require_testable(game, when, fighter.sheet)
    fighter = declaring.declared(fight, fighter, order, game.switches, standing=standing, when=when)
    if target := fight.fighter(order.aimed_at):
        _require_willing(game, fighter, order, target)
    keep(game, fight.with_fighters([fighter]))
    news = f"{fighter.name} {'from now on ' if standing else ''}{order_in_words(order, fighter, fight)}"
    if when:
        news += f", if {when}"
    game.log(f"Round {fight.round}: " + (f"the GM declares for {fighter.name}" if fighter.side == "foes" else news))
    return Notice("", [news], private=fighter.side == "foes")


def _require_testable(game: Game, test: str, sheet: Character) -> None:
    """What the test comes to now does not matter, only that the sheet has what it asks about."""
    reader = game.reader
    holds(reader.predicate(test), sheet, game.switches, lambda amount: reader.total(amount, sheet, TrialDice()))


def _require_willing(game: Game, fighter: Fighter, order: Order, target: Fighter) -> None:
    """What is done to one's own side takes a tap from its player or the GM, unless it is only being repeated."""
    if order == fighter.previous or target.id == fighter.id:
        return
    if order.is_attack and target.side == fighter.side:
        require_consent(game, None if target.is_monster else target.sheet.owner, f"attack {target.name}")
    elif not (order.is_attack or target.is_monster):
        require_consent(
            game,
            target.sheet.owner,
            f"{'cast a spell' if isinstance(order, Magic) else 'use an item'} on {target.name}",
        )


def is_aimed(item: Item) -> bool:
    """Whether it is for an enemy, by what its user can know of it."""
    known = read_wording(item.powers.use) if item.powers and item.powers.use else ()
    return any(isinstance(node, Upon) and node.whom == "target" and is_harmful(node.parts) for node in nodes_of(known))


def together(notices: Sequence[Notice]) -> Notice:
    lines = [line for notice in notices for line in notice.lines]
    return Notice("", lines, private=any(notice.private for notice in notices))


def _armed_for(game: Game, fighter: Fighter, action: Declaration) -> tuple[Fighter, list[str]]:
    """With the weapons that it names in hand, and any remarks on that. The GM can allow what the rules would not."""
    if not isinstance(action, Engage):
        return fighter, []
    typed = action.weapons or declaring.weapons_meant(action.named, fighter, current_fight(game))
    if not typed:
        return fighter, []
    weapons = wielding.weapons_named(fighter.sheet, typed)
    sheet = wielding.wielding(fighter.sheet, weapons)
    if bow := next((weapon for weapon in weapons if weapon.missile == "fired"), None):
        raise Refusal(f"The {bow.name} is for shooting: /do shoot orc with {bow.name}.")
    reason = wielding.hindrance(fighter.sheet, weapons) if sheet != fighter.sheet else ""
    if reason and not (game.is_gm or game.consent & set(game.table.gms)):
        raise Refusal(f"{reason} The GM can allow it by declaring it for them.")
    remarks = (reason and f"{reason} The GM allows it.", wielding.warning(sheet, weapons))
    return fighter.but(sheet=sheet), list(filter(None, remarks))


def _is_cast_in_a_fight(game: Game, action: Cast) -> bool:
    return action.standing or is_fighting(game, caster_meant(game, action))


@performs(Cast, system="tnt", when=_is_cast_in_a_fight)
async def declare_cast(game: Game, action: Cast) -> Notice:
    """What `cast` means for someone in a fight."""
    fight, notices = current_fight(game), []
    present = [each for each in fight.fighters if each.is_present(game.switches)]
    for caster in fighters_named(game, fight, caster_meant(game, action)):
        casting, typed = casting_of(game, action, caster.sheet, [each.sheet for each in fight.fighters])
        target: Fighter | None
        if casting.spell.wording and not (typed or needs_a_subject(read_wording(casting.spell.wording))):
            target = None
        elif casting.spell.hostile:
            is_as_listed = casting.spell in game.lists.spells and casting == Casting(spell=casting.spell)
            if is_as_listed and not (typed or action.standing):
                require_one_enemy(declarer(game, caster), "cast", casting.spell.name)
            target = declaring.target_named(typed, caster, fight, game.switches)
        elif not casting.spell.wording and not names.matches(typed, present):
            target = None
        else:
            target = names.find(typed, present, "target") if typed else caster
        order = Magic(casting=casting, target=target.id if target else None)
        notices.append(give_order(game, caster, order, standing=action.standing, when=action.when))
    return together(notices)


@performs(Catch, system="tnt", instead="/attack or /shot")
async def catch(game: Game, action: Catch) -> Notice:
    return together([_catching(game, each, action) for each in fighters_named(game, current_fight(game), action.who)])


def _catching(game: Game, fighter: Fighter, action: Catch) -> Notice:
    fight = current_fight(game)
    declaring.require_choice(fight, fighter, game.switches, later=True)
    fighter.sheet.require("dex")
    if action.up_to is not None and action.up_to < EASIEST_CATCH:
        raise Refusal(f"No catch is easier than level {EASIEST_CATCH}, so that would let every missile pass.")
    keep(game, fight.with_fighters([fighter.but(catching=action.catching, catches_up_to=action.up_to)]))
    news = f"{fighter.name} {'will try to catch' if action.catching else 'no longer tries to catch'} missiles"
    if action.up_to:
        news += f" up to level {action.up_to}"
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
    return _calming(game, fighters_named(game, fight, action.who)[0], berserker)


def _calming(game: Game, ally: Fighter, berserker: Fighter) -> list[object]:
    """CHR 15 or more calms a berserker. Any other ally gets one level 1 LK roll."""
    declaring.require_can_calm(ally, berserker, game.switches)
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
