"""How long charts for push or fold take, and how far their three-way equities are from the truth.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.push_fold
"""

from functools import partial

import numpy as np

import fasteval as fe
from benchmarks.job import duration
from benchmarks.program import parser
from fasteval._bench.timing import timed
from fasteval.features import CLASSES
from fasteval.solver._push_fold import showdowns

GAMES = {
    "Two seats of 10 big blinds": ([10] * 2, {}),
    "Three seats of 10": ([10] * 3, {}),
    "Three seats of 10, with prizes of 65 and 35": ([10] * 3, {"prizes": [65, 35]}),
    "Six seats of 10": ([10] * 6, {}),
    "Nine seats of 10, with a big blind ante": ([10] * 9, {"big_blind_ante": 1}),
    "Nine seats of 4 to 30, with three prizes": (
        [25, 4, 12, 8, 30, 15, 6, 20, 10],
        {"ante": 0.1, "prizes": [50, 30, 20]},
    ),
}


def three_way_errors(first: str, second: str) -> list[float]:
    """Of every tenth class against two ranges."""
    a, b = (fe.Range(text).grid().ravel() for text in (first, second))
    both = (showdowns.SIZES * a)[:, None] * showdowns.two_way().sum(axis=0) * b
    at = showdowns.FIRST, showdowns.SECOND
    weights = (both + both.T)[at] / (1 + np.equal(*at))
    chances = np.tensordot(weights, showdowns.three_way(1, lambda _: None).by_order, 1)
    orders = np.array(showdowns.ORDERS_OF_THREE)
    is_best = orders == orders.max(axis=1, keepdims=True)
    found = is_best[:, 2] / is_best.sum(axis=1) @ chances / chances.sum(axis=0)
    truths = [fe.equity([name, first, second], rng=1).equity[0] for name in CLASSES[::10]]
    return list(found[::10] - truths)


def main() -> None:
    print("| Game | Time | Exploitability |\n|---|--:|--:|")
    for name, (stacks, settings) in GAMES.items():
        showdowns.two_way.cache_clear()
        showdowns._three_way.clear()
        seconds, chart = timed(partial(fe.solver.push_fold, stacks, (0.5, 1), **settings))
        print(f"| {name} | {duration(seconds)} | {chart.exploitability:.7f} |")
    pairs = ("QQ+,AK", "KK+"), ("10%", "5%"), ("30%", "15%"), ("70%", "50%")
    errors = np.abs([three_way_errors(*pair) for pair in pairs])
    print(f"\nThree-way equities are off by {errors.mean():.2%}, and at most {errors.max():.2%}.")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
