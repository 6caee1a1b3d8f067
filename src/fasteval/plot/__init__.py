"""Pictures of ranges, equity, strategies and winnings. Needs the extra `plot`.

Each function draws on the Matplotlib axes `ax`, or on a new figure, and returns the axes. Labels
shrink to fit, and the smallest cells leave out their numbers.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

import fasteval
from fasteval._base.errors import quote
from fasteval._base.imports import require
from fasteval._base.messages import bad_argument, seat_names
from fasteval._base.tables import printable
from fasteval._base.types import Cards, Floats, Rows
from fasteval._equity.by_combo.results import ComboEquity
from fasteval._equity.players import Player
from fasteval._equity.results import NextCard
from fasteval._model.cards import RANKS, SUITS
from fasteval._model.labels import LABELS, Draw, in_words
from fasteval._model.seats import seat_at
from fasteval._model.subjects import matchup, player_names
from fasteval._model.variant import holdem_only
from fasteval._ranges.combos import class_name
from fasteval._ranges.hits import Hits
from fasteval._ranges.writing import UNNAMED_RANGE, count_in_words
from fasteval.plot._charts import draw_chart
from fasteval.plot._counts import read_counts
from fasteval.plot._fitting import as_text, entitle
from fasteval.plot._strategy import draw_strategy

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["equity_curves", "grid", "hits", "next_card", "push_fold", "strategy", "winnings"]

_EQUITY_COLOURS = "RdBu"  # red to blue, which colour-blind readers can tell apart
_LEAST_SPAN = 0.02  # of a colour scale, so that noise does not look like a difference
_MOST_PANELS = 6
# In the colours that trackers use, and with dashes for readers who cannot tell them apart.
_WINNINGS_LINES: dict[str, dict[str, Any]] = {
    "Winnings": {"color": "tab:green", "linewidth": 2.2, "zorder": 3},
    "All-in adjusted": {"color": "tab:orange", "linestyle": "--", "zorder": 4},
    "With showdown": {"color": "tab:blue", "linewidth": 1},
    "Without showdown": {"color": "tab:red", "linewidth": 1, "linestyle": "-."},
}


@holdem_only
def grid(
    range_or_combo_equity: "fasteval.Range | str | ComboEquity | Rows",
    *,
    ax: "Axes | None" = None,
) -> "Axes":
    """The grid of a range's weights, of the equities from `combo_equity`, or of counts.

    Counts come from a column of holes, whose missing ones are skipped, from a mapping of holes or
    classes to counts, or from a 13 x 13 array.

    >>> grid(combo_equity("15%", "TT+,AK", "2h7hJc")).figure.savefig("grid.png")
    >>> grid(["AhKh", "AsKs", "7c7d"]).get_title()
    '3 holes'
    """
    source = range_or_combo_equity
    if not isinstance(source, ComboEquity | fasteval.Range):
        source = fasteval.Range(source) if isinstance(source, str) else read_counts(source)
    scale, are_counts = (0.0, 1.0), isinstance(source, np.ndarray)
    if isinstance(source, ComboEquity):
        values, colours, label = source.grid(), _EQUITY_COLOURS, "Equity"
        title = f"{matchup(source._subject)}\nEquity {source.overall:.1%} overall".lstrip()
    elif isinstance(source, fasteval.Range):
        weights = source.grid()
        values, colours, label = np.where(weights > 0, weights, np.nan), "Greens", "Weight"
        title = source._size()
        if source._name != UNNAMED_RANGE:
            title = f"Range {source._name}\n{title}"
    else:
        values, colours, label = np.where(source > 0, source, np.nan), "Blues", "Count"
        scale, total = (0, max(1, source.max())), int(source.sum())
        title = f"{total:,} hole{'s' * (total != 1)}"
    places = range(len(values))
    names = [[class_name(row, column) for column in places] for row in places]
    ax = _axes(ax, 7.6, 6.6)
    entitle(ax, title, _draw_cells(ax, values, names, colours, label, scale, are_counts))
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
    """Each range's combos from its worst to its best, by equity against the other range.

    >>> equity_curves("15%", "TT+,AK", "2h7hJc").figure.savefig("curves.png")
    """
    sides = [
        fasteval.combo_equity(one, other, board, dead, rng=0, variant=variant)
        for one, other in ((hero, villain), (villain, hero))
    ]
    ax = _axes(ax, 7, 4.6)
    for side, role, style in zip(sides, ("Hero", "Villain"), ("-", "--"), strict=True):
        name = f"{role} ({as_text(player_names(side._subject)[0])})"
        held = np.flatnonzero(side.weight > 0)
        held = held[np.argsort(side.equity[held])]
        edges = np.append(0, side.weight[held].cumsum()) / side.weight.sum()
        equities = side.equity[np.append(held[0], held)]
        ax.step(100 * edges, 100 * equities, style, label=f"{name}, {side.overall:.1%} overall")
    ax.set(xlim=(0, 100), ylim=(0, 100), xlabel="Share of the range, worst first (%)")
    ax.set(ylabel="Equity (%)")
    entitle(ax, matchup(sides[0]._subject))
    ax.grid(alpha=0.3)
    ax.legend(loc="upper left")
    return ax


def next_card(result: NextCard, *, seat: int = 0, ax: "Axes | None" = None) -> "Axes":
    """One seat's equity after each card, from `fasteval.next_card`.

    The colours run from that seat's worst card to its best.

    >>> import fasteval
    >>> next_card(fasteval.next_card(["AhKh", "QsQd"], "2h7hJc")).figure.savefig("turns.png")
    """
    if not isinstance(result, NextCard):
        raise TypeError(f"expected the result of fasteval.next_card, not {type(result).__name__}")
    seat = seat_at(seat, result.equity.shape[1], "seat")
    values = result.equity[::-1, seat].reshape(13, 4).T
    names = [[rank + suit for rank in RANKS[::-1]] for suit in SUITS[::-1]]
    worst, best = np.nanmin(values), np.nanmax(values)
    margin = max(0, _LEAST_SPAN - (best - worst)) / 2
    scale = max(0, worst - margin), min(1, best + margin)
    whose = player_names(result._subject, seat + 1)[seat] or seat_names(seat)
    title = f"{matchup(result._subject)}\nEquity by next card, for {whose}".lstrip()
    ax = _axes(ax, 8.4, 3)
    entitle(ax, title, _draw_cells(ax, values, names, _EQUITY_COLOURS, "Equity", scale))
    return ax


def hits(result: Hits, *, ax: "Axes | None" = None) -> "Axes":
    """The share of each made hand and draw, from `Range.hits` or `ComboEquity.hits`.

    >>> hits(Range("30%").hits("JhJc2d")).figure.savefig("hits.png")
    """
    if not isinstance(result, Hits):
        raise TypeError(f"expected the result of Range.hits, not {type(result).__name__}")
    held = [label for label in LABELS if result.combos[label]]
    shares = [100 * result.shares[label] for label in held]
    notes = [f"{share:.1f}%" for share in shares]
    for at, label in enumerate(held):
        if result.equity and not np.isnan(result.equity[label]):
            notes[at] += f", equity {result.equity[label]:.0%}"
    are_draws = [isinstance(label, Draw) for label in held]
    places = np.arange(len(held)) + 0.6 * np.array(are_draws)

    ax = _axes(ax, 7, 1.4 + 0.28 * len(held))
    bars = ax.barh(
        places, shares, color=["tab:orange" if draw else "tab:blue" for draw in are_draws]
    )
    ax.bar_label(bars, notes, padding=3, fontsize=8)
    ax.set_yticks(places, [in_words(label).capitalize() for label in held], fontsize=9)
    room = 1.6 if result.equity else 1.2
    ax.set(xlim=(0, room * max(shares)), ylim=(places[-1] + 0.7, -0.7))
    ax.set(xticks=[tick for tick in ax.get_xticks() if tick <= min(100, room * max(shares))])
    ax.set(xlabel=f"Share of {count_in_words(result.total)} (%)")
    ax.spines[["top", "right"]].set_visible(False)
    entitle(ax, matchup(result._subject))
    return ax


def strategy(node: "fasteval.solver.Node", *, ax: "Axes | None" = None) -> "Axes":
    """The grid of the player who acts at a node of a solution, with each cell split by action.

    A cell is filled as high as the share of its possible combos that the player still holds,
    on a scale where the largest share fills its cell.

    >>> from fasteval import solver
    >>> solution = solver.solve(["30%", "15%"], "QsJh2h7d3c", pot=100, stack=200)
    >>> strategy(solution.node("check")).figure.savefig("strategy.png")
    """
    if not isinstance(node, fasteval.solver.Node):
        raise TypeError(f"expected the result of Solution.node, not {type(node).__name__}")
    if node.player is None:
        cause = f"nobody acts after {quote(node.line, 200)}, so there is no strategy to draw"
        raise bad_argument("node", f"{cause}; add the next card, or end the line earlier")
    ax = _axes(ax, 6.8, 7.6)
    draw_strategy(ax, node)
    return ax


def push_fold(chart: "fasteval.solver.Chart") -> "Axes":
    """A new figure with a grid for each push, and for each call of one player. Returns the first.

    With three seats, it also has the call of two players.

    >>> from fasteval import solver
    >>> push_fold(solver.push_fold([10, 10], (0.5, 1))).figure.savefig("chart.png")
    """
    if not isinstance(chart, fasteval.solver.Chart):
        raise TypeError(f"expected the result of solver.push_fold, not {type(chart).__name__}")
    first: Axes = draw_chart(chart)
    return first


def winnings(result: "fasteval.histories.Winnings", *, ax: "Axes | None" = None) -> "Axes":
    """The running totals of `histories.winnings` in order of time, with a panel for each currency.

    The first panel, which is returned, has the currency with most hands. `ax` gets only that one.

    >>> from fasteval import histories
    >>> winnings(histories.winnings(histories.replay("examples/hand.txt"))).figure.savefig("w.png")
    """
    if not isinstance(result, fasteval.histories.Winnings):
        raise TypeError(f"expected the result of histories.winnings, not {type(result).__name__}")
    if not (curves := result._curves):
        cause = "no hand with a result has a hero to plot: name one with --player"
        raise bad_argument("result", f"{cause} (player= in Python, without curves=False)")
    currencies = sorted(curves, key=lambda currency: -curves[currency][0, -1])[:_MOST_PANELS]
    panels: Any = [ax]
    if ax is None:
        figure = require("matplotlib.pyplot", "plot").figure(layout="constrained")
        figure.set_size_inches(9, 1.4 + 3.2 * len(currencies))
        panels = figure.subplots(len(currencies), squeeze=False)[:, 0]
    for panel, currency in zip(panels, currencies, strict=False):
        _draw_winnings(panel, result, currency)
    first: Axes = panels[0]
    if ax is None:
        lines = first.get_legend_handles_labels()
        figure.legend(*lines, loc="outside lower center", ncols=4, frameon=False)
    else:
        ax.legend()
    if result.left_out:
        first.set_title(f"{result._table().note}\n{first.get_title()}", parse_math=False)
    return first


def _draw_winnings(ax: Any, result: "fasteval.histories.Winnings", currency: str | None) -> None:
    hands, *totals = result._curves[currency]
    for line, (label, style) in zip(totals, _WINNINGS_LINES.items(), strict=True):
        ax.plot(hands, line, label=label, **style)
    rows = zip(result.players, result.currencies, strict=True)
    names = [name for name, unit in rows if unit == currency]
    title = ", ".join(names[:3]) + (" and others" if names[3:] else "")
    ax.set_title(printable(title), parse_math=False)
    ax.set_ylabel(printable(f"Winnings ({currency or 'unstated'})"), parse_math=False)
    ax.axhline(0, color="0.4", linewidth=0.8)
    ax.set(xlabel="Hands", xlim=(0, hands[-1]))
    ax.xaxis.get_major_locator().set_params(integer=True)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.grid(alpha=0.3)


def _axes(ax: "Axes | None", width: float, height: float) -> "Axes":
    if ax is None:
        pyplot = require("matplotlib.pyplot", "plot")
        ax = pyplot.subplots(figsize=(width, height), layout="constrained")[1]
    return ax


def _draw_cells(
    ax: Any,
    values: Floats,
    names: list[list[str]],
    colours: str,
    label: str,
    scale: tuple[float, float],
    are_counts: bool = False,
) -> list[Any]:
    """Returns the cells' labels. Values that are not counts are shown as percentages."""
    factor, unit = (1, "") if are_counts else (100, " (%)")
    low, high = factor * scale[0], factor * scale[1]
    image = ax.pcolormesh(factor * values, cmap=colours, vmin=low, vmax=high, edgecolors="white")
    labels, digits = [], int(high - low < 10 and not are_counts)
    for (row, column), value in np.ndenumerate(factor * values):
        text, ink = names[row][column], "0.6"
        if not np.isnan(value):
            red, green, blue, _ = image.to_rgba(value)
            text += f"\n{value:.{digits}f}"
            ink = "black" if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "white"
        centre = {"x": column + 0.5, "y": row + 0.5, "ha": "center", "va": "center"}
        labels.append(ax.text(s=text, **centre, color=ink, in_layout=False))
    ax.set(xticks=[], yticks=[], aspect="equal", facecolor="0.93", ylim=(len(values), 0))
    ax.spines[:].set_visible(False)
    bar = ax.figure.colorbar(image, ax=ax, label=label + unit, shrink=0.8)
    if are_counts:
        bar.locator.set_params(integer=True)
    return labels
