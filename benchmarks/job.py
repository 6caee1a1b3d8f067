"""What the jobs share. They are timed and checked by the code of `fasteval bench`."""

import ctypes
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import fasteval as fe
from fasteval._bench.answers import agree
from fasteval._bench.peers import OMPEval
from fasteval._bench.timing import Job, Pace, duration
from fasteval._model.variant import variant_named

__all__ = [
    "BRISK",
    "FOR_THIS_CPU",
    "OMPEVAL",
    "Job",
    "agree",
    "as_text",
    "compiled",
    "duration",
    "spots",
]

OMPEVAL = OMPEval()
FOR_THIS_CPU = "-O3", "-march=native", "-fno-wrapv"  # the last undoes a flag of Python's own
BRISK = Pace(rounds=5, turn=0.03, patience=10)  # for tables with many cells


def compiled(name: str, *options: str) -> ctypes.CDLL:
    """A C or C++ file of this folder, built for this CPU."""
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name(name), Path(folder, "peer.so")
        compiler = "cc" if source.suffix == ".c" else "c++"
        flags = *FOR_THIS_CPU, "-shared", "-fPIC", *options
        subprocess.run([compiler, *flags, source, "-o", library, "-lm"], check=True)
        return ctypes.CDLL(str(library))


def spots(count: int, seats: int, board_size: int, variant: str = "holdem") -> tuple[Any, Any]:
    held = seats * variant_named(variant).hole_size
    cards = fe.deal(count, held + board_size, rng=1, variant=variant)
    return cards[:, :held].reshape(count, seats, -1).copy(), cards[:, held:].copy()


def as_text(rows: np.ndarray) -> np.ndarray:
    names = np.array([fe.format_cards([card]) for card in range(52)], object)
    return names[rows].sum(axis=1)
