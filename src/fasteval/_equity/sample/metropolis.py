"""Metropolis sampling of two-card ranges: 256 chains of deals, one in each byte lane.

Each seat is offered other holes, and takes one that fits with a chance in proportion to its weight.
"""

from fasteval._base.types import Progress
from fasteval._core.sample import CHAIN_COUNT, MetropolisSampler
from fasteval._equity import costs
from fasteval._equity.question import Question
from fasteval._equity.results import Equity
from fasteval._equity.sample.cycles import cycles_for, least_fit, move_freely
from fasteval._equity.sample.monte_carlo import FEWEST_BATCHES, MonteCarlo

# How often the seat that is slowest to move changes its hole: at first, and then for each trial,
# by the size of the board. The fewer cards are to come, the more the holes decide.
_FIRST_MOVES, _MOVES_PER_TRIAL = 4, (0.2, 0.2, 0.3, 0.7, 1, 1.5)
_MOST_STEPS = 128  # of all chains, in a batch


class Metropolis(MonteCarlo):
    least_seconds = costs.SHORT_JOB

    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        if not spot.variant.has_combos or _steps(question) < costs.FEWEST_STEPS[len(spot.board)]:
            return False
        return least_fit(spot) >= costs.LEAST_FIT and move_freely(spot)

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, seats = question.spot, len(question.spot.seats)
        self._batch, fit = max(_steps(question), 1) * CHAIN_COUNT, least_fit(spot)
        self._offers = _FIRST_MOVES / fit, _MOVES_PER_TRIAL[len(spot.board)] / fit
        offers = CHAIN_COUNT * self._offers[0] + self._batch * self._offers[1]
        self._playing = seats * (
            self._batch * costs.CHAIN_SEAT + offers * seats * costs.CHAIN_OFFER
        )
        self.seconds = costs.SHORT_JOB + question.goal.likely_trials / self._batch * self._playing

    def run(self, workers: int, progress: Progress | None) -> Equity:
        question = self.question
        self.order, twins, cycles, dealing = cycles_for(question, self._batch)
        self.sampler = MetropolisSampler(question, twins, dealing.dealer, cycles, *self._offers)
        self.sampler.batch, self.sampler.cluster = self._batch, self.sampler.runouts
        self.batch_seconds = dealing.seconds + self._playing
        return super().run(workers, progress)


def _steps(question: Question) -> int:
    return min(round(question.goal.likely_trials / 2 / FEWEST_BATCHES / CHAIN_COUNT), _MOST_STEPS)
