"""One hole against unknown opponents."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from fasteval._base.errors import naming_row, players_named
from fasteval._base.imports import load
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options, chunk_size, run_chunks
from fasteval._base.types import Cards, Progress, Rows, Seed
from fasteval._core.hand_rows import HandRows
from fasteval._core.quick_sampling import QuickSampler
from fasteval._equity.choice import LONG_JOBS
from fasteval._equity.goals import Goal, draw_seed, read_goal
from fasteval._equity.heads_up import hero_chances
from fasteval._equity.opponents import Opponents, counts_by_row
from fasteval._equity.players import Player, Players, prepared
from fasteval._equity.results import HandEquities, HandEquity
from fasteval._model.cards import optional_cards
from fasteval._model.spot_rows import OneSeatRows, as_one_row
from fasteval._model.spots import Spot, check_deal, read_board, read_own_hole
from fasteval._model.variant import HOLDEM
from fasteval._ranges.value import Range

_DEFAULT_GOAL = Goal(1e-3)
_CHUNK = 1 << 20  # within which a repeated row before the flop is worked out once
_BLOCK = 1 << 14  # read at a time
_LONG_ROW = 10**7  # trials


def hand_equity(
    hole: Cards,
    board: Cards | None = "",
    against: Player | Sequence[Player] = "random",
    *,
    opponents: int = 1,
    dead: Cards | None = "",
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
) -> HandEquity:
    """A known hole's share of the pot against opponents whose cards are unknown.

    Each of `opponents` holds the range `against`, unless that is a list with a range for each.
    One opponent is exact. More are sampled, to a standard error of 0.001 unless `stderr` or
    `trials` says otherwise.

    >>> print(hand_equity("AhKh", "2h7hJc", "TT+,AK"))
    equity 52.65%, win 43.18%, tie 18.94% (exact)
    """
    goal = read_goal(stderr, trials) or _DEFAULT_GOAL
    with players_named("hole", "against"):
        others = Opponents(against, HOLDEM)
        count = others.count(opponents)
        spot = _read_spot(hole, board, dead, others.ranges[:count])
        if count == 1:
            return HandEquity(*_exact_shares(spot), exact=True)
        solver, results = _Solver(others.ranges[:count], goal, draw_seed(rng)), np.empty((4, 1))
        rows, cards = solver.row_loop(), as_one_row(spot.known._replace(holes=spot.known.holes[:1]))
        counts = np.array([count], np.uint8)
        while not rows.advance(cards, counts, list(results), 0, lambda _: solver.solve(spot)):
            pass
    equity, win, tie, error = results[:, 0].tolist()
    return HandEquity(equity, win, tie, error, exact=False)


def hand_equity_many(
    holes: Rows,
    boards: Rows = None,
    against: Player | Sequence[Player] = "random",
    *,
    opponents: Rows = 1,
    dead: Rows = None,
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> HandEquities:
    """`hand_equity` for each row: holes (N, 2), boards (N, 0 to 5), and opponents (N,).

    Any of those may also be one value for all rows, and rows may differ in street. A row's result
    depends only on the seed and its cards, and is the one that `hand_equity` gives.

    >>> hand_equity_many(["AhKh", "7c2d"], ["2h7hJc", ""]).equity.round(3).tolist()
    [0.721, 0.346]
    """
    goal = read_goal(stderr, trials) or _DEFAULT_GOAL
    check_options(workers, progress)
    with players_named("holes", "against"):
        others = Opponents(against, HOLDEM)
    counts = counts_by_row(opponents)
    spots = OneSeatRows(holes, boards, dead, HOLDEM, None if counts is None else len(counts))
    if counts is None:
        counts = np.broadcast_to(others.count(opponents), spots.rows)
    elif counts.shape != (spots.rows,):
        raise bad_argument(
            "opponents", f"opponents has the shape {counts.shape}, but there are {spots.rows} rows"
        )
    exact = counts == 1
    solver = _Solver(others.ranges, goal, None if exact.all() else draw_seed(rng))
    if solver.has_long_rows:  # which could not be interrupted on another thread
        solver.workers, workers = workers, 1
    results = [np.empty(spots.rows) for _ in range(4)]

    def solve(first: int, row: int) -> tuple[float, ...]:
        row += first
        with naming_row(row, hole="holes", board="boards"), players_named("holes", "against"):
            count = others.checked(counts[row])
            hole, board, gone = spots.cards(row)
            return solver.solve(_read_spot(hole, board, gone, others.ranges[:count]))

    def fill_chunk(start: int, stop: int) -> Iterator[int]:
        rows = solver.row_loop()
        for first in range(start, stop, _BLOCK):
            block, row = slice(first, min(first + _BLOCK, stop)), 0
            cards, columns = spots.read(block.start, block.stop), [each[block] for each in results]
            sizes = others.as_bytes(counts[block])
            while row < len(sizes):
                row = rows.advance(cards, sizes, columns, row, partial(solve, first))
                yield first + row

    run_chunks(fill_chunk, spots.rows, chunk_size(spots.rows, _CHUNK, workers), workers, progress)
    equity, win, tie, error = results
    return HandEquities(equity, win, tie, error, exact)


def _read_spot(
    hole: Cards, board: Cards | None, dead: Cards | None, ranges: list[Range]
) -> Players:
    held = read_own_hole(hole, HOLDEM, "hole")
    known = Spot([held], read_board(board), optional_cards(dead, "dead"), HOLDEM)
    check_deal(known, ranges=len(ranges), argument="hole")
    return Players([held, *ranges], known.board, known.dead, known.variant)


def _exact_shares(spot: Players) -> tuple[float, float, float, float]:
    win, tie = hero_chances(spot)
    return win + tie / 2, win, tie, 0.0


class _Solver:
    """What the rows of one call share. It has no seed if none of them is sampled."""

    def __init__(self, ranges: list[Range], goal: Goal, seed: int | None) -> None:
        self._opponents, self._goal, self._seed = list(map(prepared, ranges)), goal, seed
        self.workers = 1

    @property
    def has_long_rows(self) -> bool:
        """Whether the row loop may leave a row to `solve` that takes over a tenth of a second."""
        is_random = all(opponent.is_random for opponent in self._opponents)
        return self._seed is not None and not is_random and self._goal.likely_trials > _LONG_ROW

    def row_loop(self) -> HandRows:
        if self._seed is None:
            return HandRows(self._opponents[0], None)
        sampler = QuickSampler(self._opponents, self._seed, *self._goal, hero_only=True)
        return HandRows(self._opponents[0], sampler)

    def solve(self, spot: Players) -> tuple[float, ...]:
        """A row that the loop gave up on."""
        if len(spot.seats) == 2:
            return _exact_shares(spot)
        cards = (spot.known.holes[0], spot.board, spot.dead)
        seed = draw_seed([self._seed or 0, *(sum(1 << card for card in part) for part in cards)])
        found = load(LONG_JOBS).long_sample(
            spot, self._goal, seed, self.workers, None, hero_only=True
        )
        return found.equity[0], found.win[0], found.tie[0], found.stderr[0]
