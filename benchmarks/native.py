"""Jobs for the evaluator inside other people's loops, and for solver features."""

import importlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import comb
from pathlib import Path

import numba
import numpy as np

import fasteval as fe
from benchmarks.equity import batch
from benchmarks.job import Job, agree
from benchmarks.race import race_module
from fasteval import features
from fasteval._cli.verify import _all_hands
from fasteval._model.variant import HOLDEM
from fasteval.numba import evaluate


def from_c() -> Iterator[Job]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(
            Path(__file__).parent.parent / "examples/native", folder, dirs_exist_ok=True
        )
        build = [sys.executable, "setup.py", "build_ext", "--inplace"]
        subprocess.run(build, cwd=folder, check=True, capture_output=True)
        sys.path.append(folder)
        ours = importlib.import_module("all_hands").sum_of_scores
    expected = sum(int(fe.evaluate_many(hands).sum(dtype=np.int64)) for hands in _all_hands(HOLDEM))
    peer, name = next(batch()), "All seven-card hands from C, card by card, per hand"
    yield Job(
        name,
        12,
        ours,
        peer.peer,
        comb(52, 7),
        peer.peer_items,
        lambda total, _: agree([total], [expected]),
    )


@numba.njit(nogil=True)
def score_each(hands, scores):
    for row in range(len(hands)):
        scores[row] = evaluate(hands[row])
    return scores


def from_numba() -> Iterator[Job]:
    hands = fe.deal(10_000_000, rng=1)
    ours = partial(score_each, hands, np.empty(len(hands), np.int16))
    yield replace(next(batch()), name="Random hands from Numba, per hand", target=2, ours=ours)


def histograms() -> Iterator[Job]:
    ours = partial(features.equity_histograms, "2h7hJc")
    peer = partial(fe.combo_equity, "random", "random", "2h7hJc")
    name = "`equity_histograms`, one flop, against `combo_equity`"
    yield Job(name, 1 / 3, ours, peer, check=lambda found, swept: agree(found.mean, swept.equity))


if __name__ == "__main__":
    race_module("native", __doc__)
