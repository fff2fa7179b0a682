"""A spell cast outside a fight."""

from cogs.cards.card import Card, draw
from cogs.cards.saves import award_rows, roll_in_full
from cogs.cards.text import DIVIDER, dice, dotted, plain, small
from play.magic.casting import SpellCast
from rules.base.names import counted, listed
from rules.magic.casting import discounts


@draw.register
def spell_card(cast: SpellCast) -> Card:
    casting, payment, award = cast.casting, cast.payment, cast.award
    cost = f"{payment.cost} {cast.pool.upper()}" if payment.cost else "free"
    lines = [
        plain(casting.spell.text) if not casting.spell.wording or not casting.spell.listed else "",
        dice(plain(f"To cast, {payment.caster.name} {payment.roll}")) if payment.roll else "",
        roll_in_full(cast.working),
        *map(plain, cast.changes),
        DIVIDER,
        dotted((f"Level {casting.level}, {cost}", f"**{award}**" if award.ap else "")),
        small(_discounted(cast)),
    ]
    if strain := payment.strain:
        minutes = payment.minutes_unable_to_walk
        outcome = f"**cannot walk for {counted(minutes, 'minute')}**" if minutes else "bears it"
        is_its_own = award.ap > payment.cost and not payment.roll
        earned = f", which earns {award.ap - payment.cost:,} of the AP" if is_its_own else ""
        lines += [f"Strain: {plain(payment.caster.name)} {outcome}", small(dice(plain(f"{strain}{earned}")))]
    return Card(
        plain(cast.headline), [*lines, *(small(plain(each)) for each in cast.remarks)], rows=award_rows([award])
    )


def _discounted(cast: SpellCast) -> str:
    full_cost, less = cast.casting.full_cost, discounts(cast.casting, cast.payment.caster)
    if cast.payment.cost >= full_cost:
        return ""
    floor = ", but never under 1" if sum(less.values()) >= full_cost else ""
    return f"It costs {full_cost}, less {listed([f'{points} for {why}' for why, points in less.items()])}{floor}."
