"""Races fasteval against its peers, and prints the rows of docs/performance.md.

python -m benchmarks.race [JOB ...]

It ends with the rows whose ratio is below the project's target for them.
"""

import sys
import time
from functools import partial
from importlib.metadata import version

import fasteval
from benchmarks import (
    combos,
    equity,
    frames,
    game,
    hands,
    histories,
    native,
    postflop,
    pots,
    ranges,
    solver,
    variants,
)
from benchmarks.job import Job, duration
from fasteval._cli.bench import cpu_name

JOBS = {
    "batch": equity.batch,
    "single": equity.single,
    "multiway": equity.multiway,
    "flops": partial(equity.heads_up, "flop", 3, 300, 1000),
    "preflop": partial(equity.heads_up, "preflop (stored table)", 0, 30_000, 20),
    "ranges": partial(ranges.exact, 150, ("A B", "2h7hJc"), ("D E", "Ks9d4c")),
    "narrow-ranges": partial(ranges.exact, 30, ("C F", "2h7hJc"), ("C F", "Ks9d4c")),
    "ranges-preflop": partial(ranges.exact, 50_000, ("A B", "")),
    "three-ranges": partial(ranges.exact, 1000, ("A B C", "2h7hJc"), ("D E F", "Ks9d4c")),
    "small-spots": ranges.small,
    "sampled": ranges.sampled,
    "hands": hands.many,
    "hand": hands.single,
    "two-ranges": hands.two_ranges,
    "hands-multiway": hands.multiway,
    "omaha-batch": variants.batch,
    "omaha-preflop": variants.preflop,
    "omaha-flops": variants.flops,
    "omaha-range": variants.against_aces,
    "omaha-sampled": variants.sampled,
    "omaha-combos": combos.omaha_combos,
    "six-cards": variants.six_cards,
    "short-deck": variants.short_deck,
    "terminals": solver.terminal_values,
    "index": solver.index,
    "solve": postflop.solving,
    "histograms": native.histograms,
    "c": native.from_c,
    "numba": native.from_numba,
    "polars": frames.polars_text,
    "playing": game.playing,
    "showdown": pots.showdowns,
    "ev": pots.all_in,
    "icm": pots.icm_three_hands,
    "pokerstars": histories.replaying_pokerstars,
    "phh": histories.replaying,
}
ROUNDS = 7
PATIENCE = 10  # seconds after which a slow peer gets no further rounds, once it has had two


def race(job: Job) -> tuple[float, float]:
    """Seconds per item for fasteval and the peer: the best of interleaved rounds."""
    answers: list[object] = []
    peers = [seconds(lambda: answers.append(job.peer()))]
    first = seconds(lambda: answers.append(job.ours()))
    job.check(answers.pop(), answers.pop())
    if job.is_long:
        return first / job.our_items, peers[0] / job.peer_items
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
    """To two digits, which is all that one run can tell."""
    rounded = float(f"{ratio:.2g}")
    return f"{rounded:,.0f}x" if rounded >= 10 else f"{rounded:#.2g}x"


def main(chosen: list[str]) -> None:
    peers = ", ".join(
        f"{name} {version(name)}"
        for name in ("pokerfast", "pkrbot", "phevaluator", "poker-equity", "pokerkit")
    )
    print(f"{cpu_name()}, {fasteval.backend()}, Python {sys.version.split()[0]}, {peers}\n")
    print("| What was asked | fasteval | Peer | Ratio |\n|---|--:|--:|--:|")
    below_target = []
    for job in (each for name in chosen or JOBS for each in JOBS[name]()):
        ours, peer = race(job)
        cells = job.name, duration(ours), duration(peer), times(peer / ours)
        print("|", " | ".join(cells), "|", flush=True)
        if peer / ours < job.target:
            below_target.append(f"Below its target of {times(job.target)}: {job.name}")
    print("", *below_target, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
