"""Two players with two cards. A hole meets a whole range at once, by its 91 pairs of ranks."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.exact import (
    LEAST_WEIGHT,
    ROUNDING,
    HolesAgainstRange,
    RangeAgainstRange,
    RangeByPairs,
)
from fasteval._equity import costs
from fasteval._equity.exact.counting import Counting, Exact
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.feasibility import refuse
from fasteval._equity.players import Players, prepared
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._ranges.combos import COMBOS, COUNT, HIGH, LOW, avoiding
from fasteval._ranges.value import Range


class RankPairs(Exact):
    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        return len(spot.seats) == 2 and spot.variant.has_combos and bool(spot.ranges)

    def __init__(self, question: Question) -> None:
        self.question = question
        spot = question.spot
        self._hero, self._villain = spot.hero_and_villain()
        street = len(spot.board)
        self.seconds = costs.RANK_PAIRS_LOOKUP
        if street or spot.dead:  # the kernel enumerates a range where that is quicker
            by_deals = self._villain._weights.count * 2 * costs.COUNT_HOLE[street]
            self.seconds = min(costs.RANK_PAIRS_HOLE[street], by_deals)
        if not spot.holes:
            heroes = len(spot.seats[self._hero]) / costs.RANK_PAIRS_SHARING[street]
            self.seconds = costs.RANK_PAIRS_SETUP + heroes * self.seconds

    def counting(self) -> Counting | None:
        hero, order = self.question.spot.seats[self._hero], (self._hero, 1 - self._hero)
        by_pairs = prepared(_by_pairs, self._villain)
        if isinstance(hero, tuple):
            return Counting(by_pairs, order)
        is_brief = self.seconds <= costs.LONGEST_STEP
        return Counting(RangeAgainstRange(hero.weights, by_pairs), order) if is_brief else None

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        counting = self.counting()
        if counted := counting and counting.counter.shares(spot, counting.order):
            return counted[0], counted[1] / spot.runouts
        if isinstance(hero := spot.seats[self._hero], tuple):
            return Enumeration(self.question).count(workers, progress)  # which rescales weights
        found = _by_combo(spot, hero.weights > 0, self._villain, workers, progress)
        chances = deal_chances(spot, hero.weights, found[2])
        win, tie, met = (found * [chances, chances, hero.weights]).sum(axis=1).tolist()
        win, tie = min(win, 1), min(tie, 1)
        lose = rest if (rest := 1 - win - tie) > ROUNDING else 0
        first, second = (lose, win) if self._hero else (win, lose)
        return ((first + tie / 2, second + tie / 2), (first, second), (tie, tie)), met


def chances_of_every_combo(
    spot: Players, villain: Range, workers: int, progress: Progress | None
) -> Floats:
    """By combo: its chances of a win and of a tie, and the weight that it meets."""
    is_looked_up = not spot.board and not spot.dead
    if is_looked_up or len(villain) > costs.FEW_COMBOS:
        return _by_combo(spot, np.ones(COUNT, bool), villain, workers, progress)
    found = np.zeros((COUNT, 3))
    by_pairs = prepared(_by_pairs, villain)
    HolesAgainstRange(by_pairs, spot.board, spot.dead, spot.variant).fill_every_combo(found)
    if progress:
        progress(1.0)
    return found.T


def _by_combo(
    spot: Players, wanted: Array, villain: Range, workers: int, progress: Progress | None
) -> Floats:
    """The same, with zeros for the combos that are not wanted."""
    wanted = wanted & avoiding(spot.board + spot.out_of_deck)
    combos = _by_ranks()[wanted[_by_ranks()]]
    holes, by_pairs, found = (
        COMBOS[combos],
        prepared(_by_pairs, villain),
        np.empty((len(combos), 3)),
    )

    def count_chunk(start: int, stop: int) -> Iterator[int]:
        counter = HolesAgainstRange(by_pairs, spot.board, spot.dead, spot.variant)
        while start < stop:
            start += counter.advance(holes[start:stop], found[start:stop])
            yield start

    run_chunks(count_chunk, len(combos), chunk_size(len(combos), COUNT, workers), workers, progress)
    chances = np.zeros((3, COUNT))
    chances[:, combos] = found.T
    return chances


def deal_chances(spot: Players, weights: Floats, met: Floats) -> Floats:
    """How often the hero holds each combo, given the weight that it meets."""
    if not (held := weights * (met > 0)).any():
        refuse(spot)
    dealt = held / held.max() * (met / met.max())
    if not (whole := dealt.sum()) > LEAST_WEIGHT:
        refuse(spot)
    chances: Floats = dealt / whole
    return chances


def _by_pairs(held: Range) -> RangeByPairs:
    return RangeByPairs(held.weights)


@cache
def _by_ranks() -> Array:
    """The combos, with those of the same ranks together."""
    return np.lexsort((LOW // 4, HIGH // 4))
