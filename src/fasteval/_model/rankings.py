"""Orders of hands. A score is a hand's place in one, from 1 for the worst."""

import enum
from itertools import combinations

import numpy as np

from fasteval._base.types import Array


class Category(enum.IntEnum):
    """The kinds of hand, worst first. Short deck orders them otherwise: compare its scores.

    >>> describe("KhKd Kc7s7d").category > Category.FLUSH
    True
    """

    __module__ = "fasteval"

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


class Ranking:
    def __init__(self, name: str, distinct_hands: dict[Category, int]) -> None:
        """`distinct_hands` counts each category's scores, from the worst category to the best."""
        self.name = name
        self.best_score = sum(distinct_hands.values())
        categories = np.array([-1, *distinct_hands], np.int8)
        self.category_of_score: Array = categories.repeat([1, *distinct_hands.values()])


HIGH_HAND = Ranking(
    "high",
    {
        Category.HIGH_CARD: 1277,
        Category.PAIR: 2860,
        Category.TWO_PAIR: 858,
        Category.THREE_OF_A_KIND: 858,
        Category.STRAIGHT: 10,
        Category.FLUSH: 1277,
        Category.FULL_HOUSE: 156,
        Category.FOUR_OF_A_KIND: 156,
        Category.STRAIGHT_FLUSH: 9,
        Category.ROYAL_FLUSH: 1,
    },
)


def _short_deck(name: str, trips_and_straights: dict[Category, int]) -> Ranking:
    weaker = {Category.HIGH_CARD: 120, Category.PAIR: 504, Category.TWO_PAIR: 252}
    stronger = {
        Category.FULL_HOUSE: 72,
        Category.FLUSH: 120,
        Category.FOUR_OF_A_KIND: 72,
        Category.STRAIGHT_FLUSH: 5,
        Category.ROYAL_FLUSH: 1,
    }
    return Ranking(name, weaker | trips_and_straights | stronger)


SHORT_DECK = _short_deck("short_deck", {Category.THREE_OF_A_KIND: 252, Category.STRAIGHT: 6})
SHORT_DECK_TRIPS = _short_deck(
    "short_deck_trips", {Category.STRAIGHT: 6, Category.THREE_OF_A_KIND: 252}
)


def low_name(score: int) -> str:
    """Like "6-4-3-2-A", for a score from 1 to 56. A score of 0 is no low."""
    return "-".join(list(combinations("8765432A", 5))[score - 1]) if score else "none"
