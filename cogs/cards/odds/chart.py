"""Distributions as a picture that can be read on a phone. This runs in the worker process."""

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cogs.cards.text import clipped
from data.entropy import SystemDice
from play.odds.chances import Posed
from rules.odds.answers import DiceOdds, Spread

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

PAPER, INK, _FAINT = "#23262b", "#f2f3f5", "#4a4f57"
COLOURS = ("#56b4e9", "#f0a830", "#4ed6a0", "#e58fc4")
_DASHES = ("solid", "solid", "dashed", "dotted")
TYPE_SIZE = 14
_LONGEST_LABEL = 34


@dataclass(frozen=True)
class Charted:
    odds: DiceOdds
    png: bytes
    secret: bool


def charted(posed: Posed) -> Charted:
    """The answer and its chart. An estimate rolls dice of its own, never the table's."""
    from rules.odds.solver import solve

    odds = solve(posed.question, SystemDice())
    varies = any(spread.lowest != spread.highest for spread in odds.spreads)
    return Charted(odds, _picture(odds) if varies else b"", posed.secret)


def _picture(odds: DiceOdds) -> bytes:
    """The first roll is solid bars and the others are outlines, so that none is told apart by colour alone."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    layout = ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.06)
    figure = Figure(figsize=(6, 3.8), dpi=150, facecolor=PAPER, layout=layout)
    axes = figure.add_subplot(facecolor=PAPER)
    first, *others = odds.spreads
    keys = _bars(axes, first) + [_outline(axes, spread, place) for place, spread in enumerate(others, 1)]
    _dress(axes, odds)
    legend = figure.legend(
        [artist for artist, _ in keys],
        [legible(label) for _, label in keys],
        loc="outside upper left",
        frameon=False,
        labelcolor=INK,
        fontsize=TYPE_SIZE,
        labelspacing=0.2,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


def _middles(spread: Spread) -> list[float]:
    bars = spread.bars
    offset = 0 if bars.single else (bars.width - 1) / 2
    return [bars.start + place * bars.width + offset for place in range(len(bars.chances))]


def _bars(axes: "Axes", spread: Spread) -> list[tuple["Artist", str]]:
    bars, width = spread.bars, 0.85 * spread.bars.width
    if not any(bars.passing):
        return [(axes.bar(_middles(spread), bars.chances, width, color=COLOURS[0])[0], spread.label)]
    axes.bar(_middles(spread), bars.chances, width, facecolor=_FAINT, edgecolor="#9aa0a8", linewidth=0.6)
    return [(axes.bar(_middles(spread), bars.passing, width, color=COLOURS[0])[0], spread.label)]


def _outline(axes: "Axes", spread: Spread, place: int) -> tuple["Artist", str]:
    middles, half = _middles(spread), spread.bars.width / 2
    edges = [middles[0] - half, *(middle + half for middle in middles)]
    heights = [chance if chance > 1e-9 else 0 for chance in spread.bars.chances]
    line = axes.stairs(heights, edges, color=COLOURS[place], linewidth=2.2, linestyle=_DASHES[place], zorder=3)
    return line, spread.label


def _dress(axes: "Axes", odds: DiceOdds) -> None:
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    bars = odds.spreads[0].bars
    middles = _middles(odds.spreads[0])
    digits = max(len(_tick(float(f"{middle:.2g}"))) for middle in (middles[0], middles[-1]))
    axes.xaxis.set_major_locator(MaxNLocator(min(11, 36 // (digits + 2)), integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda total, _: _tick(total)))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: f"{100 * chance:.3g}%"))
    axes.set_xlim(middles[0] - bars.width, middles[-1] + bars.width)
    grouped = "" if all(spread.bars.single for spread in odds.spreads) else f", {bars.width:,} to a bar"
    estimated = " (estimated)" if odds.trials else ""
    axes.set_xlabel(f"Total{grouped}{estimated}", color=INK, fontsize=TYPE_SIZE)
    axes.tick_params(colors=INK, labelsize=TYPE_SIZE, length=0, pad=6)
    axes.grid(axis="y", color=_FAINT, linewidth=0.7)
    axes.set_axisbelow(True)
    for spine in axes.spines.values():
        spine.set_visible(False)


def _tick(total: float) -> str:
    return f"{total / 1e6:,.12g}M" if abs(total) >= 1e6 and total % 1e4 == 0 else f"{round(total):,}"


def legible(label: str) -> str:
    """Short enough for the legend, in letters that the font has."""
    from matplotlib import font_manager

    known = font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_charmap()
    text = "".join(char if ord(char) in known and char.isprintable() else "?" for char in label)
    return clipped(text, _LONGEST_LABEL)
