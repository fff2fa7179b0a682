"""Odds: the chance first, then how the totals fall."""

import math
from collections.abc import Iterable

from cogs.cards.card import Card, File, draw
from cogs.cards.odds.chart import Charted
from cogs.cards.text import clipped, dotted, percent, plain, small
from play.odds.chances import Chances
from rules.odds.answers import DiceOdds, Spread
from rules.odds.rollers import Chance
from rules.saves.saving_roll import Prospect, target_for

_CHART = "odds.png"
_LONGEST_NAME = 80


@draw.register
def dice_odds_card(charted: Charted) -> Card:
    odds = charted.odds
    lines = []
    if duel := odds.duel:
        first, second = (_name(spread) for spread in odds.spreads)
        tie = f"Tie {_figure(duel.ties, odds)}" if duel.ties else ""
        lines.append(dotted((tie, f"{plain(second)} wins {_figure(duel.loses, odds)}")))
        title = f"{first} wins {_figure(duel.wins, odds)}"
    elif len(odds.spreads) > 1:
        title = f"{len(odds.spreads)} rolls side by side"
    else:
        [spread] = odds.spreads
        answer = f"average {_mean(spread)}" if spread.success is None else _figure(spread.success, odds)
        title = f"{_name(spread)}: {answer}"
    for spread in odds.spreads:
        lines += _spread_lines(spread, odds)
    files = [File(_CHART, charted.png, _alt_text(odds))] if charted.png else []
    image = f"attachment://{_CHART}" if files else ""
    return Card(plain(title), [*lines, small(_method(odds))], private=charted.secret, image=image, files=files)


def _spread_lines(spread: Spread, odds: DiceOdds) -> list[str]:
    several = len(odds.spreads) > 1
    read = plain(f"{spread.name}: {spread.echo}" if spread.name else spread.echo)
    passes = f": {_figure(spread.success, odds)}" if several and spread.success is not None else ""
    lines = [f"**{read}**{passes}" if several or spread.name or len(spread.echo) > _LONGEST_NAME else ""]
    lines.append(_summary(spread))
    if spread.levels:
        lines.append(_rungs((f"L{level}", chance) for level, chance in spread.levels))
    elif not several and spread.success is None:
        lines += [f"{total:,} or more: {percent(chance)}" for total, chance in spread.at_least]
    return lines


def _summary(spread: Spread) -> str:
    if spread.lowest == spread.highest:
        return f"Always {int(spread.lowest):,}."
    ends = [f"{int(end):,}" for end in (spread.lowest, spread.highest) if math.isfinite(end)]
    if len(ends) == 2:
        reach = f"{'Seen from' if spread.trials else 'From'} {ends[0]} to {ends[1]}"
    elif ends:
        reach = f"{ends[0]} or {'more' if spread.highest == math.inf else 'less'}"
    else:
        reach = "No limit either way"
    usual = f"9 rolls in 10 are {spread.usual[0]:,} to {spread.usual[1]:,}"
    return f"Average {_mean(spread)}, standard deviation {_number(spread.deviation)}. {reach}; {usual}."


def _method(odds: DiceOdds) -> str:
    if not odds.trials:
        return "Exact."
    return (
        f"Too large to work out exactly, so this is an estimate from {odds.trials:,} rolls. "
        f"Each chance is within a margin of ±{100 * odds.margin:.1f} points, 19 times in 20."
    )


def _alt_text(odds: DiceOdds) -> str:
    parts = [f"{_name(spread)}: {_summary(spread)}" for spread in odds.spreads]
    return " ".join(["Bar chart of the chance of each total.", *parts])


def _name(spread: Spread) -> str:
    return clipped(spread.label, _LONGEST_NAME)


def _figure(chance: float, odds: DiceOdds) -> str:
    return f"about {100 * chance:.1f}%" if odds.trials else percent(chance)


def _mean(spread: Spread) -> str:
    return _number(spread.mean) + (f" ±{_number(spread.mean_margin)}" if spread.trials else "")


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:,.2f}".rstrip("0").rstrip(".")


def _rungs(ladder: Iterable[tuple[str, float]]) -> str:
    return dotted(f"{label}: {percent(chance)}" for label, chance in ladder)


@draw.register
def chances_card(outcome: Chances) -> Card:
    first, *others = outcome.chances
    if others:
        title = f"{first.name}'s odds" if first.name and all(each.name == first.name for each in others) else "The odds"
        lines = [line for each in outcome.chances for line in _listed(each, named=title == "The odds")]
    else:
        title, lines = _headline(first, named=True), _details(first)
    if not all(each.known for each in outcome.chances):
        lines.append(small("For one figure, name a character, or give the value: lk 14 level 2."))
    return Card(plain(title), lines, private=outcome.secret)


def _listed(chance: Chance, *, named: bool) -> list[str]:
    brief = dotted(map(_needs, chance.prospects)) or plain(chance.barred) or _rungs(chance.ladder)
    return [f"**{plain(_headline(chance, named=named))}**", small(brief)]


def _headline(chance: Chance, *, named: bool) -> str:
    what = f"{chance.name}, {chance.what}" if named and chance.name else chance.what
    if not chance.known:
        return what
    if chance.barred:
        answer = "cannot"
    elif chance.prospects:
        answer = percent(chance.chance)
    else:
        answer = "no roll"
    if chance.damage is not None:
        answer += f", {chance.damage:,.1f} damage on average"
    return f"{what}: {answer}"


def _details(chance: Chance) -> list[str]:
    working = f"{chance.working}." if chance.working else ""
    exact = f"Exact, with doubles and fumbles: {chance.chance:.6g}" if chance.prospects and chance.chance else ""
    rungs = [f"{label}: {percent(each)}" for label, each in chance.ladder]
    return [plain(chance.barred), plain(working), *map(_needs, chance.prospects), *rungs, small(exact)]


def _needs(roll: Prospect) -> str:
    """`L2 LK: dice + 14 against 25, so the dice must make 11`."""
    target = target_for(roll.save.level or 1)
    added = [roll.value, *filter(None, (roll.bonus, roll.level_bonus))]
    needed = target - sum(added)
    so = "only a fumble misses" if needed <= roll.fumble + 1 else f"the dice must make {needed:,}"
    terms = "".join(f" {'-' if term < 0 else '+'} {abs(term):,}" for term in added)
    return f"{plain(roll.save.label)}: dice{terms} against {target}, so {so}"
