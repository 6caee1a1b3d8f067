"""The quick way to read the plainest text, like QQ+,AKs:0.5. The full reader has the last word."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.watch import checkpoint
from fasteval._core.cards import scan_two_cards
from fasteval._model.variant import Variant
from fasteval._ranges.bands import band_in, without_gaps
from fasteval._ranges.combos import as_mask
from fasteval._ranges.items import combos_in_band, combos_in_deck
from fasteval._ranges.weights import Weights

_KEPT_WORDS = 4096  # every combo in either order, and the usual classes and runs


def read_plain(text: str, variant: Variant) -> Weights | None:
    weights = scan_two_cards(text, _word_reader(variant))
    return None if weights is None else Weights(variant, weights)


@cache
def _word_reader(variant: Variant) -> Callable[[str], bytes | None]:
    return lru_cache(_KEPT_WORDS)(partial(_read_word, variant))


def _read_word(variant: Variant, word: str) -> bytes | None:
    """The indices of its combos. A band is read as the only one of its range."""
    checkpoint()
    try:
        band = band_in(word)
        combos = (
            combos_in_band(without_gaps([band])[band], variant)
            if band
            else combos_in_deck(word, variant)
        )
    except InputError:
        return None
    return as_mask(combos).nonzero()[0].astype(np.uint16).tobytes()
