"""Sampled equity, to a number of trials or to a standard error."""

import numpy as np

from fasteval._core.sampling import Sampler
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._equity.wheels import wheels
from fasteval._errors import InputError
from fasteval._parallel import sum_chunks
from fasteval._types import Array, Floats, Progress

_SURVEY_TRIES = 200
_FEWEST_BATCHES = 512  # for the standard error itself to be well known
_CHUNKS_PER_ROUND = 1 << 12


def survey(spot: Players, weights: Floats) -> float:
    """An estimate of the weight of all deals. It is the same for the same input."""
    return _survey(_sampler(spot, weights)[0])[0]


def sampled_equity(
    spot: Players,
    weights: Floats,
    target: float | None,
    trials: int | None,
    seed: int,
    workers: int,
    progress: Progress | None,
) -> Equity:
    """Play `trials`, or else until no seat's standard error is above `target`."""
    sampler, order = _sampler(spot, weights)
    in_turn, cost = _choose_dealing(sampler, weights)
    wanted = trials or _first_trials(target or 1)
    batch = max(1, min(sampler.batch_trials, wanted // _FEWEST_BATCHES))
    chunk = batch * max(1, round(128 / cost))
    sums, done, shown = np.zeros((7, len(weights))), 0, 0.0

    def add_trials(start: int, stop: int, totals: Floats) -> None:
        sampler.sample(seed, done + start, done + stop, batch, in_turn, totals)

    def report(fraction: float) -> None:
        nonlocal shown
        if progress:  # until the first round is in, the length of the job is unknown
            reached = (done + fraction * size) / wanted if trials or done else 0
            progress(shown := max(shown, min(reached, 0.99)))

    while True:
        size = min(wanted - done, chunk * _CHUNKS_PER_ROUND)
        sums += sum_chunks(add_trials, size, chunk, sums.shape, workers, report)
        done += size
        stderr = _standard_errors(sums, done, batch)
        if done >= wanted and (target is None or stderr.max() <= target):
            break
        if target is not None:
            needed = done * (stderr.max() / target) ** 2
            # An early estimate is rough, so stop short of it and look again.
            needed *= 0.9 if needed > 4 * done else 1.005
            wanted = batch * int(max(needed, done) / batch + 1)
    seats = np.argsort(order)
    equity, win, tie = sums[:3, seats] / sums[6, seats]
    return Equity(equity, win, tie, stderr[seats], exact=False, trials=done)


def _first_trials(target: float) -> int:
    """Enough to tell how many are needed. A fine target can afford the longest batches."""
    return 1 << (19 if target < 5e-4 else 17)


def _standard_errors(sums: Floats, trials: int, batch: int) -> Floats:
    """From the spread between batches, which are independent as the trials within one are not."""
    share, _, _, share_squared, share_by_size, size_squared, size = sums
    mean, batches = share / size, -(-trials // batch)
    if batches == 1:
        return np.full(len(mean), 0.5)
    spread = np.maximum(share_squared - 2 * mean * share_by_size + mean**2 * size_squared, 0)
    # A sample in which nothing varied still cannot vouch for more than one trial's worth.
    errors: Floats = np.maximum(np.sqrt(spread * batches / (batches - 1)) / size, 1 / trials)
    return errors


def _sampler(spot: Players, weights: Floats) -> tuple[Sampler, Array]:
    order = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")
    rows = [row.tobytes() for row in weights[order]]
    twins = [rows.index(row) for row in rows]
    return Sampler(wheels(weights[order], spot.board), spot.board, spot.dead, twins), order


def _survey(sampler: Sampler) -> tuple[float, float]:
    for tries in (_SURVEY_TRIES, 50 * _SURVEY_TRIES):
        weight, found = sampler.survey(tries)
        if found * tries >= 10 and weight > 1e-100:
            return weight, found
    raise InputError("these ranges fit together too rarely to sample; widen one of them")


def _choose_dealing(sampler: Sampler, weights: Floats) -> tuple[bool, float]:
    """Whether to deal seat by seat rather than reject clashes, and a batch's relative cost."""
    weight, found = _survey(sampler)
    tries = weights.sum(axis=1).prod() / weight
    steps = np.count_nonzero(weights) / found
    if tries < max(2000, steps):
        return False, 1 + tries * len(weights) / 2000
    return True, 1 + steps / 200
