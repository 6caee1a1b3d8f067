"""What each class gains by going all-in, at every choice of a game, by backward induction.

A choice is named by the players who are all-in once it is taken. Each hole is dealt from the cards
that no all-in player holds, so a player who folds gives its cards back.
"""

from itertools import combinations

import numpy as np

from fasteval._base.types import Array, Floats
from fasteval._base.watch import checkpoint
from fasteval._ranges.combos import COUNT
from fasteval.solver._push_fold.seating import MOST_ALL_IN, Seating, Turns
from fasteval.solver._push_fold.showdowns import (
    FIRST,
    KINDS,
    ORDERS_OF_THREE,
    SECOND,
    SIZES,
    ThreeWay,
    two_way,
)

_TREMBLE = 1e-6  # every action has at least this chance, so that every choice is reached
_PRIOR = SIZES / COUNT
_SWAPPED = [ORDERS_OF_THREE.index((b, a, c)) for a, b, c in ORDERS_OF_THREE]
# A matrix by the classes of two players is also laid out as two rows by pair: the earlier player
# has the pair's first class, and then its second.
_TO_PAIRS = np.array([FIRST * KINDS + SECOND, SECOND * KINDS + FIRST])
_TO_MATRIX = np.unique(_TO_PAIRS, return_index=True)[1]
_COPIES = 1 + (FIRST == SECOND)


class Gains:
    """Strategies and gains are (choices, classes). Those with a third player come last."""

    def __init__(self, seating: Seating, three_way: ThreeWay | None) -> None:
        self._payoffs, self._players, self._three_way = (
            seating.payoffs,
            len(seating.seats),
            three_way,
        )
        every = (combinations(range(self._players), size + 1) for size in range(MOST_ALL_IN))
        self.choices = [each for some in every for each in some if each != (self._players - 1,)]
        self._row = {choice: row for row, choice in enumerate(self.choices)}
        self.gains = np.zeros((len(self.choices), KINDS))
        self.chances = np.zeros_like(self.gains)  # of being at that choice with that class
        self._meets = two_way().sum(axis=0)
        # With two all-in, and before any third: (players, class, class), times the second's chance.
        self._called: dict[Turns, Array] = {
            pair: self._heads_up(pair) for pair in self.choices if len(pair) == 2
        }

    def update(self, strategy: Floats, with_thirds: bool) -> None:
        """Thirds take most of the time. If left out, they play as when they were last updated."""
        pushes = strategy.clip(_TREMBLE, 1 - _TREMBLE)
        pair_reach = self._find_reach(pushes)
        if with_thirds and self._three_way:
            self._update_thirds(self._three_way, pushes, pair_reach)
        values = self._payoffs[self._players - 1,][0]  # of a walk
        for first in reversed(range(self._players - 1)):
            pushing, row = self._value_of_push(first, pushes, pair_reach), self._row[first,]
            self.gains[row] = pushing[first] - values[first]
            values = values + (pushing - values[:, None]) @ (_PRIOR * pushes[row])

    def _heads_up(self, pair: Turns) -> Array:
        return np.tensordot(self._payoffs[pair], two_way(), (0, 0)).astype(np.float32)

    def _find_reach(self, pushes: Floats) -> dict[Turns, Floats]:
        """For each choice after one all-in, its chance with each class of that player."""
        found: dict[Turns, Floats] = {}
        all_folded = 1.0
        for first in range(self._players - 1):
            self.chances[self._row[first,]] = all_folded * _PRIOR
            reach = all_folded * _PRIOR * pushes[self._row[first,]]
            all_folded *= _PRIOR @ (1 - pushes[self._row[first,]])
            for second in range(first + 1, self._players):
                found[first, second], row = reach, self._row[first, second]
                self.chances[row] = reach @ self._meets
                reach = reach * (self._meets @ (1 - pushes[row]))
        return found

    def _value_of_push(self, first: int, pushes: Floats, reach: dict[Turns, Floats]) -> Floats:
        """(players, classes), by the class of the one who is first all-in."""
        values: Floats = self._payoffs[first,].T.repeat(KINDS, axis=1)
        for second in reversed(range(first + 1, self._players)):
            pair = first, second
            called, row = self._called[pair], self._row[pair]
            folding = (reach[pair] * values[second]) @ self._meets
            self.gains[row] = (reach[pair] @ called[second] - folding) / self.chances[row]
            calls = pushes[row].astype(np.float32)
            values = values * (1 - self._meets @ calls) + called @ calls
        return values

    def _update_thirds(self, table: ThreeWay, pushes: Floats, reach: dict[Turns, Floats]) -> None:
        for first in range(self._players - 2):
            # One product serves all the choices after this player, as the table is slow to read.
            rows = [row for choice, row in self._row.items() if choice[2:] and choice[0] == first]
            by_order = table.by_order.reshape(-1, KINDS)
            calls = (pushes[rows].astype(np.float32) @ by_order.T).reshape(
                len(rows), len(FIRST), -1
            )
            weights = np.empty((len(rows), len(FIRST)), np.float32)
            totals, here = np.empty(len(rows)), slice(0)
            for second in range(first + 1, self._players - 1):
                checkpoint()
                here = slice(here.stop, here.stop + self._players - 1 - second)
                both = (
                    reach[first, second][:, None] * self._meets * pushes[self._row[first, second]]
                )
                totals[here] = both.sum()
                self._walk_thirds((first, second), both / both.sum(), calls[here], weights[here])
            chances = weights @ table.in_all
            self.gains[rows] = calls.reshape(len(rows), -1) @ by_order / chances
            self.chances[rows] = chances * totals[:, None]

    def _walk_thirds(self, pair: Turns, reach: Floats, calls: Array, weights: Array) -> None:
        """`calls` has each later player's chance of calling, by pair of classes and by order.

        It is overwritten with that player's gains, times the `weights` of the pairs at its choice.
        """
        folds = (1 - calls @ np.ones(len(_SWAPPED), np.float32)).clip(_TREMBLE)
        arriving = np.cumprod([np.ones_like(folds[0]), *folds[:-1]], axis=0)
        by_side = (reach.take(_TO_PAIRS) / _COPIES).astype(np.float32)
        values = (self._heads_up(pair) / self._meets.astype(np.float32)).reshape(self._players, -1)
        values = values.take(_TO_PAIRS, axis=1)
        for at, third in reversed(list(enumerate(range(pair[1] + 1, self._players)))):
            payoffs = self._payoffs[*pair, third].T.astype(np.float32)
            payoffs = np.stack([payoffs, payoffs[:, _SWAPPED]], axis=1)
            here = by_side * arriving[at]
            gains = here.T @ payoffs[third] - (here * values[third]).sum(axis=0)[:, None]
            values *= folds[at]
            values += (payoffs.reshape(-1, len(_SWAPPED)) @ calls[at].T).reshape(values.shape)
            calls[at], weights[at] = gains, here.sum(axis=0)
        matrices = values.reshape(self._players, -1).take(_TO_MATRIX, axis=1)
        self._called[pair] = matrices.reshape(-1, KINDS, KINDS) * self._meets.astype(np.float32)
