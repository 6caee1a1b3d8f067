"""Multilevel splitting, for Omaha ranges: a partial deal gets many tries at the next seat.

_core/sample/splitting.pxi has the method. This chooses the numbers of tries.
"""

import math

from fasteval._base.watch import checkpoint
from fasteval._core.sample import SplittingSampler
from fasteval._equity import costs
from fasteval._equity.question import Question
from fasteval._equity.sample.monte_carlo import FEWEST_BATCHES, MonteCarlo, twins_among
from fasteval._equity.sample.rejection import play_seconds, seating

_MOST_TRIES = 1 << 17  # of a seat's rehearsal, which allows for odds of 2,000 to one
_DEALS_PER_BATCH = 16
_PILOT_BATCHES = 96


class Splitting(MonteCarlo):
    least_seconds = costs.SHORT_JOB
    sampler: SplittingSampler

    @staticmethod
    def applies(question: Question) -> bool:
        """It cannot stop at a given number of trials."""
        return not question.spot.variant.has_combos and not question.goal.trials

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, (self.order, sources) = question.spot, seating(question)
        twins = twins_among([spot.seats[seat] for seat in self.order])
        self.sampler = sampler = SplittingSampler(question, self.order, twins, sources)
        self.seconds = self.batch_seconds = math.inf
        ways = [way for at in range(len(sources)) if (way := self._way_to_deal(at))]
        if not 0 < len(ways) == len(sources):
            return

        # As in Neyman's allocation, a seat is dealt the more often, the less that costs.
        seconds = [(costs.TRY_DECK if deck else costs.TRY_LIST) / fit for deck, fit, _ in ways]
        seconds[-1] += play_seconds(question)
        deals = [_DEALS_PER_BATCH * math.sqrt(seconds[-1] / each) for each in seconds]
        for at, (from_deck, fit, _) in enumerate(ways):
            sampler.choose(at, from_deck, deals[at] / fit / (deals[at - 1] if at else 1))
        sampler.batch = _DEALS_PER_BATCH * sampler.runouts
        # A rare hole that leaves the others more room can lead to about so many deals.
        sampler.cluster = sampler.runouts * max([odds for _, _, odds in ways[1:]], default=1)
        self.batch_seconds = sum(map(math.prod, zip(deals, seconds, strict=True)))
        batches = sampler.trials_to_goal(_PILOT_BATCHES) / sampler.batch
        self.seconds = costs.SHORT_JOB + max(batches, FEWEST_BATCHES) * self.batch_seconds

    def _way_to_deal(self, at: int) -> tuple[bool, float, float] | None:
        """Whether from the deck, the chance that such a try fits, and the odds at best."""
        checkpoint()
        by_list = self.sampler.rehearse(at, False, _MOST_TRIES)
        by_deck = self.sampler.rehearse(at, True, _MOST_TRIES if by_list < 0.1 else 0)
        if not (by_list or by_deck):
            return None
        from_deck = by_deck / costs.TRY_DECK > by_list / costs.TRY_LIST
        if not from_deck:  # the next seat rehearses on the deals that were found last
            self.sampler.rehearse(at, False, _MOST_TRIES)
        return from_deck, by_deck if from_deck else by_list, 1 / max(by_list, by_deck)
