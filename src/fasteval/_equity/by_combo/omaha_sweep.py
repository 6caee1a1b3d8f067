"""One opponent with four cards. Each board is swept, and every hole keeps its own share."""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.exact import (
    LEAST_SWEEPABLE,
    NO_SYMMETRY,
    OmahaRanges,
    OmahaSweeper,
    list_runouts,
)
from fasteval._equity import costs
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.by_combo.question import ComboQuestion, Way
from fasteval._ranges.holes import HoleList

_CHUNKS = 8  # each has a number for every hole
_LEAST_CHUNK = 16


class OmahaSweep(Way):
    @staticmethod
    def applies(question: ComboQuestion) -> bool:
        return len(question.spot.seats) == 2 and question.spot.variant.hole_size == 4

    def __init__(self, question: ComboQuestion) -> None:
        self.question = question
        spot = question.opponents
        self._villain, self._halves = spot.live(0), 1 + spot.variant.has_low
        per_board = costs.SHARES_BOARD + costs.SHARES_HERO * len(question.holes)
        per_board += costs.SHARES_VILLAIN * len(self._villain.cards)
        self.seconds = self._halves * spot.boards * per_board

    def run(self, findings: Findings, progress: Progress) -> Array:
        question, villain = self.question, self._villain
        heroes = HoleList(question.holes, np.ones(len(question.holes)))
        ranges = OmahaRanges(heroes, villain, question.spot.variant.has_low)
        met = ranges.unblocked()
        is_sweepable: Array = met > LEAST_SWEEPABLE * villain.weights.sum()
        if is_sweepable.any():
            shares, met = self._sweep(ranges, progress)[is_sweepable], met[is_sweepable]
            findings.note_exact(question.places[is_sweepable], shares / met, met * villain.unit)
        return ~is_sweepable

    def _sweep(self, ranges: OmahaRanges, progress: Progress) -> Floats:
        """For each hole, the villain's weight times the share of the pot against it."""
        question, spot = self.question, self.question.opponents
        runouts = list_runouts(spot.board, spot.dead, NO_SYMMETRY)

        def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
            sweeper = OmahaSweeper(ranges)
            for step in range(start, stop):
                half, at = divmod(step, len(runouts))
                sweeper.add_shares(runouts, at, bool(half), totals)
                yield step + 1

        size, shape = self._halves * len(runouts), question.holes.shape
        chunk = max(_LEAST_CHUNK, math.ceil(size / _CHUNKS))
        totals = sum_chunks(add_boards, size, chunk, shape, question.workers, progress)
        return totals / question.spot.runouts
