"""Runs a sampler's batches until they reach a number of trials or a standard error."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.estimates import ESTIMATE_SIZE, next_look, standard_error, summary
from fasteval._equity.goals import Goal
from fasteval._equity.results import Equity, equity_from
from fasteval._model.variant import Variant

FEWEST_BATCHES = 512  # for the standard error itself to be well known
_CHUNKS_PER_ROUND = 1 << 12
_CHUNK_SECONDS = 1e-3


class Batches(NamedTuple):
    """How a spot is sampled. The sampler has its seats in an order of its own."""

    play: Callable[[int, int, Floats], None]  # adds the trials from start to stop to the sums
    trials: int  # in each
    sway: int  # how many trials one deal may decide
    seconds: float  # for each, roughly
    seats: Array  # where each seat of the spot is in the sampler's order
    watched: Array  # those whose standard error the goal is for


def largest_variance(sums: Floats, watched: Array) -> float:
    return float(summary(sums)[-1, watched].max())


def run_batches(
    batches: Batches, goal: Goal, variant: Variant, workers: int, progress: Progress | None
) -> Equity:
    chunk = batches.trials * math.ceil(_CHUNK_SECONDS / batches.seconds)
    wanted = goal.trials or batches.trials * FEWEST_BATCHES
    sums, done, shown = np.zeros((len(batches.seats), ESTIMATE_SIZE)), 0, 0.0

    def add_trials(start: int, stop: int, totals: Floats) -> None:
        batches.play(done + start, done + stop, totals)

    def report(fraction: float) -> None:
        nonlocal shown
        if progress:  # until the first round is in, the length of the job is unknown
            reached = (done + fraction * size) / wanted if goal.trials or done else 0
            progress(shown := max(shown, min(reached, 0.99)))

    while done < wanted:
        size = min(wanted - done, chunk * _CHUNKS_PER_ROUND)
        sums += sum_chunks(add_trials, size, chunk, sums.shape, workers, report)
        done += size
        if goal.stderr:
            variance = largest_variance(sums, batches.watched)
            wanted = int(next_look(variance, batches.sway, goal.stderr, done, batches.trials))
    *shares, variances = summary(sums)[:, batches.seats]
    stderr = np.array([standard_error(variance, batches.sway, done) for variance in variances])
    return equity_from(shares, variant, stderr, done)
