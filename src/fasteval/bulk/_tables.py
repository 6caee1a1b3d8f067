"""Finds a table's kind, and runs a job on it. No library is imported until its table is seen."""

import sys
from collections.abc import Mapping
from typing import Any, TypeAlias

from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options
from fasteval._base.types import Progress
from fasteval.bulk._frames import on_arrow, on_dict, on_pandas, on_polars
from fasteval.bulk._jobs import Job
from fasteval.bulk._lazy import on_dask, on_lazy_frame, on_stream

# Types cannot tell a frame, which comes back as its own kind, from another source of a stream.
Table: TypeAlias = Any


def add_columns(table: Table, job: Job, progress: Progress | None) -> Table:
    check_options(1, progress)
    if _is(table, "pandas", "DataFrame"):
        names, on_frame = list(table.columns), on_pandas
    elif _is(table, "polars", "DataFrame"):
        names, on_frame = table.columns, on_polars
    elif _is(table, "pyarrow", "Table", "RecordBatch"):
        names, on_frame = table.schema.names, on_arrow
    elif isinstance(table, Mapping):
        names, on_frame = list(table), on_dict
    else:
        return _add_later(table, job, progress)
    job.prepare(names)
    result = on_frame(table, job, progress)
    job.finish()
    return result


def _add_later(table: Table, job: Job, progress: Progress | None) -> Table:
    if _is(table, "polars", "LazyFrame"):
        on_table = on_lazy_frame
    elif _is(table, "dask.dataframe", "DataFrame"):
        on_table = on_dask
    elif hasattr(table, "__arrow_c_stream__"):
        on_table = on_stream
    else:
        raise TypeError(
            "expected a pandas, Polars, Arrow or Dask table, one with __arrow_c_stream__, "
            f"or a dict of columns, not {type(table).__name__}"
        )
    if progress:
        raise bad_argument(
            "progress", "this table is computed later, so follow its progress where it is read"
        )
    return on_table(table, job)


def _is(table: Table, module: str, *kinds: str) -> bool:
    return isinstance(table, tuple(getattr(sys.modules.get(module), kind, ()) for kind in kinds))
