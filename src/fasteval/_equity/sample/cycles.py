"""Lays two-card ranges out as cycles, on which any few neighbours are an even mix of strengths.

Systematic and Metropolis sampling both move along them, from a fair deal that a dealer draws.
"""

from itertools import count
from math import gcd

import numpy as np

from fasteval._base.types import Array, Floats
from fasteval._equity.feasibility import dealable_weights
from fasteval._equity.players import Players, once_per_spot
from fasteval._equity.question import Question
from fasteval._equity.sample.deal_graph import Slots
from fasteval._equity.sample.lookahead import Dealing, prepare_dealing
from fasteval._equity.sample.monte_carlo import twins_among
from fasteval._model.cards import CARDS
from fasteval._ranges.combos import CELLS, COMBOS, HIGH, LOW, by_card, cell_places
from fasteval._scoring.many import evaluate_many

_FAIR_PART = 0.1
_FEWEST_SLOTS = 6  # as many as the sampler looks ahead
# Unrelated irrational steps, so that no two seats' cycles move together.
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 19, 23, 29, 31, 37, 41, 43, 47, 53]) % 1


def cycles_for(question: Question, batch: int) -> tuple[list[int], list[int], list[Slots], Dealing]:
    """The seats from the narrowest, and in that order their twins and cycles; and their dealer."""
    weights = dealable_weights(question.spot)
    order = np.argsort(np.count_nonzero(weights, axis=1), kind="stable").tolist()
    by_strength = _by_strength(question.spot.board)
    cycles = [_cycle(weights[seat], by_strength, _STEPS[at]) for at, seat in enumerate(order)]
    twins = twins_among([weights[seat].tobytes() for seat in order])
    deals = question.goal.likely_trials / batch

    def dealing_time(seconds_each: float) -> float:
        return min(question.goal.seconds_for(deals * seconds_each), question.timeout)

    return order, twins, cycles, prepare_dealing(cycles, dealing_time)


def _cycle(weights: Floats, by_strength: Array, step: float) -> Slots:
    combos = by_strength[weights[by_strength] > 0]
    # Heavy combos get several slots, so that a seat seldom passes over one.
    copies = np.maximum(np.rint(weights[combos] / weights[combos].mean()), 1).astype(np.intp)
    slots = np.repeat(combos, copies)
    slots = np.tile(slots[_spread(len(slots), step)], -(-_FEWEST_SLOTS // len(slots)))
    return Slots(COMBOS[slots], weights[slots] / np.bincount(slots)[slots])


def _by_strength(board: tuple[int, ...]) -> Array:
    """The combos in a rough order. Any order gives a fair sample; a better one, a smaller error."""
    if len(board) < 3:
        return np.argsort(cell_places()[CELLS], kind="stable")
    return np.argsort(evaluate_many(COMBOS, np.array(board), blocked="zero"), kind="stable")


def _spread(size: int, step: float) -> Array:
    """Every position once, going round in strides of about `step` of the whole."""
    stride = next(stride for stride in count(round(size * step)) if gcd(stride, size) == 1)
    return np.arange(size) * stride % size


@once_per_spot
def move_freely(spot: Players) -> bool:
    """Whether the ranges keep a fair part of their weight when others take their busiest cards.

    Two that do not may hold each other still for a whole batch.
    """
    weights = dealable_weights(spot)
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


@once_per_spot
def least_fit(spot: Players) -> float:
    """Roughly the chance that a hole fits the other seats, for the seat where that is least."""
    weights = dealable_weights(spot)
    chances = weights / weights.sum(axis=1, keepdims=True)
    unused = 1 - np.array([by_card(row) for row in chances])
    free = np.array([np.delete(unused, seat, axis=0).prod(axis=0) for seat in range(len(unused))])
    fit = (chances * free[:, HIGH] * free[:, LOW]).sum(axis=1).min()
    return round(float(fit), 2)  # so that the last digits of a sum never change a seeded result
