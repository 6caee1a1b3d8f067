"""The arrays that a solve leaves, and how a place's numbers are found in them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fasteval._base.types import Array, CardArray, Floats
from fasteval._ranges.combos import COUNT, relabelled
from fasteval.solver._boards import Suits, list_boards, renamed
from fasteval.solver._game import Game
from fasteval.solver._lines import Place
from fasteval.solver._locks import Lock
from fasteval.solver._tree import Tree

_BLOCK = 8


class StoredStreet(NamedTuple):
    """The last three are flat. They go board by board, with the first player before the second."""

    cards: CardArray  # of each board
    widths: Array  # (boards, 2): the number of hands, padded to blocks of eight
    combos: Array  # one for each hand, or 1326 for padding
    average: Array  # by node, block of hands, action and hand; a hand's shares are in proportion
    exit_values: Array  # by exit and hand: counterfactual values, in the strategy's unit


class _Hands(NamedTuple):
    """One player's, on the board that stands for a place's."""

    board: int
    combos: Array
    to_real: list[Array]  # the combos that those stand for, by each symmetry
    hands_before: list[int]  # each player's, earlier in the street's arrays

    def spread(self, numbers: Array) -> Floats:
        """From a number for each hand to one for each combo, with 0 for the rest."""
        by_combo = np.zeros((*numbers.shape[:-1], COUNT))
        for combos in self.to_real:
            by_combo[..., combos] = numbers[..., : len(combos)]
        return by_combo


class Strategy:
    def __init__(
        self,
        tree: Tree,
        streets: list[StoredStreet],
        symmetries: Sequence[Suits],
        locks: list[Lock],
        unit: float,
    ) -> None:
        self.tree, self.streets, self.symmetries = tree, streets, symmetries
        self.locks, self.unit = locks, unit
        self._found: dict[tuple[tuple[int, ...], int], _Hands] = {}

    def shares(self, place: Place) -> Floats:
        """(actions, 1326), for a place where someone acts."""
        node, street = place.node, self.tree.streets[place.depth]
        hands = self._hands(place, node.player)
        width = len(hands.combos)
        weights = np.ones((node.actions, width))
        if node.rows:
            start = np.dot(hands.hands_before, street.rows)
            start += street.first_rows[place.position()[0]] * width
            blocks = self.streets[place.depth].average[start : start + weights.size]
            weights[:] = (
                blocks.reshape(-1, node.actions, _BLOCK).swapaxes(0, 1).reshape(weights.shape)
            )
        shares = hands.spread(weights / weights.sum(axis=0))
        locked = self._locked.get((place.board, place.path))
        return shares if locked is None else np.where(locked.any(axis=0), locked, shares)

    def exit_values(self, place: Place, player: int) -> Floats:
        """In chips, summed over the opponent's reach, for a place that awaits a card."""
        hands, exits = self._hands(place, player), self.tree.streets[place.depth].exits
        start = sum(hands.hands_before) * exits + place.position()[1] * len(hands.combos)
        values = self.streets[place.depth].exit_values[start : start + len(hands.combos)]
        return hands.spread(values) * self.unit

    def for_engine(self, lock: Lock) -> tuple[int, int, int, Array]:
        """The arguments of `Engine.lock`. No symmetry moves a lock's board."""
        place, hands = lock.place, self._hands(lock.place, lock.place.node.player)
        padded = np.pad(lock.shares, [(0, 0), (0, 1)])[:, hands.combos]
        shares = np.where(padded.any(axis=0), padded, -1).astype(np.float32)
        blocks = shares.reshape(len(shares), -1, _BLOCK).swapaxes(0, 1).copy()
        return place.depth, hands.board, place.position()[0], blocks

    def is_whole(self, game: Game) -> bool:
        """Whether the parts from a file fit the game and one another."""
        return (
            self.tree.is_whole()
            and 0 < len(self.streets) <= len(game.streets)
            and self._has_every_board(game)
            and self._fits_the_tree()
            and all(lock.shares.shape == (len(lock.place.actions), COUNT) for lock in self.locks)
            and all(lock.shares.dtype.kind == "f" for lock in self.locks)
        )

    def _has_every_board(self, game: Game) -> bool:
        renamings = np.array(self.symmetries)
        if renamings.dtype.kind != "i" or (np.sort(renamings) != range(4)).any():
            return False
        return all(
            sorted(stored.cards.tolist()) == sorted(listed.cards.tolist())
            for stored, listed in zip(
                self.streets, list_boards(game, self.symmetries), strict=False
            )
        )

    def _fits_the_tree(self) -> bool:
        last = len(self.tree.streets) - 1
        return all(
            stored.widths.shape == (len(stored.cards), 2)
            and not (stored.widths % _BLOCK).any()
            and 0 <= stored.combos.min(initial=0) <= stored.combos.max(initial=0) <= COUNT
            and stored.combos.shape == (stored.widths.sum(),)
            and stored.average.shape == (stored.widths.sum(axis=0) @ street.rows,)
            and stored.exit_values.shape == (len(stored.combos) * street.exits * (depth < last),)
            for depth, (stored, street) in enumerate(
                zip(self.streets, self.tree.streets, strict=False)
            )
        )

    @cached_property
    def _locked(self) -> dict[object, Floats]:
        return {(lock.place.board, lock.place.path): lock.shares for lock in self.locks}

    @cached_property
    def _board_numbers(self) -> dict[tuple[int, ...], int]:
        """By the cards that came after the first board."""
        first = self.streets[0].cards.shape[1]
        listed = (enumerate(street.cards[:, first:].tolist()) for street in self.streets)
        return {tuple(cards): number for boards in listed for number, cards in boards}

    def _hands(self, place: Place, player: int) -> _Hands:
        dealt = place.board[len(place.game.board) :]
        if known := self._found.get((dealt, player)):
            return known
        images = {suits: tuple(renamed(card, suits) for card in dealt) for suits in self.symmetries}
        stored, board = self.streets[place.depth], self._board_numbers[min(images.values())]
        before = stored.widths[:board].sum(axis=0).tolist()
        before[0] += int(stored.widths[board, 0]) * player
        combos = stored.combos[sum(before) :][: stored.widths[board, player]]
        to_real = [
            relabelled(tuple(np.argsort(suits).tolist()))[combos[combos < COUNT]]
            for suits, image in images.items()
            if image == min(images.values())
        ]
        return self._found.setdefault((dealt, player), _Hands(board, combos, to_real, before))
