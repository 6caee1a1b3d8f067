"""Three players with two cards. Each board is swept, with inclusion-exclusion for shared cards.

Boards that a symmetry of the whole spot maps together are swept once.
"""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import CardArray, Floats, Progress
from fasteval._core.exact import (
    LEAST_SWEEPABLE,
    ROUNDING,
    Ranges,
    list_runouts,
    sweep_three,
    weigh_deals,
)
from fasteval._equity import costs
from fasteval._equity.exact.counting import Exact
from fasteval._equity.players import Players
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._ranges.combos import suit_symmetries

BOARDS_PER_STEP = 32


class ThreeRanges(Exact):
    least_seconds = costs.THREE_RANGES_SETUP

    @staticmethod
    def applies(question: Question) -> bool:
        return len(question.spot.seats) == 3 and question.spot.variant.has_combos

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, patience = question.spot, question.patience or 0
        by_shape = self.seconds = self._seconds_for(spot.boards, sum(spot.sizes))
        if patience < costs.CLOSER_LOOK and by_shape > max(patience, costs.SHORT_JOB):
            return  # it cannot be chosen
        weights = spot.weights()
        self._units, sizes = weights.max(axis=1), np.count_nonzero(weights, axis=1)
        weights /= self._units[:, None]
        self._order = np.argsort(sizes, kind="stable")  # the last costs least
        self._ranges = Ranges(weights[self._order], len(spot.board), spot.variant)
        self._dealt, self.seconds = weigh_deals(self._ranges), math.inf
        if self._dealt > LEAST_SWEEPABLE * weights.sum(axis=1).prod():
            self._symmetries = symmetries_of(spot, weights)
            by_cards = self._seconds_for(spot.boards / len(self._symmetries), sizes.sum())
            self.seconds = by_shape if patience < costs.CLOSER_LOOK else by_cards

    def _seconds_for(self, boards: float, combos: int) -> float:
        return self.least_seconds + boards * (costs.SWEEP_BOARD + costs.SWEEP_COMBO * combos)

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        runouts = list_runouts(spot.board, spot.out_of_deck, self._symmetries)

        def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
            for first in range(start, stop, BOARDS_PER_STEP):
                last = min(first + BOARDS_PER_STEP, stop)
                sweep_three(self._ranges, runouts[first:last], totals)
                yield last

        chunk = max(BOARDS_PER_STEP, len(runouts) // 256)
        totals = sum_chunks(add_boards, len(runouts), chunk, (2, 4), workers, progress)
        (x, xy, xz, xyz), (y, yz, _, _) = totals  # by who wins
        z = max(self._dealt * spot.runouts - (x + y + xy + xz + yz + xyz), 0)
        alone, paired = np.array([[x, y, z], [xy + xz, xy + yz, xz + yz]])[:, self._order.argsort()]
        by_seat = np.array([alone + paired / 2 + xyz / 3, alone, paired + xyz])
        shares = np.minimum(by_seat / by_seat[0].sum(), 1)
        return shares * (shares >= ROUNDING), self._dealt * self._units.prod()


def symmetries_of(spot: Players, weights: Floats) -> CardArray:
    return np.array(suit_symmetries([spot.board, spot.out_of_deck], weights), np.uint8)
