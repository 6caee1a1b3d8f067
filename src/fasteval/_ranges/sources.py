"""Ranges given as Python values or as JSON: dicts, lists of items, and arrays of weights."""

import json
from collections.abc import Mapping, Sequence, Set
from math import comb
from numbers import Real
from typing import Any, final

import numpy as np

from fasteval._base.arrays import refuse_masked
from fasteval._base.errors import quote
from fasteval._base.messages import bad_range, fault
from fasteval._base.types import Rows
from fasteval._model.cards import CARDS
from fasteval._model.variant import HOLDEM, Variant
from fasteval._ranges.combos import from_grid, grid_size, in_deck
from fasteval._ranges.notations import Entry, notation_of
from fasteval._ranges.notes import JSON, without_notes
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import ROUNDED_ONE, Token, read_weight
from fasteval._ranges.weights import Weights


@final
class _JsonObject(tuple[tuple[str, Any], ...]):
    """As pairs, so that a hand which is named twice is not lost."""


def read_range(source: Rows, reading: Reading) -> Weights:
    """The weights that the source stands for."""
    if isinstance(source, str):
        return _from_text(source, reading)
    if isinstance(source, Mapping | _JsonObject):
        return _from_pairs(list(source.items() if isinstance(source, Mapping) else source), reading)
    if isinstance(source, Set):
        source = sorted(source, key=str)
    if isinstance(source, list | tuple) and all(isinstance(item, str) for item in source):
        return read_range(", ".join(source), reading)
    if isinstance(source, list | tuple) and isinstance(source[0], Mapping | _JsonObject):
        source = list(map(_as_pair, source))
    if isinstance(source, list | tuple) and all(map(_is_pair, source)):
        return _from_pairs(source, reading)
    return _from_weights(source, reading.variant)


def _from_text(text: str, reading: Reading) -> Weights:
    notation = notation_of(reading.variant)
    if len(text) > (most := notation.longest_text):
        raise bad_range(f"range text is at most {most:,} characters, not {len(text):,}")
    text = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", " ")  # a byte-order mark
    if not (JSON.match(text) and "{" in text):
        text = without_notes(text, notation.reads_as_title)
    return (_from_json if notation.json.match(text) else notation.read_text)(text, reading)


def _from_json(text: str, reading: Reading) -> Weights:
    try:
        value = json.loads(text, object_pairs_hook=_JsonObject)
    except (ValueError, RecursionError) as error:
        raise bad_range(f"the range starts like JSON, but is not: {error}") from None
    try:
        return read_range(value, reading)
    except TypeError as error:  # the type was right: it was text
        raise bad_range(str(error)) from None


def _as_pair(record: Any) -> Any:
    """From a record like {"hand": "AA", "weight": 1}."""
    fields = dict(record) if isinstance(record, Mapping | _JsonObject) else {}
    if not fields.keys() >= {"hand", "weight"}:
        raise bad_range("each record in a range needs a 'hand' and a 'weight'")
    return fields["hand"], fields["weight"]


def _is_pair(item: object) -> bool:
    return isinstance(item, list | tuple) and len(item) == 2 and isinstance(item[0], str)


def _from_pairs(pairs: Sequence[Any], reading: Reading) -> Weights:
    named, variant = dict(pairs), reading.variant
    if named.keys() >= {"text", "combos"}:  # as Range.to_dict gives it
        if (found := str(named.get("variant", HOLDEM.name))) != variant.name:
            raise fault("other_variant", "variant", found=quote(found), variant=variant.name)
        return read_range(named.get("weights", named["text"]), reading)
    notation = notation_of(variant)
    entries = [_read_pair(hands, weight, notation.weight_sign) for hands, weight in pairs]
    return notation.read_entries(entries, reading)


def _read_pair(hands: object, weight: object, sign: str) -> Entry:
    if not isinstance(hands, str):
        raise TypeError(f"a range's keys are hands like 'AKs', not {type(hands).__name__}")
    if isinstance(weight, bool | np.bool_):
        weight = int(weight)
    if not isinstance(weight, str | Real):
        kind = "an object" if isinstance(weight, _JsonObject) else type(weight).__name__
        raise TypeError(f"the weight of {quote(hands)} must be a number, not {kind}")
    text = str(weight).strip()
    whole = Token(f"{hands}{sign}{text}")
    return Token(hands.strip()), read_weight(whole, text), whole


def _from_weights(source: Rows, variant: Variant) -> Weights:
    refuse_masked(source, "the range")
    count, size = comb(CARDS, variant.hole_size), grid_size(variant) if variant.has_combos else 0
    sizes = f"{count:,} weights" + f" or ({size}, {size})" * bool(size)
    try:
        weights = np.asarray(source)
    except ValueError:
        raise bad_range(f"a range has {sizes}, not rows of different lengths") from None
    if weights.dtype.kind not in "biuf" or weights.ndim == 0:
        raise TypeError(
            "a range is text, a dict, or a list of one kind: hands, (hand, weight) pairs or numbers"
        )
    if size and weights.shape == (size, size):
        weights = from_grid(weights)
    if weights.shape != (count,):
        raise bad_range(f"a range has {sizes}, not the shape {weights.shape}")
    for bad in np.flatnonzero(~((weights >= 0) & (weights <= ROUNDED_ONE))):
        raise bad_range(f"weights are from 0 to 1, but that of combo {bad} is {weights[bad]}")
    # Without the sign of -0.0, which would make equal ranges differ.
    return Weights(variant, in_deck(np.minimum(np.abs(weights, dtype=float), 1), variant))
