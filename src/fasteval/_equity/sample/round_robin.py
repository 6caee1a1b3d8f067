"""One hole against random hands, stratified: a round robin pairs off the whole deck into holes."""

import math

from fasteval._core.sample import RoundRobinSampler, RowSolver
from fasteval._equity.question import Question
from fasteval._equity.sample.monte_carlo import MonteCarlo


class RoundRobin(MonteCarlo):
    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        has_one_hole = question.hero_only and len(spot.holes) == 1 and spot.variant.has_combos
        return has_one_hole and all(held._weights.is_random for held in spot.ranges)

    def __init__(self, question: Question) -> None:
        self.question = question
        self.order = list(range(len(question.spot.seats)))
        self.sampler = RoundRobinSampler(question, self.order, self.order)
        # Where the deck is thick enough for it, no other sampler is quicker.
        self.seconds = 0 if self.sampler.is_short() else math.inf

    @staticmethod
    def row_solver(question: Question) -> RowSolver:
        seats = list(range(len(question.spot.seats)))
        return RoundRobinSampler(question, seats, seats)
