"""Books adventure points, and lets the GM raise, grant or void them."""

from play.engine.game import Game
from play.engine.handlers import Notice, performs
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.saves.actions import RaiseImportance, SettleAward
from rules.saves.awards import Award, Hold, count_own_rolls
from rules.table.switches import MULTIPLIERS


def book(
    game: Game, award: Award, *, own: bool, long_shot: bool = False, secret: bool = False, rolls: int = 1
) -> Award:
    """Pay an award or set it aside. `own` is for a roll or spell that the GM did not call.

    This saves the character, so read it from the game again afterwards.
    """
    character = game.get(Character, award.character)
    if character is None:
        raise LookupError(f"no character {award.character} to award")
    farming = False
    exempt = character.owner in game.table.gms or (own and game.is_gm)
    if own and not exempt:
        character, farming = count_own_rolls(character, game.gm_acted, rolls)
        game.save(character)
    hold: Hold | None = None
    if award.ap and not exempt and (long_shot or farming):
        hold = "long shot" if long_shot else "farming"
    award = award.but(hold=hold, raisable=own and award.scaled > 0 and game.switches.importance)
    award = award.but(status="secret") if secret else release(game, award)
    return game.add(award) if award.raisable or award.status != "paid" else award


def release(game: Game, award: Award) -> Award:
    """The award once it is in the open: paid, or held for the GM."""
    if award.hold:
        return award.but(status="held")
    _pay(game, award.character, award.ap)
    return award.but(status="paid")


@performs(RaiseImportance, gm="raise a roll's importance")
async def raise_importance(game: Game, tap: RaiseImportance) -> Notice:
    award = await game.load(Award, tap.award)
    if award.status == "void":
        raise Refusal("The AP of that roll were voided, so there is nothing to raise.")
    if MULTIPLIERS[tap.importance] <= MULTIPLIERS[award.importance]:
        raise Refusal(f"That roll is already {award.importance.title()}. /undo takes back a raise.")
    _require_earner(game, award)
    raised = game.save(award.but(importance=tap.importance))
    result = str(raised)
    if raised.status == "paid":
        _pay(game, award.character, raised.ap - award.ap)
        result = f"+{raised.ap - award.ap:,} AP, making {raised.ap:,} for the roll"
    title = f"{award.name}'s roll was {tap.importance.title()}"
    game.log(f"{title}: {result}")
    return Notice(title, [result])


@performs(SettleAward, gm="grant or void AP")
async def settle(game: Game, tap: SettleAward) -> Notice:
    awards = [await game.load(Award, tap.award)] if tap.award else await game.tagged(Award, "held")
    held = [award for award in awards if award.status == "held"]
    if not held:
        raise Refusal("Those AP are not waiting: they have been granted or voided already.")
    if tap.award and tap.grant:
        _require_earner(game, held[0])
    granted = [award for award in held if tap.grant and game.get(Character, award.character)]
    voided = [award for award in held if award not in granted]
    for award in granted:
        game.save(release(game, award.but(hold=None)))
    for award in voided:
        game.save(award.but(status="void"))
    why = " voided, since they have left the table" if tap.grant else ""
    lines = [f"{name}: +{ap:,} AP" for name, ap in totals_by_name(granted).items()]
    lines += [f"{name}: {ap:,} AP{why}" for name, ap in totals_by_name(voided).items()]
    title = "AP granted" if granted else "AP voided"
    game.log(f"{title}. {'; '.join(lines)}")
    return Notice(title, lines)


def totals_by_name(awards: list[Award]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for award in awards:
        totals[award.name] = totals.get(award.name, 0) + award.ap
    return totals


def _require_earner(game: Game, award: Award) -> None:
    if game.get(Character, award.character) is None:
        raise Refusal(f"The {award.name} who earned those AP has been deleted, or replaced by an import. Use /adjust.")


def _pay(game: Game, character_id: int, ap: int) -> None:
    if character := game.get(Character, character_id):
        game.save(character.but(ap=character.ap + ap))
