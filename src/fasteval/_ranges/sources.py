"""Ranges given as Python values or as JSON: dicts, lists of items, and arrays of weights."""

import json
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from math import comb
from numbers import Real
from typing import Any, final

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.arrays import refuse_masked
from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_range, fault
from fasteval._base.types import Floats, Rows
from fasteval._base.watch import checkpoint
from fasteval._model.cards import CARDS
from fasteval._model.variant import HOLDEM, Variant
from fasteval._ranges.combos import CELLS, CLASSES, from_grid, grid_size, in_deck
from fasteval._ranges.notations import Entry, notation_of
from fasteval._ranges.notes import JSON, without_notes
from fasteval._ranges.pacing import in_order, paced, pieces
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import ROUNDED_ONE, Token, read_weight
from fasteval._ranges.weights import Weights

_STORED_KEYS = {"text", "combos", "weights", "variant"}


@final
class _JsonObject(tuple[tuple[str, Any], ...]):
    """As pairs, so that a hand which is named twice is not lost."""


def read_range(source: Rows, reading: Reading) -> Weights:
    """The weights that the source stands for."""
    if isinstance(source, str):
        return _from_text(source, reading)
    if isinstance(source, Mapping | _JsonObject) or _is_labelled(source):
        pairs = source if isinstance(source, _JsonObject) else source.items()
        return _from_pairs(list(paced(pairs)), reading)
    if isinstance(source, Set):
        source = in_order(source, key=str)
    if isinstance(source, list | tuple) and all(isinstance(item, str) for item in paced(source)):
        return read_range(", ".join(source), reading)
    if isinstance(source, list | tuple) and isinstance(source[0], Mapping | _JsonObject):
        source = list(map(_as_pair, paced(source)))
    if isinstance(source, list | tuple) and all(map(_is_pair, paced(source))):
        return _from_pairs(source, reading)
    return _from_weights(source, reading.variant)


def _is_labelled(source: Rows) -> bool:
    """Whether it is a pandas Series by hand, whose order means nothing."""
    is_series = getattr(source, "ndim", 0) == 1 and hasattr(source, "items")
    return is_series and any(isinstance(label, str) for label in source.index[:1])


def _from_text(text: str, reading: Reading) -> Weights:
    notation = notation_of(reading.variant)
    if len(text) > (most := notation.longest_text):
        raise bad_range(f"range text is at most {most:,} characters, not {len(text):,}")
    if weights := notation.read_plain(text, reading.variant):
        return weights
    text = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", " ")  # a byte-order mark
    if not (JSON.match(text) and "{" in text):
        text = without_notes(text, notation.reads_as_title)
    return (_from_json if notation.json.match(text) else notation.read_text)(text, reading)


def _from_json(text: str, reading: Reading) -> Weights:
    try:
        value = json.loads(
            text,
            object_pairs_hook=_JsonObject,
            parse_float=partial(_json_number, float),
            parse_int=partial(_json_number, int),
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise _not_json(error) from None
    if isinstance(value, list) and len(value) == len(CLASSES) and is_number(value[0]):
        raise bad_range("tools list 169 weights in different orders, so give each its hand")
    try:
        return read_range(value, reading)
    except TypeError as error:  # the type was right: it was text
        raise bad_range(str(error)) from None


def _json_number(kind: Callable[[str], float], digits: str) -> float:
    checkpoint()
    try:
        return kind(digits)
    except ValueError as error:  # thousands of digits
        raise _not_json(error) from None


def _not_json(error: Exception) -> InputError:
    return bad_range(f"the range starts like JSON, but is not: {error}")


def _as_pair(record: Any) -> Any:
    """From a record like {"hand": "AA", "weight": 1}."""
    fields = dict(record) if isinstance(record, Mapping | _JsonObject) else {}
    if not fields.keys() >= {"hand", "weight"}:
        raise bad_range("each record in a range needs a 'hand' and a 'weight'")
    return fields["hand"], fields["weight"]


def _is_pair(item: object) -> bool:
    return isinstance(item, list | tuple) and len(item) == 2 and isinstance(item[0], str)


def _from_pairs(pairs: Sequence[Any], reading: Reading) -> Weights:
    named = {key: value for key, value in paced(pairs) if key in _STORED_KEYS}
    variant = reading.variant
    if named.keys() >= {"text", "combos"}:  # as Range.to_dict gives it
        if (found := str(named.get("variant", HOLDEM.name))) != variant.name:
            raise fault("other_variant", "variant", found=quote(found), variant=variant.name)
        return read_range(named.get("weights", named["text"]), reading)
    notation = notation_of(variant)
    entries = [_read_pair(hands, weight, notation.weight_sign) for hands, weight in paced(pairs)]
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


def _flat_numbers(source: Rows, count: int) -> Floats | None:
    """A list of so many weights, which NumPy would convert without a pause. None for the rest."""
    if not isinstance(source, list | tuple) or len(source) != count:
        return None
    numbers = np.empty(count)
    for piece in pieces(count):
        if not set(map(type, source[piece])) <= {float, int, bool, np.float64}:
            return None
        found = np.asarray(source[piece])
        if not ((found >= 0) & (found <= ROUNDED_ONE)).all():
            return None
        numbers[piece] = found
    return numbers


def _from_weights(source: Rows, variant: Variant) -> Weights:
    count, size = comb(CARDS, variant.hole_size), grid_size(variant) if variant.has_combos else 0
    sizes = f"{count:,} weights" + f", {len(CLASSES)} by class, or ({size}, {size})" * bool(size)
    if (weights := _flat_numbers(source, count)) is None:
        refuse_masked(source, "the range")
        try:
            weights = np.asarray(source)
        except ValueError:
            raise bad_range(f"a range has {sizes}, not rows of different lengths") from None
    if weights.dtype.kind not in "biuf" or weights.ndim == 0:
        raise TypeError(
            "a range is text, a dict, or a list of one kind: hands, (hand, weight) pairs or numbers"
        )
    is_by_class = size and weights.shape in ((size, size), (len(CLASSES),))
    if size and weights.shape == (size, size):
        weights = from_grid(weights)
    elif is_by_class:
        weights = weights[CELLS]
    if weights.shape != (count,):
        raise bad_range(f"a range has {sizes}, not the shape {weights.shape}")
    checked = np.empty(count)
    for piece in pieces(count):
        given = weights[piece]
        for bad in piece.start + np.flatnonzero(~((given >= 0) & (given <= ROUNDED_ONE))):
            name = CLASSES[CELLS[bad]] if is_by_class else f"combo {bad}"
            raise bad_range(f"weights are from 0 to 1, but that of {name} is {weights[bad]}")
        # Without the sign of -0.0, which would make equal ranges differ.
        checked[piece] = np.minimum(np.abs(given, dtype=float), 1)
    return Weights(variant, in_deck(checked, variant))
