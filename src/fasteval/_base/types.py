"""Names for the types that recur in signatures."""

import os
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
FilePath: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = Callable[[float], object]
Seed: TypeAlias = "int | Iterable[int] | SeedSequence | BitGenerator | Generator | None"
