"""Turns what callers give into arrays, without letting NumPy hide a mistake."""

import sys
from itertools import chain
from typing import Any

import numpy as np

from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, Rows

_DEEPEST_LISTS = 8  # a list may hold itself


def refuse_masked(values: Rows, name: str, filler: str = "a value") -> None:
    """NumPy would drop the mask, from an array or from arrays in lists, and read what it hides."""
    if (masked := sys.modules.get("numpy.ma")) is None:  # then there can be none
        return
    level = [values]
    for _ in range(_DEEPEST_LISTS):
        kinds = set(map(type, level))
        if any(issubclass(kind, masked.MaskedArray) for kind in kinds) and any(
            masked.is_masked(item) for item in level if isinstance(item, masked.MaskedArray)
        ):
            raise TypeError(f"{name} has masked values: fill the gaps with {filler} first")
        if not any(issubclass(kind, list | tuple) for kind in kinds):
            return
        level = list(chain.from_iterable(item for item in level if isinstance(item, list | tuple)))


def hides_a_bool(values: Any, array: Array) -> bool:
    """Whether NumPy made `array` from lists by turning a True or False into a number."""
    if not isinstance(values, list | tuple):
        return False
    if all(isinstance(row, np.ndarray) and row.dtype != bool for row in values):
        return False
    return bool in set(map(type, np.array(values, object)[(array == 0) | (array == 1)]))


def regular_array(values: Rows, name: str) -> Array:
    refuse_masked(values, name)
    try:
        return np.asarray(values)
    except ValueError:
        raise bad_argument(
            name, f"the rows of {name} differ in length; take them one at a time"
        ) from None


def usable_output(out: Array | None, shape: tuple[int, ...], dtype: "np.dtype[Any]") -> Array:
    """The array for `out=`: a new one, or the caller's once it is checked."""
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        raise TypeError(f"out must be an array of {dtype}, not {getattr(out, 'dtype', type(out))}")
    if out.shape != shape:
        raise bad_argument("out", f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise bad_argument("out", "out is read-only")
    return out


def first_of(values: Array, wrong: Array) -> tuple[Any, int | tuple[int, ...] | None]:
    """The first wrong value, and its row for an error."""
    at = tuple(np.argwhere(wrong)[0].tolist())
    return values[at], at[0] if len(at) == 1 else at or None
