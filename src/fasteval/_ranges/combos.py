"""The 1,326 combos, the 169 classes that they fall into, and the classes' order of strength."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, permutations
from operator import itemgetter, or_
from typing import Any

import numpy as np

from fasteval._base.errors import at_row, explaining_row
from fasteval._base.types import Array, CardArray, Floats, Rows
from fasteval._core.cards import parse_cards
from fasteval._core.score import hand_order
from fasteval._model.card_rows import CardRows
from fasteval._model.cards import CARDS, RANKS
from fasteval._model.spots import refuse_missing, wrong_hole_size
from fasteval._model.variant import HOLDEM, Variant

HIGH, LOW = np.tril_indices(CARDS, -1)
COMBOS: CardArray = np.frombuffer(
    np.stack([HIGH, LOW], 1).astype(np.uint8).tobytes(), np.uint8
).reshape(-1, 2)
COUNT = len(COMBOS)

# Each combo's cell in the 13 x 13 grid, which has AA top left and suited hands above the diagonal.
_TOP, _BOTTOM = 12 - HIGH // 4, 12 - LOW // 4
CELLS = np.where(HIGH % 4 == LOW % 4, 13 * _TOP + _BOTTOM, 13 * _BOTTOM + _TOP)


def index_of(high: Any, low: Any) -> Any:
    """The index of the combo, or combos, with these higher and lower cards."""
    return high * (high - 1) // 2 + low


def index_of_hole(hole: tuple[int, ...]) -> int:
    """The index of one combo, once it is checked."""
    if len(parse_cards(hole)) != 2:
        raise wrong_hole_size(len(hole), HOLDEM)
    return int(index_of(max(hole), min(hole)))


@cache
def relabelled(suits: tuple[int, ...]) -> Array:
    """What each combo becomes when suit i is renamed suits[i]."""
    image = np.add.outer(range(0, CARDS, 4), suits).ravel()
    high, low = image[HIGH], image[LOW]
    indices: Array = index_of(np.maximum(high, low), np.minimum(high, low))
    return indices


def suit_symmetries(card_sets: Sequence[Sequence[int]], weights: Floats) -> list[tuple[int, ...]]:
    """The relabellings of suits that leave each set of cards, and each row of weights, alone."""
    known = [0] * 4  # by suit, a bit for each rank in each set
    for number, cards in enumerate(card_sets):
        for card in cards:
            known[card % 4] |= 1 << 13 * number + card // 4
    identity, *others = permutations(range(4))
    found = [
        suits
        for suits in others
        if itemgetter(*suits)(known) == tuple(known)
        and (weights.take(relabelled(suits), axis=1) == weights).all()
    ]
    return [identity, *found]


def combo_index(holes: Rows) -> int | Array:
    """Where a hole, or each of an array of holes, is in `COMBOS`.

    The 1,326 combos are ordered 2d2c, 2h2c, 2h2d, 2s2c and so on, as in PioSOLVER.

    >>> combo_index("AhKh"), format_cards(COMBOS[1271])
    (1271, 'AhKh')
    """
    rows = CardRows.one_or_many(holes, "holes", 2)
    if not rows.shape:
        return index_of_hole(rows.cards(0))
    if rows.width != 2 and rows.size:
        raise at_row(wrong_hole_size(rows.width, HOLDEM), rows.index(0))
    cards = rows.read(0, rows.size).reshape(-1, 2).astype(np.int16)
    high, low = np.maximum(cards[:, 0], cards[:, 1]), np.minimum(cards[:, 0], cards[:, 1])
    for bad in np.flatnonzero((high >= CARDS) | (high == low)):
        with explaining_row(rows.index(int(bad))):
            index_of_hole(rows.cards(int(bad)))
    indices: Array = index_of(high, low).reshape(rows.shape)
    return indices


def avoiding(cards: tuple[int, ...]) -> Array:
    """For each combo, whether it has none of these cards."""
    free = np.ones(CARDS, bool)
    free[list(cards)] = False
    return free[HIGH] & free[LOW]


def in_deck(weights: Floats, variant: Variant) -> Floats:
    """The same weights, unless they give some to a card that the deck lacks."""
    if variant.missing:
        refuse_missing(np.flatnonzero(by_card(weights)).tolist(), variant)
    return weights


def by_card(weights: Floats) -> Floats:
    """The weight of the combos that hold each card."""
    return np.add(np.bincount(HIGH, weights, CARDS), np.bincount(LOW, weights, CARDS), dtype=float)


def unblocked(weights: Floats) -> Floats:
    """For each combo, the weight of the combos that share no card with it."""
    on_card = by_card(weights)
    result: Floats = weights.sum() - on_card[HIGH] - on_card[LOW] + weights
    return result


def mean_of(values: Floats, weights: Floats, among: Array) -> float:
    """The weighted mean over some combos, or NaN if they have no weight."""
    held = np.flatnonzero((dealt := weights * among) > 0)
    return float(np.average(values[held], weights=dealt[held])) if held.size else np.nan


def by_cell(values: Floats) -> Floats:
    """Sums by class, as a grid."""
    return np.bincount(CELLS, values, 169).astype(float).reshape(13, 13)


def extremes_by_cell(weights: Floats) -> tuple[Floats, Floats]:
    """Each class's lightest and heaviest weight, as grids."""
    lightest, heaviest = np.ones(169), np.zeros(169)
    np.minimum.at(lightest, CELLS, weights)
    np.maximum.at(heaviest, CELLS, weights)
    return lightest.reshape(13, 13), heaviest.reshape(13, 13)


def grid_size(variant: Variant) -> int:
    """A shorter deck fills the top left of the grid."""
    if not variant.has_combos:
        raise variant.lacks("grid, which is for holes of two cards")
    return len(variant.deck) // 4


def from_grid(grid: Floats) -> Floats:
    """The weight of each combo, from a grid of any size."""
    return np.pad(grid, (0, 13 - len(grid))).ravel()[CELLS]


def class_name(row: int, column: int) -> str:
    """The name of a cell of the grid."""
    kind = "" if row == column else "s" if row < column else "o"
    return RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)] + kind


CLASSES = tuple(class_name(row, column) for row in range(13) for column in range(13))
# For each combo, the position of its class there: CELLS, but safe to give to users.
COMBO_CLASSES: Array = np.frombuffer(CELLS.astype(np.int64).tobytes(), np.int64)


@cache
def class_bits() -> dict[str, int]:
    """Each class's combos, as an int with a bit for each."""
    bits = dict.fromkeys(CLASSES, 0)
    for combo, cell in enumerate(CELLS.tolist()):
        bits[CLASSES[cell]] |= 1 << combo
    return bits


@cache
def cell_places() -> Array:
    """Each cell's place in the order of strength, from 0 for AA."""
    places = {name: place for place, name in enumerate(hand_order(HOLDEM.order))}
    return np.array([places[name] for name in CLASSES])


def best_classes(wanted: int, variant: Variant) -> int:
    """The bits of the best classes that it takes to reach so many combos."""
    best = _best_by_class_count(variant.order)
    return best[bisect_left(best, wanted, key=int.bit_count)]


@cache
def _best_by_class_count(order: str) -> list[int]:
    return list(accumulate(map(class_bits().__getitem__, hand_order(order)), or_, initial=0))


def as_mask(bits: int) -> Array:
    packed = np.frombuffer(bits.to_bytes(COUNT // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=COUNT, bitorder="little").view(bool)
