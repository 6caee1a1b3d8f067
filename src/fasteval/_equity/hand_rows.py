"""Asks about one hole. The core works through rows, and leaves some to the planner one by one."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from fasteval._base.errors import naming_row, players_named
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Array, Floats, Progress, Seed
from fasteval._core.sample import HandRows
from fasteval._equity import costs
from fasteval._equity.plan import plan, plan_rows
from fasteval._equity.players import Players, can_list, listed, prepared
from fasteval._equity.question import DrawnSeed, Goal, Question, draw_seed
from fasteval._model.cards import NO_CARD
from fasteval._model.spot_rows import SpotArrays
from fasteval._model.spots import Spot
from fasteval._model.variant import Variant
from fasteval._ranges.players import Seat

# The cards and the numbers of opponents of the rows from one to another, unchecked.
BlockReader = Callable[[int, int], tuple[SpotArrays, Array]]

_CHUNK = 1 << 20  # within which a repeated row before the flop is worked out once
_BLOCK = 1 << 14
_LONG_ROW = 10**7  # trials, which take about a tenth of a second


def _question(spot: Players, goal: Goal, rng: Seed) -> Question:
    may_be_exact = len(spot.seats) == 2 or not spot.ranges
    return Question(spot, goal, costs.HAND_PATIENCE if may_be_exact else None, rng, hero_only=True)


def hero_shares(spot: Players, goal: Goal, rng: Seed, workers: int) -> list[float]:
    """Its equity, win, tie, standard error and low. Only an exact answer has no error."""
    return plan(_question(spot, goal, rng)).run_for_hero(workers)


def _are_distinct(cards: tuple[int, ...]) -> bool:
    return len(set(cards)) == len(cards)


class HandSolver:
    """What the rows of one call share. Each row meets the first so many of `opponents`."""

    def __init__(
        self, opponents: list[Seat], counts: Array, variant: Variant, goal: Goal, rng: Seed
    ) -> None:
        self._rows, self._variant, self._goal = len(counts), variant, goal
        hero = (NO_CARD,) * variant.hole_size  # since a solver takes each row's own
        given = counts if counts.strides[0] else counts[:1]  # one number may stand for all rows
        fewest, most = given.min(initial=len(opponents)), given.max(initial=1)
        spots = [
            Players([hero, *opponents[:count]], (), (), variant)
            for count in range(1, len(opponents) + 1)
            if not count < fewest and not count > most
        ]
        # Known holes that clash get no solver, and so are refused with their first row.
        spots = [spot for spot in spots if _are_distinct(sum(spot.holes[1:], ()))]
        self._known = Spot(spots[0].holes[1:] if spots else [], (), (), variant)
        self._ranges = spots[-1].ranges if spots else []
        is_heads_up = most == 1 and variant.has_combos
        self._may_sample = bool(self._ranges) and not is_heads_up
        self._seed = DrawnSeed(draw_seed(rng) if self._may_sample else 0)
        self._questions = {len(spot.seats) - 1: _question(spot, goal, self._seed) for spot in spots}

    def solve_rows(
        self,
        read: BlockReader,
        check: Callable[[int], Players],
        workers: int,
        progress: Progress | None,
    ) -> list[Floats]:
        """`check` gives one row's spot, or says what is wrong with it."""
        rows = self._rows
        results = [np.empty(rows) for _ in range(4 + self._variant.has_low)]
        # A long sample cannot be interrupted on another thread, so it gets the threads itself.
        across_rows, within_row = (1, workers) if self._has_long_samples() else (workers, 1)

        def settle(first: int, row: int) -> list[float]:
            spot = check(first + row)
            with naming_row(first + row), players_named("holes", "against"):
                return hero_shares(spot, self._goal, self._seed, within_row)

        def fill_chunk(start: int, stop: int) -> Iterator[int]:
            solvers = {count: plan_rows(each) for count, each in self._questions.items()}
            loop = HandRows(solvers, self._known)
            for first in range(start, stop, _BLOCK):
                last, row = min(first + _BLOCK, stop), 0
                block, columns = read(first, last), [each[first:last] for each in results]
                while first + row < last:
                    row = loop.advance(*block, columns, row, partial(settle, first))
                    yield first + row

        if self._may_sample:  # which takes long, so a typo must not wait for its turn
            checker, held = HandRows({}, self._known), self._ranges[0]
            holes = prepared(listed, held) if can_list(held) else None
            for first in range(0, rows, _BLOCK):
                if (bad := checker.first_bad(*read(first, min(first + _BLOCK, rows)), holes)) >= 0:
                    settle(first, bad)
        run_chunks(fill_chunk, rows, chunk_size(rows, _CHUNK, across_rows), across_rows, progress)
        return results

    def _has_long_samples(self) -> bool:
        if not self._may_sample or self._goal.likely_trials <= _LONG_ROW:
            return False
        return not (self._variant.has_combos and all(r._weights.is_random for r in self._ranges))
