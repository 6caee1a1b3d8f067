"""Multilevel splitting, for Omaha ranges: a partial deal gets many tries at the next seat.

_core/sample/splitting.pxi has the method, which is fair with any efforts. This chooses them from a
rehearsal. What ranges mostly compete for is aces, so a partial deal's state is how many it leaves.

A hole too rare to be drawn may block far less than the usual ones, and so hold much of the answer.
The rehearsal also finds how well the later seats would fit after such a harmless hole. Efforts are
then high enough that it could lead to only so many deals, and the standard error allows for those.
"""

import math
from typing import NamedTuple

import numpy as np

from fasteval._base.arguments import generator
from fasteval._base.types import Array, Floats
from fasteval._base.watch import checkpoint
from fasteval._core.sample import DEALS_PER_BATCH, Source, SplittingSampler, aces_in
from fasteval._equity import costs
from fasteval._equity.question import Question
from fasteval._equity.sample.monte_carlo import FEWEST_BATCHES, MonteCarlo, twins_among
from fasteval._equity.sample.rejection import play_seconds, seating

_STATES = 5  # from no ace left to four
_MOST_TRIES = 1 << 15  # from each state
_FITS, _MORE_FITS, _HARMLESS_FITS = 192, 4096, 64  # that a rehearsal wants from each state
_CLUSTERS = 2.0 ** np.arange(14)  # the choices, in deals
_PILOT_BATCHES = 128


class _Seat(NamedTuple):
    """Its chances are those that a try fits, by the state before it and after."""

    from_deck: bool
    seconds: float  # for a try
    fits: Floats
    best_fits: Floats  # if the earlier holes are harmless, but for their aces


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
        self._root = np.array([self.sampler.first_deck], np.uint64)
        self._plan(sources, _FITS)
        if question.goal.seconds_for(self.seconds) > costs.LONG_SPLITTING:
            self._plan(sources, _MORE_FITS)  # which finds the rarer states

    def _plan(self, sources: list[Source], wanted: int) -> None:
        self.seconds = self.batch_seconds = math.inf
        seats, decks, sampler = [], self._root, self.sampler
        aces, others = _random_parts(self._root)
        for at, source in enumerate(sources):
            from_deck, seconds = self._way_to_try(at, source, decks)
            fits, decks = self._rehearse(at, from_deck, decks, wanted)
            if not len(decks):
                return
            left = len(aces) + len(others) - 2 - at * self.question.spot.variant.hole_size
            states = (state for state in range(len(aces)) if 0 <= left - state < len(others))
            harmless = np.concatenate([aces[state] | others[left - state] for state in states])
            best = self._rehearse(at, from_deck, harmless, _HARMLESS_FITS)[0] if at else fits
            unseen = np.diag(best.sum(axis=1) / _HARMLESS_FITS + 1 / _MOST_TRIES)
            seats.append(_Seat(from_deck, seconds, fits, np.maximum(best + unseen, fits)))

        playing = play_seconds(self.question) + costs.GATHER_DEAL
        self._allocate(seats, playing)
        if (
            batch_seconds := DEALS_PER_BATCH * (self.dealing_seconds + playing)
        ) < costs.LONGEST_STEP:
            self.batch_seconds = batch_seconds
            pilot = min(max(int(costs.SHORT_JOB / batch_seconds), 4), _PILOT_BATCHES)
            batches = sampler.trials_to_goal(pilot) / sampler.batch
            self.seconds = costs.SHORT_JOB + max(batches, FEWEST_BATCHES) * batch_seconds

    def _way_to_try(self, at: int, source: Source, decks: Array) -> tuple[bool, float]:
        """Whether from the deck, and the seconds for a try."""
        states, seconds = aces_in(decks), source.list_effort * costs.TRY_LIST
        richest = decks[states == states.max()]
        by_list = self._rehearse(at, False, richest, _FITS)[0].sum() / seconds
        if by_list * costs.TRY_DECK >= 1:
            return False, seconds
        by_deck = self._rehearse(at, True, richest, _FITS)[0].sum() / costs.TRY_DECK
        return (True, costs.TRY_DECK) if by_deck > by_list else (False, seconds)

    def _rehearse(
        self, at: int, from_deck: bool, decks: Array, wanted: int
    ) -> tuple[Floats, Array]:
        """From each state by itself, so that the rare ones are known too. It gives new decks."""
        states, fits, reached = aces_in(decks), np.zeros((_STATES, _STATES)), []
        for state in np.unique(states):
            checkpoint()
            own = decks[states == state]
            found, tries = self.sampler.rehearse(at, from_deck, own, wanted, _MOST_TRIES)
            fits[state] = np.bincount(aces_in(found), minlength=_STATES) / tries
            reached.append(found)
        return fits, np.concatenate(reached)

    def _allocate(self, seats: list[_Seat], playing: float) -> None:
        """Neyman's allocation: effort goes by a try's spread, over the root of its cost."""
        chances = [np.bincount(aces_in(self._root), minlength=_STATES) * 1.0]
        for seat in seats:  # of reaching each state, with one try at each seat
            chances.append((chances[-1][:, None] * seat.fits).sum(axis=0))
        whole = chances[-1].sum()

        efforts, at_best = np.zeros((2, len(seats), _STATES))
        ahead, best_ahead = np.ones((2, _STATES))  # the chance of completing the deal
        for at, seat in reversed(list(enumerate(seats))):
            spread, at_best[at] = np.sqrt((seat.fits * ahead**2).sum(axis=1)), best_ahead
            ahead, best_ahead = (
                (seat.fits * ahead).sum(axis=1),
                (seat.best_fits * best_ahead).sum(1),
            )
            efforts[at] = spread / np.sqrt(seat.seconds + playing * ahead * (seat is seats[-1]))
        last = (efforts[-1] * chances[-2] * seats[-1].fits.sum(axis=1)).sum() / whole
        efforts[-1] = np.minimum(efforts[-1], last)

        # By choice of cluster, and as parts of the effort of whole deals, which all count alike.
        choices = np.maximum(efforts / last, at_best / _CLUSTERS[:, None, None])
        per_try = np.array([seat.seconds for seat in seats])[:, None]
        seconds = (choices * chances[:-1] * per_try).sum(axis=(1, 2)) / whole
        sampler, goal = self.sampler, self.question.goal
        stderr = max(goal.stderr or 0, goal.roughest / 2)
        deals = costs.SPLIT_VARIANCE[sampler.runouts > 1] / stderr**2
        chosen = ((deals + np.hypot(deals, 4 * _CLUSTERS / stderr)) * (seconds + playing)).argmin()

        scaled = np.vstack([choices[chosen], np.ones(_STATES)]) * DEALS_PER_BATCH / whole
        sampler.choose([seat.from_deck for seat in seats], scaled)
        sampler.batch = DEALS_PER_BATCH * sampler.runouts
        sampler.cluster = _CLUSTERS[chosen] * sampler.runouts
        self.dealing_seconds = float(seconds[chosen])


def _random_parts(deck: Array) -> tuple[Array, Array]:
    """Some of the deck's aces, and of its other cards: a row of sets for each number of them."""
    bits = np.uint64(1) << np.arange(64, dtype=np.uint64)
    cards, rng = bits[bits & deck != 0], generator(0)

    def parts(among: Array) -> Array:
        shuffled = rng.permuted(np.tile(among[:, None], _HARMLESS_FITS), axis=0)
        return np.bitwise_or.accumulate(np.pad(shuffled, ((1, 0), (0, 0))), axis=0)

    return parts(cards[aces_in(cards) == 1]), parts(cards[aces_in(cards) == 0])
