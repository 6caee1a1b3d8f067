"""Decides whether ranges can be dealt together, and says why not."""

from contextlib import AbstractContextManager
from itertools import combinations
from math import prod
from typing import NoReturn

import numpy as np

from fasteval._base.arguments import generator
from fasteval._base.errors import InputError
from fasteval._base.messages import fault
from fasteval._base.types import Array, Floats
from fasteval._base.watch import checkpoint
from fasteval._core.exact import LEAST_WEIGHT
from fasteval._equity.players import Players, once_per_spot
from fasteval._model.cards import CARDS
from fasteval._ranges.combos import HIGH, LOW, by_card, unblocked
from fasteval._ranges.holes import HoleList

_MOST_STEPS = 2000
# The codes that say that ranges cannot be dealt together.
NO_DEAL = ("range_blocked", "too_few_holes", "no_deal", "no_deal_found")


def refuse(spot: Players) -> NoReturn:
    """Say why an exact method found no weight in any deal."""
    if spot.variant.has_combos:
        dealable_weights(spot)
    elif prod(holes.weights.min() for holes in dealable_holes(spot)) > LEAST_WEIGHT:
        raise fault("no_deal", "players")
    raise fault("too_light", "players")


def dealable_holes(spot: Players) -> list[HoleList]:
    """Each seat's live holes, once it is known that any two seats fit together."""
    ranges = spot.live_holes()
    if any(always_clash(one.cards, other.cards) for one, other in combinations(ranges, 2)):
        raise fault("no_deal", "players")
    return ranges


def always_clash(one: Array, other: Array) -> bool:
    fewer, more = sorted((one, other), key=len)
    for hole in fewer:
        checkpoint()
        if not (more & hole).all():
            return False
    return True


@once_per_spot
def dealable_weights(spot: Players) -> Floats:
    """For two-card holes: without combos that clash with all of another range, and scaled to 1."""
    weights = spot.weights()
    live = weights > 0
    sizes = live.sum(axis=1)
    if not _Search(thorough=False).finds_deal(live):
        _check_supply(live)
        if not _Search(thorough=True).finds_deal(live):
            raise fault("no_deal", "players")

    for seat in np.flatnonzero(sizes <= 101):  # no two cards block more combos than that
        others = np.arange(len(live)) != seat
        live[others] &= unblocked(live[seat].astype(float)) > 0
    kept = weights * live
    scaled: Floats = kept / kept.max(axis=1, keepdims=True)
    return scaled


class skipping_no_deal(AbstractContextManager[None]):
    """Ends the block quietly if its board leaves the ranges no deal."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        return isinstance(error, InputError) and error.code in NO_DEAL


def _most_holes(ranges: Array) -> int:
    """How many of these ranges' combos can be dealt at once: half their Tutte matrix's rank."""
    matrix = np.zeros((CARDS, CARDS))
    matrix[HIGH, LOW] = ranges.any(axis=0) * generator(0).uniform(1, 2, len(HIGH))
    return int(np.linalg.matrix_rank(matrix - matrix.T)) // 2


def _check_supply(live: Array) -> None:
    """Find the fewest seats whose ranges, even pooled, are too few for them."""
    for count in range(2, len(live) + 1):
        checked = set()
        for seats in combinations(range(len(live)), count):
            checkpoint()
            pool = live[list(seats)].max(axis=0, keepdims=True)
            if pool.tobytes() not in checked and (most := _most_holes(pool)) < count:
                raise fault("too_few_holes", "players", seats, count=count, most=most)
            checked.add(pool.tobytes())


class _Search:
    """Deals the narrowest range first, from the cards that the others want least."""

    def __init__(self, thorough: bool) -> None:
        self.thorough = thorough
        self.failures: set[bytes] = set()

    def finds_deal(self, live: Array) -> bool:
        checkpoint()
        sizes = live.sum(axis=1)
        # Each hole blocks at most 101 combos.
        if len(live) == 1 or all(size > 101 * at for at, size in enumerate(sorted(sizes))):
            return bool(sizes.all())
        if not sizes.all() or live.tobytes() in self.failures:
            return False
        if self.thorough and _most_holes(live) < len(live):
            return self._fail(live)
        seat = int(sizes.argmin())
        others, choices = np.delete(live, seat, axis=0), np.flatnonzero(live[seat])
        demand = by_card((others / np.delete(sizes, seat)[:, None]).sum(axis=0))
        choices = choices[np.argsort(demand[HIGH[choices]] + demand[LOW[choices]], kind="stable")]
        for combo in choices[: None if self.thorough else 1]:
            free = np.ones(CARDS, bool)
            free[[HIGH[combo], LOW[combo]]] = False
            if self.finds_deal(others & free[HIGH] & free[LOW]):
                return True
        return self._fail(live)

    def _fail(self, live: Array) -> bool:
        self.failures.add(live.tobytes())
        if len(self.failures) > _MOST_STEPS:
            raise fault("no_deal_found", "players")
        return False
