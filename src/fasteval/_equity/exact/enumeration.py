"""Enumerates the deals, and counts each as known hands. It never subtracts, so loses no digit."""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.exact import Deals
from fasteval._equity import costs
from fasteval._equity.exact.counting import Exact
from fasteval._equity.feasibility import dealable_holes, dealable_weights
from fasteval._equity.players import can_list
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._equity.sample.lookahead import estimate_deals

_MOST_CHUNKS, _CHUNK_SECONDS = 32, 1e-3


class Enumeration(Exact):
    least_seconds = costs.ENUMERATION_SETUP

    @staticmethod
    def applies(question: Question) -> bool:
        return all(map(can_list, question.spot.ranges))

    def __init__(self, question: Question) -> None:
        self.question = question
        spot = question.spot
        per_deal = (
            len(spot.seats) * (spot.variant.hole_size - 1) * costs.COUNT_HOLE[len(spot.board)]
        )
        self.deals = float(math.prod(map(len, spot.ranges)))  # at most
        if len(spot.seats) > 2 and self.deals * per_deal > costs.ENUMERATION_SETUP:
            self.deals = float(math.prod(len(holes.cards) for holes in spot.live_holes()))
        is_worth_a_look = _CHUNK_SECONDS < self.deals * per_deal < costs.HOPELESS_ENUMERATION
        if len(spot.seats) > 3 and spot.variant.has_combos and is_worth_a_look:
            self.deals = estimate_deals(dealable_weights(spot))
        self.seconds = costs.ENUMERATION_SETUP + self.deals * per_deal

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        ranges = dealable_holes(spot) if self.seconds > _CHUNK_SECONDS else spot.live_holes()
        # The widest range goes first, to be split among threads; then narrow ones, to clash early.
        *narrow, widest = sorted(range(len(ranges)), key=lambda seat: len(ranges[seat].cards))
        order = [widest, *narrow]
        deals = Deals([ranges[seat] for seat in order], spot.board, spot.dead, spot.variant)

        def add_deals(start: int, stop: int, totals: Floats) -> Iterator[int]:
            odometer = np.zeros(len(order), np.int32)
            odometer[0] = start
            while odometer[0] < stop:
                deals.count(odometer, stop, totals)
                yield int(odometer[0])

        size = len(ranges[widest].cards)
        chunk = -(-size // min(math.ceil(self.seconds / _CHUNK_SECONDS), _MOST_CHUNKS))
        totals = sum_chunks(add_deals, size, chunk, (4, len(order)), workers, progress)
        return self.as_shares(totals[:, np.argsort(order)], [holes.unit for holes in ranges])
