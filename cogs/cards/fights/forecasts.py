"""Forecasts, and the foes that would suit a party."""

import math
from collections.abc import Iterator, Sequence

from cogs.cards.card import Button, Card, ControlRow, Menu, draw
from cogs.cards.text import DIVIDER, dotted, plain, small
from cogs.core import custom_ids
from play.fights.forecasts import Forecasted, Suggested
from rules.base.names import counted, listed
from rules.fights.foes import OTHER, Side
from rules.fights.solo import MOST_ROUNDS
from rules.forecast.omissions import Omissions
from rules.forecast.results import EqualHits, Fate, Forecast, Proposal
from rules.forecast.tiers import split, strength

_LONGEST_ID = 100
_NEAR_ENOUGH = 0.05
_HOPELESS = 0.99


@draw.register
def forecast_card(shown: Forecasted) -> Card:
    forecast, fight, proposed = shown.forecast, shown.fight, shown.proposed
    against = [f"Against {foe}" for foe in proposed.foes] if proposed else [f"This fight, from round {fight.round}"]
    if fight.surprised and fight.round == 1:
        against.append(f"The {fight.surprised} are surprised")
    lines = [*map(plain, [*against, *(proposed.remarks if proposed else ())]), DIVIDER, *_outlook(forecast)]
    lines += [*_stalemate(forecast.harmless), DIVIDER, *_small_print([forecast], shown.left_out)]
    return Card(f"Chance that the party wins: {_share(forecast.win, forecast)}", lines, private=True)


@draw.register
def suggestion_card(shown: Suggested) -> Card:
    advice, asked = shown.advice, shown.asked
    found = advice.fair or advice.proposals[0]
    lines = [f"That is without **{plain(asked.victim)}**, lost to the killing attack." if asked.victim else ""]
    if asked.monsters > 1:
        lines.append(f"Split among {asked.monsters}: MR {_shares(found.mr, asked.monsters)}.")
    even = f"Party strength {strength(advice.attack):,.10g} ({advice.attack}), so the even MR is {advice.even:,}."
    hits = small(f"Hits in an average round, past armour: {plain(_equal_hits(advice.equal_hits[found.mr], most=6))}")
    if asked.chance is None:
        title, label, tiers = f"A fair fight is MR {found.mr:,}", "Post a fair fight:", advice.proposals
        lines += [_prospects(found.forecast), hits, DIVIDER, *_tiers(tiers, asked.monsters)]
    else:
        title, label, tiers = (
            f"MR {found.mr:,}: the party wins {_share(found.forecast.win, found.forecast)}",
            "Post",
            (),
        )
        if abs(found.forecast.win - asked.chance / 100) > _NEAR_ENOUGH:
            lines.append(f"No MR gives {asked.chance}%. This is the nearest.")
        lines += [*_outlook(found.forecast), *_stalemate(found.forecast.harmless), hits]
    post = Button(f"{label} MR {found.mr:,}", shown.post(found.mr), "primary")
    others = [
        Button(
            f"{each.tier}: MR {each.mr:,}",
            shown.post(each.mr),
            description=f"Hits a round, past armour: {_equal_hits(advice.equal_hits[each.mr], most=3)}",
        )
        for each in tiers
    ]
    rows: list[ControlRow] = [[post], Menu("Post a tier…", others)]
    if any(len(custom_ids.id_of(button.tap)) > _LONGEST_ID for button in (post, *others)):
        lines.append("The name and the party are too long for a button. Post your choice with `/fight start`.")
        rows = []
    lines += [DIVIDER, small(even), *_small_print([each.forecast for each in (found, *tiers)], shown.left_out)]
    return Card(title, lines, rows=rows, private=True)


def _tiers(proposals: Sequence[Proposal], monsters: int) -> Iterator[str]:
    """Those that are all but certain to be lost are named together."""
    lost = [each for each in proposals if each.forecast.loss > _HOPELESS]
    for each in proposals:
        if each not in lost:
            shares = f" ({_shares(each.mr, monsters)})" if monsters > 1 else ""
            yield f"**{each.tier}: MR {each.mr:,}**{shares}"
            yield small(_prospects(each.forecast))
            yield from _stalemate(each.forecast.harmless)
    if lost:
        yield f"**Lost over {_HOPELESS:.0%} of the time**"
        yield small(dotted(f"{each.tier}: MR {each.mr:,}" for each in lost))


