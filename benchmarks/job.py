"""What the jobs share. They are timed and checked by the code of `fasteval bench`."""

from typing import Any

import numpy as np

import fasteval as fe
from fasteval._bench.answers import agree
from fasteval._bench.peers import OMPEval
from fasteval._bench.timing import Job, Pace, duration
from fasteval._model.variant import variant_named

__all__ = ["BRISK", "OMPEVAL", "Job", "agree", "as_text", "duration", "spots"]

OMPEVAL = OMPEval()
BRISK = Pace(rounds=5, turn=0.03, patience=10)  # for tables with many cells


def spots(count: int, seats: int, board_size: int, variant: str = "holdem") -> tuple[Any, Any]:
    held = seats * variant_named(variant).hole_size
    cards = fe.deal(count, held + board_size, rng=1, variant=variant)
    return cards[:, :held].reshape(count, seats, -1).copy(), cards[:, held:].copy()


def as_text(rows: np.ndarray) -> np.ndarray:
    names = np.array([fe.format_cards([card]) for card in range(52)], object)
    return names[rows].sum(axis=1)
