"""The seven-card hands on which an evaluator is checked. Random hands would miss the rare ones."""

from itertools import combinations, combinations_with_replacement

import numpy as np

from fasteval._base.types import Array, CardArray
from fasteval._model.dealing import deal
from fasteval._scoring.categories import category
from fasteval._scoring.many import evaluate_many

_RANDOM_HANDS = 10_000
_FILLINGS = 100  # of each straight flush, whose other two cards may make a higher straight


def hands_to_check() -> CardArray:
    """Every pattern of ranks, every flush, and random hands.

    The categories take turns, and new scores come first. So a slow evaluator that gets through
    only the first hundred still meets every straight and straight flush.
    """
    rng = np.random.default_rng(0)
    flushes = [np.array(list(combinations(range(13), size))) for size in (5, 6, 7)]
    straights = (np.arange(-1, 9)[:, None] + np.arange(5)) % 13
    parts = [_flushes(ranks, rng) for ranks in (*flushes, straights.repeat(_FILLINGS, axis=0))]
    hands = np.concatenate([*parts, _rank_patterns(rng), deal(_RANDOM_HANDS, rng=rng)])
    hands = rng.permuted(rng.permutation(hands), axis=1).astype(np.uint8)
    hands = hands[_in_turns(evaluate_many(hands))]
    return hands[_in_turns(category(evaluate_many(hands)))]


def _rank_patterns(rng: np.random.Generator) -> Array:
    ranks = np.array(list(combinations_with_replacement(range(13), 7)))
    ranks = ranks[(ranks[:, 4:] != ranks[:, :-4]).all(axis=1)]  # no five of a kind
    suits = (np.arange(7) + rng.integers(4, size=(len(ranks), 1))) % 4
    hands: Array = 4 * ranks + suits
    return hands


def _flushes(ranks: Array, rng: np.random.Generator) -> Array:
    """Each row of ranks in one suit, filled up to seven with cards of two other suits."""
    rows, spare = len(ranks), 7 - ranks.shape[1]
    suit = rng.integers(4, size=(rows, 1))
    others = 4 * rng.integers(13, size=(rows, spare)) + (suit + 1 + np.arange(spare)) % 4
    return np.hstack([4 * ranks + suit, others])


def _in_turns(groups: Array) -> Array:
    """The order that takes the first of each group, then the second of each, and so on."""
    order = np.argsort(groups, kind="stable")
    turns = np.empty(len(groups), int)
    turns[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return np.argsort(turns, kind="stable")
