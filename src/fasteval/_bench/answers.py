"""Compares a peer's answers with ours."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any

import numpy as np

from fasteval._base.errors import clipped
from fasteval._base.types import Array, CardArray
from fasteval._model.cards import format_cards
from fasteval._scoring.description import describe


class WrongAnswer(Exception):
    """The message says what the peer did, as in "gives 0.4, not 0.5"."""


def agree(ours: Any, theirs: Any, tolerance: float = 1e-9) -> None:
    """The peer may have done only the first rows."""
    found = np.asarray(theirs, float)
    expected = np.asarray(ours[: len(found)], float)
    if found.shape != expected.shape or not found.size:
        raise WrongAnswer(f"gives answers of shape {found.shape}, not {np.shape(ours)}")
    differs = ~np.isclose(found, expected, rtol=0, atol=tolerance, equal_nan=True)
    if differs.any():
        raise WrongAnswer(f"gives {found[differs][0]:.10g}, not {expected[differs][0]:.10g}")


def same_order(hands: CardArray, ours: Any, theirs: Any) -> str:
    """Whether the peer's "higher" or "lower" values win. It may have scored only the first hands.

    Scores on different scales agree if they order every two hands alike, ties included.
    """
    _refuse_nan(hands, theirs)
    scores, places = np.asarray(ours[: len(theirs)], np.int64), _places(theirs)
    lower_wins = np.cov(scores[:100_000], places[:100_000])[0, 1] < 0
    if lower_wins:
        places = places.max() - places
    keys = np.unique(scores << 32 | places)
    pairs = np.column_stack([keys >> 32, keys & 0xFFFFFFFF])
    if np.all(np.diff(pairs, axis=0) > 0):
        return "lower" if lower_wins else "higher"

    wrong, other = (
        int(np.argmax((scores == score) & (places == place))) for score, place in _conflict(pairs)
    )
    verbs = {-1: "loses to", 0: "ties with", 1: "beats"}
    found, right = (verbs[np.sign(each[wrong] - each[other])] for each in (places, scores))
    first, second = (
        f"{hand_in_words(hands[at])}, scored {clipped(str(theirs[at]), 60)}"
        for at in (wrong, other)
    )
    raise WrongAnswer(f"says that {first}, {found} {second}. In fact it {right} that hand")


def hand_in_words(hand: CardArray) -> str:
    return f"{format_cards(hand)} ({str(describe(hand)).lower()})"


def _refuse_nan(hands: CardArray, values: Any) -> None:
    """It would spoil the sorting, and a hand that is scored rightly would get the blame."""
    if isinstance(values, list):
        for at, value in enumerate(values):
            if isinstance(value, float | np.floating) and np.isnan(value):
                raise WrongAnswer(f"returns NaN for {hand_in_words(hands[at])}")


def _places(values: Any) -> Array:
    """Whole numbers in the same order as the values, which need only support `<`."""
    if isinstance(values, np.ndarray):
        return values.astype(np.int64)
    try:
        order = sorted(range(len(values)), key=values.__getitem__)
        rises = [bool(values[low] < values[high]) for low, high in pairwise(order)]
    except (TypeError, ValueError) as error:
        raise WrongAnswer(f"returns values that cannot be put in order: {error}") from None
    places = np.empty(len(values), np.int64)
    places[order] = np.cumsum([0, *rises])
    return places


def _conflict(pairs: Array) -> tuple[Array, Array]:
    """Of sorted pairs of our score and the peer's place: a wrong one, and one that shows it up.

    Of two hands that are out of order, the one to blame is outside the longest increasing
    subsequence, which is the most that the peer can have right.
    """
    pairs = pairs[np.lexsort((-pairs[:, 1], pairs[:, 0]))]  # so that a score is taken only once
    is_right = np.zeros(len(pairs), bool)
    is_right[_longest_increasing(pairs[:, 1].tolist())] = True
    wrong, right = pairs[~is_right][0], pairs[is_right]
    gaps = right - wrong
    clashes = np.flatnonzero(np.sign(gaps[:, 0]) != np.sign(gaps[:, 1]))
    return wrong, right[clashes[np.abs(gaps[clashes, 0]).argmin()]]


def _longest_increasing(values: list[int]) -> list[int]:
    """Its indexes from last to first, by patience sorting."""
    tops: list[int] = []
    before: list[int] = []
    for at, value in enumerate(values):
        pile = bisect_left(tops, value, key=values.__getitem__)
        before.append(tops[pile - 1] if pile else -1)
        tops[pile : pile + 1] = [at]
    chain = [tops[-1]]
    while before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return chain
