"""The constants that decide how an all-in with ranges is counted.

Times are rough seconds on one core, and fixed, so that a choice never follows from a clock. A tuple
of six goes by the number of cards on the board.
"""

from fasteval._model.spots import Spot
from fasteval._model.variant import Variant

# How long an exact answer may take, a sample that was given no goal, and any sample.
PATIENCE, SAMPLING, LONGEST_JOB = 1, 1, 3600

# For each contender of a pot, times its hole cards less one: to count one deal's run-outs.
COUNT_PLAYER = (4e-6, 8e-6, 3e-6, 0.1e-6, 0.025e-6, 0.025e-6)
# For each hole card: to list one deal's outcomes, with more than three players or with a low.
LIST_CARD = (150e-6, 40e-6, 7e-6, 1.2e-6, 0.2e-6, 0.012e-6)
SCORE_CARD = 10e-9  # of a hole, at one showdown


def deal_seconds(spot: Spot, pots: list[int], by_outcome: bool) -> float:
    """For one deal's run-outs. `pots` has each one's number of contenders, the most first."""
    street, variant, players = len(spot.board), spot.variant, pots[0]
    if by_outcome and (players > 3 or variant.has_low):
        return max(players, 3) * variant.hole_size * LIST_CARD[street]
    counted = sum(pots) if by_outcome else players + len(pots) - 1
    return counted * (variant.hole_size - 1) * (1 + variant.has_low) * COUNT_PLAYER[street]


def showdown_seconds(variant: Variant, seats: int) -> float:
    return seats * variant.hole_size * (1 + variant.has_low) * SCORE_CARD
