"""How classes of holes finish when they are all-in before the flop, by twos and by threes.

The third player's classes share their boards, so neighbours in a chart have nearly the same error.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._base.watch import checkpoint
from fasteval._core.solver import BOARDS_IN_A_BLOCK, OrderCounter
from fasteval._equity.many import equity_many
from fasteval._model.cards import BOARD_SIZE
from fasteval._model.dealing import deal
from fasteval._ranges.combos import CELLS, CLASSES, COMBOS, COUNT, cell_places

KINDS = len(CLASSES)
SIZES = np.bincount(CELLS)
# The ways to finish, as a strength for each hole. Those of three are in the kernel's order.
ORDERS_OF_TWO = ((1, 0), (0, 0), (0, 1))
ORDERS_OF_THREE = tuple(
    (*two, third) for two in ((3, 1), (1, 3), (1, 1)) for third in range(max(two) + 2)
)
# Each pair of classes once.
FIRST, SECOND = np.triu_indices(KINDS)

_HOLES = COMBOS[np.argsort(CELLS, kind="stable")]
_STARTS = np.append(0, SIZES.cumsum())
_BITS = (np.uint64(1) << _HOLES.astype(np.uint64)).sum(axis=1)
# By the relabelling of suits, one hole stands for its class. These are the holes that it leaves.
_LEFT = _BITS[_STARTS[:-1], None] & _BITS == 0
_BLOCKS, _VISITS, _FEWEST_VISITS = 512, 100_000, 2


class ThreeWay(NamedTuple):
    """For each pair of classes, the chances of the third hole's class."""

    by_order: Array  # (pairs, orders, classes)
    in_all: Array  # (pairs, classes)


@cache
def two_way() -> Floats:
    """(orders, classes, classes): given the first, the chance of the second and of each order."""
    kinds, others = np.nonzero(_LEFT)
    found = equity_many(np.stack([_HOLES[_STARTS[kinds]], _HOLES[others]], axis=1))
    chances = np.zeros((len(ORDERS_OF_TWO), KINDS, COUNT))
    chances[:, _LEFT] = found.win[:, 0], found.tie[:, 0], found.win[:, 1]
    summed: Floats = np.add.reduceat(chances, _STARTS[:-1], axis=2) / _LEFT[0].sum()
    return summed


_three_way: list[ThreeWay] = []  # kept, since it takes seconds and people want many charts


def three_way(threads: int, progress: Progress) -> ThreeWay:
    """The classes' chances are exact, and their orders are sampled, always on the same boards."""
    if not _three_way:
        counts = _count_orders(threads, progress)
        in_all = _third_classes()
        for first, last in pairwise(range(0, len(counts) + KINDS, KINDS)):
            checkpoint()
            some = counts[first:last]
            some += some.sum(axis=1, keepdims=True) == 0  # a rare deal that the sample missed
            some *= (in_all[first:last] / some.sum(axis=1))[:, None]
        _three_way[:] = [ThreeWay(counts, in_all)]
    return _three_way[0]


def _third_classes() -> Array:
    """By inclusion-exclusion over the holes that share a card with the first, and the second."""
    holding = np.zeros((52, KINDS))
    np.add.at(holding, (_HOLES, np.repeat(np.arange(KINDS), SIZES)[:, None]), 1)
    class_of = np.zeros((52, 52), int)
    class_of[COMBOS[:, 0], COMBOS[:, 1]] = class_of[COMBOS[:, 1], COMBOS[:, 0]] = CELLS
    blocked = holding[_HOLES].sum(axis=1) - np.eye(KINDS).repeat(SIZES, axis=0)
    rows = []
    for kind, hole in enumerate(_STARTS[:-1]):
        checkpoint()
        left = SIZES - blocked[hole] - blocked[hole:]
        for both in class_of[_HOLES[hole]][:, _HOLES[hole:]].transpose(0, 2, 1).reshape(4, -1):
            left[np.arange(len(left)), both] += 1
        ways = np.add.reduceat(left * _LEFT[kind, hole:, None], _STARTS[kind:-1] - hole)
        rows.append(ways / ways.sum(axis=1, keepdims=True))
    return np.concatenate(rows, dtype=np.float32)


def _count_orders(threads: int, progress: Progress) -> Array:
    boards = deal(_BLOCKS * BOARDS_IN_A_BLOCK, BOARD_SIZE, rng=0).reshape(_BLOCKS, -1)
    visits, blocks = _plan_visits()
    counts = np.zeros((len(FIRST), len(ORDERS_OF_THREE), KINDS), np.float32)

    def count_share(start: int, stop: int) -> Iterator[int]:
        """Each thread has pairs of its own, on all the blocks."""
        counter = OrderCounter(_HOLES, _STARTS[1:].tolist())
        is_mine = visits[:, 2] % threads == start // _BLOCKS
        mine = np.split(visits[is_mine], blocks[is_mine].searchsorted(range(1, _BLOCKS)))
        for block, on_block in enumerate(mine):
            counter.count(boards[block], on_block, counts)
            yield start + block + 1

    run_chunks(count_share, threads * _BLOCKS, _BLOCKS, threads, progress)
    return counts


def _plan_visits() -> tuple[Array, Array]:
    """Rows of two holes and their pair, and each one's block of boards, in the order of those.

    Strong classes get more, since a tight range has few others to average their errors with.
    """
    importance = (cell_places() + 5.0) ** -0.75
    shares = importance[FIRST] * importance[SECOND]
    counts = (shares * _VISITS / shares.sum()).round().clip(_FEWEST_VISITS, _BLOCKS).astype(int)
    pairs = np.repeat(np.arange(len(counts)), counts)
    numbers = np.arange(len(pairs))
    # A step of five goes through all the second holes, as their number is never a multiple of it.
    choices = np.add.reduceat(_LEFT, _STARTS[:-1], axis=1, dtype=int)
    firsts = choices.cumsum().reshape(choices.shape) - choices
    at = FIRST[pairs], SECOND[pairs]
    seconds = np.nonzero(_LEFT)[1][firsts[at] + 5 * numbers % choices[at]]
    order = np.argsort(numbers % _BLOCKS, kind="stable")
    return np.column_stack([_STARTS[at[0]], seconds, pairs])[order], order % _BLOCKS
