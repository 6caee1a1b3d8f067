"""The boards of a game, with those merged that differ only by the names of suits.

The combos on each board are merged too, so rounding cannot make merged suits play differently.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from fasteval._base.types import Array, CardArray
from fasteval._model.cards import BOARD_SIZE
from fasteval._ranges.combos import relabelled, suit_symmetries
from fasteval.solver._game import Game
from fasteval.solver._locks import Lock

Suits: TypeAlias = tuple[int, ...]  # the new name of each


class Boards(NamedTuple):
    """Those of one street, in the order of the boards that they follow."""

    cards: CardArray
    copies: list[int]  # how many cards the last one stands for
    next_counts: list[int]
    groups: list[int]  # each board's row of `leaders`
    leaders: Array  # for each combo, the lowest that it is merged with


def symmetries(game: Game, locks: Sequence[Lock]) -> list[Suits]:
    """The relabellings of suits that change nothing in the game."""
    dealt = [lock.place.board[len(game.board) :] for lock in locks]
    fixed = [(card,) for cards in dealt for card in cards]
    weights = np.concatenate([game.weights, *(lock.shares for lock in locks)])
    return suit_symmetries([game.board, *set(fixed)], weights)


def renamed(card: int, suits: Suits) -> int:
    return card - card % 4 + suits[card % 4]


def list_boards(game: Game, group: Sequence[Suits]) -> list[Boards]:
    streets, boards = [], [(game.board, tuple(group), 1)]
    deck = sorted(game.variant.deck)
    while boards:
        following = [
            [
                ((*cards, card), *merged)
                for card in (deck if len(cards) < BOARD_SIZE else ())
                if card not in cards and (merged := _after_suit(kept, card % 4))
            ]
            for cards, kept, _ in boards
        ]
        cards, groups, copies = zip(*boards, strict=True)
        numbers = {kept: number for number, kept in enumerate(set(groups))}
        streets.append(
            Boards(
                np.array(cards, np.uint8),
                list(copies),
                list(map(len, following)),
                [numbers[kept] for kept in groups],
                np.array(list(map(_leaders, numbers))),
            )
        )
        boards = [board for listed in following for board in listed]
    return streets


@cache
def _after_suit(group: tuple[Suits, ...], suit: int) -> tuple[tuple[Suits, ...], int] | None:
    """The symmetries that a card leaves, and how many it stands for; or None if it is merged."""
    images = {suits[suit] for suits in group}
    kept = tuple(suits for suits in group if suits[suit] == suit)
    return (kept, len(images)) if suit == min(images) else None


@cache
def _leaders(group: tuple[Suits, ...]) -> Array:
    leaders: Array = np.min(list(map(relabelled, group)), axis=0).astype(np.uint16)
    return leaders
