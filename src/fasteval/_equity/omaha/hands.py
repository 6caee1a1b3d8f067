"""One Omaha hole against unknown opponents. A row costs enough to be a call of its own."""

from collections.abc import Callable, Iterator

import numpy as np

from fasteval._base.errors import naming_row, players_named
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Progress
from fasteval._equity.drawing import Drawing
from fasteval._equity.goals import Goal
from fasteval._equity.hand_solver import seed_of_row
from fasteval._equity.known import known_equity
from fasteval._equity.omaha.choice import count, is_quick_to_count
from fasteval._equity.players import Players
from fasteval._equity.results import HandEquities, HandEquity
from fasteval._model.variant import Variant

_CHUNK = 256


def _is_sampled(spot: Players) -> bool:
    return not (all(spot.known.holes) or (len(spot.seats) == 2 and is_quick_to_count(spot)))


def solve_hand(spot: Players, goal: Goal, seed: Callable[[], int]) -> HandEquity:
    """`seed` is called only for a sample."""
    if _is_sampled(spot):
        found = Drawing(spot).run(goal, seed_of_row(seed(), spot), 1, None, hero_only=True)
    else:
        found = known_equity(spot.known) if all(spot.known.holes) else count(spot, 1, None)
    equity, win, tie, error, low = (
        float(column[0]) for column in (found.equity, found.win, found.tie, found.stderr, found.low)
    )
    return HandEquity(equity, win, tie, error, found.exact, low if spot.variant.has_low else None)


def solve_hands(
    rows: int,
    check: Callable[[int], Players],
    variant: Variant,
    goal: Goal,
    seed: Callable[[], int],
    workers: int,
    progress: Progress | None,
) -> HandEquities:
    """`check` gives one row's spot, or says what is wrong with it. All are checked first."""
    exact = np.fromiter((not _is_sampled(check(row)) for row in range(rows)), bool, rows)
    shared_seed, results = 0 if exact.all() else seed(), np.empty((5, rows))

    def fill_chunk(start: int, stop: int) -> Iterator[int]:
        for row in range(start, stop):
            spot = check(row)
            with naming_row(row), players_named("holes", "against"):
                found = solve_hand(spot, goal, lambda: shared_seed)
            results[:, row] = found.equity, found.win, found.tie, found.stderr, found.low
            yield row + 1

    run_chunks(fill_chunk, rows, chunk_size(rows, _CHUNK, workers), workers, progress)
    equity, win, tie, error, low = results
    return HandEquities(equity, win, tie, error, exact, low if variant.has_low else None)
