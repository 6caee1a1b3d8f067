"""Each hole is a question of its own, where the holes or the opponents' deals are few."""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Array, Progress
from fasteval._base.watch import checkpoint
from fasteval._equity import costs
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.by_combo.question import ComboQuestion, Way
from fasteval._equity.exact.counting import Exact
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.exact.known_hands import KnownHands
from fasteval._equity.exact.omaha_bitsets import OmahaBitsets
from fasteval._equity.feasibility import skipping_no_deal
from fasteval._equity.players import Players
from fasteval._equity.question import Goal, Question
from fasteval._ranges.holes import cards_in

_MOST_DEALS = 10**6  # of several ranges, beyond which even an estimate of the cost is dear


class HoleByHole(Way):
    @staticmethod
    def applies(question: ComboQuestion) -> bool:
        spot = question.opponents
        if len(spot.seats) == 1:
            return not spot.variant.has_combos
        return math.prod(len(holes.cards) for holes in spot.live_holes()) <= _MOST_DEALS

    def __init__(self, question: ComboQuestion) -> None:
        self.question = question
        self._method: type[Exact] = KnownHands
        if (spot := question.opponents).ranges:
            self._method = OmahaBitsets if len(spot.seats) == 1 else Enumeration
        self.seconds = math.inf
        with skipping_no_deal():
            self.seconds = len(question.holes) * (costs.PLAN_HOLE + self._method_for(0).seconds)

    def run(self, findings: Findings, progress: Progress) -> Array:
        size, workers = len(self.question.holes), self.question.workers
        equity, met = np.full(size, np.nan), np.zeros(size)

        def count_holes(start: int, stop: int) -> Iterator[int]:
            for at in range(start, stop):
                with skipping_no_deal():
                    shares, met[at] = self._method_for(at).count(1, lambda _: checkpoint())
                    equity[at] = shares[0][0]
                yield at + 1

        run_chunks(count_holes, size, chunk_size(size, size, workers), workers, progress)
        findings.note_exact(self.question.places, equity, met)
        return np.zeros(size, bool)

    def _method_for(self, at: int) -> Exact:
        spot, hole = self.question.spot, cards_in(int(self.question.holes[at]))
        alone = Players([hole, *spot.seats[1:]], spot.board, spot.dead, spot.variant)
        return self._method(Question(alone, Goal(costs.ROUGHEST), math.inf))
