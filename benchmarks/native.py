"""Jobs for the evaluator inside other people's loops, and for solver features."""

import ctypes
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from math import comb
from pathlib import Path
from typing import Any

import numba
import numpy as np

import fasteval as fe
from benchmarks.equity import batch
from benchmarks.job import FOR_THIS_CPU, Job, agree, compiled
from benchmarks.race import race_module
from fasteval import features
from fasteval._bench.answers import same_order
from fasteval._cli.verify import _all_hands
from fasteval._model.variant import HOLDEM
from fasteval.numba import evaluate

OMPEVAL_SOURCE = Path(sys.prefix, "src/OMPEval")  # where `make bench` puts it


@cache
def ompeval_loops() -> Any:
    # Without the last two options, a shared library reaches its tables through pointers.
    options = f"-I{OMPEVAL_SOURCE}", "-DNDEBUG", "-flto", "-Wl,-Bsymbolic"
    loops = compiled("ompeval_loops.cpp", *options)
    array = np.ctypeslib.ndpointer(flags="C")
    loops.score_rows.argtypes = [array, ctypes.c_size_t, array]
    loops.sum_of_scores.restype = ctypes.c_longlong
    return loops


def ompeval_scores(hands: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    scores = np.empty(len(hands), np.uint16) if out is None else out
    ompeval_loops().score_rows(hands, len(hands), scores)
    return scores


def against_unchecked() -> Iterator[Job]:
    hands = fe.deal(10_000_000, rng=1)
    ours = partial(fe.evaluate_many, hands, out=fe.evaluate_many(hands))
    peer = partial(ompeval_scores, hands, np.empty(len(hands), np.uint16))
    name = "`evaluate_many`, the same, against a loop of OMPEval that checks no card"
    yield Job(name, 3, ours, peer, len(hands), len(hands), partial(same_order, hands))


def from_c() -> Iterator[Job]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(
            Path(__file__).parent.parent / "examples/native", folder, dirs_exist_ok=True
        )
        build = [sys.executable, "setup.py", "build_ext", "--inplace"]
        like_the_peer = os.environ | {"CFLAGS": " ".join(FOR_THIS_CPU)}
        subprocess.run(build, cwd=folder, env=like_the_peer, check=True, capture_output=True)
        sys.path.append(folder)
        ours = importlib.import_module("all_hands").sum_of_scores

    def check(*totals: int) -> None:
        """The two number their scores differently, so each sum is checked against its own batch."""
        expected = np.zeros(2, np.int64)
        for hands in _all_hands(HOLDEM):
            found = fe.evaluate_many(hands), ompeval_scores(hands)
            expected += [scores.sum(dtype=np.int64) for scores in found]
        agree(totals, expected)
        sample = fe.deal(100_000, rng=1)
        same_order(sample, fe.evaluate_many(sample), ompeval_scores(sample))

    name = "All seven-card hands from C, card by card, against the same loops in OMPEval"
    yield Job(name, 1.5, ours, ompeval_loops().sum_of_scores, comb(52, 7), comb(52, 7), check)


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
