"""Short samples, which are not worth preparing for."""

import numpy as np

from fasteval._core.quick_sampling import QuickSampler
from fasteval._equity.goals import Goal
from fasteval._equity.players import Players, prepared
from fasteval._equity.results import Equity
from fasteval._ranges.value import Range


def quick_sample(spot: Players, goal: Goal, seed: int) -> Equity | None:
    """None if the job turns out to be long, or the ranges to fit together rarely."""
    holes = [seat for seat in spot.seats if isinstance(seat, tuple)]
    ranges = [prepared(seat) for seat in spot.seats if isinstance(seat, Range)]
    found = np.empty((len(spot.seats), 4))  # the known holes first
    sampler = QuickSampler(ranges, seed, *goal, hero_only=False)
    if not (trials := sampler.sample(holes, spot.board, spot.dead, spot.variant, found)):
        return None
    order = sorted(range(len(found)), key=lambda seat: not isinstance(spot.seats[seat], tuple))
    by_seat = np.empty((4, len(found)))
    by_seat[:, order] = found.T
    equity, win, tie, stderr = by_seat
    return Equity(equity, win, tie, stderr, exact=False, trials=trials)
