"""The grid of a solver's strategy."""

from typing import Any

import numpy as np

import fasteval
from fasteval._base.imports import require
from fasteval._base.types import Floats
from fasteval._model.subjects import on_board
from fasteval._ranges.combos import class_name
from fasteval.plot._fitting import entitle
from fasteval.solver._grids import action_colours

_MOST_IN_A_ROW = 4  # of the legend


def draw_strategy(ax: Any, node: "fasteval.solver.Node") -> None:
    shares, colours = node.grid(), action_colours(node.actions)
    heights = node._heights()
    size = len(heights)
    rows, columns = np.nonzero(heights)
    widths = shares[:, rows, columns]
    # As in other solvers, the largest bet is on the left and the fold on the right.
    lefts = columns + 1 - widths.cumsum(axis=0)
    patch, keys = require("matplotlib.patches", "plot").Patch, []
    for at, (action, frequency) in enumerate(zip(node.actions, node.frequencies, strict=True)):
        ax.bar(
            lefts[at],
            -heights[rows, columns],
            widths[at],
            rows + 1,
            align="edge",
            color=colours[at],
            label=action,
        )
        label = action if np.isnan(frequency) else f"{action}: {frequency:.1%}"
        keys.append(patch(color=colours[at], label=label))
    ax.hlines(range(size + 1), 0, size, color="white", linewidth=1)
    ax.vlines(range(size + 1), 0, size, color="white", linewidth=1)
    ax.set(xticks=[], yticks=[], aspect="equal", facecolor="0.93", xlim=(0, size), ylim=(size, 0))
    ax.spines[:].set_visible(False)
    ax.legend(
        handles=keys[::-1],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=min(len(keys), _MOST_IN_A_ROW),
        frameon=False,
        fontsize=9,
        handlelength=1,
        handletextpad=0.4,
        columnspacing=1.2,
    )
    entitle(ax, _title(node), _name_cells(ax, heights))


def _name_cells(ax: Any, heights: Floats) -> list[Any]:
    # A pale outline keeps a name readable on the darkest red, and where it crosses two colours.
    outline = require("matplotlib.patheffects", "plot").withStroke(
        linewidth=2, foreground="white", alpha=0.75
    )
    labels = []
    for (row, column), height in np.ndenumerate(heights):
        ink = {"color": "black", "path_effects": [outline]} if height else {"color": "0.6"}
        centre = {"x": column + 0.5, "y": row + 0.5, "ha": "center", "va": "center"}
        labels.append(ax.text(s=class_name(row, column), **centre, **ink, in_layout=False))
    return labels


def _title(node: "fasteval.solver.Node") -> str:
    who = "In position" if node.player else "Out of position"
    history = f"After {node.line}" if node.line else "First to act"
    unreached = ", which is never reached" if np.isnan(node.frequencies).all() else ""
    return f"{who} {on_board(node.board)}, pot {node.pot:,}\n{history}{unreached}"
