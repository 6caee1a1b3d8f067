"""Decides whether a long sample can be played as a crowd of deals, and how."""

from typing import NamedTuple

import numpy as np

from fasteval._base.types import Floats
from fasteval._core.sampling import DEALS_IN_CROWD
from fasteval._equity.batches import FEWEST_BATCHES
from fasteval._ranges.combos import HIGH, LOW, by_card

_LEAST_FIT = 0.05  # below which too many offers are refused
# How often the seat that is slowest to move changes its hole: at first, and then for each trial,
# by the size of the board. The fewer cards are to come, the more the holes decide.
_FIRST_MOVES, _MOVES_PER_TRIAL = 4, (0.2, 0.2, 0.3, 0.7, 1, 1.5)
# Steps of the whole crowd in a batch. With fewer, wheels are quicker, and most so before the flop.
_FEWEST_STEPS, _MOST_STEPS = (4, 4, 4, 1, 1, 1), 128
_SECONDS_PER_SEAT = 2e-9  # roughly, in each trial


class CrowdPlan(NamedTuple):
    batch: int  # in trials
    first_offers: float
    offers: float
    seconds: float  # roughly, for a batch


def plan_crowd(weights: Floats, board_size: int, trials: float) -> CrowdPlan | None:
    """For ranges that turn freely. None if the job is too short, or offers seldom fit."""
    steps = min(round(trials / 2 / FEWEST_BATCHES / DEALS_IN_CROWD), _MOST_STEPS)
    if steps < _FEWEST_STEPS[board_size] or (fit := _least_fit(weights)) < _LEAST_FIT:
        return None
    batch, offers = steps * DEALS_IN_CROWD, _MOVES_PER_TRIAL[board_size] / fit
    return CrowdPlan(batch, _FIRST_MOVES / fit, offers, batch * len(weights) * _SECONDS_PER_SEAT)


def _least_fit(weights: Floats) -> float:
    """Roughly the chance that an offer fits the other seats, for the seat where that is least."""
    chances = weights / weights.sum(axis=1, keepdims=True)
    unused = 1 - np.array([by_card(row) for row in chances])
    free = np.array([np.delete(unused, seat, axis=0).prod(axis=0) for seat in range(len(unused))])
    fit = (chances * free[:, HIGH] * free[:, LOW]).sum(axis=1).min()
    return round(float(fit), 2)  # so that the last digits of a sum never change a seeded result
