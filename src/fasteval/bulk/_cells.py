"""The cells of one column, left where their library keeps them: a Python object each is slow."""

import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import count
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.imports import require
from fasteval._base.types import Array, CardArray
from fasteval._core.cards import parse_arrow, parse_rows
from fasteval._io.tables.columns import Column, as_list


class Distinct(NamedTuple):
    """A dictionary encoding."""

    cells: list[Any]  # in the order in which they first come
    codes: Array  # by row, the place of its cell among them


class Cells(ABC):
    def __init__(self, column: Any) -> None:
        self._column = column

    def __len__(self) -> int:
        return len(self._column)

    @abstractmethod
    def to_list(self) -> list[Any]: ...

    def cut(self, rows: slice) -> "Cells":
        return type(self)(self._column[rows])

    def take(self, rows: Array) -> "Cells":
        return ListCells(list(map(self.to_list().__getitem__, rows.tolist())))

    def distinct(self) -> Distinct:
        cells = self.to_list()
        # Other cells may have no hash, or be equal and yet read differently, as 1 and True do.
        keys = cells if set(map(type, cells)) <= {str, NoneType} else list(map(repr, cells))
        by_key = dict(zip(keys, cells, strict=True))
        codes = map(dict(zip(by_key, count())).__getitem__, keys)
        return Distinct(list(by_key.values()), np.fromiter(codes, np.intp, len(keys)))

    def cards(self, width: int) -> CardArray:
        """Padded rows. One whose cell cannot be read, or does not fit, starts with no card."""
        rows, stored = np.empty((len(self), width), np.uint8), self._in_arrow()
        if not (hasattr(stored, "__arrow_c_stream__") and parse_arrow(stored, rows)):
            parse_rows(self.to_list(), rows)
        return rows

    def _in_arrow(self) -> Any:
        """The column in Arrow's memory, if cards may be read from there."""
        return None


class ListCells(Cells):
    def to_list(self) -> list[Any]:
        cells: list[Any] = self._column
        return cells


class ArrowCells(Cells):
    """Of a chunked array. Arrow's functions lack some types, which then go by way of a list."""

    def to_list(self) -> list[Any]:
        return as_list(self._column)

    def take(self, rows: Array) -> Cells:
        with suppress(NotImplementedError):
            return ArrowCells(self._decoded().take(rows))
        return super().take(rows)

    def distinct(self) -> Distinct:
        with suppress(NotImplementedError):
            encoded = self._decoded().combine_chunks().dictionary_encode("encode")
            if not encoded.indices.null_count:
                return Distinct(as_list(encoded.dictionary), encoded.indices.to_numpy())
        return super().distinct()

    def _in_arrow(self) -> Any:
        with suppress(NotImplementedError):
            return self._decoded()

    def _decoded(self) -> Any:
        kind = self._column.type
        return self._column.cast(kind.value_type) if hasattr(kind, "index_type") else self._column


class PolarsCells(Cells):
    def __init__(self, column: Any) -> None:
        polars = sys.modules["polars"]
        is_coded = column.dtype in (polars.Categorical, polars.Enum)
        super().__init__(column.cast(str) if is_coded else column)
        self._is_text = self._column.dtype == polars.String
        self._is_short_float = column.dtype.is_float() and column.dtype != polars.Float64

    def to_list(self) -> list[Any]:
        column = self._column
        if self._is_short_float:  # by way of text, 0.1 stays 0.1
            column = column.cast(str).cast(float)
        cells: list[Any] = column.to_list()
        return cells

    def take(self, rows: Array) -> Cells:
        return PolarsCells(self._column.gather(rows))

    def distinct(self) -> Distinct:
        kind = self._column.dtype
        if not (self._is_text or kind.is_integer() or kind.is_float()):
            return super().distinct()
        found = self._column.unique(maintain_order=True)
        codes = self._column.replace_strict(found, np.arange(len(found)))
        return Distinct(PolarsCells(found).to_list(), codes.to_numpy())

    def _in_arrow(self) -> Any:
        column = self._column
        if not (hasattr(column.dtype, "inner") and column.dtype.inner.is_integer()):
            return column if self._is_text else None
        # Polars 1.22 exports a slice of arrays that has nulls at the wrong offset.
        return column.cast(sys.modules["polars"].List(column.dtype.inner))


class PandasCells(Cells):
    def cut(self, rows: slice) -> Cells:
        return PandasCells(self._column.iloc[rows])

    def to_list(self) -> list[Any]:
        column = self._column
        if short := _short_float(column.dtype):  # by way of text, 0.1 stays 0.1
            column = column.to_numpy(short, na_value=np.nan).astype(str).astype(float)
        cells: list[Any] = column.tolist()
        return cells

    def take(self, rows: Array) -> Cells:
        return PandasCells(self._column.take(rows))

    def distinct(self) -> Distinct:
        if self._column.dtype.kind not in "if":
            return super().distinct()
        codes, found = self._column.array.factorize(use_na_sentinel=False)
        return Distinct(PandasCells(type(self._column)(found)).to_list(), codes)


def _short_float(dtype: Any) -> str | None:
    """The NumPy type of a pandas column of floats under 64 bits, however it is stored."""
    dtype = dtype.categories.dtype if hasattr(dtype, "categories") else dtype
    stored = str(getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype)))
    return stored if stored in ("float16", "float32") else None


def cells_in(column: Column) -> Cells:
    """For a column of a file or of a record batch."""
    if isinstance(column, list):
        return ListCells(column)
    return ArrowCells(require("pyarrow", "arrow").chunked_array([column]))
