"""Lays ranges out as wheels for the sampler: a few turns of one give an even mix of strengths."""

from itertools import count
from math import gcd

import numpy as np

from fasteval._base.types import Array, Floats
from fasteval._equity.deal_graph import Holes
from fasteval._model.cards import CARDS
from fasteval._ranges.combos import CELLS, COMBOS, HIGH, LOW, cell_places
from fasteval._scoring.many import evaluate_many

_FAIR_PART = 0.1
_FEWEST_SLOTS = 6  # as many as the sampler looks ahead
# Unrelated irrational steps, so that no two seats' wheels turn together.
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 19, 23, 29, 31, 37, 41, 43, 47, 53]) % 1


def wheels(weights: Floats, board: tuple[int, ...]) -> list[Holes]:
    """The slots of a wheel for each row of weights."""
    by_strength = _by_strength(board)
    found = []
    for row, step in zip(weights, _STEPS[: len(weights)], strict=True):
        combos = by_strength[row[by_strength] > 0]
        # Heavy combos get several slots, so that the wheel seldom passes over one.
        copies = np.maximum(np.rint(row[combos] / row[combos].mean()), 1).astype(np.intp)
        slots = np.repeat(combos, copies)
        slots = np.tile(slots[_spread(len(slots), step)], -(-_FEWEST_SLOTS // len(slots)))
        found.append(Holes(COMBOS[slots], row[slots] / np.bincount(slots)[slots]))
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


def turn_freely(weights: Floats) -> bool:
    """Whether the ranges keep a fair part of their weight when others take their busiest cards.

    Two that do not may hold each other still for a whole batch.
    """
    ranges = weights[np.count_nonzero(weights, axis=1) > 1]
    by_cards = np.zeros((len(ranges), CARDS, CARDS))
    by_cards[:, HIGH, LOW] = by_cards[:, LOW, HIGH] = ranges
    left, seats = by_cards.sum(axis=2), np.arange(len(ranges))
    for _ in range(2 * len(ranges) - 2):
        busiest = left.argmax(axis=1)
        left -= by_cards[seats, busiest]
        left[seats, busiest] = 0
    kept = left.clip(min=0).sum(axis=1) / 2  # each combo is counted under both its cards
    return int(np.count_nonzero(kept < _FAIR_PART * ranges.sum(axis=1))) < 2
