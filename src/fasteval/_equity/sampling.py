"""Sampled equity, to a number of trials or to a standard error."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.sampling import RUNOUTS_PER_DEAL, Sampler
from fasteval._equity.dealing import prepare_dealing
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._equity.wheels import turn_freely, wheels
from fasteval._model.cards import BOARD_SIZE

_DEALS_PER_BATCH = (1, 8, 128)  # the choices
_FEWEST_BATCHES = 512  # for the standard error itself to be well known
_MANY_TRIALS = 25_000  # for fewer, the choice of batch saves no time worth having
_UNSEEN_DEALS = 2  # unlike all that were drawn, which a standard error allows for
_USUAL_SPREAD = 0.3  # of one trial
_CHUNKS_PER_ROUND = 1 << 12
# Rough seconds on one core.
_CHUNK_SECONDS = 1e-3
_PLAYING_PER_SEAT = 35e-9  # one deal


class Goal(NamedTuple):
    """One of the two."""

    stderr: float | None  # of the least certain seat
    trials: int | None = None

    @property
    def likely_trials(self) -> float:
        return self.trials or (_USUAL_SPREAD / (self.stderr or 1)) ** 2


class Sampling:
    """A spot that is ready to be sampled."""

    def __init__(self, spot: Players, weights: Floats, goal: Goal) -> None:
        order = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")
        self._goal, self._seats = goal, np.argsort(order)
        self._runouts = RUNOUTS_PER_DEAL if len(spot.board) < BOARD_SIZE else 1
        self._turns_freely = turn_freely(weights)
        self._batch_choices = self._list_batch_choices()

        slots, rows = wheels(weights[order], spot.board), [row.tobytes() for row in weights[order]]
        dealing = prepare_dealing(slots, deals=goal.likely_trials / self._batch_choices[0])
        twins = [rows.index(row) for row in rows]
        self._dealing_seconds = dealing.seconds
        self._sampler = Sampler(slots, dealing.dealer, spot.board, spot.out_of_deck, twins)

    def seconds(self) -> float:
        """Roughly how long it takes to reach the goal's standard error, whatever the seed."""
        return self._quickest_batch[0] if self._dealing_seconds < math.inf else math.inf

    def run(self, seed: int, workers: int, progress: Progress | None) -> Equity:
        if self._dealing_seconds == math.inf:
            raise fault("too_rare", "players")
        target, trials = self._goal
        has_choice = len(self._batch_choices) > 1
        batch = self._quickest_batch[1] if has_choice else self._batch_choices[0]
        chunk = batch * math.ceil(_CHUNK_SECONDS / self._batch_seconds(batch))
        wanted = trials or batch * _FEWEST_BATCHES
        sums, done, shown = np.zeros((7, len(self._seats))), 0, 0.0

        def add_trials(start: int, stop: int, totals: Floats) -> None:
            self._sampler.sample(seed, done + start, done + stop, batch, totals)

        def report(fraction: float) -> None:
            nonlocal shown
            if progress:  # until the first round is in, the length of the job is unknown
                reached = (done + fraction * size) / wanted if trials or done else 0
                progress(shown := max(shown, min(reached, 0.99)))

        while True:
            size = min(wanted - done, chunk * _CHUNKS_PER_ROUND)
            sums += sum_chunks(add_trials, size, chunk, sums.shape, workers, report)
            done += size
            variance = _variance_of_mean(sums, -(-done // batch))
            stderr = np.minimum(np.sqrt(variance + (self._unseen_trials(batch) / done) ** 2), 0.5)
            if done >= wanted and (target is None or stderr.max() <= target):
                break
            if target is not None:
                needed = self._trials_needed(variance.max() * done, batch)
                # An early estimate is rough, so stop short of it and look again.
                needed *= 0.9 if needed > 4 * done else 1.005
                wanted = batch * int(max(needed, done) / batch + 1)
        equity, win, tie = sums[:3, self._seats] / sums[6, self._seats]
        return Equity(equity, win, tie, stderr[self._seats], exact=False, trials=done)

    def _list_batch_choices(self) -> list[int]:
        """In trials. Long batches save time while the wheels turn, and waste it if they stick."""
        trials = self._goal.likely_trials
        lengths = [deals * self._runouts for deals in _DEALS_PER_BATCH]
        # So short that unseen deals add little to the standard error, even if whole batches stick.
        longest = math.sqrt(trials) / 20
        if trials >= _MANY_TRIALS and self._turns_freely:
            longest = trials / _FEWEST_BATCHES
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
            sums = np.zeros((7, len(self._seats)))
            self._sampler.sample(0, 0, batches * batch, batch, sums)
            variance = _variance_of_mean(sums, batches).max() * batches * batch
            found.append((self._trials_needed(variance, batch) / batch * seconds, batch))
        return min(found)

    def _batch_seconds(self, batch: int) -> float:
        deals = math.ceil(batch / self._runouts) + 3  # for the shuffle and the sums
        return self._dealing_seconds + deals * len(self._seats) * _PLAYING_PER_SEAT

    def _unseen_trials(self, batch: int) -> int:
        """A rare deal shows in no spread until it is drawn. This is how many trials it may sway."""
        return _UNSEEN_DEALS * (min(batch, self._runouts) if self._turns_freely else batch)

    def _trials_needed(self, variance: float, batch: int) -> float:
        """Solves variance / trials + (unseen / trials)² = stderr²."""
        stderr, unseen = self._goal.stderr or 1, self._unseen_trials(batch)
        return (variance + math.hypot(variance, 2 * unseen * stderr)) / (2 * stderr**2)


def _variance_of_mean(sums: Floats, batches: int) -> Floats:
    """From the spread between batches, which are independent as the trials within one are not."""
    share, _, _, share_squared, share_by_size, size_squared, size = sums
    mean = share / size
    spread = np.maximum(share_squared - 2 * mean * share_by_size + mean**2 * size_squared, 0)
    variance: Floats = spread * batches / max(batches - 1, 1) / size**2
    return variance
