"""Solves many boards on a Dask cluster, with one task for each board.

python dask_solver.py BOARDS_FILE OUTPUT_CSV [SCHEDULER_ADDRESS]

The file has a board on each line. Without an address it starts a cluster on this machine. Every
worker needs fasteval installed, and for each of its threads the memory that `solver.size` gives.
"""

import sys
from pathlib import Path

import pandas as pd
from dask.distributed import Client

from fasteval import solver

RANGES = ["JJ-22,AJs-A2s,KTs+,QTs+,JTs,T9s,AJo,KQo", "77+,ATs+,KJs+,AQo+"]  # out of position first
GAME = {"pot": 180, "stack": 910, "bets": ["33%", "75%"]}


def solve_board(board):
    """Only the row goes back over the network, since a solution can take gigabytes."""
    return solver.report(RANGES, [board], **GAME)[0]


if __name__ == "__main__":
    source, target, *address = sys.argv[1:]
    boards = [line for line in Path(source).read_text("utf-8-sig").splitlines() if line.strip()]
    with Client(*address) if address else Client(dashboard_address=None) as client:
        rows = client.gather(client.map(solve_board, boards))
    pd.DataFrame(rows).to_csv(target, index=False)
