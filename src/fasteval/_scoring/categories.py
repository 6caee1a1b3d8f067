"""From scores to categories."""

from typing import Any, overload

import numpy as np

from fasteval._base.arrays import first_of, regular_array
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, Rows
from fasteval._model.rankings import Category, Ranking
from fasteval._model.variant import variant_named


def checked_scores(score: Rows, ranking: Ranking, name: str = "score") -> Array:
    """An array of whole numbers from 1 to the ranking's best score."""
    best = ranking.best_score
    scores = regular_array(score, f"{name}s")
    if scores.size == 0:
        return scores.astype(np.int16)
    if scores.dtype.kind not in "iu" and type(score) is not int:
        raise TypeError(f"a {name} is an int, not {scores.dtype}")
    if scores.min() < 1 or scores.max() > best:
        value, row = first_of(scores, (scores < 1) | (scores > best))
        raise bad_argument("score", f"{value} is not a {name}: they run from 1 to {best}", row)
    return scores


@overload
def category(score: int | np.integer[Any], *, variant: str = "holdem") -> Category: ...


@overload
def category(score: Array | list[int], *, variant: str = "holdem") -> Array: ...


def category(score: Rows, *, variant: str = "holdem") -> Category | Array:
    """The category of a score; for an array of scores, an int8 array of categories.

    >>> category(evaluate("KhKd Kc7s7d"))
    <Category.FULL_HOUSE: 6>
    """
    ranking = variant_named(variant).ranking
    if type(score) is int and 1 <= score <= ranking.best_score:
        return Category(ranking.category_of_score.item(score))
    categories: Array = ranking.category_of_score[checked_scores(score, ranking)]
    return Category(int(categories)) if categories.ndim == 0 else categories
