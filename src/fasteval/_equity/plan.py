"""Chooses the method for every question about equity, whoever asks it."""

import math
from collections.abc import Sequence
from typing import TypeVar

from fasteval._base.messages import fault
from fasteval._core.sample import RowSolver
from fasteval._equity import costs
from fasteval._equity.exact.counting import Exact
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.exact.known_hands import KnownHands
from fasteval._equity.exact.omaha_bitsets import OmahaBitsets
from fasteval._equity.exact.omaha_sweep import OmahaSweep
from fasteval._equity.exact.rank_pairs import RankPairs
from fasteval._equity.exact.three_ranges import ThreeRanges
from fasteval._equity.question import Method, Question
from fasteval._equity.sample.metropolis import Metropolis
from fasteval._equity.sample.rejection import Rejection
from fasteval._equity.sample.round_robin import RoundRobin
from fasteval._equity.sample.systematic import Systematic

# Those that are quickest to weigh come first.
EXACT = (KnownHands, RankPairs, OmahaBitsets, OmahaSweep, Enumeration, ThreeRanges)
SAMPLERS = (RoundRobin, Rejection, Metropolis, Systematic)

_Method = TypeVar("_Method", bound=Method)


def plan(question: Question) -> Method:
    if question.patience == math.inf:
        return plan_exact(question)
    exact = None
    if question.patience is not None:
        exact = cheapest(EXACT, question)
        if exact and exact.seconds <= question.patience * _is_worth_a_wait(question):
            return exact
    sampler = cheapest(SAMPLERS, question)
    assert sampler, "rejection sampling applies to everything"
    return exact if exact and exact.seconds <= min(sampler.seconds, costs.LONGEST_JOB) else sampler


def _is_worth_a_wait(question: Question) -> bool:
    """Elsewhere only enumeration is exact, and it often takes longer than a close sample."""
    size, board = question.spot.variant.hole_size, question.spot.board
    return size == 2 or (size == 4 and len(board) >= 3)


def plan_exact(question: Question) -> Exact:
    spot = question.spot
    if not (method := cheapest(EXACT, question)):
        raise spot.variant.lacks("exact equity of ranges with so many holes; they are sampled")
    if method.seconds > costs.LONGEST_JOB:
        showdowns, hours = Enumeration(question).deals * spot.runouts, method.seconds / 3600
        raise fault("too_slow", "method", showdowns=f"{showdowns:.1e}", hours=f"{hours:,.0f}")
    return method


def cheapest(methods: Sequence[type[_Method]], question: Question) -> _Method | None:
    """Of equals, the last: if no sampler can do the job, that one has tried hardest."""
    best, seconds = None, math.inf
    for kind in methods:
        if kind.least_seconds <= seconds and kind.applies(question):
            method = kind(question)
            if method.seconds <= seconds:
                best, seconds = method, method.seconds
    return best


def plan_rows(question: Question) -> RowSolver:
    """For rows that differ from the spot only in the hero's hole, the board and the dead cards.

    The solver gives up on any row for which `plan` might choose otherwise.
    """
    for kind in SAMPLERS if question.patience is None else EXACT:
        if kind.applies(question) and (solver := kind.row_solver(question)):
            return solver
    return RowSolver()
