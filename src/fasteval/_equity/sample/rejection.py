"""Rejection sampling, for any variant: a clash starts the deal again.

A short job draws from ranges as they are kept. A long one adds Gibbs sampling where deals are dear.
"""

import math
from typing import Any

from fasteval._base.messages import fault
from fasteval._base.types import Progress
from fasteval._base.watch import checkpoint
from fasteval._core.sample import RUNOUTS_PER_DEAL, RejectionSampler, RowSolver, Source, short_batch
from fasteval._equity import costs
from fasteval._equity.players import can_list, listed, prepared
from fasteval._equity.question import Question
from fasteval._equity.results import Equity
from fasteval._equity.sample.monte_carlo import (
    FEWEST_BATCHES,
    PILOT_BATCHES,
    MonteCarlo,
    twins_among,
)
from fasteval._model.cards import BOARD_SIZE
from fasteval._ranges.value import Range


class Rejection(MonteCarlo):
    sampler: RejectionSampler

    @staticmethod
    def applies(question: Question) -> bool:
        return True

    def __init__(self, question: Question) -> None:
        self.question = question
        self.order, sources = seating(question)
        self.sampler = self.new_sampler(sources)
        if self.sampler.is_short():
            self.seconds = self.sampler.work * costs.DRAW
            return
        self.sampler.restart(0, 0)  # so that its cost is the same for any seed
        self.sampler.is_short()
        self.seconds = self.plan_long_job()

    def run(self, workers: int, progress: Progress | None) -> Equity:
        if self.seconds == math.inf:
            raise fault("no_deal_found", "players")
        if self.sampler.uses_gibbs and self.seconds > costs.LONGEST_JOB:
            raise fault("too_rare", "players")
        return super().run(workers, progress)

    @staticmethod
    def row_solver(question: Question) -> RowSolver:
        return _sampler(question, *seating(question))

    def new_sampler(self, sources: list[Source], **kind: Any) -> RejectionSampler:
        return _sampler(self.question, self.order, sources, **kind)

    def may_redraw(self) -> bool:
        """Where splitting applies, it is quicker than Gibbs sampling."""
        return self.question.spot.variant.has_combos or bool(self.question.goal.trials)

    def plan_long_job(self) -> float:
        """Returns its seconds. With Gibbs sampling one deal may decide a batch, so it is short."""
        sampler, seats = self.sampler, len(self.order)
        if sampler.draws == math.inf:
            return math.inf
        trials = self.question.goal.likely_trials
        most = 4 * short_batch(trials) / sampler.runouts
        deals = int(min(sampler.draws / seats / costs.DRAWS_TO_REDRAW, most))
        if deals > 1 and self.may_redraw():
            sampler.uses_gibbs = True
            sampler.batch = sampler.cluster = deals * sampler.runouts
            draws = 2 * sampler.draws
        else:
            deals = max(int(min(trials / FEWEST_BATCHES, sampler.batch) / sampler.runouts), 1)
            sampler.batch = deals * sampler.runouts
            draws = deals * sampler.draws
        self.batch_seconds = draws * costs.DRAW + deals * play_seconds(self.question)
        if self.batch_seconds * PILOT_BATCHES < costs.SHORT_JOB:
            trials = sampler.trials_to_goal(PILOT_BATCHES)
        elif self.question.spot.variant.has_combos and not self.question.goal.trials:
            trials *= sampler.cluster  # the seats may stick, and another method has a pilot run
        return max(trials / sampler.batch, FEWEST_BATCHES) * self.batch_seconds


def usual_seconds(question: Question) -> float:
    """From the spot's shape alone, and as if few holes clashed."""
    spot = question.spot
    deals = question.goal.likely_trials / (RUNOUTS_PER_DEAL if len(spot.board) < BOARD_SIZE else 1)
    return costs.ANY_SAMPLE + deals * (play_seconds(question) + 2 * len(spot.seats) * costs.DRAW)


def _source(held: Range) -> Source | None:
    """None for a random hand, which comes off the deck."""
    if held._weights.is_random:
        return None
    return Source(prepared(listed, held) if can_list(held) else None, held._weights)


def seating(question: Question) -> tuple[list[int], list[Source]]:
    """Known holes, ranges from the narrowest, and then random hands; and the ranges' sources."""
    known, drawn, random = [], [], []
    for seat, player in enumerate(question.spot.seats):
        checkpoint()
        if isinstance(player, tuple):
            known.append(seat)
        elif source := prepared(_source, player):
            drawn.append((len(player), seat, source))
        else:
            random.append(seat)
    drawn.sort()
    return known + [seat for _, seat, _ in drawn] + random, [source for _, _, source in drawn]


def play_seconds(question: Question) -> float:
    """For one deal."""
    seats, size = len(question.spot.seats), question.spot.variant.hole_size
    if len(question.spot.board) == BOARD_SIZE:
        shuffles = any(held._weights.is_random for held in question.spot.ranges)
        deal = costs.PLAY_DEAL if shuffles else costs.PLAY_RIVER
        return deal + seats * costs.PLAY_RIVER_SEAT[size]
    return costs.PLAY_DEAL + seats * costs.PLAY_SEAT[size]


def _sampler(
    question: Question, order: list[int], sources: list[Source], **kind: Any
) -> RejectionSampler:
    twins = twins_among([question.spot.seats[seat] for seat in order])
    in_draws = play_seconds(question) / costs.DRAW, costs.SHORT_JOB / costs.DRAW
    return RejectionSampler(question, order, twins, sources, *in_draws, **kind)
