"""The kinds of flop."""

from itertools import combinations

import numpy as np

from fasteval._base.types import Array, CardArray
from fasteval._model.cards import RANKS
from fasteval._model.labels import Draw, Made, has_label, label_hands

TEXTURES = {
    "suits": ("rainbow", "two-tone", "monotone"),
    "pairing": ("unpaired", "paired", "trips"),
    "connection": ("straight", "open-ended", "neither"),
    "high": tuple(RANKS[::-1]),
}


def textures_of(flops: CardArray) -> dict[str, Array]:
    """In words, for flops that have their highest card first."""
    ranks, suits = np.divmod(flops, 4)
    kinds = {
        "suits": _repeats(suits),
        "pairing": _repeats(ranks),
        "connection": _connections(ranks),
        "high": len(RANKS) - 1 - ranks[:, 0],
    }
    return {texture: np.array(TEXTURES[texture])[kind] for texture, kind in kinds.items()}


def _repeats(values: Array) -> Array:
    counts: Array = (np.diff(np.sort(values)) == 0).sum(axis=1)
    return counts


def _connections(ranks: Array) -> Array:
    """Tries every two ranks of spades on a board of the other suits, where no flush interferes."""
    distinct, inverse = np.unique(ranks, axis=0, return_inverse=True)
    holes = 4 * np.array(list(combinations(range(len(RANKS)), 2))) + 3
    cards = np.empty((len(distinct), len(holes), 5), np.uint8)
    cards[..., :2], cards[..., 2:] = holes, 4 * distinct[:, None] + range(3)
    made, draws, _ = label_hands(cards.reshape(-1, 5))
    possible = [
        has_label(made, draws, label).reshape(len(distinct), -1).any(axis=1)
        for label in (Made.STRAIGHT, Draw.OPEN_ENDED)
    ]
    kinds: Array = np.select(possible, (0, 1), 2)[inverse.ravel()]
    return kinds
