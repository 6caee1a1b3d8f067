"""The grids of a chart for push or fold."""

from typing import Any

import numpy as np

import fasteval
from fasteval._base.imports import require
from fasteval._model.cards import RANKS
from fasteval._ranges.combos import class_name

_PUSH, _CALL = "#e8705f", "#5fb96e"
_MOST_NAMED = 10  # grids; with more, only the ranks are given
_INCHES = 3.6, 1.9  # for a grid with names, and without


def draw_chart(chart: "fasteval.solver.Chart") -> Any:
    """A row for each seat that can be first all-in, and a column for each seat, in their turns."""
    first_in = [seat for seat, after in chart.spots if not after]
    order = [*first_in, *(seat for seat, _ in chart.spots if seat not in first_in)][
        : len(first_in) + 1
    ]
    places = {
        (seat, after): (order.index(after[0] if after else seat), order.index(seat))
        for seat, after in chart.spots
        if len(after) < 2
    }
    if len(order) == 3:  # which leaves a corner for its one call of two players
        places[order[2], (order[0], order[1])] = 1, 0
    is_named = len(places) <= _MOST_NAMED
    side = _INCHES[not is_named]
    figure = require("matplotlib.pyplot", "plot").figure(
        figsize=(side * len(order), 1.1 * side * len(first_in)), layout="constrained"
    )
    cells = figure.add_gridspec(len(first_in), len(order))
    for (seat, after), place in places.items():
        held, ax = chart.range(seat, after), figure.add_subplot(cells[place])
        _draw_grid(ax, held, _CALL if after else _PUSH, is_named)
        called = " and ".join(chart.positions[each] for each in after)
        action = f"calls {called}" if after else "pushes"
        title = f"{chart.positions[seat]} {action}: {held.weights.mean():.1%}"
        ax.set_title(title, fontsize=11 if is_named else 8)
    return figure.axes[0]


def _draw_grid(ax: Any, held: "fasteval.Range", colour: str, is_named: bool) -> None:
    weights = held.grid()
    shades = require("matplotlib.colors", "plot").LinearSegmentedColormap.from_list(
        "", ["0.93", colour]
    )
    ax.pcolormesh(weights, cmap=shades, vmin=0, vmax=1, edgecolors="white", linewidth=0.4)
    ax.set(aspect="equal", ylim=(len(weights), 0), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    if not is_named:
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_ticks(np.arange(len(RANKS)) + 0.5, list(RANKS[::-1]), fontsize=5)
        ax.tick_params(length=0, pad=1)
        return
    for (row, column), weight in np.ndenumerate(weights):
        centre = {"x": column + 0.5, "y": row + 0.5, "ha": "center", "va": "center"}
        ink = "black" if weight else "0.6"
        ax.text(s=class_name(row, column), **centre, color=ink, fontsize=6.5, in_layout=False)
