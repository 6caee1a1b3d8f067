"""Ranges of two cards, from the flop on. The two widest are swept, with inclusion-exclusion.

That is done on each board, for each deal of any other ranges.
"""

import math
from collections.abc import Iterator

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.exact import LEAST_SWEEPABLE, TOTALS_SIZE, LastTwoSweep
from fasteval._equity import costs
from fasteval._equity.exact.counting import Counting, Exact
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.players import listed, prepared
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._ranges.combos import COUNT

_MOST_CHUNKS = 256


class LastTwo(Exact):
    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        return len(spot.ranges) > 1 and len(spot.board) >= 3 and spot.variant.has_combos

    def __init__(self, question: Question) -> None:
        self.question = question
        spot = question.spot
        *dealt, one, other = sorted(spot.sizes)
        swept, deals = min(one + other, COUNT), math.prod(dealt)
        self._steps = deals * spot.boards
        per_combo = costs.SWEEP_BELOW if question.hero_only and not dealt else costs.SWEEP_TWO
        sorting = costs.ORDERS[len(spot.board)] * (costs.SORT_BOARD + costs.SORT_COMBO * swept)
        sweeping = self._steps * (costs.SWEEP_DEAL + per_combo * swept)
        self.seconds = costs.ANY_SETUP + sorting + sweeping * costs.DEAL_FITS ** len(dealt)
        if dealt and not self._keeps_its_digits():  # where enumeration would take far longer
            self.seconds = math.inf

    def _keeps_its_digits(self) -> bool:
        uneven = [held for held in self.question.spot.ranges if held._weights.is_uneven]
        return all(prepared(listed, held).weights.min() >= LEAST_SWEEPABLE for held in uneven)

    def counting(self) -> Counting | None:
        return Counting(*self._sweep()) if self.seconds <= costs.LONGEST_STEP else None

    def _sweep(self) -> tuple[LastTwoSweep, list[int]]:
        order, (*dealt, one, other) = self.question.spot.from_narrowest()
        lists = [prepared(listed, held) for held in dealt]
        return LastTwoSweep(lists, one._weights, other._weights, self.question.hero_only), order

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot, (sweep, order) = self.question.spot, self._sweep()
        brief = math.ceil(self._steps * min(costs.LONGEST_STEP / 4 / self.seconds, 1))

        def add_steps(start: int, stop: int, totals: Floats) -> Iterator[int]:
            for first in range(start, stop, brief):
                sweep.add_steps(spot, first, last := min(first + brief, stop), totals)
                yield last

        chunk = max(brief, self._steps // _MOST_CHUNKS)
        totals = sum_chunks(add_steps, self._steps, chunk, (TOTALS_SIZE,), workers, progress)
        found = self.from_totals(totals, order, [held._weights.heaviest for held in spot.ranges])
        return found or Enumeration(self.question).count(workers, progress)