def _prospects(forecast: Forecast) -> str:
    stalemate = f"stalemate {_share(forecast.stalemate, forecast)}" if forecast.stalemate else ""
    win, death = _share(forecast.win, forecast), _share(forecast.any_death, forecast)
    return dotted((f"Win {win}", f"a death {death}", counted(forecast.rounds[1], "round"), stalemate))


def _equal_hits(hits: EqualHits, most: int) -> str:
    worst_first = sorted(hits.items(), key=lambda each: -each[1])
    return listed([f"{name} {round(points, 1):,.10g}" for name, points in worst_first], most=most)


def _shares(mr: int, monsters: int) -> str:
    return " + ".join(f"{foe.count}×{foe.mr}".removeprefix("1×") for foe in split(mr, monsters))


def _outlook(forecast: Forecast) -> Iterator[str]:
    yield f"The party falls: {_share(forecast.loss, forecast)}"
    if forecast.escape:
        yield f"The survivors flee: {_share(forecast.escape, forecast)}"
    if forecast.stalemate:
        yield f"Stalemate after {MOST_ROUNDS} rounds: {_share(forecast.stalemate, forecast)}"
    few, usual, many = forecast.rounds
    mostly = f", mostly {few} to {many}" if few != many else ""
    yield f"About **{counted(usual, 'round')}**{mostly}"
    yield DIVIDER
    yield "**Chance of dying**"
    alike: dict[str, list[str]] = {}
    for fate in sorted(forecast.fates, key=lambda fate: -fate.dead) if len(forecast.fates) > 12 else forecast.fates:
        alike.setdefault(_fate(fate, forecast), []).append(fate.name)
    yield from (f"{plain(listed(names, most=len(names)))}: {fate}" for fate, names in alike.items())
    if len(forecast.fates) > 1:
        yield f"At least one: {_share(forecast.any_death, forecast)}"


def _fate(fate: Fate, forecast: Forecast) -> str:
    return _share(fate.dead, forecast) + (f" (down but alive {_share(fate.down, forecast)})" if fate.down else "")


def _stalemate(sides: Sequence[Side]) -> list[str]:
    return [f"**Stalemate?** With no spite, the {side} cannot get through the {OTHER[side]}' armour." for side in sides]


def _small_print(forecasts: Sequence[Forecast], left_out: Omissions) -> Iterator[str]:
    fewest = min(forecasts, key=lambda each: each.fights)
    fights = f"{fewest.fights:,} simulated fights"
    if any(each.fights > fewest.fights for each in forecasts):
        fights = f"at least {fights}"
    if len(forecasts) > 1:
        fights += " each"
    if fewest.lineups:
        fights += f" against {fewest.lineups:,} rolls of the foes"
    margin = max(0.1, *(100 * each.margin for each in forecasts))
    yield small(f"From {fights}; the chance of winning is good to ±{margin:.1f} points.")
    concerns = [plain(f"{what} ({listed(names, most=3)})" if names else what) for what, names in left_out.items()]
    if fewest.in_real_rounds:
        played, rest = "Real rounds to the end, on declared and standing orders.", "any change of orders"
    else:
        played, rest = "Plain melee to the end, under this table's rules.", "healing, and any tactics or retreat"
    yield small(f"{played} It leaves out {', '.join([*concerns, rest])}.")


def _share(chance: float, forecast: Forecast) -> str:
    """A sampled chance. What was seen in all fights or in none is never called certain."""
    if 0.0005 < chance < 0.9995:
        return f"{100 * chance:.1f}%"
    doubt = 0.1 if forecast.samples >= 3_000 else min(99, math.ceil(300 / forecast.samples))
    return f"under {doubt:g}%" if chance < 0.5 else f"over {100 - doubt:g}%"
