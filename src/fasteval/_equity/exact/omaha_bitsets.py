"""Two players with four cards, from the flop on. Each hole of one meets the other's whole range.

Every pair of cards has a bit for each run-out on which it beats that hole.
"""

from collections.abc import Iterator

import numpy as np

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.exact import count_against_holes
from fasteval._equity import costs
from fasteval._equity.exact.counting import Exact
from fasteval._equity.feasibility import dealable_holes
from fasteval._equity.players import listed, prepared
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._ranges.holes import cards_in

OUTCOMES = (3, 4)  # as simd/backend.h lays them out
CHUNKS = 32


class OmahaBitsets(Exact):
    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        is_heads_up = len(spot.seats) == 2 and bool(spot.ranges)
        return is_heads_up and spot.variant.hole_size == 4 and len(spot.board) >= 3

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, street = question.spot, len(question.spot.board)
        self._hero, self._villain = spot.hero_and_villain()
        heroes = 1 if spot.holes else len(spot.seats[self._hero])
        per_hero = costs.BITSETS_HERO[street] + costs.BITSETS_HOLE[street] * len(self._villain)
        self.seconds = heroes * per_hero

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        known = spot.board, spot.dead, spot.variant
        if spot.holes:  # the kernel passes over blocked holes more quickly than they are removed
            villain = prepared(listed, self._villain)
            outcomes = count_against_holes(spot.holes[0], villain, *known)
            return self.as_shares(by_seat(outcomes, self._hero), [villain.unit])
        hero, villain = dealable_holes(spot)[:: -1 if self._hero else 1]

        def add_holes(start: int, stop: int, totals: Floats) -> Iterator[int]:
            for at in range(start, stop):
                hole = cards_in(int(hero.cards[at]))
                totals += hero.weights[at] * count_against_holes(hole, villain, *known)
                yield at + 1

        size = len(hero.cards)
        outcomes = sum_chunks(add_holes, size, -(-size // CHUNKS), OUTCOMES, workers, progress)
        return self.as_shares(by_seat(outcomes, self._hero), [hero.unit, villain.unit])


def by_seat(outcomes: Floats, hero: int) -> Floats:
    """Rows are the hero's high ahead, tied and behind; columns its low so, and then no lows."""
    ahead, not_behind, anyhow, no_lows = np.diff(outcomes, axis=0, prepend=0).T
    ours = np.array([ahead, not_behind - ahead, anyhow - not_behind - no_lows, no_lows]).T
    theirs = ours[::-1, [2, 1, 0, 3]]
    return np.array([_shares(side) for side in ((theirs, ours) if hero else (ours, theirs))]).T


def _shares(weights: Floats) -> list[float]:
    by_high = weights[:, :3].sum(axis=1) / 2 + weights[:, 3]
    by_low = weights.sum(axis=0) / 2
    high, low = by_high[0] + by_high[1] / 2, by_low[0] + by_low[1] / 2
    win, nothing = weights[0, 0] + weights[0, 3], weights[2, 2] + weights[2, 3]
    return [high + low, win, weights.sum() - win - nothing, low]
