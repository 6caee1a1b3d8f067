"""The exact methods for an Omaha spot with ranges, and when they serve unasked."""

from functools import partial
from math import prod

from fasteval._base.types import Progress
from fasteval._equity.deals import (
    AUTO_SECONDS,
    ExactMethod,
    count_deals,
    exact_equity,
    seconds_per_deal,
)
from fasteval._equity.drawing import Drawing
from fasteval._equity.hole_lists import dealable_holes, listed_holes
from fasteval._equity.omaha.heads_up import hole_against_range, two_ranges
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._ranges.holes import HoleList
from fasteval._ranges.value import has_ranges


def is_quick_to_count(spot: Players) -> bool:
    """A hole and a range, or a table with few deals, on a flop; and two ranges on a turn."""
    if not has_ranges(spot.variant) or len(spot.board) < 3:
        return False
    if len(spot.seats) == 2:
        return any(spot.known.holes) or len(spot.board) > 3
    return _deals(listed_holes(spot)) * seconds_per_deal(spot) <= AUTO_SECONDS


def _deals(ranges: list[HoleList]) -> float:
    """At most."""
    return float(prod(len(holes.cards) for holes in ranges))


def check_dealable(spot: Players) -> None:
    if is_quick_to_count(spot):
        dealable_holes(spot)
    else:
        Drawing(spot).require_deal()


def count(spot: Players, workers: int, progress: Progress | None) -> Equity:
    if not has_ranges(spot.variant):
        raise spot.variant.lacks("exact equity of ranges; they are sampled")
    if len(spot.seats) > 2 or len(spot.board) < 3:
        ranges = dealable_holes(spot)
        deals, run = _deals(ranges), partial(count_deals, spot, ranges)
        method = ExactMethod(deals * seconds_per_deal(spot), deals, run)
    elif any(spot.known.holes):
        method = ExactMethod(0, 0, lambda *_: hole_against_range(spot))
    else:
        method = ExactMethod(0, 0, partial(two_ranges, spot, dealable_holes(spot)))
    return exact_equity(spot, method, workers, progress)
