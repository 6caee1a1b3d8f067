"""How often each class comes, from holes or from counts that are already made."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from fasteval._base.arguments import is_iterable, is_number
from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_argument
from fasteval._base.types import Floats
from fasteval._core.cards import is_missing, parse_cards
from fasteval._ranges.combos import CELLS, CLASSES, index_of_hole

_SHAPE = 13, 13
_MOST = 2**53  # beyond which floats skip whole numbers


def read_counts(source: Any) -> Floats:
    """As a grid."""
    counts = np.zeros(len(CLASSES))
    for name, count in _pairs(source):
        if not (is_number(count) and 0 <= count <= _MOST and count % 1 == 0):
            cause = f"the count of {quote(str(name))} must be a whole number from 0 up"
            raise bad_argument("counts", f"{cause}, not {quote(str(count))}")
        if text := _text_of(name):
            counts[_cell_of(text)] += float(count)
    return counts.reshape(_SHAPE)


def _pairs(source: Any) -> Iterable[tuple[Any, Any]]:
    """Each hole or class with its count."""
    if isinstance(source, Mapping):
        return source.items()
    if isinstance(source, str | bytes) or not is_iterable(source) or hasattr(source, "columns"):
        kind = type(source).__name__
        raise TypeError(f"expected a range, or a column of holes, or their counts, not {kind}")
    cells = source.to_pylist() if hasattr(source, "to_pylist") else list(source)
    if hasattr(source, "items") and cells and all(map(is_number, cells)) and source.notna().any():
        return zip(source.index, cells, strict=True)  # from pandas' value_counts()
    if cells and all(is_iterable(row) and not isinstance(row, str) for row in cells):
        if [len(row) for row in cells] != [_SHAPE[1]] * _SHAPE[0]:
            raise bad_argument("counts", "a grid of counts has 13 rows of 13")
        return zip(CLASSES, (count for row in cells for count in row), strict=True)
    return Counter(map(_text_of, cells)).items()


def _text_of(hole: Any) -> str:
    """Empty if it is missing."""
    if isinstance(hole, str):
        return hole.strip()
    if is_missing(hole):
        return ""
    raise TypeError(f"a hole is text like 'AhKh' or 'AKs', not {type(hole).__name__}")


def _cell_of(text: str) -> int:
    if text in CLASSES:
        return CLASSES.index(text)
    try:
        return int(CELLS[index_of_hole(parse_cards(text))])
    except InputError as error:
        raise prefixed(error, f"{quote(text)} is no Hold'em hole or class: ") from None
