"""Fills the tables of a card abstraction: fit centres to a sample, then give each deal its own."""

import threading

import numpy as np

from fasteval._base.messages import bad_argument
from fasteval._base.threads import run_chunks, within
from fasteval._base.types import Array, Progress
from fasteval._core.solver import Centres
from fasteval.features._indexer import Indexer
from fasteval.features._kmeans import draw_by_weight, fit_centres
from fasteval.features._streets import Street

_LEAST_SAMPLE, _SAMPLE_PER_BUCKET = 200_000, 30


def fill_table(
    table: Array,
    street: Street,
    count: int,
    rng: "np.random.Generator",
    workers: int,
    progress: Progress,
) -> None:
    """Write the bucket of each of the street's deals at its index."""
    size = max(_LEAST_SAMPLE, _SAMPLE_PER_BUCKET * count)
    sample = _sample(street, size, rng, workers, within(progress, 0, 0.3))
    centres = fit_centres(sample, count, rng, workers, within(progress, 0.3, 0.1))
    if (found := len(centres.points)) < count:
        raise bad_argument(
            "buckets",
            f"{count:,} buckets are too many for boards of {street.boards.shape[1]} cards: "
            f"only {found:,} of {size:,} sampled deals differ",
        )
    strengths = _assign(table, street, centres, workers, within(progress, 0.4, 0.6))
    numbers = np.argsort(np.argsort(strengths, kind="stable")).astype(table.dtype)

    def renumber(start: int, stop: int) -> None:
        table[start:stop] = numbers.take(table[start:stop])

    run_chunks(renumber, len(table), 1 << 18, workers)


def _sample(
    street: Street, size: int, rng: "np.random.Generator", workers: int, progress: Progress
) -> Array:
    """The points of random deals, so that each class counts by its multiplicity."""
    boards = draw_by_weight(street.multiplicities, size, rng)
    holes = rng.integers(street.holes, size=size)
    parts = {}

    def pick(start: int, stop: int) -> None:
        drawn = slice(*np.searchsorted(boards, [start, stop]))
        _, points, _ = street.deals(start, stop)
        parts[start] = points[(boards[drawn] - start) * street.holes + holes[drawn]]

    street.run(pick, workers, progress)
    return np.concatenate([parts[start] for start in sorted(parts)])


def _assign(
    table: Array, street: Street, centres: Centres, workers: int, progress: Progress
) -> Array:
    """Write each deal's nearest centre, and return the mean strength of each centre's deals."""
    indexer, count = Indexer((2, street.boards.shape[1])), len(centres.points)
    # Whole numbers under 2 ** 53, whose sums are exact in any order.
    totals, lock = np.zeros((2, count)), threading.Lock()

    def assign(start: int, stop: int) -> None:
        cards, points, strengths = street.deals(start, stop)
        nearest, _ = centres.nearest(points)
        table[indexer.index(cards)] = nearest
        weights = street.multiplicities[start:stop].astype(float).repeat(street.holes)
        sums = [np.bincount(nearest, each, count) for each in (weights * strengths, weights)]
        with lock:
            totals[:] += sums

    street.run(assign, workers, progress)
    means: Array = totals[0] / totals[1]
    return means
