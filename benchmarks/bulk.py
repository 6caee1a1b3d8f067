"""What `fasteval bulk` costs on top of `equity_many`, and how it scales.

python -m benchmarks.bulk
"""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow.csv
import pyarrow.parquet
from pokerfast import equity as ompeval

import fasteval as fe
from benchmarks.job import agree, spots
from benchmarks.race import seconds

ROWS = 1_000_000
PEER_ROWS = 10_000
NAMES = np.array([fe.format_cards([card]) for card in range(52)], object)
# In a child of this process, the peak would start from this process's own.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
print(f"{time.perf_counter() - start:.1f} s | {peak:.0f} MB |")
"""


def write_spots(name: str, holes: np.ndarray, boards: np.ndarray, copies: int) -> None:
    cards = {"hand1": holes[:, 0], "hand2": holes[:, 1], "board": boards}
    table = pyarrow.table({key: NAMES[rows].sum(axis=1) for key, rows in cards.items()})
    table = pyarrow.concat_tables([table] * copies)
    pyarrow.csv.write_csv(table, f"{name}.csv", pyarrow.csv.WriteOptions(quoting_style="none"))
    pyarrow.parquet.write_table(table, f"{name}.parquet")


def rewrite(source: str, change: Callable) -> None:
    with Path(source).open(newline="") as old, Path("copy.csv").open("w", newline="") as new:
        csv.writer(new).writerows(change(csv.reader(old)))


def with_ompeval(rows):
    return (
        [*row, *ompeval.equity(row[:2], row[2], threads=1)]
        for row in islice(rows, 1, PEER_ROWS + 1)
    )


def race() -> None:
    holes, boards = spots(ROWS, 2, 3)
    write_spots("1", holes, boards, 1)
    runs = {
        "equity_many": lambda: fe.equity_many(holes, boards),
        "CSV": lambda: fe.bulk.run_file("equity", "1.csv", "out.csv"),
        "Parquet": lambda: fe.bulk.run_file("equity", "1.parquet", "out.parquet"),
        "copy": lambda: rewrite("out.csv", iter),
        "OMPEval": lambda: rewrite("1.csv", with_ompeval),
    }
    answers = {name: work() for name, work in runs.items()}
    expected = answers["equity_many"].equity[:, 0]
    agree(expected, pyarrow.csv.read_csv("out.csv")["equity1"])
    agree(expected, pyarrow.parquet.read_table("out.parquet")["equity1"])
    agree(expected, np.loadtxt("copy.csv", delimiter=",", usecols=3))
    best = dict(
        zip(
            runs, np.min([list(map(seconds, runs.values())) for _ in range(3)], axis=0), strict=True
        )
    )

    print("| A million flop spots, one thread | Time | Above `equity_many`, in copies | Target |")
    print("|---|--:|--:|--:|")
    print(f"| `equity_many` alone | {best['equity_many']:.2f} s | | |")
    print(f"| Copying the CSV output with Python's `csv` | {best['copy']:.2f} s | | |")
    for name, target in (("CSV", 1), ("Parquet", 0.25)):
        copies = (best[name] - best["equity_many"]) / best["copy"]
        print(f"| `fasteval bulk equity`, {name} | {best[name]:.2f} s | {copies:.2f} | {target} |")
    scaled = best["OMPEval"] * ROWS / PEER_ROWS
    print(
        f"| A `csv` loop that calls OMPEval, scaled from {PEER_ROWS:,} rows | {scaled:.0f} s | | |"
    )

    write_spots("10", holes, boards, 10)
    print("\n| Whole program, every CPU | Time | Peak memory |\n|---|--:|--:|")
    for name in ("1.csv", "10.csv", "1.parquet", "10.parquet"):
        command = [sys.executable, "-m", "fasteval", "bulk", "equity", name, "-o", f"out{name}"]
        figures = subprocess.check_output([sys.executable, "-c", MEASURE, *command], text=True)
        print("| {} million rows, {} |".format(*name.split(".")), figures, end="")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        race()
