"""Pictures of ranges and equity. Needs the extra `plot`."""

from typing import TYPE_CHECKING, Any

import numpy as np

import fasteval
from fasteval._base.imports import require
from fasteval._base.messages import seat_names
from fasteval._base.types import Cards, Floats
from fasteval._equity.players import Player
from fasteval._equity.results import ComboEquity, NextCard
from fasteval._model.cards import RANKS, SUITS
from fasteval._model.seats import seat_at
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import class_name
from fasteval._ranges.writing import size_in_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["equity_curves", "grid", "next_card"]

_EQUITY_COLOURS = "RdBu"  # red to blue, which colour-blind readers can tell apart


def grid(
    range_or_combo_equity: "fasteval.Range | str | ComboEquity", *, ax: "Axes | None" = None
) -> "Axes":
    """The grid of a range's weights, or of the equities from `combo_equity`."""
    source = range_or_combo_equity
    if isinstance(source, ComboEquity):
        values, colours, label = source.grid(), _EQUITY_COLOURS, "Equity"
        title = f"Equity {source.overall:.1%} overall"
    else:
        combos = source if isinstance(source, fasteval.Range) else fasteval.Range(source)
        values, colours, label = (
            np.where(combos.grid() > 0, combos.grid(), np.nan),
            "Greens",
            "Weight",
        )
        title = size_in_words(combos.weights, variant_named(combos.variant))
    names = [
        [class_name(row, column) for column in range(len(values))] for row in range(len(values))
    ]
    ax = _axes(ax, 7.6, 6.6)
    _draw_cells(ax, values, names, colours, label)
    ax.set_title(title)
    return ax


def equity_curves(
    hero: Player,
    villain: Player,
    board: Cards,
    *,
    dead: Cards = "",
    ax: "Axes | None" = None,
    variant: str = "holdem",
) -> "Axes":
    """Each range's combos from its worst to its best, by equity against the other range."""
    sides = {
        "Hero": fasteval.combo_equity(hero, villain, board, dead, variant=variant),
        "Villain": fasteval.combo_equity(villain, hero, board, dead, variant=variant),
    }
    ax = _axes(ax, 7, 4.6)
    for (name, side), style in zip(sides.items(), ("-", "--"), strict=True):
        held = np.flatnonzero(side.weight > 0)
        held = held[np.argsort(side.equity[held])]
        edges = np.append(0, side.weight[held].cumsum()) / side.weight.sum()
        equities = side.equity[np.append(held[0], held)]
        ax.step(100 * edges, 100 * equities, style, label=f"{name}, {side.overall:.1%} overall")
    cards = fasteval.format_cards(board)
    ax.set(xlim=(0, 100), ylim=(0, 100), xlabel="Share of the range, worst first (%)")
    ax.set(ylabel="Equity (%)", title=f"Equity on {cards}" if cards else "Equity before the flop")
    ax.grid(alpha=0.3)
    ax.legend(loc="upper left")
    return ax


def next_card(result: NextCard, *, seat: int = 0, ax: "Axes | None" = None) -> "Axes":
    """One seat's equity after each card, from `fasteval.next_card`."""
    if not isinstance(result, NextCard):
        raise TypeError(f"expected the result of fasteval.next_card, not {type(result).__name__}")
    seat = seat_at(seat, result.equity.shape[1], "seat")
    values = result.equity[::-1, seat].reshape(13, 4).T
    names = [[rank + suit for rank in RANKS[::-1]] for suit in SUITS[::-1]]
    ax = _axes(ax, 8.4, 2.8)
    _draw_cells(ax, values, names, _EQUITY_COLOURS, "Equity")
    ax.set_title(f"Equity of {seat_names(seat)} by next card")
    return ax


def _axes(ax: "Axes | None", width: float, height: float) -> "Axes":
    if ax is None:
        pyplot = require("matplotlib.pyplot", "plot")
        ax = pyplot.subplots(figsize=(width, height), layout="constrained")[1]
    return ax


def _draw_cells(ax: Any, values: Floats, names: list[list[str]], colours: str, label: str) -> None:
    image = ax.pcolormesh(100 * values, cmap=colours, vmin=0, vmax=100, edgecolors="white")
    for (row, column), value in np.ndenumerate(values):
        text, ink = names[row][column], "0.6"
        if not np.isnan(value):
            red, green, blue, _ = image.cmap(float(value))
            text += f"\n{100 * value:.0f}"
            ink = "black" if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "white"
        ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, fontsize=8)
    ax.set(xticks=[], yticks=[], aspect="equal", facecolor="0.93", ylim=(len(values), 0))
    ax.spines[:].set_visible(False)
    ax.figure.colorbar(image, ax=ax, label=f"{label} (%)", shrink=0.8)
