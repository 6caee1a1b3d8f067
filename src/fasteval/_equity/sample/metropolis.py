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
_FIRST_MOVES, _MOVES_PER_TRIAL = 4, (0.3, 0.3, 0.3, 0.7, 1, 1.5)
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
        fit = least_fit(spot)
        self._offers = _FIRST_MOVES / fit, _MOVES_PER_TRIAL[len(spot.board)] / fit
        first, later = (CHAIN_COUNT * seats**2 * costs.CHAIN_OFFER * each for each in self._offers)
        step = later + CHAIN_COUNT * seats * costs.CHAIN_SEAT
        # The first look must not use up the time.
        longest = min(question.goal.seconds / 2 / FEWEST_BATCHES, costs.LONGEST_STEP / 2)
        steps = max(min(_steps(question), int(longest / step)), 1)
        self._batch, self._playing = steps * CHAIN_COUNT, first + steps * step
        batches = max(question.goal.likely_trials / self._batch, FEWEST_BATCHES)
        self.seconds = costs.SHORT_JOB + batches * self._playing

    def run(self, workers: int, progress: Progress | None) -> Equity:
        question = self.question
        self.order, twins, cycles, dealing = cycles_for(question, self._batch)
        self.sampler = MetropolisSampler(
            question, self.order, twins, dealing.dealer, cycles, *self._offers
        )
        self.sampler.batch, self.sampler.cluster = self._batch, self.sampler.runouts
        self.batch_seconds = dealing.seconds + self._playing
        return super().run(workers, progress)


def _steps(question: Question) -> int:
    return min(round(question.goal.likely_trials / 2 / FEWEST_BATCHES / CHAIN_COUNT), _MOST_STEPS)
