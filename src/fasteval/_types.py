"""Names for the types that recur in signatures, and the test for an integer argument."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.random import BitGenerator, Generator, SeedSequence

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Scores: TypeAlias = np.ndarray[Any, np.dtype[np.int16]]
CardArray: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]

Cards: TypeAlias = str | Iterable[SupportsIndex | str]
Chips: TypeAlias = SupportsFloat  # a whole number, of any numeric type
Rows: TypeAlias = Any  # whatever NumPy can view: arrays, lists, pandas, Polars
Progress: TypeAlias = Callable[[float], object]
Seed: TypeAlias = "int | Iterable[int] | SeedSequence | BitGenerator | Generator | None"


def is_int(value: object) -> bool:
    """Whether it is one integer, of Python or NumPy. Booleans and whole arrays are not."""
    is_single = getattr(value, "ndim", 0) == 0
    return is_single and hasattr(value, "__index__") and not isinstance(value, bool | np.bool_)
