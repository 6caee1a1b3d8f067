"""Every way to deal some ranges, as a graph that knows the weight lying beyond each choice.

A state says which cards the seats so far have taken, but only as far as they are watched. A rank
is unwatched, or its cards are counted, or they are told apart by suit. Where a state leaves open
how much of a range is blocked, the graph hopes for the best, and `Dealer` rejects the excess.

Sets of cards have a bit for each card, so four for each rank. A state uses those four for the
rank's suits, or for their number.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from fasteval._base.types import Array, CardArray, Floats
from fasteval._base.watch import checkpoint
from fasteval._model.cards import CARDS

_NIBBLES = np.arange(16)  # all that a rank's four bits can be
_SIZES = np.array([nibble.bit_count() for nibble in range(16)])
# By nibble, size and another nibble: whether the last is a subset of the first, of that size.
_SUBSETS_BY_SIZE = (_NIBBLES & ~_NIBBLES[:, None, None] == 0) & (np.arange(5)[:, None] == _SIZES)


class Slots(NamedTuple):
    """What a seat may be dealt. A hole may be listed more than once."""

    cards: CardArray  # (holes, 2), the higher first
    weights: Floats


class Watch(NamedTuple):
    """The cards of the ranks that states keep track of."""

    watched: int = 0
    by_suit: int = 0  # the rest are only counted

    def closer(self, rank: int) -> "Watch":
        cards = 15 << 4 * rank
        return Watch(self.watched | cards, self.by_suit | self.watched & cards)


class Menu(NamedTuple):
    """A seat's holes, sorted into groups with the same watched cards.

    Groups are sorted into moves, which change the state in the same way.
    """

    moves: Array  # what each adds to the state
    first_groups: Array  # of each move, and the end
    group_cards: Array
    group_weights: Floats
    first_holes: Array  # of each group, and the end
    running_shares: Floats  # of the group's weight
    hole_cards: Array
    hole_numbers: Array  # as they were given


class Edges(NamedTuple):
    """A seat's part of the graph, by state and move."""

    bounds: Floats  # the most weight that the move may have left
    next_states: Array
    running_chances: Floats


class DealGraph(NamedTuple):
    steps: list[tuple[Menu, Edges]]
    size: int  # in edges
    log_weight: float  # of all deals, and of those wrongly hoped for


def deal_graph(seats: Sequence[Slots], watch: Watch, most_edges: int) -> DealGraph | None:
    """None if it would be too large."""
    menus = [_menu(holes, watch) for holes in seats]
    held = [int(np.bitwise_or.reduce(menu.hole_cards)) for menu in menus]

    states, size, forward = np.zeros(1, np.int64), 0, []
    for seat, menu in enumerate(menus):
        checkpoint()
        before, after = reduce(or_, held[:seat], 0), reduce(or_, held[seat + 1 :], 0)
        size += len(states) * len(menu.moves)
        if size > most_edges:
            return None
        bounds = _bounds(menu, states, watch, before)
        # Forgetting what no later seat can hold lets states merge.
        remembered = after & watch.by_suit | _whole_ranks(after) & ~watch.by_suit
        checkpoint()
        reached = (states[:, None] + menu.moves)[bounds > 0] & remembered
        checkpoint()
        next_states = np.zeros(bounds.shape, np.int32)
        states, next_states[bounds > 0] = np.unique(reached, return_inverse=True)
        forward.append((bounds, next_states))

    # In logarithms, since ten small weights multiply to less than a float can hold.
    log_beyond, edges = np.zeros(1), []
    for bounds, next_states in reversed(forward):
        checkpoint()
        with np.errstate(all="ignore"):  # dead ends get no weight, and are never walked into
            logs = np.log(bounds) + log_beyond[next_states]
            heaviest = logs.max(axis=1, keepdims=True, initial=-1e300)
            checkpoint()
            running = np.exp(logs - heaviest).cumsum(axis=1)
            log_beyond = heaviest[:, 0] + np.log(running[:, -1])
            edges.append(Edges(bounds, next_states, running / running[:, -1:]))
    return DealGraph(list(zip(menus, reversed(edges), strict=True)), size, float(log_beyond[0]))


def _menu(holes: Slots, watch: Watch) -> Menu:
    bits, additions = 1 << holes.cards.astype(np.int64), _additions(watch)[holes.cards]
    cards, moves = bits[:, 0] | bits[:, 1], additions[:, 0] + additions[:, 1]
    order = np.lexsort((cards & watch.watched, moves))
    cards, moves, weights = cards[order], moves[order], holes.weights[order]

    first_holes = _run_starts(cards & watch.watched)
    starts, sizes = first_holes[:-1], np.diff(first_holes)
    group_weights = np.add.reduceat(weights, starts)
    # Each group's shares add up to 1, so the sum over earlier groups is the group's number.
    running = np.cumsum(weights / group_weights.repeat(sizes)) - np.arange(len(sizes)).repeat(sizes)
    first_groups = _run_starts(moves[starts])
    return Menu(
        moves[starts][first_groups[:-1]],
        first_groups,
        cards[starts] & watch.watched,
        group_weights,
        first_holes,
        running,
        cards,
        order.astype(np.int32),
    )


def _additions(watch: Watch) -> Array:
    """What dealing each card adds to a state."""
    bits = 1 << np.arange(CARDS, dtype=np.int64)
    return np.where(bits & watch.by_suit, bits, bits[::4].repeat(4) & watch.watched)


def _run_starts(values: Array) -> Array:
    """Where each run of equal values starts, and where the last ends."""
    is_start = np.ones(len(values) + 1, bool)
    is_start[1:-1] = values[1:] != values[:-1]
    return np.flatnonzero(is_start).astype(np.int32)


def _whole_ranks(cards: int) -> int:
    return sum(15 << shift for shift in range(0, CARDS, 4) if cards >> shift & 15)


def _bounds(menu: Menu, states: Array, watch: Watch, held_before: int) -> Floats:
    """By state and move, the weight that is left if the cards taken are the least harmful ones."""
    if not watch.watched:
        return menu.group_weights[None]
    # A move has up to two watched ranks. These are their shifts.
    cards, starts = menu.group_cards, menu.first_groups[:-1]
    high, low = _shift_of_highest(cards), _shift_of_highest(cards & -cards)
    high_suits, low_suits = cards >> high & 15, np.where(high == low, 0, cards >> low & 15)
    high_fits, low_fits = (suits[:, None] & _NIBBLES == 0 for suits in (high_suits, low_suits))
    by_group = menu.group_weights[:, None, None] * high_fits[:, :, None] * low_fits[:, None, :]
    left = np.add.reduceat(by_group, starts)  # by move, and the suits taken of each rank

    high, low = high[starts], low[starts]
    for shifts, by_suits in ((high, left), (low, left.swapaxes(1, 2))):
        is_counted = watch.by_suit >> shifts & 1 == 0
        possible = _SUBSETS_BY_SIZE[held_before >> shifts[is_counted] & 15]
        by_size = (possible[..., None] * by_suits[is_counted, None]).max(axis=2)
        by_suits[is_counted, :5] = by_size
    states = states[:, None]
    bounds: Floats = left[np.arange(len(starts)), states >> high & 15, states >> low & 15]
    return bounds


def _shift_of_highest(cards: Array) -> Array:
    """Where the nibble of the highest card starts; 0 for no card."""
    shifts: Array = np.maximum(np.frexp(cards)[1] - 1, 0).astype(np.int64) & ~3
    return shifts
