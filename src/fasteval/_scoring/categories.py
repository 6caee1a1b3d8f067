"""The kinds of hand, and the scores that each spans."""

import enum
from typing import Any, overload

import numpy as np

from fasteval._base.arrays import first_of, regular_array
from fasteval._base.errors import InputError
from fasteval._base.types import Array, Rows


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
