"""Multilevel splitting, for Omaha ranges: a partial deal gets many tries at the next seat.

_core/sample/splitting.pxi has the method. This chooses the numbers of tries.
"""

import math
from typing import NamedTuple

from fasteval._base.watch import checkpoint
from fasteval._core.sample import DEALS_PER_BATCH, SplittingSampler
from fasteval._equity import costs
from fasteval._equity.question import Question
from fasteval._equity.sample.monte_carlo import FEWEST_BATCHES, MonteCarlo, twins_among
from fasteval._equity.sample.rejection import play_seconds, seating

_MOST_TRIES = 1 << 17  # of a seat's rehearsal, which allows for odds of 2,000 to one
_PILOT_BATCHES = 96


class _Way(NamedTuple):
    """To deal one seat."""

    from_deck: bool
    fit: float  # the chance that a try does
    seconds: float  # for one that does
    least_odds: float  # of either way


class Splitting(MonteCarlo):
    least_seconds = costs.SHORT_JOB
    sampler: SplittingSampler

    @staticmethod
    def applies(question: Question) -> bool:
        """It cannot stop at a given number of trials."""
        spot = question.spot
        drawn = sum(not held._weights.is_random for held in spot.ranges)
        return drawn > 0 and not spot.variant.has_combos and not question.goal.trials

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, (self.order, sources) = question.spot, seating(question)
        twins = twins_among([spot.seats[seat] for seat in self.order])
        self.sampler = sampler = SplittingSampler(question, self.order, twins, sources)
        self.seconds = self.batch_seconds = math.inf
        ways = []
        for at, source in enumerate(sources):
            if not (way := self._way_to_deal(at, source.list_effort * costs.TRY_LIST)):
                return
            ways.append(way)

        # As in Neyman's allocation, a seat is dealt the more often, the less that costs.
        seconds = [way.seconds for way in ways]
        seconds[-1] += play_seconds(question) + costs.GATHER_DEAL
        deals = [DEALS_PER_BATCH * math.sqrt(seconds[-1] / each) for each in seconds]
        for at, way in enumerate(ways):
            sampler.choose(at, way.from_deck, deals[at] / way.fit / (deals[at - 1] if at else 1))
        sampler.batch = DEALS_PER_BATCH * sampler.runouts
        # A rare hole that leaves the others more room can lead to about so many deals.
        sampler.cluster = sampler.runouts * max([way.least_odds for way in ways[1:]], default=1)
        self.batch_seconds = sum(map(math.prod, zip(deals, seconds, strict=True)))
        self.dealing_seconds = self.batch_seconds / DEALS_PER_BATCH - play_seconds(question)
        batches = sampler.trials_to_goal(_PILOT_BATCHES) / sampler.batch
        self.seconds = costs.SHORT_JOB + max(batches, FEWEST_BATCHES) * self.batch_seconds

    def _way_to_deal(self, at: int, list_seconds: float) -> _Way | None:
        checkpoint()
        by_list = self.sampler.rehearse(at, False, _MOST_TRIES)
        may_gain = by_list < list_seconds / costs.TRY_DECK
        by_deck = self.sampler.rehearse(at, True, _MOST_TRIES if may_gain else 0)
        if not (best := max(by_list, by_deck)):
            return None
        if by_deck / costs.TRY_DECK > by_list / list_seconds:
            return _Way(True, by_deck, costs.TRY_DECK / by_deck, 1 / best)
        self.sampler.rehearse(at, False, _MOST_TRIES)  # as the next seat goes on from the last deals
        return _Way(False, by_list, list_seconds / by_list, 1 / best)
