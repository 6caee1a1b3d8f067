"""How each combo's equity is spread over the run-outs."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from fasteval._base.arguments import is_iterable, whole_number
from fasteval._base.errors import naming_row
from fasteval._base.messages import bad_argument
from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular, spread
from fasteval._base.threads import run_chunks, sum_chunks
from fasteval._base.types import Array, Cards, Floats, Progress, Rows
from fasteval._core.exact import NO_SYMMETRY, Ranges, list_runouts, sweep_histograms
from fasteval._equity.players import Player, opposing_weights
from fasteval._model.card_rows import CardRows
from fasteval._model.cards import BOARD_SIZE, FLOP_SIZE, format_cards, optional_cards
from fasteval._model.spots import read_postflop
from fasteval._model.variant import HOLDEM, holdem_only
from fasteval._ranges.combos import COMBOS, COUNT, avoiding, unblocked

_MOST_BINS = 1000
_CHUNK = 294  # a quarter of a flop's run-outs


class Histograms(Tabular, Result, module="fasteval.features"):
    """The result of `equity_histograms`, by combo: `histograms`, `mean` and `mean_square`.

    A combo that cannot meet the opponent has NaN. With many boards, their axes come first.

    >>> result, combo = equity_histograms("2h7hJc3s"), combo_index("AhKh")
    >>> round(float(result.mean[combo]), 3), round(float(result.mean_square[combo]), 3)
    (0.594, 0.419)
    """

    histograms: Array
    mean: Array
    mean_square: Array

    def _table(self) -> Table:
        met = np.flatnonzero(~np.isnan(self.mean))
        rows, combos = np.divmod(met, COUNT)
        names = {"combo": np.array(list(map(format_cards, COMBOS)))[combos].tolist()}
        labels = {"row": rows, **names} if self.mean.ndim > 1 else names
        moments = {"mean": self.mean.take(met), "mean_square": self.mean_square.take(met)}
        bins = spread(bin=self.histograms.reshape(-1, self.histograms.shape[-1])[met])
        return Table({**labels, **moments, **bins}, floats=".3f")


@holdem_only
def equity_histograms(
    board: Cards | Rows,
    opponent: Player = "random",
    *,
    dead: Cards = "",
    bins: int = 50,
    dtype: DTypeLike = "float64",
    workers: int = 1,
    progress: Progress | None = None,
) -> Histograms:
    """For every combo, how its river equity is spread over the run-outs of a flop or turn.

    Each run-out counts by its chance, given the opponent's range. So a histogram sums to 1, and
    its mean is the combo's equity. Bin i holds equities from i / bins, and the last includes 1.
    The sums are in float64 whatever `dtype` is, which may also be float32 or float16.

    There are at most 1,000 bins. `board` may be many boards, which share `opponent` and `dead`.
    The board is then the first axis. With 50 bins each takes 0.55 MB, or half of that in float32.

    >>> equity_histograms("2h7hJc", bins=4).histograms[combo_index("AhKh")].round(2).tolist()
    [0.0, 0.31, 0.14, 0.55]
    >>> equity_histograms(["2h7hJc", "2h7hJc3s"], bins=4).histograms.shape
    (2, 1326, 4)
    """
    if np.dtype(dtype) not in (np.float16, np.float32, np.float64):
        raise bad_argument(
            "dtype", f"dtype must be float16, float32 or float64, not {np.dtype(dtype)}"
        )
    if whole_number(bins, "bins", least=1) > _MOST_BINS:
        raise bad_argument("bins", f"bins is at most {_MOST_BINS:,}, not {bins}")
    rows = CardRows.of(board, "board", BOARD_SIZE) if _is_many(board) else None
    gone = optional_cards(dead, "dead")
    shape = (*(rows.shape if rows else ()), COUNT)
    histograms, (mean, mean_square) = np.empty((*shape, bins), dtype), np.empty((2, *shape), dtype)

    def fill(at: Any, cards: Cards, threads: int, report: Progress | None) -> None:
        shares = _sweep_board(*read_postflop(cards, gone, HOLDEM), opponent, bins, threads, report)
        histograms[at], (mean[at], mean_square[at]) = shares[:, :bins], shares[:, bins:].T

    if rows is None:
        fill((), board, workers, progress)
    else:

        def fill_rows(start: int, stop: int) -> None:
            for row in range(start, stop):
                with naming_row(rows.index(row)):
                    fill(rows.index(row), rows.cards(row), 1, None)

        run_chunks(fill_rows, rows.size, 1, workers, progress)
    return Histograms(histograms, mean, mean_square)


def _is_many(board: Cards | Rows) -> bool:
    """Whether its entries are boards, rather than cards."""
    if (axes := getattr(board, "ndim", 1)) != 1:
        return bool(axes)
    first = next(iter(board), None) if isinstance(board, Collection) else None
    return len(first.strip()) >= 2 * FLOP_SIZE if isinstance(first, str) else is_iterable(first)


def _sweep_board(
    shared: tuple[int, ...],
    gone: tuple[int, ...],
    opponent: Player,
    bins: int,
    workers: int,
    progress: Progress | None,
) -> Floats:
    """By combo: the bins, the mean and the mean square."""
    villain = opposing_weights(opponent, shared + gone, HOLDEM)
    runouts = list_runouts(shared, gone, NO_SYMMETRY)

    def sweep(heroes: Array, weights: Floats, report: Progress | None = None) -> Floats:
        ranges = Ranges(np.array([heroes, weights]), len(shared), HOLDEM)

        def add_boards(start: int, stop: int, totals: Floats) -> None:
            sweep_histograms(ranges, runouts[start:stop], totals)

        return sum_chunks(add_boards, len(runouts), _CHUNK, (COUNT, bins + 2), workers, report)

    can_meet = avoiding(shared + gone) & (unblocked(np.sign(villain)) > 0)
    totals = sweep(can_meet, villain, progress)
    # A combo that blocks nearly all of the range would lose the rest to rounding.
    for combo in np.flatnonzero(can_meet & (unblocked(villain) < 1e-4 * villain.sum())):
        unblocked_villain = villain * avoiding(tuple(COMBOS[combo]))
        totals[combo] = sweep(np.arange(COUNT) == combo, unblocked_villain)[combo]
    totals /= np.where(can_meet, totals[:, :bins].sum(axis=1), np.nan)[:, None]
    return totals
