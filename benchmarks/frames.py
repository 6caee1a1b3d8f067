"""Jobs for the `bulk` functions on data frames."""

from collections.abc import Iterator
from functools import partial

import polars as pl

import fasteval as fe
from benchmarks.job import Job, agree, as_text, spots
from benchmarks.race import race_module


def polars_text() -> Iterator[Job]:
    holes, boards = spots(1_000_000, 2, 3)
    cards = {"hand1": holes[:, 0], "hand2": holes[:, 1], "board": boards}
    frame = pl.DataFrame({name: as_text(rows).tolist() for name, rows in cards.items()})

    def check(ours, theirs) -> None:
        agree(ours.select("equity1", "equity2").to_numpy(), theirs.equity)

    name = "`bulk.equity`, a Polars frame of text, heads-up flops, against `equity_many` on arrays"
    ours, peer = partial(fe.bulk.equity, frame), partial(fe.equity_many, holes, boards)
    yield Job(name, 0.7, ours, peer, len(frame), len(frame), check)


if __name__ == "__main__":
    race_module("frames", __doc__)
