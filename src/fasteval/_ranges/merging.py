"""Turns a range's items into one weight for each combo."""

from contextlib import suppress

import numpy as np

from fasteval._base.errors import InputError, quote
from fasteval._base.types import Floats
from fasteval._model.variant import Variant
from fasteval._ranges.bands import band_in, without_gaps
from fasteval._ranges.combos import COUNT, as_mask
from fasteval._ranges.items import TwoReadings, combos_in_band, combos_in_deck
from fasteval._ranges.pacing import in_order, paced
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import Item


def merge(items: list[Item], reading: Reading) -> Floats:
    """An item that reads two ways is refused, unless the range is the same either way."""
    overlap = reading.overlap
    if reading.variant.missing:
        items = [_in_deck(item, reading.variant) for item in paced(items)]
    items = _with_bands_joined(items, reading.variant)
    weights = _merge_as_read(items, overlap)
    if doubts := [(item, item.doubt) for item in items if item.doubt]:
        wider = [
            item._replace(combos=item.doubt.more) if item.doubt else item for item in paced(items)
        ]
        with suppress(InputError):
            if np.array_equal(_merge_as_read(wider, overlap), weights):
                return weights
        item, doubt = max(
            paced(doubts), key=lambda d: (weights[as_mask(d[1].more)] != d[0].weight).any()
        )
        item.token.refuse(doubt.cause)
    return weights


def _with_bands_joined(items: list[Item], variant: Variant) -> list[Item]:
    if not any("-" in item.hands.text and "%" in item.hands.text for item in items):
        return items
    bands = {item: band for item in paced(items) if (band := band_in(item.hands.text))}
    meanings = without_gaps(bands.values())
    joined = {
        item: combos_in_band(meant, variant)
        for item, band in paced(bands.items())
        if (meant := meanings[band]) != band
    }
    return [item._replace(combos=joined.get(item, item.combos)) for item in paced(items)]


def _in_deck(item: Item, variant: Variant) -> Item:
    """A chart may list the hands that a short deck lacks, if it gives them no weight."""
    try:
        return item._replace(combos=combos_in_deck(item.hands.text, variant))
    except TwoReadings:
        return item
    except InputError as error:
        return item.hands.refuse(error.cause) if item.weight else item


def _merge_as_read(items: list[Item], overlap: str) -> Floats:
    """Whichever item comes first in the rule's order keeps a combo."""
    if overlap == "last":
        items = items[::-1]
    elif overlap == "max":
        items = in_order(items, key=lambda item: -item.weight)

    by_weight: dict[float, int] = {}
    named = 0
    for item in paced(items):
        same = by_weight.get(item.weight, 0)
        if overlap == "raise" and (disputed := item.combos & named & ~same):
            other = next(earlier for earlier in items if earlier.combos & disputed)
            item.token.refuse(
                f"{quote(other.token.text)} gives some of its combos the weight {other.weight:g}, "
                f"not {item.weight:g}; say which wins with --overlap (overlap= in Python): "
                "first, last or max"
            )
        if new := item.combos & ~named:
            by_weight[item.weight], named = same | new, named | new

    weights = np.zeros(COUNT)
    for weight, combos in paced(by_weight.items()):
        weights[as_mask(combos)] = weight
    return weights
