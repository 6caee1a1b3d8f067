"""A job of the race: what each side runs, and how their answers are compared."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import fasteval as fe


def agree(ours: Any, theirs: Any, tolerance: float = 1e-9) -> None:
    """The peer may have done only the first rows."""
    np.testing.assert_allclose(ours[: len(theirs)], theirs, rtol=0, atol=tolerance)


@dataclass
class Job:
    name: str
    target: float
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    our_items: int = 1
    peer_items: int = 1
    check: Callable[[Any, Any], None] = agree


def spots(count: int, seats: int, board_size: int) -> tuple[Any, Any]:
    cards = fe.deal(count, 2 * seats + board_size, rng=1)
    return cards[:, : 2 * seats].reshape(count, seats, 2).copy(), cards[:, 2 * seats :].copy()
