"""Runs a prepared job on rows in memory: a dict, a pandas, Polars or Arrow table, or a batch.

Narwhals cannot stand in for these adapters. It refuses record batches and repeated column names,
and has no one way to make columns of exact money, or of integers with gaps.
"""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fasteval._base.arguments import is_listing
from fasteval._base.errors import at_row, quote
from fasteval._base.messages import bad_columns
from fasteval._base.types import Progress
from fasteval._io.tables.columns import ColumnType, ResultColumn, arrow_array, cells_of, with_fields
from fasteval.bulk._cells import ArrowCells, Cells, ListCells, PandasCells, PolarsCells, cells_in
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import role_of

_CHUNK = 1 << 16


def _run(
    job: Job, rows: int, cells: Callable[[slice, int], Cells], progress: Progress | None
) -> dict[str, ResultColumn]:
    added = job.blank(rows)
    for start in range(0, rows or 1, _CHUNK):
        part = slice(start, min(start + _CHUNK, rows))
        column_at = partial(cells, part) if rows else lambda _: ListCells([])
        chunk = job.chunk(part.stop - start, column_at)
        job.run(chunk, [column.cut(part) for column in added], None)
        if chunk.faults and not chunk.keep_going:
            row = min(chunk.faults)
            raise at_row(chunk.faults[row].placed(), start + row)
        if progress:
            progress(part.stop / rows if rows else 1.0)
    return dict(zip(job.added_kinds(), added, strict=True))


def on_dict(table: Mapping[Any, Any], job: Job, progress: Progress | None = None) -> Any:
    columns: list[list[Any]] = []
    for name, column in table.items():
        if not is_listing(column):
            kind = type(column).__name__
            raise TypeError(f"the column {quote(str(name))} must be a list of cells, not {kind}")
        columns.append(list(column))
        if (size := len(columns[-1])) != (rows := len(columns[0])):
            cause = f"the column {quote(str(name))} has {size:,} cells, but the first has {rows:,}"
            raise bad_columns(cause)
    added = _run(job, len(columns[0]), lambda part, at: ListCells(columns[at][part]), progress)
    return {**table, **{name: cells_of(column) for name, column in added.items()}}


def on_pandas(table: Any, job: Job, progress: Progress | None = None) -> Any:
    pandas = sys.modules["pandas"]
    for name in set(table.index.names).difference(table.columns):
        if role_of(name):
            raise bad_columns(f"the index {quote(str(name))} would be ignored; use reset_index()")

    def cells(part: slice, at: int) -> Cells:
        column = table.iloc[part, at]
        is_in_arrow = getattr(column.dtype, "storage", "").startswith("pyarrow")
        if is_in_arrow and column.dtype.kind in "OU":
            return ArrowCells(column.array.__arrow_array__())
        return PandasCells(column)

    def as_series(added: ResultColumn) -> Any:
        series = pandas.Series(added.values, dtype=added.kind.dtype, copy=False)
        if added.kind.dtype.startswith("int") and job.settings.keep_going:
            series = series.astype(added.kind.dtype.capitalize())
        series = series.mask(added.missing) if added.missing.any() else series
        return series.astype("string") if added.kind == ColumnType("object") else series

    added = _run(job, len(table), cells, progress)
    series = {name: as_series(column) for name, column in added.items()}
    results = pandas.DataFrame(series, copy=False)
    return pandas.concat([table.reset_index(drop=True), results], axis=1).set_axis(table.index)


def on_polars(table: Any, job: Job, progress: Progress | None = None) -> Any:
    polars = sys.modules["polars"]

    def cells(part: slice, at: int) -> Cells:
        return PolarsCells(table.to_series(at)[part])

    def as_series(name: str, added: ResultColumn) -> Any:
        kind, values, missing = added
        if kind.dtype != "object":
            series = polars.Series(name, values)
            return series.scatter(np.flatnonzero(missing), None) if missing.any() else series
        dtype = polars.Decimal(38, kind.places) if kind.places else polars.String
        return polars.Series(name, cells_of(added), dtype)

    added = _run(job, len(table), cells, progress)
    return table.with_columns(as_series(*item) for item in added.items())


def on_arrow(table: Any, job: Job, progress: Progress | None = None) -> Any:
    def cells(part: slice, at: int) -> Cells:
        column = table.column(at)[part]
        return ArrowCells(column) if hasattr(column, "chunks") else cells_in(column)

    added = _run(job, len(table), cells, progress)
    schema = with_fields(table.schema, job.added_kinds())
    return table.from_arrays([*table.columns, *map(arrow_array, added.values())], schema=schema)
