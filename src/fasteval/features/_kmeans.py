"""k-means on points of bytes. It is all in integers, so any CPU finds the same centres."""

import numpy as np

from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, Progress
from fasteval._base.watch import checkpoint
from fasteval._core.solver import Centres, sum_by_centre

_ROUNDS = 60
_ONE_BY_ONE = 512  # centres; later ones are drawn several at once, or thousands would take an hour
_CHUNK = 1 << 14


def fit_centres(
    points: Array, count: int, rng: "np.random.Generator", workers: int, progress: Progress
) -> Centres:
    """Lloyd's algorithm. There are fewer than `count` centres only if so few points differ."""
    first = points[rng.integers(len(points), size=1)]
    centres = Centres(_add_centres(first, points, count, rng, workers))
    count, rounds = len(centres.points), 0
    while True:
        nearest, _ = _assign(centres, points, workers)
        sizes = np.bincount(nearest, minlength=count)[:, None]
        if not sizes.all():
            kept = centres.points[sizes[:, 0] > 0]
            centres = Centres(_add_centres(kept, points, count, rng, workers))
            continue
        means = (sum_by_centre(points, nearest, count) + sizes // 2) // sizes
        if rounds == _ROUNDS or np.array_equal(means, centres.points):
            return centres
        centres, rounds = Centres(means.astype(np.uint8)), rounds + 1
        progress(rounds / _ROUNDS)


def _add_centres(
    centres: Array, points: Array, count: int, rng: "np.random.Generator", workers: int
) -> Array:
    """k-means++: each new centre is a point, drawn by its distance from the centres so far."""
    chosen, (_, distances) = list(centres), _assign(Centres(centres), points, workers)
    while len(chosen) < count and distances.any():
        at_once = min(1 + len(chosen) // _ONE_BY_ONE, count - len(chosen))
        drawn = np.unique(points[draw_by_weight(distances, at_once, rng)], axis=0)
        chosen += list(drawn)
        distances = np.minimum(distances, _assign(Centres(drawn), points, 1)[1])
        checkpoint()
    return np.array(chosen)


def draw_by_weight(weights: Array, count: int, rng: "np.random.Generator") -> Array:
    """Positions in ascending order, each drawn in proportion to its whole weight."""
    ends = np.cumsum(weights, dtype=np.int64)
    return np.searchsorted(ends, np.sort(rng.integers(ends[-1], size=count)), side="right")


def _assign(centres: Centres, points: Array, workers: int) -> Array:
    found = np.empty((2, len(points)), np.int64)

    def assign_chunk(start: int, stop: int) -> None:
        found[:, start:stop] = centres.nearest(points[start:stop])

    run_chunks(assign_chunk, len(points), _CHUNK, workers)
    return found
