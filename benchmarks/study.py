"""Times labels, flop reports and ICM."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from pokerkit.analysis import calculate_icm

import fasteval as fe
from benchmarks.job import BRISK, Job, duration, spots
from benchmarks.program import parser
from fasteval._bench.timing import best_times, race, times

ROWS = 2_000_000


def nine_players() -> Job:
    stacks, prizes = list(range(1000, 10_000, 1000)), [30, 20, 14, 10, 8, 6, 5, 4, 3]
    ours, peer = partial(fe.icm, stacks, prizes), partial(calculate_icm, prizes, stacks)
    return Job("`icm`, nine players all paid, against pokerkit", 10_000, ours, peer)


def flops(*players: str) -> Job:
    report = fe.flop_report(players)
    can_come = report.weight > 0
    return Job(
        f"`flop_report`, {' vs '.join(players)}, against `equity` on each flop",
        1,
        lambda: fe.flop_report(players).equity[can_come],
        lambda: [fe.equity(players, flop).equity for flop in report.boards[can_come].tolist()],
    )


def without_a_peer() -> Iterator[tuple[str, Callable[[], Any], int]]:
    for street, size in (("flop", 3), ("turn", 4), ("river", 5)):
        holes, boards = spots(ROWS, 1, size)
        labels = partial(fe.classify_many, holes[:, 0], boards)
        yield f"`classify_many`, {street}, per row", labels, ROWS
    yield "`Range.hits`, 40% on a flop", partial(fe.Range("40%").hits, "JhJc2d"), 1
    field = np.random.default_rng(1).lognormal(9, 1, 1000)
    yield "`icm`, 1,000 players with 150 paid", partial(fe.icm, field, 1 / np.arange(1, 151)), 1
    for seats, words in ((2, "two"), (3, "three")):
        for street, board in (("preflop", ""), ("flop", "2h7hJc")):
            hands = ["AhKh", "QsQd", "7c6c"][:seats], board, [30] * seats
            all_in = partial(fe.allin_icm, *hands, [0] * seats + [20], [50, 30, 20])
            yield f"`allin_icm`, {words} hands, {street}", all_in, 1
    for name, holes, variant in (
        ("six hands", spots(1, 6, 0)[0][0], "holdem"),
        ("four hands of Omaha hi/lo", spots(1, 4, 0, "omaha_hilo")[0][0], "omaha_hilo"),
        ("three ranges, sampled", ["10%", "20%", "30%"], "holdem"),
    ):
        table = holes, "", range(10, 10 + len(holes)), [0] * len(holes) + [20], [50, 30, 20]
        all_in = partial(fe.allin_icm, *table, rng=1, variant=variant)
        yield f"`allin_icm`, {name}, preflop, with side pots", all_in, 1


def main() -> None:
    print("| Call | Time | Ratio |\n|---|--:|--:|")
    matches = ("15%", "30%"), ("AhKh", "20%"), ("AhKh", "QsQd"), ("QQ+", "AK", "JJ-99")
    for job in (nine_players(), *(flops(*players) for players in matches)):
        ours, peer = race(job)
        print(f"| {job.name} | {duration(ours)} | {times(peer / ours)} |", flush=True)
    for name, work, items in without_a_peer():
        print(f"| {name} | {duration(best_times(work, pace=BRISK)[0] / items)} | |")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
