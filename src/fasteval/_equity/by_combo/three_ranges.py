"""Two opponents with two cards. Each board is swept, and every combo keeps its own outcomes."""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.exact import (
    LEAST_SWEEPABLE,
    NO_SYMMETRY,
    Ranges,
    list_runouts,
    sweep_each_combo,
    weigh_each_combo,
)
from fasteval._equity import costs
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.by_combo.question import ComboQuestion, Way
from fasteval._equity.exact.three_ranges import BOARDS_PER_STEP
from fasteval._ranges.combos import COUNT

_CHUNKS = 32
_SHARES = np.array([1, 1 / 2, 1 / 2, 1 / 3])  # alone, with either opponent, and with both


class ThreeRanges(Way):
    @staticmethod
    def applies(question: ComboQuestion) -> bool:
        return len(question.spot.seats) == 3 and question.spot.variant.has_combos

    def __init__(self, question: ComboQuestion) -> None:
        self.question = question
        spot, combos = question.opponents, question.places
        weights = np.vstack([np.zeros(COUNT), spot.weights()])
        weights[0, combos] = 1
        units = weights.max(axis=1)
        weights /= units[:, None]
        self._ranges, self._unit = Ranges(weights, len(spot.board), spot.variant), units.prod()
        self._met = weigh_each_combo(self._ranges)[combos]
        least = LEAST_SWEEPABLE * weights[1:].sum(axis=1).prod()
        self._is_sweepable: Array = self._met > least
        per_board = costs.SWEEP_BOARD + costs.SWEEP_COMBO * np.count_nonzero(weights)
        per_board += costs.SWEEP_EACH_COMBO * len(combos)
        self.seconds = spot.boards * per_board if self._is_sweepable.any() else math.inf

    def run(self, findings: Findings, progress: Progress) -> Array:
        question, spot = self.question, self.question.opponents
        runouts = list_runouts(spot.board, spot.out_of_deck, NO_SYMMETRY)

        def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
            for first in range(start, stop, BOARDS_PER_STEP):
                last = min(first + BOARDS_PER_STEP, stop)
                sweep_each_combo(self._ranges, runouts[first:last], totals)
                yield last

        size = len(runouts)
        chunk = max(BOARDS_PER_STEP, size // _CHUNKS)
        totals = sum_chunks(add_boards, size, chunk, (COUNT, 4), question.workers, progress)
        combos, met = question.places[self._is_sweepable], self._met[self._is_sweepable]
        shares = (totals[combos] * _SHARES).sum(axis=1) / question.spot.runouts
        findings.note_exact(combos, shares / met, met * self._unit)
        return ~self._is_sweepable
