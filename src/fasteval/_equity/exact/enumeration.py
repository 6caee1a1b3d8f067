"""Enumerates the deals, and counts each as known hands. It never subtracts, so loses no digit."""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.exact import TOTALS_SIZE, Deals
from fasteval._equity import costs
from fasteval._equity.exact.counting import Counting, Exact
from fasteval._equity.feasibility import dealable_holes, dealable_weights, refuse
from fasteval._equity.players import LONGEST_LIST, Players, listed, once_per_spot, prepared
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._equity.sample.lookahead import estimate_deals

_MOST_CHUNKS, _CHUNK_SECONDS = 32, 1e-3


class Enumeration(Exact):
    @staticmethod
    def applies(question: Question) -> bool:
        return 0 < max(question.spot.sizes, default=0) <= LONGEST_LIST

    def __init__(self, question: Question) -> None:
        self.question = question
        spot = question.spot
        per_deal = (
            len(spot.seats) * (spot.variant.hole_size - 1) * costs.COUNT_HOLE[len(spot.board)]
        )
        self.deals: float = math.prod(spot.sizes)  # at most
        self._is_brief = self.deals * per_deal <= costs.LONGEST_STEP
        if not self._is_brief and _is_worth_a_look(question, per_deal):
            self.deals = _live_deals(spot)
        self.seconds = costs.ANY_SETUP + self.deals * per_deal

    def counting(self) -> Counting | None:
        if not self._is_brief:
            return None
        order, ranges = self.question.spot.from_narrowest()
        return Counting(Deals([prepared(listed, held) for held in ranges]), order)

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        live = dealable_holes(spot) if self.seconds > _CHUNK_SECONDS else spot.live_holes()
        # The widest range goes first, to be split among threads; then narrow ones, to clash early.
        order, known = spot.from_narrowest()[0], len(spot.holes)
        order.insert(known, order.pop())
        ranges = [live[seat] for seat in order[known:]]
        deals = Deals(ranges)

        def add_deals(start: int, stop: int, totals: Floats) -> Iterator[int]:
            odometer = np.zeros(len(ranges), np.int32)
            odometer[0] = start
            while odometer[0] < stop:
                deals.advance(spot, odometer, stop, totals)
                yield int(odometer[0])

        size = len(ranges[0].cards)
        chunk = -(-size // min(math.ceil(self.seconds / _CHUNK_SECONDS), _MOST_CHUNKS))
        totals = sum_chunks(add_deals, size, chunk, (TOTALS_SIZE,), workers, progress)
        return self.from_totals(totals, order, [holes.unit for holes in ranges]) or refuse(spot)


def _is_worth_a_look(question: Question, per_deal: float) -> bool:
    """Whether blocked and clashing holes might bring the deals within the caller's patience."""
    spot, patience = question.spot, question.patience or 0
    has_own_method = len(spot.seats) == 2 and (spot.variant.has_combos or len(spot.board) >= 3)
    if has_own_method or patience < costs.CLOSER_LOOK:
        return False
    most = math.comb(spot.unseen, spot.variant.hole_size)
    deals = math.prod(float(min(size, most)) for size in spot.sizes)
    saving = costs.MOST_CLASHING if _may_clash(spot) else costs.MOST_BLOCKED
    return deals * per_deal < patience * saving


def _may_clash(spot: Players) -> bool:
    return len(spot.ranges) > 3 and spot.variant.has_combos


@once_per_spot
def _live_deals(spot: Players) -> float:
    deals = math.prod(float(len(holes.cards)) for holes in spot.live_holes())
    return estimate_deals(dealable_weights(spot)) if _may_clash(spot) else deals
