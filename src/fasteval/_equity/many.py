"""Exact equity for rows of known hands."""

from collections.abc import Iterator

import numpy as np

from fasteval._base.errors import explaining_row
from fasteval._base.messages import fault
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Progress, Rows
from fasteval._core.exact import equity_rows
from fasteval._equity.results import Equities
from fasteval._model.spot_rows import SpotRows
from fasteval._model.variant import variant_named

_CHUNK = 1 << 14


def equity_many(
    holes: Rows,
    boards: Rows = None,
    dead: Rows = None,
    *,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> Equities:
    """Exact equity for rows of known hands: holes (N, P, hole size) and boards (N, 0 to 5).

    Rows may differ in street and in players. A seat without cards is empty, and gets 0.

    >>> result = equity_many([["AhKh", "QsQd"], ["7c7d", "AsKd"]], boards=["2h7hJc", ""])
    >>> result.equity.round(3).tolist()
    [[0.544, 0.456], [0.55, 0.45]]
    """
    spots = SpotRows(holes, boards, dead, variant_named(variant))
    shape = spots.rows, spots.seats
    results = [np.empty(shape) for _ in range(3)]
    results += [np.zeros(shape)] if spots.variant.has_low else []

    def count_chunk(start: int, stop: int) -> Iterator[int]:
        cards, columns = spots.read(start, stop), [each[start:stop] for each in results]
        row = 0
        while start + row < stop:
            row, bad = equity_rows(cards, columns, row)
            if bad:
                with explaining_row(start + row, board="boards"):
                    shown = sum(map(bool, spots.checked(start + row).holes))
                    if shown < 2:
                        raise fault("too_few_hands", "holes", count=shown)
            yield start + row

    run_chunks(count_chunk, spots.rows, chunk_size(spots.rows, _CHUNK, workers), workers, progress)
    return Equities(*results)
