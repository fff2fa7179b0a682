"""A spell cast outside a fight."""

from cogs.cards.card import Card, draw
from cogs.cards.saves import award_rows
from cogs.cards.text import dotted, plain, small
from play.magic.casting import SpellCast
from rules.base.names import counted


@draw.register
def spell_card(cast: SpellCast) -> Card:
    casting, payment, award = cast.casting, cast.payment, cast.award
    full_cost = casting.spell.cost * casting.times
    cost = f"{payment.cost} {cast.pool.upper()}" if payment.cost else "free"
    cost += f" ({full_cost} less a wizard's {full_cost - payment.cost})" if payment.cost < full_cost else ""
    lines = [
        plain(casting.spell.text) if not casting.spell.wording or not casting.spell.listed else "",
        plain(cast.working),
        dotted((f"Level {casting.level}, {cost}", f"**{award}**" if award.ap else "")),
        dotted(map(plain, cast.changes)),
    ]
    if strain := payment.strain:
        minutes = payment.minutes_unable_to_walk
        outcome = f"**cannot walk for {counted(minutes, 'minute')}**" if minutes else "bears it"
        earned = f", which earns {award.ap - payment.cost:,} of the AP" if award.ap > payment.cost else ""
        lines += [f"Strain: {plain(payment.caster.name)} {outcome}", small(plain(f"{strain}{earned}"))]
    return Card(
        plain(cast.headline), [*lines, *(small(plain(each)) for each in cast.remarks)], rows=award_rows([award])
    )
