"""The methods for an Omaha spot with ranges."""

from functools import partial
from math import prod

from fasteval._base.types import Progress
from fasteval._equity.deals import ExactMethod, count_deals, exact_equity, seconds_per_deal
from fasteval._equity.omaha.heads_up import hole_against_range, two_ranges
from fasteval._equity.omaha.ranges import dealable_holes
from fasteval._equity.omaha.sampling import Dealing, sample
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._ranges.value import has_ranges

__all__ = ["check_dealable", "count", "is_quick_to_count", "sample"]


def is_quick_to_count(spot: Players) -> bool:
    """A hole and a range from the flop on, and two ranges from the turn on."""
    ranges = spot.known.holes.count(())
    is_heads_up = len(spot.seats) == 2 and has_ranges(spot.variant)
    return is_heads_up and len(spot.board) >= 2 + ranges


def check_dealable(spot: Players) -> None:
    if is_quick_to_count(spot):
        dealable_holes(spot)
    else:
        Dealing(spot)


def count(spot: Players, workers: int, progress: Progress | None) -> Equity:
    if not has_ranges(spot.variant):
        raise spot.variant.lacks("exact equity of ranges; they are sampled")
    is_heads_up = len(spot.seats) == 2 and len(spot.board) >= 3
    if is_heads_up and any(spot.known.holes):
        return exact_equity(spot, ExactMethod(0, 0, lambda *_: hole_against_range(spot)), 1, None)
    ranges = dealable_holes(spot)
    deals = float(prod(len(holes.cards) for holes in ranges))
    if is_heads_up:
        method = ExactMethod(0, deals, partial(two_ranges, spot, ranges))
    else:
        method = ExactMethod(
            deals * seconds_per_deal(spot), deals, partial(count_deals, spot, ranges)
        )
    return exact_equity(spot, method, workers, progress)
