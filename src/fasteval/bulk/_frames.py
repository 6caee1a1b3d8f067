"""Runs a job on a pandas, Polars, Arrow or Dask table. None is imported until one is seen.

Narwhals cannot stand in for these adapters. It refuses record batches and repeated column names,
and has no one way to make columns of exact money, or of integers with gaps.
"""

import copy
import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np

from fasteval._base.errors import InputError, at_row, quote, reworded
from fasteval._base.imports import require
from fasteval._base.messages import bad_argument, bad_columns
from fasteval._base.threads import check_options
from fasteval._base.types import Progress
from fasteval._io.tables.columns import (
    ColumnType,
    ResultColumn,
    arrow_array,
    arrow_type,
    cells_of,
    with_fields,
)
from fasteval.bulk._cells import ArrowCells, Cells, ListCells, PandasCells, PolarsCells, cells_in
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import role_of

Frame = TypeVar("Frame")
_CHUNK = 1 << 16


def add_columns(table: Frame, job: Job, progress: Progress | None) -> Frame:
    check_options(1, progress)
    for module, kinds, adapter in (
        ("pandas", ["DataFrame"], _on_pandas),
        ("polars", ["DataFrame"], _on_polars),
        ("pyarrow", ["Table", "RecordBatch"], _on_arrow),
        ("dask.dataframe", ["DataFrame"], _on_dask),
    ):
        if isinstance(table, tuple(getattr(sys.modules.get(module), kind, ()) for kind in kinds)):
            return cast(Frame, adapter(table, job, progress))
    raise TypeError(f"expected a pandas, Polars, Arrow or Dask table, not {type(table).__name__}")


def _run(
    job: Job,
    names: Sequence[object],
    rows: int,
    cells: Callable[[slice, int], Cells],
    progress: Progress | None,
) -> dict[str, ResultColumn]:
    job.prepare(names)
    added = job.blank(rows)
    for start in range(0, rows or 1, _CHUNK):
        part = slice(start, min(start + _CHUNK, rows))
        chunk = job.chunk(
            part.stop - start, partial(cells, part) if rows else lambda _: ListCells([])
        )
        job.run(chunk, [column.cut(part) for column in added], None)
        if chunk.faults and not chunk.keep_going:
            row = min(chunk.faults)
            raise at_row(chunk.faults[row].placed(), start + row)
        if progress:
            progress(part.stop / rows if rows else 1.0)
    job.finish()
    return dict(zip(job.added_kinds(), added, strict=True))


def _on_pandas(table: Any, job: Job, progress: Progress | None) -> Any:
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

    added = _run(job, list(table.columns), len(table), cells, progress)
    results = pandas.DataFrame(
        {name: as_series(column) for name, column in added.items()}, copy=False
    )
    return pandas.concat([table.reset_index(drop=True), results], axis=1).set_axis(table.index)


def _on_polars(table: Any, job: Job, progress: Progress | None) -> Any:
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

    added = _run(job, table.columns, len(table), cells, progress)
    return table.with_columns(as_series(*item) for item in added.items())


def _on_arrow(table: Any, job: Job, progress: Progress | None) -> Any:
    def cells(part: slice, at: int) -> Cells:
        column = table.column(at)[part]
        return ArrowCells(column) if hasattr(column, "chunks") else cells_in(column)

    added = _run(job, table.schema.names, len(table), cells, progress)
    schema = with_fields(table.schema, job.added_kinds())
    return table.from_arrays([*table.columns, *map(arrow_array, added.values())], schema=schema)


def _on_dask(table: Any, job: Job, progress: Progress | None) -> Any:
    if progress:
        raise bad_argument(
            "progress", "a Dask table is computed later, so follow its progress in Dask"
        )
    on_partition = _OnPartition(job)
    return table.map_partitions(on_partition, meta=on_partition(table._meta))


class _OnPartition:
    """Runs a job on one partition of a Dask table. Every process of a cluster makes its own."""

    def __init__(self, job: Job) -> None:
        self._job = job
        # Dask cannot plan the sum of a decimal column until it has an example of the result.
        examples = require("dask.dataframe.extensions", "dask").make_scalar
        examples.register(Decimal, lambda _: Decimal(1))

    def __reduce__(self) -> tuple[Any, ...]:
        return _OnPartition, (self._job,)

    def __call__(self, part: Any, partition_info: dict[str, Any] | None = None) -> Any:
        job = copy.copy(self._job)  # Dask's threads share the one that they were given
        try:
            result = _on_pandas(part, job, None)
        except InputError as error:
            if partition_info is None:
                raise
            words = f"partition {partition_info['number']}, {error}"
            raise reworded(error, (words,), None) from None
        # Dask would take a column of Decimal objects for text.
        arrow_dtype = sys.modules["pandas"].ArrowDtype
        decimals = {name: kind for name, kind in job.added_kinds().items() if kind.places}
        return result.astype({name: arrow_dtype(arrow_type(decimals[name])) for name in decimals})
