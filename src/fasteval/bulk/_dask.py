"""Runs a job on each partition of a Dask table. Every process of a cluster imports this."""

import copy
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from fasteval._base.errors import InputError, reworded
from fasteval._base.imports import require
from fasteval.bulk._arrow import arrow_type
from fasteval.bulk._jobs import Job

# Dask cannot plan the sum of a decimal column until it has an example of the result.
require("dask.dataframe.extensions", "dask").make_scalar.register(Decimal, lambda _: Decimal(1))

OnPandas = Callable[[Any, Job, None], Any]


def map_job(table: Any, job: Job, on_pandas: OnPandas) -> Any:
    meta = _on_partition(table._meta, job, on_pandas)
    return table.map_partitions(_on_partition, job, on_pandas, meta=meta)


def _on_partition(
    part: Any, job: Job, on_pandas: OnPandas, partition_info: dict[str, Any] | None = None
) -> Any:
    job = copy.copy(job)  # Dask's threads share the one that they were given
    try:
        result = on_pandas(part, job, None)
    except InputError as error:
        if partition_info is None:
            raise
        raise reworded(error, (f"partition {partition_info['number']}, {error}",), None) from None
    # Dask would take a column of Decimal objects for text.
    arrow_dtype = require("pandas", "dask").ArrowDtype
    decimals = {name: kind for name, kind in job.added_kinds().items() if kind.places}
    return result.astype({name: arrow_dtype(arrow_type(kind)) for name, kind in decimals.items()})
