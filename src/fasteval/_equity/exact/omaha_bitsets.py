"""Two players of Omaha, from the flop on. Each hole of one meets the other's whole range.

Every pair of cards has a bit for each run-out on which it beats that hole.
"""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from math import comb

import numpy as np

from fasteval._base.threads import sum_chunks, within
from fasteval._base.types import Floats, Progress
from fasteval._core.exact import TOTALS_SIZE, Bitsets
from fasteval._equity import costs
from fasteval._equity.exact.counting import Counting, Exact
from fasteval._equity.feasibility import refuse
from fasteval._equity.players import can_list, listed, prepared
from fasteval._equity.question import Question
from fasteval._equity.results import Shares
from fasteval._ranges.holes import HoleList, cards_in

CHUNKS = 32
_BLOCK = 100_000


class OmahaBitsets(Exact):
    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        is_heads_up = len(spot.seats) == 2 and bool(spot.ranges)
        return is_heads_up and not spot.variant.has_combos and len(spot.board) >= 3

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, street = question.spot, len(question.spot.board)
        self._hero, self._villain = spot.hero_and_villain()
        heroes = 1 if spot.holes else min(spot.sizes)
        pairs = comb(spot.variant.hole_size, 2) * (costs.BITSETS_LOW if spot.variant.has_low else 1)
        self._live = comb(spot.unseen, spot.variant.hole_size) / spot.variant.hole_count
        per_hole = costs.BITSETS_HOLE + self._live * pairs * costs.BITSETS_PAIR[street]
        self.seconds = heroes * (costs.BITSETS_HERO[street] + per_hole * len(self._villain))

    def counting(self) -> Counting | None:
        # The kernel passes over blocked holes more quickly than they are removed.
        if (
            not self.question.spot.holes
            or self.seconds > 2 * costs.LONGEST_STEP
            or not can_list(self._villain)
        ):
            return None
        return Counting(Bitsets(prepared(listed, self._villain)), (self._hero, 1 - self._hero))

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        hero, size = spot.live(self._hero), len(spot.live(self._hero).cards)
        unit, totals, done = self._villain._weights.heaviest, np.zeros(TOTALS_SIZE), 0.0
        blocks: Iterable[HoleList]
        if can_list(self._villain):
            live = spot.live(1 - self._hero)
            unit, whole = live.unit, len(live.cards)
            parts = (slice(at, at + _BLOCK) for at in range(0, whole, _BLOCK))
            blocks = (HoleList(live.cards[part], live.weights[part]) for part in parts)
        else:
            whole = math.ceil(self._live * len(self._villain))
            found = self._villain._weights.blocks(sum(spot.holes, spot.board + spot.dead))
            blocks = (HoleList(block.cards, block.weights / unit) for block in found)
        for block in blocks:
            add, share = partial(self._add_heroes, hero, Bitsets(block)), len(block.cards) / whole
            report = progress and within(progress, done, share)
            totals += sum_chunks(add, size, -(-size // CHUNKS), (TOTALS_SIZE,), workers, report)
            done += share
        order = self._hero, 1 - self._hero
        return self.from_totals(totals, order, [hero.unit, unit]) or refuse(spot)

    def _add_heroes(
        self, hero: HoleList, villain: Bitsets, start: int, stop: int, totals: Floats
    ) -> Iterator[int]:
        for at in range(start, stop):
            hole = cards_in(int(hero.cards[at]))
            villain.add_hero(self.question.spot, hole, hero.weights[at], totals)
            yield at + 1
