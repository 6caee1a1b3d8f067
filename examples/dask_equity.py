"""Adds equity to a folder of Parquet files, on a Dask cluster.

python dask_equity.py INPUT_FOLDER OUTPUT_FOLDER [SCHEDULER_ADDRESS]

Without an address it starts a cluster on this machine. Every worker needs fasteval installed.
"""

import sys

import dask.dataframe
from dask.distributed import Client

from fasteval import bulk

if __name__ == "__main__":
    source, target, *address = sys.argv[1:]
    with Client(*address) if address else Client(dashboard_address=None):
        spots = dask.dataframe.read_parquet(source)
        bulk.equity(spots, rng=1).to_parquet(target)
