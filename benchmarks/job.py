"""A job of the race: what each side runs, and how their answers are compared."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import fasteval as fe
from fasteval._model.variant import variant_named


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
    is_long: bool = False  # so long that the run whose answers are compared is the only one


def spots(count: int, seats: int, board_size: int, variant: str = "holdem") -> tuple[Any, Any]:
    held = seats * variant_named(variant).hole_size
    cards = fe.deal(count, held + board_size, rng=1, variant=variant)
    return cards[:, :held].reshape(count, seats, -1).copy(), cards[:, held:].copy()


def as_text(rows: np.ndarray) -> np.ndarray:
    names = np.array([fe.format_cards([card]) for card in range(52)], object)
    return names[rows].sum(axis=1)


def duration(value: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if value >= size * 0.9995:
            return f"{value / size:.3g} {unit}"
    return f"{value * 1e9:.3g} ns"
