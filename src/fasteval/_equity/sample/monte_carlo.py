"""What the samplers share: they run batches until they reach a number of trials or an error."""

import math
from collections.abc import Sequence

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.threads import run_chunks
from fasteval._base.types import Progress
from fasteval._base.watch import OutOfTime, checkpoint
from fasteval._core.sample import ESTIMATE_SIZE, Sampler
from fasteval._equity.question import Method
from fasteval._equity.results import Equity, equity_from

FEWEST_BATCHES = 512  # of a long job, for the standard error itself to be well known
PILOT_BATCHES = 32  # which give a rough one
_CHUNKS_PER_ROUND = 1 << 12
_CHUNK_SECONDS = 1e-3


class MonteCarlo(Method):
    order: list[int]  # the seats, as the sampler has them
    batch_seconds: float | None = None  # None for a job that one thread does by itself
    spent: float = 0  # seconds, on a preparation that is long enough to count
    sampler: Sampler

    def run(self, workers: int, progress: Progress | None) -> Equity:
        if self.batch_seconds == math.inf:
            raise fault("too_rare", "players")
        sampler, self._shown = self.sampler, 0.0
        if self.batch_seconds:
            sampler.restart(self.question.seed(), FEWEST_BATCHES)
            left = self.question.goal.seconds - self.spent
            sampler.affordable = max(left, 0) / self.batch_seconds * sampler.batch
        try:
            while sampler.done < sampler.wanted:
                if self.batch_seconds:
                    self._run_round(self.batch_seconds, workers, progress)
                else:
                    sampler.advance()
                    self._report(sampler.done, progress)
        except OutOfTime:
            if sampler.played[0] < PILOT_BATCHES or not sampler.played[1]:
                raise
        found = sampler.results()
        found.setflags(write=False)
        variant = self.question.spot.variant
        return equity_from(found[[0, 1, 2, 4]], variant, found[3], sampler.played[1])

    def _run_round(self, batch_seconds: float, workers: int, progress: Progress | None) -> None:
        """If it is cut short, the chunks that are done still count."""
        sampler = self.sampler
        chunk = sampler.batch * math.ceil(_CHUNK_SECONDS / batch_seconds)
        size = min(sampler.wanted - sampler.done, chunk * _CHUNKS_PER_ROUND)
        sums = np.zeros((-(-size // chunk), len(self.order), ESTIMATE_SIZE))
        played = []

        def sample(start: int, stop: int) -> None:
            sampler.sample(start, stop, sums[start // chunk])
            played.append(stop - start)

        def report(fraction: float) -> None:
            # Until the first round is in, the length of the job is unknown.
            is_known = self.question.goal.trials or sampler.done
            self._report(sampler.done + fraction * size if is_known else 0, progress)

        try:
            run_chunks(sample, size, chunk, workers, report)
        finally:
            sampler.add(sums.sum(axis=0), sum(played))

    def _report(self, trials: float, progress: Progress | None) -> None:
        if progress:
            self._shown = max(self._shown, min(trials / self.sampler.wanted, 0.99))
            progress(self._shown)
        checkpoint()


def twins_among(players: Sequence[object]) -> list[int]:
    """For each, the first that is equal to it. Those have one equity, and pool their results."""
    return [players.index(player) for player in players]
