"""Jobs for one hand against unknown opponents, against OMPEval."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import fasteval as fe
from benchmarks.equity import as_text, peer_loop
from benchmarks.job import Job, agree, spots
from benchmarks.race import race_module
from benchmarks.ranges import RANGES

STREETS = {"flop": 3, "turn": 4, "river": 5}
PEER_ROWS = 100


def rows(count: int, board_size: int) -> tuple[Any, Any]:
    holes, boards = spots(count, 1, board_size)
    return holes[:, 0], boards


def with_opponents(holes: Any, boards: Any, opponents: list[str]) -> list[tuple[list[str], str]]:
    return [(hole + opponents, board) for hole, board in as_text(holes[:, None], boards)]


def our_rows(*arguments: Any, **settings: Any) -> Any:
    return fe.hand_equity_many(*arguments, **settings).equity


def peer_rows(texts: list[tuple[list[str], str]], **settings: Any) -> list[float]:
    return [equities[0] for equities in peer_loop(texts, **settings)]


def many() -> Iterator[Job]:
    for (street, board_size), target in zip(STREETS.items(), (60, 100, 300), strict=True):
        holes, boards = rows(20_000, board_size)
        for label, against in (("B", RANGES["B"]), ("random", "random")):
            ours = partial(our_rows, holes, boards, against)
            peer = partial(
                peer_rows, with_opponents(holes[:PEER_ROWS], boards[:PEER_ROWS], [against])
            )
            name = f"`hand_equity_many`, v {label}, {street}, per row"
            yield Job(name, target, ours, peer, len(holes), PEER_ROWS)


def single() -> Iterator[Job]:
    def calls(texts: list[tuple[list[str], str]], against: fe.Range) -> list[Any]:
        return [fe.equity([hole, against], board).equity for (hole, _), board in texts]

    for street, board_size in STREETS.items():
        texts = with_opponents(*rows(PEER_ROWS, board_size), [RANGES["B"]])
        ours, peer = partial(calls, texts, fe.Range(RANGES["B"])), partial(peer_loop, texts)
        yield Job(
            f"`equity`, a hand v B as a ready `Range`, {street}",
            3,
            ours,
            peer,
            PEER_ROWS,
            PEER_ROWS,
        )


def two_ranges() -> Iterator[Job]:
    for (street, board_size), target in zip(STREETS.items(), (30, 60, 200), strict=True):
        holes, boards, few = *rows(10 ** (board_size - 1), board_size), 40
        texts = with_opponents(holes[:few], boards[:few], [RANGES["C"]] * 2)
        ours = partial(our_rows, holes, boards, RANGES["C"], opponents=2)
        name = f"`hand_equity_many`, v C twice, {street}, exact, per row"
        yield Job(name, target, ours, partial(peer_rows, texts), len(holes), few)


def multiway() -> Iterator[Job]:
    """The peer's time to 0.0001 is scaled by the square of the ratio of the goals."""
    holes, boards, few = *rows(1000, 3), 12
    texts = with_opponents(holes[:few], boards[:few], ["random"] * 5)
    ours = partial(our_rows, holes, boards, opponents=5, stderr=0.005, rng=1)
    peer = partial(peer_rows, texts, exact=False, stdev=1e-4)
    name = "`hand_equity_many`, five random hands, flop, to 0.005, per row"
    yield Job(name, 5, ours, peer, len(holes), few * 2500, partial(agree, tolerance=0.02))


if __name__ == "__main__":
    race_module("hands", __doc__)
