"""Chooses the method for every question about equity, whoever asks it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from fasteval._base.messages import fault
from fasteval._base.watch import checkpoint
from fasteval._core.sample import CountedRows, RowSolver
from fasteval._equity import costs
from fasteval._equity.exact.counting import Counting, Exact
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.exact.known_hands import KnownHands
from fasteval._equity.exact.last_two import LastTwo
from fasteval._equity.exact.omaha_bitsets import OmahaBitsets
from fasteval._equity.exact.omaha_sweep import OmahaSweep
from fasteval._equity.exact.rank_pairs import RankPairs
from fasteval._equity.exact.three_ranges import ThreeRanges
from fasteval._equity.players import Players
from fasteval._equity.question import Goal, Method, Question
from fasteval._equity.sample.metropolis import Metropolis
from fasteval._equity.sample.rejection import Rejection, usual_seconds
from fasteval._equity.sample.round_robin import RoundRobin
from fasteval._equity.sample.splitting import Splitting
from fasteval._equity.sample.systematic import Systematic
from fasteval._equity.sample.tilting import Tilted
from fasteval._model.cards import NO_CARD
from fasteval._model.variant import Variant
from fasteval._ranges.value import Range

# Those that are quickest to weigh come first.
_COUNTED = (KnownHands, LastTwo, RankPairs, Enumeration, OmahaBitsets)
EXACT = (*_COUNTED, OmahaSweep, ThreeRanges)
SAMPLERS = (RoundRobin, Rejection, Splitting, Tilted, Metropolis, Systematic)

_ANY_GOAL = Goal(1)
_Method = TypeVar("_Method", bound=Method)


def plan(question: Question) -> Method:
    if question.patience == math.inf:
        return plan_exact(question)
    exact = None if question.patience is None else cheapest(EXACT, question)
    if exact and _needs_no_race(exact, question):
        return exact
    sampler, seconds = _cheapest_sampler(question)
    # Whether a job looks short may hang on the seed, and whether an answer is exact must not.
    if seconds < 2 * costs.SHORT_JOB and exact and exact.seconds <= usual_seconds(question):
        spot = question.spot
        _, seconds = _cheapest_sampler(question._replace(spot=spot.on(spot.board), rng=0))
    if question.patience is None or seconds < 2 * costs.SHORT_JOB:
        return sampler
    longest = min(seconds, question.timeout / costs.TIMEOUT_MARGIN, costs.LONGEST_JOB)
    exact = cheapest(EXACT, question._replace(patience=longest))
    return exact if exact and exact.seconds <= longest else sampler


def _cheapest_sampler(question: Question) -> tuple[Method, float]:
    sampler = cheapest(SAMPLERS, question)
    assert sampler, "rejection sampling applies to everything"
    return sampler, question.goal.seconds_for(sampler.seconds)


def _needs_no_race(exact: Exact, question: Question) -> bool:
    """Whether it is within the caller's patience, or no slower than a short sample would be."""
    if exact.seconds <= costs.ANY_SAMPLE:
        return True
    # Elsewhere exact methods often take longer than a close sample.
    size, board = question.spot.variant.hole_size, question.spot.board
    wait = (question.patience or 0) if size == 2 or (size == 4 and len(board) >= 3) else 0
    if RoundRobin.applies(question):
        sample = question.goal.likely_trials * costs.ROUND_ROBIN[len(board)]
    else:
        sample = usual_seconds(question)
    wait = max(wait, min(sample, costs.SHORT_JOB))
    return exact.seconds <= min(wait, question.timeout / costs.TIMEOUT_MARGIN)


def plan_small(question: Question, timeout: float) -> Counting | None:
    """What `plan` gives, if the spot's shape is enough to tell and the answer is one brief call.

    To plan such a spot takes as long as to answer it, so the plans of a few shapes are kept.
    """
    spot, patience = question.spot, question.patience
    if patience is None or (spot.ranges and not spot.variant.has_combos):
        return None
    is_patient = patience >= costs.LONGEST_STEP and timeout == math.inf
    board, dead = len(spot.board), len(spot.dead)
    return plan_shape(spot.shape, board, dead, spot.variant, question.hero_only, is_patient)


@lru_cache(32)
def plan_shape(
    seats: tuple[Range | None, ...],
    board: int,
    dead: int,
    variant: Variant,
    hero_only: bool,
    is_patient: bool,
) -> Counting | None:
    """A known hole is None."""
    unknown = (NO_CARD,)
    players = [unknown * variant.hole_size if seat is None else seat for seat in seats]
    spot = Players(players, unknown * board, unknown * dead, variant)
    exact = cheapest(_COUNTED, Question(spot, _ANY_GOAL, 0, None, hero_only))
    # With more seats, the methods that look at the cards may be quicker.
    unrivalled = costs.LONGEST_STEP if len(seats) == 2 else ThreeRanges.least_seconds
    longest = unrivalled if is_patient else costs.ANY_SAMPLE
    return exact.counting() if exact and exact.seconds <= longest else None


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
    best, seconds, until_done = None, math.inf, math.inf
    for kind in methods:
        if kind.least_seconds <= until_done and kind.applies(question):
            method = kind(question)
            if method.seconds <= seconds:
                best, seconds = method, method.seconds
                until_done = seconds if kind in EXACT else question.goal.seconds_for(seconds)
            if seconds < 2 * costs.ANY_SETUP:  # less than to weigh the others
                break
            checkpoint()
    return best


def plan_rows(question: Question) -> RowSolver | None:
    """For all rows of the spot's shape: the same ranges, and as many known cards in each place.

    The solver gives up on any row for which `plan` might choose otherwise.
    """
    exact = None if question.patience is None else cheapest(EXACT, question)
    if exact and _needs_no_race(exact, question):
        counting = exact.counting()
        return counting and CountedRows(counting.counter, counting.order, question.hero_only)
    if (question.patience or 0) >= costs.CLOSER_LOOK:
        return None
    return next(kind for kind in SAMPLERS if kind.applies(question)).row_solver(question)
