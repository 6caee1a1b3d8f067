"""Circular systematic sampling of two-card ranges, which finds a hole that fits however rare.

Each seat moves along its cycle of combos. Neighbours there differ in strength, so luck cancels.
"""

import math

from fasteval._core.sample import RUNOUTS_PER_DEAL, SystematicSampler, short_batch
from fasteval._equity import costs
from fasteval._equity.question import Question
from fasteval._equity.sample.cycles import cycles_for, least_fit, move_freely
from fasteval._equity.sample.metropolis import Metropolis
from fasteval._equity.sample.monte_carlo import FEWEST_BATCHES, PILOT_BATCHES, MonteCarlo
from fasteval._model.cards import BOARD_SIZE

_DEALS_PER_BATCH = (1, 8, 128)  # the choices
_MANY_TRIALS = 25_000  # for fewer, the choice of batch saves no time worth having


class Systematic(MonteCarlo):
    least_seconds = costs.CYCLES_PAY

    @staticmethod
    def applies(question: Question) -> bool:
        """It is dear to weigh: Metropolis sampling is quicker, and random hands never clash."""
        spot = question.spot
        may_clash = not all(held._weights.is_random for held in spot.ranges)
        return spot.variant.has_combos and may_clash and not Metropolis.applies(question)

    def __init__(self, question: Question) -> None:
        self.question = question
        self._runouts = RUNOUTS_PER_DEAL if len(question.spot.board) < BOARD_SIZE else 1
        self._moves_freely = move_freely(question.spot)
        self._per_seat = costs.CYCLE_SEAT + costs.CYCLE_SLOT / max(least_fit(question.spot), 0.01)
        choices = self._batch_choices()
        self.order, twins, cycles, self.dealing = cycles_for(question, choices[0])
        self.sampler = SystematicSampler(question, self.order, twins, self.dealing.dealer, cycles)
        self.seconds = self.batch_seconds = math.inf
        self.spent = self.dealing.spent
        if self.dealing.seconds < math.inf:
            seconds, batch = min((self._seconds_with(batch), batch) for batch in choices)
            self.seconds = costs.SHORT_JOB + seconds
            self._use(batch)

    def _batch_choices(self) -> list[int]:
        """In trials. Long batches save time while the seats move, and waste it if they stick."""
        goal = self.question.goal
        lengths = [deals * self._runouts for deals in _DEALS_PER_BATCH]
        longest = short_batch(goal.likely_trials)  # in case whole batches stick
        if goal.likely_trials >= _MANY_TRIALS and self._moves_freely:
            longest = goal.likely_trials / FEWEST_BATCHES
        elif goal.likely_trials >= _MANY_TRIALS and goal.stderr:
            return lengths
        whole_deals = int(longest // self._runouts) * self._runouts
        return [min(whole_deals or math.ceil(longest), lengths[-1])]

    def _use(self, batch: int) -> float:
        """Returns the seconds for one."""
        self.sampler.batch = batch
        self.sampler.cluster = min(batch, self._runouts) if self._moves_freely else batch
        deals = math.ceil(batch / self._runouts) + 3  # for the shuffle and the sums
        self.batch_seconds = self.dealing.seconds + deals * len(self.order) * self._per_seat
        return self.batch_seconds

    def _seconds_with(self, batch: int) -> float:
        """From a pilot run that takes a small part of the job."""
        seconds, stderr = self._use(batch), self.question.goal.stderr or 1
        batches = PILOT_BATCHES
        longest = min(self.question.goal.seconds / 20, 0.1)
        if not self._moves_freely:  # then a rare batch may hold most of the variance
            batches = int(min(0.1 / stderr, longest / seconds, 2000)) + 2
        self.spent += batches * seconds
        return max(self.sampler.trials_to_goal(batches) / batch, FEWEST_BATCHES) * seconds
