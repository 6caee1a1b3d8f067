"""What `fasteval bulk` costs on top of `equity_many`, and how it scales."""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow.csv
import pyarrow.parquet

import fasteval as fe
from benchmarks.job import BRISK, OMPEVAL, agree, as_text, duration, spots
from benchmarks.program import parser
from benchmarks.ranges import RANGES
from fasteval._bench.timing import best_times

ROWS = 1_000_000
PEER_ROWS = 10_000
TABLES = {
    "1": "1 million flop spots",
    "10": "10 million flop spots",
    "ranges": "1 million hands against ranges, on mixed streets",
}
# In a child of this process, the peak would start from this process's own.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
print(f"{time.perf_counter() - start:.1f} s | {peak:.0f} MB |")
"""


def write_table(name: str, columns: dict[str, np.ndarray], copies: int = 1) -> None:
    table = pyarrow.concat_tables([pyarrow.table(columns)] * copies)
    pyarrow.csv.write_csv(table, f"{name}.csv", pyarrow.csv.WriteOptions(quoting_style="none"))
    pyarrow.parquet.write_table(table, f"{name}.parquet")


def rewrite(source: str, change: Callable) -> None:
    with Path(source).open(newline="") as old, Path("copy.csv").open("w", newline="") as new:
        csv.writer(new).writerows(change(csv.reader(old)))


def with_ompeval(rows):
    return ([*row, *OMPEVAL.equity(row[:2], row[2])] for row in islice(rows, 1, PEER_ROWS + 1))


def race() -> None:
    holes, boards = spots(ROWS, 2, 3)
    cards = {"hand1": holes[:, 0], "hand2": holes[:, 1], "board": boards}
    known = {name: as_text(rows) for name, rows in cards.items()}
    write_table("1", known)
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
    best = dict(zip(runs, best_times(*runs.values(), pace=BRISK), strict=True))
    best["OMPEval"] *= ROWS / PEER_ROWS
    print("| A million flop spots, one thread | Time |\n|---|--:|")
    for name, label in {
        "equity_many": "`equity_many` alone",
        "Parquet": "`fasteval bulk equity`, Parquet",
        "CSV": "`fasteval bulk equity`, CSV",
        "copy": "Only copying that output with Python's `csv`",
        "OMPEval": f"A `csv` loop that calls OMPEval, scaled from {PEER_ROWS:,} rows",
    }.items():
        print(f"| {label} | {duration(best[name])} |")

    write_table("10", known, copies=10)
    write_table("ranges", against_ranges())
    print("\n| Whole program, every CPU | Time | Peak memory |\n|---|--:|--:|")
    for stem, rows in TABLES.items():
        for kind in ("csv", "parquet"):
            files = f"{stem}.{kind}", "-o", f"out.{kind}"
            command = [sys.executable, "-m", "fasteval", "bulk", "equity", *files]
            figures = subprocess.check_output([sys.executable, "-c", MEASURE, *command], text=True)
            check_first_rows(f"out.{kind}")
            print(f"| {rows}, {kind} |", figures, end="")


def with_ranges() -> None:
    print("\n| Rows of a data frame, on a turn | One worker | Two |\n|---|--:|--:|")
    for label, (variant, size, others, goal) in {
        "A hand v C and F": ("holdem", 2, [RANGES["C"], RANGES["F"]], None),
        "A hand v A, C and F, to 0.005": ("holdem", 2, [RANGES[name] for name in "ACF"], 0.005),
        "An Omaha hand v `15%`": ("omaha", 4, ["15%"], None),
        "An Omaha hand v `15%` and `30%`, to 0.005": ("omaha", 4, ["15%", "30%"], 0.005),
    }.items():
        cards = fe.deal(2000, size + 4, rng=1)
        seats = {f"hand{seat}": [text] * len(cards) for seat, text in enumerate(others, start=2)}
        columns = {"hand1": as_text(cards[:, :size]), **seats, "board": as_text(cards[:, size:])}
        run = partial(fe.bulk.equity, pyarrow.table(columns), stderr=goal, rng=1, variant=variant)
        assert run(workers=1).equals(run(workers=2))
        times = best_times(partial(run, workers=1), partial(run, workers=2), pace=BRISK)
        print(f"| {label} |", *(f"{duration(each / len(cards))} |" for each in times))


def check_first_rows(path: str) -> None:
    """Against OMPEval, whose ranges take commas."""
    if path.endswith(".csv"):
        batch = pyarrow.csv.open_csv(path).read_next_batch()
    else:
        batch = next(pyarrow.parquet.ParquetFile(path).iter_batches())
    for row in batch.slice(0, 20).to_pylist():
        players = [row["hand1"], row["hand2"].replace(" ", ",")]
        agree([row["equity1"], row["equity2"]], OMPEVAL.equity(players, row["board"]))


def against_ranges() -> dict[str, np.ndarray]:
    """Rows of a hand against one of six ranges, on any street."""
    cards, rng = fe.deal(ROWS, 7, rng=1), np.random.default_rng(1)
    sizes = rng.choice([0, 3, 4, 5], ROWS).tolist()
    boards = [text[: 2 * size] for text, size in zip(as_text(cards[:, 2:]), sizes, strict=True)]
    ranges = np.array([text.replace(",", " ") for text in RANGES.values()], object)
    return {
        "hand1": as_text(cards[:, :2]),
        "hand2": rng.choice(ranges, ROWS),
        "board": np.array(boards),
    }


if __name__ == "__main__":
    parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        race()
        with_ranges()
