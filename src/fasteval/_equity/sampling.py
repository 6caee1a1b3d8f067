"""Long samples, to a number of trials or to a standard error."""

import math
from functools import cached_property

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Floats, Progress
from fasteval._core.estimates import ESTIMATE_SIZE, short_batch, trials_needed
from fasteval._core.sampling import RUNOUTS_PER_DEAL, CrowdSampler, Sampler, WheelSampler
from fasteval._equity.batches import FEWEST_BATCHES, Batches, largest_variance, run_batches
from fasteval._equity.crowds import plan_crowd
from fasteval._equity.dealing import prepare_dealing
from fasteval._equity.goals import Goal
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._equity.wheels import turn_freely, wheels
from fasteval._model.cards import BOARD_SIZE

_DEALS_PER_BATCH = (1, 8, 128)  # the choices
_MANY_TRIALS = 25_000  # for fewer, the choice of batch saves no time worth having
_PLAYING_PER_SEAT = 35e-9  # rough seconds for one deal


class Sampling:
    """A spot that is ready for a long sample.

    The goal's standard error is that of the least certain seat, or with `hero_only` of the first.
    """

    def __init__(self, spot: Players, weights: Floats, goal: Goal, hero_only: bool = False) -> None:
        order = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")
        self._goal, self._variant, self._seats = goal, spot.variant, np.argsort(order)
        self._watched = self._seats[:1] if hero_only else self._seats
        self._runouts = RUNOUTS_PER_DEAL if len(spot.board) < BOARD_SIZE else 1
        self._turns_freely = turn_freely(weights)
        self._crowd = None
        if self._turns_freely:
            self._crowd = plan_crowd(weights, len(spot.board), goal.likely_trials)
        self._batch_choices = [self._crowd.batch] if self._crowd else self._list_batch_choices()

        slots, rows = wheels(weights[order], spot.board), [row.tobytes() for row in weights[order]]
        dealing = prepare_dealing(slots, deals=goal.likely_trials / self._batch_choices[0])
        twins = [rows.index(row) for row in rows]
        self._dealing_seconds = dealing.seconds
        given = dealing.dealer, twins, slots, spot.board, spot.dead, spot.variant
        self._sampler: Sampler = (
            CrowdSampler(*given, self._crowd.first_offers, self._crowd.offers)
            if self._crowd
            else WheelSampler(*given)
        )

    def seconds(self) -> float:
        """Roughly how long it takes to reach the goal's standard error, whatever the seed."""
        return self._quickest_batch[0] if self._dealing_seconds < math.inf else math.inf

    def run(self, seed: int, workers: int, progress: Progress | None) -> Equity:
        if self._dealing_seconds == math.inf:
            raise fault("too_rare", "players")
        has_choice = len(self._batch_choices) > 1
        batch = self._quickest_batch[1] if has_choice else self._batch_choices[0]

        def play(start: int, stop: int, sums: Floats) -> None:
            self._sampler.sample(seed, start, stop, batch, sums)

        costs = self._sway(batch), self._batch_seconds(batch)
        batches = Batches(play, batch, *costs, self._seats, self._watched)
        return run_batches(batches, self._goal, self._variant, workers, progress)

    def _list_batch_choices(self) -> list[int]:
        """In trials. Long batches save time while the wheels turn, and waste it if they stick."""
        trials = self._goal.likely_trials
        lengths = [deals * self._runouts for deals in _DEALS_PER_BATCH]
        longest = short_batch(trials)  # in case whole batches stick
        if trials >= _MANY_TRIALS and self._turns_freely:
            longest = trials / FEWEST_BATCHES
        elif trials >= _MANY_TRIALS and self._goal.stderr:
            return lengths
        whole_deals = int(longest // self._runouts) * self._runouts
        return [min(whole_deals or math.ceil(longest), lengths[-1])]

    @cached_property
    def _quickest_batch(self) -> tuple[float, int]:
        """The seconds that the goal takes, and the batch that is that quick, from a short trial."""
        found = []
        for batch in self._batch_choices:
            seconds = self._batch_seconds(batch)
            batches = int(min(0.1 / (self._goal.stderr or 1), 0.1 / seconds, 2000)) + 2
            sums = np.zeros((len(self._seats), ESTIMATE_SIZE))
            self._sampler.sample(0, 0, batches * batch, batch, sums)
            per_trial = largest_variance(sums, self._watched) * batches * batch
            needed = trials_needed(per_trial, self._sway(batch), self._goal.stderr or 1)
            found.append((needed / batch * seconds, batch))
        return min(found)

    def _batch_seconds(self, batch: int) -> float:
        if self._crowd:
            return self._dealing_seconds + self._crowd.seconds
        deals = math.ceil(batch / self._runouts) + 3  # for the shuffle and the sums
        return self._dealing_seconds + deals * len(self._seats) * _PLAYING_PER_SEAT

    def _sway(self, batch: int) -> int:
        """How many trials one deal may decide."""
        return min(batch, self._runouts) if self._turns_freely else batch
