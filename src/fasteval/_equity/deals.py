"""Exact equity by counting every deal as known hands, and what all long exact methods share."""

from collections.abc import Callable, Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.enumeration import Deals
from fasteval._core.facing import ROUNDING
from fasteval._equity.players import Players
from fasteval._equity.results import LEAST_WEIGHT, Equity, equity_from
from fasteval._ranges.holes import HoleList

AUTO_SECONDS, MOST_SECONDS = 1, 3600  # that an exact answer may take unasked, and at all
# A sweep subtracts clashing deals from all deals, and loses digits if next to nothing is left.
LEAST_SWEEPABLE = 1e-4
_SECONDS_PER_SEAT = (4e-6, 8e-6, 4e-6, 0.1e-6, 0.02e-6, 0.02e-6)  # to count one deal, by street


class ExactMethod(NamedTuple):
    seconds: float  # on one core of a recent desktop CPU, judged from the input alone
    deals: float  # roughly
    # Gives each seat's (share, win, tie) and any low, summed over weighted deals and run-outs.
    run: Callable[[int, Progress | None], Floats]


def seconds_per_deal(spot: Players) -> float:
    return len(spot.seats) * spot.variant.hole_size / 2 * _SECONDS_PER_SEAT[len(spot.board)]


def exact_equity(
    spot: Players, method: ExactMethod, workers: int, progress: Progress | None
) -> Equity:
    if method.seconds > MOST_SECONDS:
        showdowns, hours = method.deals * spot.runouts, method.seconds / 3600
        raise fault("too_slow", "method", showdowns=f"{showdowns:.1e}", hours=f"{hours:,.0f}")
    totals = method.run(workers, progress)
    whole = totals[0].sum()
    if not whole > LEAST_WEIGHT:
        raise fault("too_light", "players")
    shares = np.clip(totals / whole, 0, 1)
    shares[shares < ROUNDING] = 0
    return equity_from(shares, spot.variant)


def count_deals(
    spot: Players, ranges: list[HoleList], workers: int, progress: Progress | None
) -> Floats:
    # The widest range goes first, to be split among threads; then narrow ones, to clash early.
    sizes = [len(holes.cards) for holes in ranges]
    order = np.roll(np.argsort(sizes, kind="stable"), 1)
    deals = Deals([ranges[seat] for seat in order], spot.board, spot.dead, spot.variant)

    def add_deals(start: int, stop: int, totals: Floats) -> Iterator[int]:
        odometer = np.zeros(len(order), np.int32)
        odometer[0] = start
        while odometer[0] < stop:
            deals.count(odometer, stop, totals)
            yield int(odometer[0])

    widest = max(sizes)
    totals = sum_chunks(add_deals, widest, -(-widest // 32), (4, len(order)), workers, progress)
    if not totals.any() and prod(holes.weights.min() for holes in ranges) > LEAST_WEIGHT:
        raise fault("no_deal", "players")
    return totals[:, np.argsort(order)]
