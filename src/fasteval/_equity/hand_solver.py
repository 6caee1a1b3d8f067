"""Runs the core's loop over hands, and settles the rows that it gives up on."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from fasteval._base.errors import naming_row, players_named
from fasteval._base.imports import load
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.hand_rows import HandRows
from fasteval._core.quick_sampling import QuickSampler
from fasteval._equity.goals import Goal, draw_seed
from fasteval._equity.heads_up import hero_chances
from fasteval._equity.players import Players, prepared
from fasteval._model.spot_rows import SpotArrays, as_one_row
from fasteval._ranges.players import Seat

Shares = tuple[float, ...]  # equity, win, tie and standard error
# The cards and the numbers of opponents of the rows from one to another, unchecked.
BlockReader = Callable[[int, int], tuple[SpotArrays, Array]]

_CHUNK = 1 << 20  # within which a repeated row before the flop is worked out once
_BLOCK = 1 << 14
_LONG_ROW = 10**7  # trials, which take about a tenth of a second


def exact_shares(spot: Players) -> Shares:
    win, tie = hero_chances(spot)
    return win + tie / 2, win, tie, 0.0


def seed_of_row(seed: int, spot: Players) -> int:
    """From its cards, so that a row's result does not depend on its place."""
    cards = (spot.known.holes[0], spot.board, spot.dead)
    return draw_seed([seed, *(sum(1 << card for card in part) for part in cards)])


class HandSolver:
    """What the rows of one call share. It has no seed if none of them is sampled."""

    def __init__(self, ranges: list[Seat], goal: Goal, seed: int | None) -> None:
        self._opponents, self._goal, self._seed = list(map(prepared, ranges)), goal, seed

    def solve(self, spot: Players) -> Shares:
        """One checked row."""
        cards = as_one_row(spot.known._replace(holes=spot.known.holes[:1]))
        count, results = np.array([len(spot.seats) - 1], np.uint8), np.empty((4, 1))
        loop = self._new_loop()
        while not loop.advance(cards, count, list(results), 0, lambda _: self._settle(spot, 1)):
            pass
        return tuple(results[:, 0].tolist())

    def solve_rows(
        self,
        rows: int,
        read: BlockReader,
        check: Callable[[int], Players],
        workers: int,
        progress: Progress | None,
    ) -> list[Floats]:
        """`check` gives one row's spot, or says what is wrong with it."""
        results = [np.empty(rows) for _ in range(4)]
        # A long sample cannot be interrupted on another thread, so it gets the threads itself.
        across_rows, within_row = (1, workers) if self._has_long_samples() else (workers, 1)

        def settle(first: int, row: int) -> Shares:
            spot = check(first + row)
            with naming_row(first + row), players_named("holes", "against"):
                return self._settle(spot, within_row)

        def fill_chunk(start: int, stop: int) -> Iterator[int]:
            loop = self._new_loop()
            for first in range(start, stop, _BLOCK):
                last, row = min(first + _BLOCK, stop), 0
                block, columns = read(first, last), [each[first:last] for each in results]
                while first + row < last:
                    row = loop.advance(*block, columns, row, partial(settle, first))
                    yield first + row

        if self._seed is not None:  # sampling takes long, so a typo must not wait for its turn
            checker = self._new_loop()
            for first in range(0, rows, _BLOCK):
                bad = checker.first_bad(*read(first, min(first + _BLOCK, rows)))
                if bad >= 0:
                    settle(first, bad)
        run_chunks(fill_chunk, rows, chunk_size(rows, _CHUNK, across_rows), across_rows, progress)
        return results

    def _has_long_samples(self) -> bool:
        is_random = all(opponent.is_random for opponent in self._opponents)
        return self._seed is not None and not is_random and self._goal.likely_trials > _LONG_ROW

    def _new_loop(self) -> HandRows:
        if self._seed is None:
            return HandRows(self._opponents[0], None)
        sampler = QuickSampler(self._opponents, self._seed, *self._goal, hero_only=True)
        return HandRows(self._opponents[0], sampler)

    def _settle(self, spot: Players, workers: int) -> Shares:
        if len(spot.seats) == 2:
            return exact_shares(spot)
        seed = seed_of_row(self._seed or 0, spot)
        long_sample = load("fasteval._equity.long_jobs").long_sample
        found = long_sample(spot, self._goal, seed, workers, None, hero_only=True)
        return found.equity[0], found.win[0], found.tie[0], found.stderr[0]
