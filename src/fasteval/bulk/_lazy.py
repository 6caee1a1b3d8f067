"""Runs a job on a table whose rows come later: a Polars query, an Arrow stream, or Dask's."""

import copy
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from fasteval._base.errors import InputError, at_row, reworded
from fasteval._base.imports import require
from fasteval._io.tables.columns import arrow_type, with_fields
from fasteval.bulk._frames import on_arrow, on_pandas, on_polars
from fasteval.bulk._jobs import Job


def on_lazy_frame(table: Any, job: Job) -> Any:
    """Polars shows neither where a batch starts nor which is last, so the job is never finished."""

    def on_batch(batch: Any) -> Any:
        own_job = copy.copy(job)  # batches run in any order, on several threads
        own_job.prepare(batch.columns)
        try:
            return on_polars(batch, own_job)
        except InputError as error:
            raise at_row(error, None) from None

    no_rows = sys.modules["polars"].DataFrame(schema=table.collect_schema())
    return table.map_batches(
        on_batch,
        schema=on_batch(no_rows).schema,
        streamable=True,
        slice_pushdown=False,
        predicate_pushdown=False,  # a filter may be about the results
        projection_pushdown=False,  # the job judges every column
    )


def on_stream(table: Any, job: Job) -> Any:
    arrow = require("pyarrow", "arrow")
    try:
        reader = arrow.RecordBatchReader.from_stream(table)
    except arrow.ArrowInvalid as error:  # such as a single column
        raise TypeError(f"this {type(table).__name__} gives no table: {error}") from None
    job.prepare(reader.schema.names)

    def batches() -> Iterator[Any]:
        start = 0
        with reader:
            for batch in reader:
                try:
                    yield on_arrow(batch, job)
                except InputError as error:
                    row = start + error.row if isinstance(error.row, int) else None
                    raise at_row(error, row) from None
                start += len(batch)
        job.finish()

    schema = with_fields(reader.schema, job.added_kinds())
    return arrow.RecordBatchReader.from_batches(schema, batches())


def on_dask(table: Any, job: Job) -> Any:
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
            job.prepare(list(part.columns))
            result = on_pandas(part, job)
            job.finish()
        except InputError as error:
            if partition_info is None:
                raise
            words = f"partition {partition_info['number']}, {error}"
            raise reworded(error, (words,), None) from None
        # Dask would take a column of Decimal objects for text.
        arrow_dtype = sys.modules["pandas"].ArrowDtype
        decimals = {name: kind for name, kind in job.added_kinds().items() if kind.places}
        return result.astype({name: arrow_dtype(arrow_type(decimals[name])) for name in decimals})
