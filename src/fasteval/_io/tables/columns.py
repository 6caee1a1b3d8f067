"""A table's own columns, and the columns of results that are added to it."""

from typing import Any, NamedTuple

import numpy as np

from fasteval._base.imports import require
from fasteval._base.types import Array

Column = Any  # a list of cells, or an Arrow array


class ColumnType(NamedTuple):
    """The type of an added column."""

    dtype: str  # of its array; "object" holds text, or Decimals if they have places
    places: int = 0


FLOAT, TEXT = ColumnType("float64"), ColumnType("object")


class ResultColumn(NamedTuple):
    """An added column's values for a chunk, of which those marked `missing` mean nothing."""

    kind: ColumnType
    values: Array
    missing: Array

    def cut(self, rows: slice) -> "ResultColumn":
        return ResultColumn(self.kind, self.values[rows], self.missing[rows])


def as_list(column: Column) -> list[Any]:
    if isinstance(column, list):
        return column
    if str(column.type) == "float":  # 32 bits: by way of text, 0.1 stays 0.1
        column = column.cast("string").cast("double")
    try:
        cells: list[Any] = column.to_pylist()
    except (OverflowError, ValueError):  # such as a date past the year 9999
        cells = column.cast("string").to_pylist()
    return cells


def number_texts(added: ResultColumn, missing: str) -> list[str]:
    """Results repeat a lot and floats are slow to print, so each value is printed once."""
    values = added.values
    if added.kind.places:
        texts = np.array([f"{value:f}" for value in values], object)
    else:
        distinct, which = np.unique(values, return_inverse=True)
        texts = np.array(list(map(repr, distinct.tolist())), object)[which]
    texts[added.missing] = missing
    listed: list[str] = texts.tolist()
    return listed


def cells_of(added: ResultColumn, missing: str | None = None) -> list[Any]:
    cells: list[Any] = np.where(added.missing, np.array(missing, object), added.values).tolist()
    return cells


def with_fields(schema: Any, added: dict[str, ColumnType]) -> Any:
    for name, kind in added.items():
        schema = schema.append(require("pyarrow", "arrow").field(name, arrow_type(kind)))
    return schema


def arrow_type(kind: ColumnType) -> Any:
    arrow = require("pyarrow", "arrow")
    if kind.dtype != "object":
        return arrow.from_numpy_dtype(np.dtype(kind.dtype))
    return arrow.decimal128(38, kind.places) if kind.places else arrow.string()


def arrow_array(added: ResultColumn) -> Any:
    mask = added.missing if added.missing.any() else None
    return require("pyarrow", "arrow").array(added.values, arrow_type(added.kind), mask=mask)
