"""What a score means: its category, its best five cards and its name."""

import enum
from itertools import combinations
from typing import Any, overload

import numpy as np

from fasteval._cards import format_cards
from fasteval._core.cards import parse_cards
from fasteval._core.evaluator import evaluate
from fasteval._errors import InputError
from fasteval._results import Result
from fasteval._rows import refuse_masked
from fasteval._types import Array, Cards, Rows


class Category(enum.IntEnum):
    """The kinds of hand, worst first."""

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


_DISTINCT_HANDS = (1277, 2860, 858, 858, 10, 1277, 156, 156, 9, 1)
BEST_SCORE = sum(_DISTINCT_HANDS)
_CATEGORY_OF_SCORE = np.repeat(np.arange(-1, 10, dtype=np.int8), (1, *_DISTINCT_HANDS))

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
# {0} to {4} are the ranks of the best five, and {5} to {9} their plurals.
_PHRASES = (
    "High card, {0}",
    "Pair of {5}",
    "Two pair, {5} and {7}",
    "Three of a kind, {5}",
    "Straight, {0} high",
    "Flush, {0} high",
    "Full house, {5} full of {8}",
    "Four of a kind, {5}",
    "Straight flush, {0} high",
    "Royal flush",
)


class Description(Result):
    """A hand's score, category and best five cards, the most telling first."""

    score: int
    category: Category
    best_five: tuple[int, ...]

    def __str__(self) -> str:
        names = [_RANK_NAMES[card // 4] for card in self.best_five]
        plurals = [name + ("es" if name == "six" else "s") for name in names]
        return _PHRASES[self.category].format(*names, *plurals)

    def __repr__(self) -> str:
        return f"<{self}: {format_cards(self.best_five)}, score {self.score}>"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"category": int(self.category), "description": str(self)}


def regular_array(values: Rows, name: str) -> Array:
    refuse_masked(values, name)
    try:
        return np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length; take them one at a time") from None


def first_of(values: Array, wrong: Array) -> tuple[Any, int | tuple[int, ...] | None]:
    """The first wrong value, and its row for an error."""
    at = tuple(np.argwhere(wrong)[0].tolist())
    return values[at], at[0] if len(at) == 1 else at or None


def checked_scores(score: Rows, name: str = "score") -> Array:
    """An array of whole numbers from 1 to 7462."""
    scores = regular_array(score, f"{name}s")
    if scores.size == 0:
        return scores.astype(np.int16)
    if scores.dtype.kind not in "iu" and type(score) is not int:
        raise TypeError(f"a {name} is an int, not {scores.dtype}")
    if scores.min() < 1 or scores.max() > BEST_SCORE:
        value, row = first_of(scores, (scores < 1) | (scores > BEST_SCORE))
        raise InputError(f"{value} is not a {name}: they run from 1 to {BEST_SCORE}", row)
    return scores


@overload
def category(score: int | np.integer[Any]) -> Category: ...
@overload
def category(score: Array | list[int]) -> Array: ...
def category(score: Rows) -> Category | Array:
    """The category of a score; for an array of scores, an int8 array of categories."""
    if type(score) is int and 1 <= score <= BEST_SCORE:
        return Category(_CATEGORY_OF_SCORE.item(score))
    categories: Array = _CATEGORY_OF_SCORE[checked_scores(score)]
    return Category(int(categories)) if categories.ndim == 0 else categories


def describe(cards: Cards, board: Cards | None = None) -> Description:
    """The best five of 5, 6 or 7 cards, and what they are called."""
    held, shared = parse_cards(cards), () if board is None else parse_cards(board)
    score = evaluate(held, shared)
    candidates = combinations(sorted(held + shared, reverse=True), 5)
    five = next(five for five in candidates if evaluate(five) == score)
    ranks = [card // 4 for card in five]
    if ranks == [12, 3, 2, 1, 0]:  # the ace plays low
        five = (*five[1:], five[0])
    best_five = sorted(five, key=lambda card: -ranks.count(card // 4))
    return Description(score, category(score), tuple(best_five))
