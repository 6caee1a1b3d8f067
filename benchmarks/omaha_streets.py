"""What an Omaha question costs on each street."""

from functools import partial

import fasteval as fe
from benchmarks.job import BRISK, agree, duration
from benchmarks.program import parser
from benchmarks.variants import HERO, equities, peer_sample
from fasteval._bench.timing import best_times

BOARDS = ("", "7d6c2s", "7d6c2sKh", "7d6c2sKh3h")
CASES = {
    "Two known hands": ("omaha", [HERO, "AsAhKsQh"]),
    "A hand v `AA`": ("omaha", [HERO, "AA**"]),
    "A hand v random": ("omaha", [HERO, "****"]),
    "A hand v random, hi/lo": ("omaha_hilo", [HERO, "****"]),
    "`AA` v `QQ`": ("omaha", ["AA**", "QQ**"]),
    "`A` v random": ("omaha", ["A***", "****"]),
    "`A` v random, hi/lo": ("omaha_hilo", ["A***", "****"]),
    "A hand v five random": ("omaha", [HERO, *["****"] * 5]),
    "Six cards, a hand v `AA`": ("omaha6", [HERO + "4s4h", "AA****"]),
}


def main() -> None:
    print("| Players | Preflop | Flop | Turn | River |\n|---|--:|--:|--:|--:|")
    for name, (variant, players) in CASES.items():
        calls = [partial(fe.equity, players, board, rng=1, variant=variant) for board in BOARDS]
        results = [call() for call in calls]
        for board, found in zip(BOARDS, results, strict=True):
            agree(found.equity, equities(peer_sample(players, board, variant, 400_000)), 0.004)
        cells = [
            duration(seconds) + " (sampled)" * (not found.exact)
            for seconds, found in zip(best_times(*calls, pace=BRISK), results, strict=True)
        ]
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
