"""Threads, start-up, and the helpers that must keep up with the evaluator."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial

import fasteval as fe
from benchmarks.hands import rows
from benchmarks.job import BRISK, spots
from benchmarks.program import parser
from benchmarks.ranges import spot
from fasteval._bench.timing import best_times

IMPORT = """
import time, numpy
def resident(): return int(open("/proc/self/statm").read().split()[1]) * 4096
memory, start = resident(), time.perf_counter()
import fasteval
print(time.perf_counter() - start, resident() - memory)
"""


def python(*words: str) -> str:
    return subprocess.check_output([sys.executable, *words], text=True)


def interrupt_delay(work, after: float) -> float:
    """Seconds from Ctrl-C to the KeyboardInterrupt."""
    timer = threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT])
    start = time.perf_counter()
    timer.start()
    with suppress(KeyboardInterrupt):
        while True:
            work()
    return time.perf_counter() - start - after


def long_jobs():
    ranges = ["random", "random:0.5,AA:0.5", "40%"]
    yield partial(fe.equity_many, *spots(100_000, 10, 0))
    yield partial(fe.equity_many, *spots(10_000, 10, 1))
    yield partial(fe.evaluate_many, fe.deal(50_000_000, rng=1))
    yield partial(fe.hand_equity_many, fe.COMBOS, opponents=5, stderr=1e-6)
    yield partial(fe.hand_equity_many, fe.COMBOS, None, "40%", opponents=3, stderr=1e-5)
    yield partial(fe.combo_equity, *ranges[:2], "", "2c")
    yield partial(fe.equity, ranges, method="exact")
    yield partial(fe.equity, ["5%"] * 4, method="exact")
    yield partial(fe.equity, ranges * 3, stderr=1e-6)
    yield partial(fe.equity, ["10%"] * 9 + ["12%"], stderr=1e-6)


def main() -> None:
    print("| Measure | Found |\n|---|--:|")
    for job, work in {
        "heads-up flops": partial(fe.equity_many, *spots(400_000, 2, 3)),
        "three ranges on a flop": partial(fe.equity, *spot("A B C", "2h7hJc")[0]),
        "six ranges sampled": partial(fe.equity, *spot("A B C A B C", "")[0], rng=1),
        "hands against one random hand": partial(fe.hand_equity_many, *rows(50_000, 3)),
        "hands against five": partial(
            fe.hand_equity_many, *rows(5000, 3), opponents=5, stderr=0.005, rng=1
        ),
    }.items():
        assert work(workers=1) == work(workers=2)
        one, two = best_times(partial(work, workers=1), partial(work, workers=2), pace=BRISK)
        print(f"| Two workers against one, {job} | {one / two:.1f}x |")

    texts = [fe.format_cards(hand) for hand in fe.deal(500_000, rng=1).tolist()]
    dealing, parsing = best_times(partial(fe.deal, 5_000_000), partial(fe.parse_many, texts))
    print(f"| `deal`, seven-card hands a second | {5 / dealing:.0f} M |")
    print(f"| `parse_many`, seven-card hands a second | {0.5 / parsing:.0f} M |")

    taken, memory = min(tuple(map(float, python("-c", IMPORT).split())) for _ in range(9))
    cost = f"{taken * 1e3:.0f} ms, {memory / 1e6:.1f} MB"
    print(f"| `import fasteval`, beyond NumPy | {cost} |")
    (answer,) = best_times(partial(python, "-m", "fasteval", "equity", "AhKh", "QsQd"))
    print(f"| `fasteval equity AhKh QsQd` | {answer:.2f} s |")

    delay = max(
        interrupt_delay(partial(work, workers=workers), after)
        for work in long_jobs()
        for workers in (1, 2)
        for after in (0.05, 0.7)
    )
    print(f"| The slowest answer to Ctrl-C, over ten kinds of job | {delay:.2f} s |")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
