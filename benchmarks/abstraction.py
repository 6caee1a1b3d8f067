"""A whole card abstraction: its time and memory, and the error left in its buckets.

The error is a deal's mean distance from the mean of its bucket, in points of equity. On the flop
and turn that is the earth mover's distance between histograms. On the river it is the root mean
square over the eight clusters of opponents. The peer has as many buckets, by percentile of equity.
Both are measured on a fresh sample of deals.
"""

import resource
import time

import numpy as np

from benchmarks.program import parser
from fasteval.features import Abstraction
from fasteval.features._streets import earlier_street, river_street, sweep_rivers

BUCKETS, BINS, SAMPLE = 200, 50, 1_000_000


def random_deals(street, rng):
    """The cards, points and strengths of about SAMPLE deals, each as likely as in play."""
    chances = SAMPLE * street.multiplicities / street.multiplicities.sum() / street.holes
    parts = []

    def pick(start, stop):
        deals = street.deals(start, stop)
        copies = rng.poisson(chances[start:stop].repeat(street.holes))
        parts.append([each[np.arange(len(copies)).repeat(copies)] for each in deals])

    street.run(pick, 1, None)
    return map(np.concatenate, zip(*parts, strict=True))


def error(points, buckets) -> float:
    sizes = np.bincount(buckets).clip(1)
    gaps = (
        (column - (np.bincount(buckets, column) / sizes)[buckets]) / 255
        for column in points.T[:BINS]
    )
    if points.shape[1] >= BINS:
        return 100 * sum(np.abs(gap).mean() for gap in gaps) / BINS
    return 100 * np.sqrt(sum(gap**2 for gap in gaps) / points.shape[1]).mean()


def percentiles(strengths):
    return np.searchsorted(np.quantile(strengths, np.arange(1, BUCKETS) / BUCKETS), strengths)


def main() -> None:
    start = time.process_time()
    abstraction = Abstraction.build([BUCKETS] * 3, rng=1)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"{BUCKETS} buckets a street: {seconds:.0f} s of CPU, {peak / 1e6:.0f} MB at the peak\n")
    print("| Street | Error, k-means | Error, percentiles | Ratio |\n|---|--:|--:|--:|", flush=True)
    rivers, rng = sweep_rivers(1, None), np.random.default_rng(2)
    streets = earlier_street(3, rivers), earlier_street(4, rivers), river_street()
    for name, street in zip(("Flop", "Turn", "River"), streets, strict=True):
        cards, points, strengths = random_deals(street, rng)
        ours, plain = (
            error(points, each) for each in (abstraction.bucket(cards), percentiles(strengths))
        )
        print(f"| {name} | {ours:.2f} | {plain:.2f} | {plain / ours:.1f}x |")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
