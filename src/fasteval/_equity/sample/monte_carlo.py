"""What the samplers share: they run batches until they reach a number of trials or an error."""

import math
from collections.abc import Sequence

from fasteval._base.messages import fault
from fasteval._base.threads import sum_chunks
from fasteval._base.types import Progress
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
    sampler: Sampler

    def run(self, workers: int, progress: Progress | None) -> Equity:
        if self.batch_seconds == math.inf:
            raise fault("too_rare", "players")
        sampler, self._shown = self.sampler, 0.0
        if self.batch_seconds or self.question.patience is not None:
            first_look = FEWEST_BATCHES if self.batch_seconds else PILOT_BATCHES
            sampler.restart(self.question.seed(), first_look)
        while sampler.done < sampler.wanted:
            if self.batch_seconds:
                self._run_round(math.ceil(_CHUNK_SECONDS / self.batch_seconds), workers, progress)
            else:
                sampler.advance()
                self._report(sampler.done, progress)
        equity, win, tie, stderr, low = sampler.results(self.order)
        variant = self.question.spot.variant
        return equity_from([equity, win, tie, low], variant, stderr, sampler.done)

    def _run_round(self, chunk_batches: int, workers: int, progress: Progress | None) -> None:
        sampler = self.sampler
        chunk = sampler.batch * chunk_batches
        size = min(sampler.wanted - sampler.done, chunk * _CHUNKS_PER_ROUND)

        def report(fraction: float) -> None:
            # Until the first round is in, the length of the job is unknown.
            is_known = self.question.goal.trials or sampler.done
            self._report(sampler.done + fraction * size if is_known else 0, progress)

        shape = len(self.order), ESTIMATE_SIZE
        sampler.add(sum_chunks(sampler.sample, size, chunk, shape, workers, report), size)

    def _report(self, trials: float, progress: Progress | None) -> None:
        if progress:
            self._shown = max(self._shown, min(trials / self.sampler.wanted, 0.99))
            progress(self._shown)


def twins_among(players: Sequence[object]) -> list[int]:
    """For each, the first that is equal to it. Those have one equity, and pool their results."""
    return [players.index(player) for player in players]
