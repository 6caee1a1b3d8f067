"""Writes a four-card range: by ranks where it can, then by classes, and then hole by hole."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import combinations

import numpy as np

from fasteval._base.types import Array, Floats
from fasteval._model.cards import CARDS, RANKS, SUITS
from fasteval._model.dealing import all_combinations
from fasteval._ranges.omaha.classes import HOLE_SIZE, class_holes, ranks_by_suit


def write_range(weights: Floats) -> str:
    names, groups = _rank_groups()
    by_ranks = _even_weights(weights, groups)
    items = list(_shortest_ranks(names, by_ranks))

    rest = np.where(by_ranks[groups] > 0, 0, weights)
    if rest.any():
        holes, classes = class_holes()
        by_class = _even_weights(rest, classes)
        items += [(_class_term(int(holes[at])), by_class[at]) for at in _best_first(by_class)]
        singles = _best_first(np.where(by_class[classes] > 0, 0, rest))
        items += zip(_hole_names(singles), rest[singles], strict=True)
    return ",".join(term + _suffix(float(weight)) for term, weight in items)


def _best_first(weights: Floats) -> Array:
    return np.flatnonzero(weights)[::-1]


def _even_weights(weights: Floats, groups: Array) -> Floats:
    """By group: the weight that all its holes have, or 0."""
    lightest, heaviest = np.ones(groups.max() + 1), np.zeros(groups.max() + 1)
    np.minimum.at(lightest, groups, weights)
    np.maximum.at(heaviest, groups, weights)
    return np.where(lightest == heaviest, heaviest, 0)


@cache
def _rank_groups() -> tuple[list[str], Array]:
    """Every choice of four ranks from the highest, and the choice of each hole."""
    ranks = all_combinations(CARDS, HOLE_SIZE) // 4
    keys = ranks @ len(RANKS) ** np.arange(HOLE_SIZE)
    _, firsts, groups = np.unique(-keys, return_index=True, return_inverse=True)
    return ["".join(RANKS[rank] for rank in row[::-1]) for row in ranks[firsts].tolist()], groups


def _shortest_ranks(names: list[str], weights: Floats) -> Iterator[tuple[str, float]]:
    """Terms like AA, where every choice of four ranks that has them has the same weight."""
    left = set(np.flatnonzero(weights).tolist())
    for size in range(HOLE_SIZE + 1):
        holders = defaultdict(set)
        for group, name in enumerate(names):
            for ranks in combinations(name, size):
                holders["".join(ranks)].add(group)
        for term, groups in holders.items():
            if groups & left and len(found := set(weights[list(groups)].tolist())) == 1:
                left -= groups
                yield term or "*", found.pop()


def _class_term(hole: int) -> str:
    suits = zip(ranks_by_suit(hole), "xyzw", strict=False)
    return "".join(rank + suit for ranks, suit in suits for rank in ranks)


def _hole_names(indices: Array) -> list[str]:
    names = [rank + suit for rank in RANKS for suit in SUITS]
    holes = all_combinations(CARDS, HOLE_SIZE)[indices, ::-1]
    return ["".join(names[card] for card in hole) for hole in holes.tolist()]


def _suffix(weight: float) -> str:
    """The digits of the float, so that it reads back the same."""
    percent = Decimal(repr(weight)).scaleb(2)
    return "" if weight == 1 else f"@{percent:{'f' if weight > 1e-6 else 'e'}}"
