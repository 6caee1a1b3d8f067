"""Jobs for a solver's inner loop, and a table of their other shapes."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import fasteval as fe
from benchmarks.equity import batch
from benchmarks.job import BRISK, Job, agree, compiled, duration
from benchmarks.program import parser
from fasteval._bench.timing import best_times, timed
from fasteval.features import Indexer, Terminals

RIVERS = {"no flush": "Kd9s4d2sJh", "three spades": "Ks9s4d2sJh", "four spades": "Ks9s4s2sJh"}
HOLDING = np.dtype([("score", "u2"), ("combo", "u2"), ("cards", "u1", 2)])


def build_peer() -> Any:
    sweep = compiled("two_passes.c").sweep
    sweep.argtypes = [*[np.ctypeslib.ndpointer(flags="C")] * 3, ctypes.c_size_t, ctypes.c_size_t]
    return sweep


def river_job(sweep: Any, kind: str, rows: int, target: float) -> Job:
    scores = fe.evaluate_many(fe.COMBOS, RIVERS[kind], blocked="zero")
    combos = np.argsort(scores, kind="stable")[-1081:]
    order = np.array(list(zip(scores[combos], combos, fe.COMBOS[combos], strict=True)), HOLDING)
    terminals, reach = (
        Terminals(RIVERS[kind]),
        np.random.default_rng(1).random((rows, 1326), np.float32),
    )
    out, peer_out, repeats = np.zeros_like(reach), np.zeros_like(reach), 1024 // rows

    def ours() -> Any:
        for _ in range(repeats):
            terminals.showdown(reach, out=out)
        return out

    def peer() -> Any:
        sweep(order, reach, peer_out, rows, repeats)
        return peer_out

    shape = "one row" if rows == 1 else f"{rows} rows, per row"
    name = f"`Terminals.showdown`, a river with {kind}, {shape}"
    return Job(name, target, ours, peer, 1024, 1024, partial(agree, tolerance=0.005))


def terminal_values() -> Iterator[Job]:
    sweep = build_peer()
    for rows, target in ((256, 4), (1, 1)):
        for kind in RIVERS:
            yield river_job(sweep, kind, rows, target)


def index() -> Iterator[Job]:
    rivers, hands = Indexer((2, 5)), fe.deal(10_000_000, rng=1)

    def check(indexes: Any, _: Any) -> None:
        """The peer only scores, so compare the scores of the deals that the indexes stand for."""
        agree(fe.evaluate_many(rivers.unindex(indexes[::10])), fe.evaluate_many(hands[::10]))

    name = "`Indexer((2, 5)).index`, per hand, against OMPEval's scoring"
    yield replace(
        next(batch()), name=name, target=0.25, ours=partial(rivers.index, hands), check=check
    )


def best_time(work: Callable[[], Any], items: int = 1) -> str:
    """Some calls are so quick that reading the clock for each would count."""
    calls = max(1, int(0.01 / timed(work)[0]))

    def repeated() -> None:
        for _ in range(calls):
            work()

    return duration(best_times(repeated, pace=BRISK)[0] / calls / items)


def street_times(board: str) -> dict[str, str]:
    terminals, reach = Terminals(board), np.random.default_rng(1).random((16, 1326))
    expected = fe.combo_equity("random", fe.Range(reach[0]), board).equity
    met, is_live = terminals.fold(reach[0]), ~np.isnan(expected)
    agree(terminals.showdown(reach[0], tie=0.5, lose=0)[is_live] / met[is_live], expected[is_live])
    floats, many = reach.astype(np.float32), Terminals(fe.deal(16, len(board) // 2, rng=1))
    return {
        "Preparing the board": best_time(partial(Terminals, board)),
        "`showdown`, one row of float32": best_time(partial(terminals.showdown, floats[0])),
        "`showdown`, one row of float64": best_time(partial(terminals.showdown, reach[0])),
        "`showdown`, 16 rows of float32, per row": best_time(
            partial(terminals.showdown, floats), 16
        ),
        "`showdown`, a row on each of 16 random boards, per row": best_time(
            partial(many.showdown, floats), 16
        ),
        "`fold`, one row of float32": best_time(partial(terminals.fold, floats[0])),
    }


def main() -> None:
    streets = [street_times(RIVERS["three spades"][: 2 * size]) for size in (3, 4, 5)]
    print("| Call | Flop | Turn | River |\n|---|--:|--:|--:|")
    for call in streets[0]:
        print("|", " | ".join([call, *(times[call] for times in streets)]), "|")

    print("\n| Rounds | Preparing | `index` | `unindex` | `multiplicity` |\n|---|--:|--:|--:|--:|")
    for rounds in ((2, 3), (2, 5), (2, 3, 1, 1), (4, 3)):
        indexer, deals = Indexer(rounds), fe.deal(100_000, sum(rounds), rng=1)
        indexes = indexer.index(deals)
        agree(indexer.index(indexer.unindex(indexes)), indexes)
        calls = (indexer.index, deals), (indexer.unindex, indexes), (indexer.multiplicity, indexes)
        times = [best_time(partial(*call), len(deals)) for call in calls]
        print("|", " | ".join([str(rounds), best_time(partial(Indexer, rounds)), *times]), "|")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
