"""Lays ranges out as wheels for the sampler: a few turns of one give an even mix of strengths."""

from itertools import count
from math import gcd

import numpy as np

from fasteval._evaluation import evaluate_many
from fasteval._ranges.combos import CELLS, COMBOS, HIGH, LOW, by_card, cell_places
from fasteval._types import Array, CardArray, Floats

Wheel = tuple[CardArray, Floats, Floats]  # each slot's combo, weight and price

_FEWEST_SLOTS = 6  # as many as the sampler looks ahead
# Unrelated irrational steps, so that no two seats' wheels turn together.
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 19, 23, 29, 31]) % 1


def wheels(weights: Floats, board: tuple[int, ...]) -> list[Wheel]:
    """One for each row of weights."""
    by_strength, prices = _by_strength(board), _prices(weights)
    found = []
    for row, step in zip(weights, _STEPS, strict=False):
        combos = by_strength[row[by_strength] > 0]
        # Heavy combos get several slots, so that the wheel seldom passes over one.
        copies = np.maximum(np.rint(row[combos] / row[combos].mean()), 1).astype(np.intp)
        slots = np.repeat(combos, copies)
        slots = np.tile(slots[_spread(len(slots), step)], -(-_FEWEST_SLOTS // len(slots)))
        found.append((COMBOS[slots], row[slots] / np.bincount(slots)[slots], prices[slots]))
    return found


def _by_strength(board: tuple[int, ...]) -> Array:
    """The combos in a rough order. Any order gives a fair sample; a better one, a smaller error."""
    if len(board) < 3:
        return np.argsort(cell_places()[CELLS], kind="stable")
    return np.argsort(evaluate_many(COMBOS, np.array(board), blocked="zero"), kind="stable")


def _spread(size: int, step: float) -> Array:
    """Every position once, going round in strides of about `step` of the whole."""
    stride = next(stride for stride in count(round(size * step)) if gcd(stride, size) == 1)
    return np.arange(size) * stride % size


def _prices(weights: Floats) -> Floats:
    """Factors for the combos under which, on average, no card is wanted by more than one seat."""
    prices = np.ones(52)
    for _ in range(200):
        offers = weights * prices[HIGH] * prices[LOW]
        demand = by_card((offers / offers.sum(axis=1, keepdims=True)).sum(axis=0))
        if demand.max() < 1.05:
            break
        prices /= np.maximum(demand, 1)
    return prices[HIGH] * prices[LOW]
