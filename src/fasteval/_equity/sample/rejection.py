"""Rejection sampling, for any variant: a clash starts the deal again.

A short job draws from ranges as they are kept. A long one adds Gibbs sampling where deals are dear.
"""

import math
from typing import Any

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Array, Progress
from fasteval._core.sample import RejectionSampler, RowSolver, Source, short_batch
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
from fasteval._equity.sample.tilting import fit_tolls, tilted, with_shared_tokens
from fasteval._ranges.holes import HoleList
from fasteval._ranges.value import Range

_DRAWS_PER_STEP, _MOST_STEPS = 500_000, 40  # of a long rehearsal
_MOST_JOINT_ROWS = 1 << 21


class Rejection(MonteCarlo):
    sampler: RejectionSampler

    @staticmethod
    def applies(question: Question) -> bool:
        return True

    def __init__(self, question: Question) -> None:
        self.question = question
        self.order, sources = _seating(question)
        self.sampler = _sampler(question, self.order, sources)
        if self.sampler.is_short():
            self.seconds = self.sampler.work * costs.DRAW
            return
        if not question.spot.variant.has_combos:  # for which other methods deal better
            self.sampler = self._prepared_for_spot(len(sources))
        self.seconds = self._plan_long_job() if self.sampler.draws < math.inf else math.inf

    def run(self, workers: int, progress: Progress | None) -> Equity:
        if self.seconds == math.inf:
            raise fault("no_deal_found", "players")
        if self.sampler.uses_gibbs and self.seconds > costs.LONGEST_JOB:
            raise fault("too_rare", "players")
        return super().run(workers, progress)

    @staticmethod
    def row_solver(question: Question) -> RowSolver:
        return _sampler(question, *_seating(question))

    def _plan_long_job(self) -> float:
        """Returns its seconds. With Gibbs sampling one deal may decide a batch, so it is short."""
        sampler, seats = self.sampler, len(self.order)
        trials = self.question.goal.likely_trials
        most = 4 * short_batch(trials) / sampler.runouts
        deals = int(min(sampler.draws / seats / costs.DRAWS_TO_REDRAW, most))
        if deals > 1:
            sampler.uses_gibbs = True
            sampler.batch = sampler.cluster = deals * sampler.runouts
            draws = 2 * sampler.draws
        else:
            deals = max(int(min(trials / FEWEST_BATCHES, sampler.batch) / sampler.runouts), 1)
            sampler.batch = deals * sampler.runouts
            draws = deals * sampler.draws
        self.batch_seconds = draws * costs.DRAW + deals * seats * _play_seconds(self.question)
        if self.batch_seconds * PILOT_BATCHES < costs.SHORT_JOB:
            trials = sampler.trials_to_goal(PILOT_BATCHES)
        elif self.question.spot.variant.has_combos and not self.question.goal.trials:
            trials *= sampler.cluster  # the seats may stick, and another method has a pilot run
        return max(trials / sampler.batch, FEWEST_BATCHES) * self.batch_seconds

    def _prepared_for_spot(self, drawn: int) -> RejectionSampler:
        """Without blocked holes; and where the heavy holes clash, from joint or tilted lists."""
        spot = self.question.spot
        seats = self.order[len(spot.holes) :][:drawn]
        ranges = [held for seat in seats if isinstance(held := spot.seats[seat], Range)]

        def rehearsed(sources: list[Source], steps: int, **kind: Any) -> RejectionSampler:
            sampler = _sampler(self.question, self.order, sources, **kind)
            sampler.is_short()
            sampler.rehearse(_DRAWS_PER_STEP, steps)
            return sampler

        live = {
            held: Source(spot.live(seat) if can_list(held) else None, held._weights)
            for held, seat in dict(zip(ranges[::-1], seats[::-1], strict=True)).items()
        }
        is_uneven = any(held._weights.is_uneven for held in live)
        plain = rehearsed([live[held] for held in ranges], 1 if is_uneven else _MOST_STEPS)
        if not is_uneven or plain.draws <= costs.DRAWS_TO_TILT:
            return plain
        lists = list(map(spot.live, seats))
        if joint := _joint_sources(lists):
            other = rehearsed(joint, 1, is_joint=True)
        else:
            lists = with_shared_tokens(lists)
            tolls = fit_tolls(lists)
            distinct = {id(holes): holes for holes in lists}
            sources = {key: Source(tilted(holes, tolls)) for key, holes in distinct.items()}
            other = rehearsed([sources[id(holes)] for holes in lists], _MOST_STEPS, tolls=tolls)
        return other if other.draws < plain.draws else plain


def _source(held: Range) -> Source | None:
    """None for a random hand, which comes off the deck."""
    if held._weights.is_random:
        return None
    return Source(prepared(listed, held) if can_list(held) else None, held._weights)


def _seating(question: Question) -> tuple[list[int], list[Source]]:
    """Known holes, ranges from the narrowest, and then random hands; and the ranges' sources."""
    known, drawn, random = [], [], []
    for seat, player in enumerate(question.spot.seats):
        if isinstance(player, tuple):
            known.append(seat)
        elif source := prepared(_source, player):
            drawn.append((len(player), seat, source))
        else:
            random.append(seat)
    drawn.sort()
    return known + [seat for _, seat, _ in drawn] + random, [source for _, _, source in drawn]


def _play_seconds(question: Question) -> float:
    """For each seat of a deal."""
    return costs.PLAY_HOLE * question.spot.variant.hole_size / 2


def _sampler(
    question: Question, order: list[int], sources: list[Source], **kind: Any
) -> RejectionSampler:
    twins = twins_among([question.spot.seats[seat] for seat in order])
    in_draws = _play_seconds(question) / costs.DRAW, costs.SHORT_JOB / costs.DRAW
    return RejectionSampler(question, twins, sources, *in_draws, **kind)


def _joint_sources(lists: list[HoleList]) -> list[Source]:
    """Every deal, unless they are too many. The first seat's list has the deals' weights."""
    columns: list[Array] = []
    used, log_weights = np.zeros(1, np.uint64), np.zeros(1)
    for cards, weights, _ in lists:
        if len(used) * len(cards) > _MOST_JOINT_ROWS:
            return []
        deals, fitting = np.nonzero(used[:, None] & cards == 0)
        if not len(deals):
            raise fault("no_deal", "players")
        columns = [*(column[deals] for column in columns), cards[fitting]]
        used = used[deals] | cards[fitting]
        log_weights = log_weights[deals] + np.log(weights[fitting])
    weights, even = np.exp(log_weights - log_weights.max()), np.ones(len(used))
    return [Source(HoleList(cards, even if at else weights)) for at, cards in enumerate(columns)]
