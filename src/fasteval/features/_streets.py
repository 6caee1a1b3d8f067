"""The deals of each street as points to cluster, after Johanson and others (2013)."""

from collections.abc import Callable
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, CardArray, Progress
from fasteval._base.watch import checkpoint
from fasteval._core.solver import Rivers, cluster_equities
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._ranges.combos import COMBOS, COUNT
from fasteval._ranges.value import Range
from fasteval.features._canonical import canonical_many
from fasteval.features._indexer import Indexer

# The paper's eight clusters of the opponent's holes.
OPPONENTS = (
    "32,42,43,52,53,54,62,63,64,65o,72,73,74o,82o,83o",
    "74s,75o,84s-82s,85o-84o,94s-92s,95o-92o,T2s,T5o-T2o,J3o-J2o",
    "65s,75s,76,85s,86,87,95s,96,97,98,T6s-T3s,T8o-T6o",
    "22,J6s-J2s,J7o-J4o,Q5s-Q2s,Q7o-Q2o,K2s,K4o-K2o",
    "T7s+,T9o,J7s+,J8o+,Q9s-Q6s,Q8o+",
    "55-33,K8s-K3s,K9o-K5o,A6s-A2s,A8o-A2o",
    "77-66,QTs+,K9s+,KTo+,A7s+,A9o+",
    "88+",
)
_BOARDS_AT_ONCE = {3: 2, 4: 16, 5: 64}  # a few milliseconds' work


class Street(NamedTuple):
    """A street's deals are each canonical board with every hole that it leaves."""

    boards: CardArray
    multiplicities: Array
    by_combo: Callable[[CardArray], tuple[Array, Array]]  # the points and strengths on some boards

    @property
    def holes(self) -> int:
        return comb(CARDS - self.boards.shape[1], 2)

    def deals(self, start: int, stop: int) -> tuple[CardArray, Array, Array]:
        """On these boards: each deal's cards, its point, and a whole multiple of its equity."""
        boards = self.boards[start:stop]
        points, strengths = self.by_combo(boards)
        live = np.flatnonzero((_bits(boards)[:, None] & _bits(COMBOS)) == 0)
        cards = np.empty((len(boards), COUNT, 2 + boards.shape[1]), np.uint8)
        for at, column in enumerate([*COMBOS.T, *boards.T[:, :, None]]):
            cards[:, :, at] = column
        cards, points = (each.reshape(strengths.size, -1).take(live, 0) for each in (cards, points))
        return cards, points, strengths.take(live)

    def run(
        self, task: Callable[[int, int], None], workers: int, progress: Progress | None
    ) -> None:
        """Call `task` for a few boards at a time."""
        run_chunks(task, len(self.boards), _BOARDS_AT_ONCE[self.boards.shape[1]], workers, progress)


def river_street() -> Street:
    """A point is the equity against each cluster of opponents."""
    clusters = np.argmax([Range(text).weights for text in OPPONENTS], axis=0).astype(np.uint8)
    return Street(*_boards(BOARD_SIZE), lambda boards: cluster_equities(boards, clusters))


def earlier_street(board_size: int, rivers: Rivers) -> Street:
    """A point is the cumulative histogram of equity on the river."""
    runouts = comb(CARDS - 2 - board_size, BOARD_SIZE - board_size)
    return Street(*_boards(board_size), partial(rivers.cumulative_histograms, runouts=runouts))


def sweep_rivers(workers: int, progress: Progress | None) -> Rivers:
    """Each river is part of many flops and turns, so its equities are found once and kept."""
    river = river_street()
    halves = np.empty((len(river.boards), COUNT), np.uint16)

    def sweep(start: int, stop: int) -> None:
        _, halves[start:stop] = river.by_combo(river.boards[start:stop])

    river.run(sweep, workers, progress)
    return Rivers(Indexer((BOARD_SIZE,)), halves)


def _boards(size: int) -> tuple[CardArray, Array]:
    """Unlike `canonical_boards`, in the order of their indexes."""
    indexer = Indexer((size,))
    every = np.arange(indexer.size)
    boards = canonical_many(indexer.unindex(every))
    checkpoint()
    return boards, indexer.multiplicity(every)


def _bits(cards: CardArray) -> Array:
    bits: Array = (1 << cards.astype(np.int64)).sum(axis=1)
    return bits
