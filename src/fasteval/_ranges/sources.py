"""Ranges given as Python values or as JSON: dicts, lists of items, and arrays of weights."""

import re
from collections.abc import Mapping, Sequence, Set
from numbers import Real
from typing import Any, final

import numpy as np

from fasteval._base.arrays import refuse_masked
from fasteval._base.errors import quote
from fasteval._base.imports import load
from fasteval._base.messages import bad_range
from fasteval._base.types import Floats, Rows
from fasteval._ranges.combos import CELLS, COUNT
from fasteval._ranges.merging import merge
from fasteval._ranges.reading import read_text
from fasteval._ranges.tokens import ROUNDED_ONE, Token, read_item, read_weight

LONGEST_TEXT = 200_000
_JSON = re.compile(r"""\s*(?:\{\s*["']|\[\s*(?:["'{\[\]]|[0-9.e-]+\s*,))""")


@final
class _JsonObject(tuple[tuple[str, Any], ...]):
    """As pairs, so that a hand which is named twice is not lost."""


def read_range(source: Rows, overlap: str) -> Floats:
    """The 1,326 weights that the source stands for."""
    if isinstance(source, str):
        if len(source) > LONGEST_TEXT:
            raise bad_range(
                f"range text is at most {LONGEST_TEXT:,} characters, not {len(source):,}"
            )
        text = source.replace("\N{ZERO WIDTH NO-BREAK SPACE}", " ")  # a byte-order mark
        return _from_json(text, overlap) if _JSON.match(text) else read_text(text, overlap)
    if isinstance(source, Mapping | _JsonObject):
        return _from_pairs(list(source.items() if isinstance(source, Mapping) else source), overlap)
    if isinstance(source, Set):
        source = sorted(source, key=str)
    if isinstance(source, list | tuple) and all(isinstance(item, str) for item in source):
        return read_range(", ".join(source), overlap)
    if isinstance(source, list | tuple) and isinstance(source[0], Mapping | _JsonObject):
        source = list(map(_as_pair, source))
    if isinstance(source, list | tuple) and all(map(_is_pair, source)):
        return _from_pairs(source, overlap)
    return _from_weights(source)


def _from_json(text: str, overlap: str) -> Floats:
    try:
        value = load("json").loads(text, object_pairs_hook=_JsonObject)
    except (ValueError, RecursionError) as error:
        raise bad_range(f"the range starts like JSON, but is not: {error}") from None
    try:
        return read_range(value, overlap)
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


def _from_pairs(pairs: Sequence[Any], overlap: str) -> Floats:
    named = dict(pairs)
    if named.keys() >= {"text", "combos", "weights"}:  # as Range.to_dict gives it
        return _from_weights(named["weights"])
    items = []
    for hands, weight in pairs:
        if not isinstance(hands, str):
            raise TypeError(f"a range's keys are hands like 'AKs', not {type(hands).__name__}")
        if isinstance(weight, bool | np.bool_):
            weight = int(weight)
        if not isinstance(weight, str | Real):
            kind = "an object" if isinstance(weight, _JsonObject) else type(weight).__name__
            raise TypeError(f"the weight of {quote(hands)} must be a number, not {kind}")
        text = str(weight).strip()
        whole = Token(f"{hands}:{text}")
        items.append(read_item(Token(hands.strip()), read_weight(whole, text), whole))
    return merge(items, overlap)


def _from_weights(source: Rows) -> Floats:
    refuse_masked(source, "the range")
    try:
        weights = np.asarray(source)
    except ValueError:
        raise bad_range(f"a range is {COUNT:,} weights, or 13 rows of 13") from None
    if weights.dtype.kind not in "biuf" or weights.ndim == 0:
        raise TypeError(
            "a range is text, a dict, or a list of one kind: hands, (hand, weight) pairs or numbers"
        )
    if weights.shape == (13, 13):
        weights = weights.ravel()[CELLS]
    if weights.shape != (COUNT,):
        raise bad_range(f"a range has {COUNT:,} weights or (13, 13), not the shape {weights.shape}")
    for bad in np.flatnonzero(~((weights >= 0) & (weights <= ROUNDED_ONE))):
        raise bad_range(f"weights are from 0 to 1, but that of combo {bad} is {weights[bad]}")
    # Without the sign of -0.0, which would make equal ranges differ.
    checked: Floats = np.minimum(np.abs(weights, dtype=float), 1)
    return checked
