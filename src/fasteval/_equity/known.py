"""Exact equity of known hands."""

from collections.abc import Iterator

import numpy as np

from fasteval._base.errors import explaining_row
from fasteval._base.messages import fault
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Progress, Rows
from fasteval._core.counting import equity_rows
from fasteval._equity.results import Equities, Equity
from fasteval._model.spot_rows import SpotRows, as_one_row
from fasteval._model.spots import Spot
from fasteval._model.variant import HOLDEM

_CHUNK = 1 << 14


def known_equity(spot: Spot) -> Equity:
    """For a checked spot in which every seat has a hole."""
    seats = len(spot.holes)
    equity, win, tie = np.empty(seats), np.empty(seats), np.empty(seats)
    equity_rows(as_one_row(spot), equity, win, tie, 0)
    return Equity(equity, win, tie, np.zeros(seats), exact=True, trials=0)


def equity_many(
    holes: Rows,
    boards: Rows = None,
    dead: Rows = None,
    *,
    workers: int = 1,
    progress: Progress | None = None,
) -> Equities:
    """Exact equity for rows of known hands: holes (N, P, 2) and boards (N, 0 to 5).

    Rows may differ in street and in players. A seat without cards is empty, and gets 0.
    """
    spots = SpotRows(holes, boards, dead, HOLDEM)
    equity, win, tie = (np.empty((spots.rows, spots.seats)) for _ in range(3))

    def count_chunk(start: int, stop: int) -> Iterator[int]:
        cards = spots.read(start, stop)
        row = 0
        while start + row < stop:
            row, bad = equity_rows(cards, equity[start:stop], win[start:stop], tie[start:stop], row)
            if bad:
                with explaining_row(start + row, board="boards"):
                    shown = sum(map(bool, spots.checked(start + row).holes))
                    if shown < 2:
                        raise fault("too_few_hands", "holes", count=shown)
            yield start + row

    run_chunks(count_chunk, spots.rows, chunk_size(spots.rows, _CHUNK, workers), workers, progress)
    return Equities(equity, win, tie)
