"""Races fasteval against its peers, and prints the table for docs/performance.md.

python -m benchmarks.race [JOB ...]
"""

import sys
import time
from functools import partial
from importlib.metadata import version

import fasteval
from benchmarks import equity, game, hands, histories, native, pots, ranges, solver, variants
from benchmarks.job import Job, duration
from fasteval._cli.bench import cpu_name

JOBS = {
    "1": equity.batch,
    "2": equity.single,
    "3": equity.multiway,
    "4": partial(equity.heads_up, "flop", 3, 40, 1000),
    "5": partial(equity.heads_up, "preflop", 0, 20_000, 20),
    "6": partial(ranges.exact, 60, ("A B", "2h7hJc"), ("D E", "Ks9d4c")),
    "7": partial(ranges.exact, 10_000, ("A B", "")),
    "8": partial(ranges.exact, 300, ("A B C", "2h7hJc"), ("D E F", "Ks9d4c")),
    "9": ranges.sampled,
    "10": hands.many,
    "11": hands.single,
    "12": hands.multiway,
    "13": variants.batch,
    "14": variants.preflop,
    "15": variants.flops,
    "16": variants.against_aces,
    "17": variants.sampled,
    "18": variants.short_deck,
    "19": solver.terminal_values,
    "20": solver.index,
    "21": game.playing,
    "showdown": pots.showdowns,
    "ev": pots.all_in,
    "22": histories.replaying_pokerstars,
    "replay": histories.replaying,
    "c": native.from_c,
    "numba": native.from_numba,
    "histograms": native.histograms,
}
ROUNDS = 7
PATIENCE = 10  # seconds after which a slow peer gets no further rounds, once it has had two


def race(job: Job) -> tuple[float, float]:
    """Seconds per item for fasteval and the peer: the best of interleaved rounds."""
    answers: list[object] = []
    peers = [seconds(lambda: answers.append(job.peer()))]
    job.check(job.ours(), answers.pop())
    ours: list[float] = []
    for _ in range(ROUNDS):
        spent = 0.0
        while spent < 0.1:
            ours.append(seconds(job.ours))
            spent += ours[-1]
        if len(peers) < 2 or sum(peers) < PATIENCE:
            peers.append(seconds(job.peer))
    return min(ours) / job.our_items, min(peers) / job.peer_items


def seconds(work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.{3 if ratio >= 1 else 2}g}x"


def main(chosen: list[str]) -> None:
    peers = ", ".join(
        f"{name} {version(name)}"
        for name in ("pokerfast", "pkrbot", "phevaluator", "poker-equity", "pokerkit")
    )
    print(f"{cpu_name()}, {fasteval.backend()}, Python {sys.version.split()[0]}, {peers}\n")
    print("| # | Job | fasteval | Peer | Ratio | Target |\n|---|---|--:|--:|--:|--:|")
    for key, job in ((name, each) for name in chosen or JOBS for each in JOBS[name]()):
        ours, peer = race(job)
        target = times(job.target) + " (missed)" * (peer / ours < job.target) if job.target else ""
        cells = key, job.name, duration(ours), duration(peer), times(peer / ours), target
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
