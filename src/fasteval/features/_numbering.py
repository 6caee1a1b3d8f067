"""The numbering behind `Indexer`, after Waugh's hand isomorphism. It is frozen: users store by it.

A suit has a shape, which is how many of its cards came in each round, and a pattern, which says
what their ranks are. With the four suits sorted by shape and then by pattern, their names no longer
matter. The sorted shapes are the deal's split, and each split has a run of indexes.
"""

from itertools import accumulate, product
from math import comb
from operator import mul
from typing import NamedTuple

_SUITS = 4


class Shape(NamedTuple):
    """A pattern has a digit for each round: its choice among the ranks that earlier ones left."""

    counts: tuple[int, ...]
    place_values: tuple[int, ...]
    patterns: int


class Split(NamedTuple):
    """Within its run, an index has a digit for each shape: the multiset of its suits' patterns."""

    shapes: tuple[int, ...]
    repeats: tuple[int, ...]  # by suit: how many suits before it have its shape
    place_values: tuple[int, ...]  # by suit
    first: int


class Numbering(NamedTuple):
    rounds: tuple[int, ...]
    shapes: list[Shape]
    splits: list[Split]
    size: int


def number_deals(rounds: tuple[int, ...], ranks: int) -> Numbering:
    shapes = [_shape(counts, ranks) for counts in product(*(range(size + 1) for size in rounds))]
    splits, first = [], 0
    for numbers in sorted(_ways_to_split(rounds)):
        repeats = tuple(numbers[:suit].count(numbers[suit]) for suit in range(_SUITS))
        place_value_of, size = {}, 1
        for number in sorted(set(numbers)):
            place_value_of[number], suits = size, numbers.count(number)
            size *= comb(shapes[number].patterns + suits - 1, suits)
        if size:  # a short deck has too few ranks for some
            splits.append(
                Split(numbers, repeats, tuple(map(place_value_of.__getitem__, numbers)), first)
            )
            first += size
    return Numbering(rounds, shapes, splits, first)


def _shape(counts: tuple[int, ...], ranks: int) -> Shape:
    dealt_before = accumulate(counts, initial=0)
    choices = (
        comb(max(ranks - gone, 0), count) for count, gone in zip(counts, dealt_before, strict=False)
    )
    *place_values, patterns = accumulate(choices, mul, initial=1)
    return Shape(counts, tuple(place_values), patterns)


def _ways_to_split(rounds: tuple[int, ...]) -> set[tuple[int, ...]]:
    """A shape's number has the rounds' counts as its digits, with the first round's highest."""
    splits = {(0,) * _SUITS}
    for size in rounds:
        by_suit = [way for way in product(range(size + 1), repeat=_SUITS) if sum(way) == size]
        splits = {
            tuple(
                sorted(shape * (size + 1) + count for shape, count in zip(split, way, strict=True))
            )
            for split in splits
            for way in by_suit
        }
    return splits
