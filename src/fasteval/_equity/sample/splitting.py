"""Multilevel splitting, for Omaha ranges: a partial deal gets many tries at the next seat.

_core/sample/splitting.pxi has the method, which is fair with any numbers of tries. This chooses
them from a rehearsal. What ranges mostly compete for is aces, so the importance of a partial deal
goes by how many it leaves.
"""

import math
from typing import NamedTuple

import numpy as np

from fasteval._base.types import Array, Floats
from fasteval._base.watch import checkpoint
from fasteval._core.sample import DEALS_PER_BATCH, Source, SplittingSampler, aces_in
from fasteval._equity import costs
from fasteval._equity.question import Question
from fasteval._equity.sample.monte_carlo import FEWEST_BATCHES, MonteCarlo, twins_among
from fasteval._equity.sample.rejection import play_seconds, seating

_STATES = 5  # from no ace left to four
_MOST_TRIES, _FEWEST_FITS = 1 << 16, 32  # of a seat's rehearsal, so odds of up to 2,000 to one
_MOST_NEGLECT = 16  # a state gets at least so small a part of the usual effort
_REHEARSALS = (192, 4096)  # the fits from each state: the second finds the rarer states
_PILOT_BATCHES = 128


class _Seat(NamedTuple):
    from_deck: bool
    seconds: float  # for a try
    fits: Floats  # the chance that a try does, by the state before it and after
    least_odds: float  # of either way to try, from the best state


class Splitting(MonteCarlo):
    least_seconds = costs.SHORT_JOB
    sampler: SplittingSampler

    @staticmethod
    def applies(question: Question) -> bool:
        """It cannot stop at a given number of trials."""
        spot = question.spot
        is_drawn = not all(held._weights.is_random for held in spot.ranges)
        return is_drawn and not spot.variant.has_combos and not question.goal.trials

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, (self.order, sources) = question.spot, seating(question)
        twins = twins_among([spot.seats[seat] for seat in self.order])
        self.sampler = SplittingSampler(question, self.order, twins, sources)
        for wanted in _REHEARSALS:
            self._wanted = wanted
            self._plan(sources)
            is_hard = self.sampler.cluster >= _MOST_NEGLECT * self.sampler.runouts
            if self.seconds < costs.LONG_SPLITTING or not (is_hard or self.seconds == math.inf):
                break

    def _plan(self, sources: list[Source]) -> None:
        sampler, question = self.sampler, self.question
        self.seconds = self.batch_seconds = math.inf
        seats, decks = [], np.array([sampler.first_deck], np.uint64)
        first = np.bincount(aces_in(decks), minlength=_STATES).astype(float)
        for at, source in enumerate(sources):
            seat, decks = self._rehearse(at, source, decks)
            if not seat:
                return
            seats.append(seat)
        playing = play_seconds(question) + costs.GATHER_DEAL
        if self._allocate(seats, first, playing):
            self.batch_seconds = DEALS_PER_BATCH * (self.dealing_seconds + playing)
            batches = sampler.trials_to_goal(_PILOT_BATCHES) / sampler.batch
            self.seconds = costs.SHORT_JOB + max(batches, FEWEST_BATCHES) * self.batch_seconds

    def _rehearse(self, at: int, source: Source, decks: Array) -> tuple[_Seat | None, Array]:
        """From each state by itself, so that the rare ones are known too. It gives new decks."""
        sampler, states = self.sampler, aces_in(decks)
        richest, list_seconds = decks[states == states.max()], source.list_effort * costs.TRY_LIST
        found, tries = sampler.rehearse(at, False, richest, self._wanted, _MOST_TRIES)
        by_list, by_deck = len(found) / tries, 0.0
        if by_list < list_seconds / costs.TRY_DECK:
            found, tries = sampler.rehearse(at, True, richest, self._wanted, _MOST_TRIES)
            by_deck = len(found) / tries
        from_deck = by_deck / costs.TRY_DECK > by_list / list_seconds

        fits, reached = np.zeros((_STATES, _STATES)), []
        for state in np.unique(states):
            checkpoint()
            found, tries = sampler.rehearse(
                at, from_deck, decks[states == state], self._wanted, _MOST_TRIES
            )
            fits[state] = np.bincount(aces_in(found), minlength=_STATES) / tries
            reached.append(found)
        best = max(by_list, by_deck, fits.sum(axis=1).max())
        if best < _FEWEST_FITS / _MOST_TRIES or not fits.any():
            return None, decks
        seconds = costs.TRY_DECK if from_deck else list_seconds
        return _Seat(from_deck, seconds, fits, 1 / best), np.concatenate(reached)

    def _allocate(self, seats: list[_Seat], first: Floats, playing: float) -> bool:
        """Neyman's allocation: effort goes by a try's spread, over the root of its cost."""
        chances = [first]  # of reaching each state before each seat, with one try at each
        for seat in seats:
            chances.append((chances[-1][:, None] * seat.fits).sum(axis=0))
        if not (whole := chances[-1].sum()):
            return False

        efforts: list[Floats] = []
        ahead, cluster = np.ones(_STATES), 1.0
        for seat, reach in zip(seats[::-1], chances[-2::-1], strict=True):
            spread = np.sqrt((seat.fits * ahead**2).sum(axis=1))
            ahead = (seat.fits * ahead).sum(axis=1)  # the chance of completing the deal
            effort = spread / np.sqrt(seat.seconds + (0 if efforts else playing) * ahead)
            usual = (effort * reach * ahead).sum() / whole
            if not efforts:
                efforts.append(np.full(_STATES, usual))  # whole deals all count alike
                effort = np.minimum(effort, usual)
            effort = np.where(reach > 0, np.maximum(effort, usual / _MOST_NEGLECT), effort.max())
            efforts.append(effort)
            # A rare hole that leaves the others more room can lead to about so many deals.
            cluster = max(cluster, usual / effort.min(), seat.least_odds * (seat is not seats[0]))

        scaled = np.array(efforts[::-1]) * DEALS_PER_BATCH / (whole * efforts[0][0])
        sampler, tries = self.sampler, (scaled * chances).sum(axis=1)
        sampler.choose([seat.from_deck for seat in seats], scaled)
        sampler.batch, sampler.cluster = (
            DEALS_PER_BATCH * sampler.runouts,
            cluster * sampler.runouts,
        )
        seconds = sum(seat.seconds * count for seat, count in zip(seats, tries, strict=False))
        self.dealing_seconds = float(seconds) / DEALS_PER_BATCH
        return True
