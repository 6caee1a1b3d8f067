"""A range's holes as a list, whole and in blocks."""

import numpy as np
import pytest

import fasteval as fe
from fasteval._ranges.holes import HoleList, as_bits, cards_in, hole_at, hole_index

RANGES = [
    ("holdem", "random"),
    ("holdem", "22+,AKs:0.5,32o:0.25"),
    ("holdem", ""),
    ("short_deck", "random"),
    ("omaha", "AA@50,22!AA,$ds!AA!22@10"),
    ("omaha5", "A@50,K!A"),
    ("omaha6", "AAK@25,222!AAK"),
]


@pytest.mark.parametrize(("variant", "text"), RANGES)
@pytest.mark.parametrize("gone", [(), (0, 51), (3, 17, 18, 40, 49), range(6, 52), range(1, 52)])
def test_it_lists_the_live_holes_in_order(variant, text, gone):
    held = fe.Range(text, variant=variant)
    left, size = held.without(gone)._weights, held._variant.hole_size
    indices = np.flatnonzero(left.values if left.codes is None else left.codes)
    found = held._weights.listed(tuple(gone))
    assert np.array_equal(found.weights, left.at(indices))
    for at in range(0, len(indices), len(indices) // 200 + 1):
        hole = cards_in(int(found.cards[at]))
        assert (hole_index(hole), hole) == (indices[at], hole_at(int(indices[at]), size))

    blocks = list(held._weights.blocks(tuple(gone)))
    assert all(0 < len(block.cards) < 102_000 for block in blocks)
    for field in (0, 1):
        joined = np.concatenate([found[field][:0], *(block[field] for block in blocks)])
        assert np.array_equal(joined, found[field])


def test_what_is_left_of_a_list_is_scaled_to_one():
    cards = np.array([as_bits(hole) for hole in [(0, 1), (2, 3), (4, 5)]])
    holes = HoleList(cards, np.array([1, 0.5, 0.125]), 0.5)
    left = holes.without([1])
    assert (list(left.cards), list(left.weights), left.unit) == (list(cards[1:]), [1, 0.25], 0.25)
    none = holes.without([0, 2, 4])
    assert (len(none.cards), len(none.weights), none.unit) == (0, 0, 0.5)
