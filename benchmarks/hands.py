"""Jobs for one hand against unknown opponents, against OMPEval."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import fasteval as fe
from benchmarks.equity import peer_loop
from benchmarks.job import Job, agree
from benchmarks.ranges import RANGES

STREETS = {"flop": 3, "turn": 4, "river": 5}
PEER_ROWS = 100


def rows(count: int, board_size: int) -> tuple[Any, Any]:
    cards = fe.deal(count, 2 + board_size, rng=1)
    return cards[:, :2].copy(), cards[:, 2:].copy()


def as_text(holes: Any, boards: Any, opponents: list[str]) -> list[tuple[list[str], str]]:
    spots = zip(holes, boards, strict=True)
    return [([fe.format_cards(hole), *opponents], fe.format_cards(board)) for hole, board in spots]


def our_rows(*arguments: Any, **settings: Any) -> Any:
    return fe.hand_equity_many(*arguments, **settings).equity


def peer_rows(texts: list[tuple[list[str], str]], **settings: Any) -> list[float]:
    return [equities[0] for equities in peer_loop(texts, **settings)]


def many() -> Iterator[Job]:
    for (street, board_size), target in zip(STREETS.items(), (60, 100, 300), strict=True):
        holes, boards = rows(20_000, board_size)
        for label, against in (("B", RANGES["B"]), ("random", "random")):
            ours = partial(our_rows, holes, boards, against)
            peer = partial(peer_rows, as_text(holes[:PEER_ROWS], boards[:PEER_ROWS], [against]))
            name = f"`hand_equity_many`, v {label}, {street}, per row"
            yield Job(name, target, ours, peer, len(holes), PEER_ROWS)


def single() -> Iterator[Job]:
    def calls(texts: list[tuple[list[str], str]], against: fe.Range) -> list[Any]:
        return [fe.equity([hole, against], board).equity for (hole, _), board in texts]

    for street, board_size in STREETS.items():
        texts = as_text(*rows(PEER_ROWS, board_size), [RANGES["B"]])
        ours, peer = partial(calls, texts, fe.Range(RANGES["B"])), partial(peer_loop, texts)
        yield Job(
            f"`equity`, a hand v the `Range` B, {street}", 3, ours, peer, PEER_ROWS, PEER_ROWS
        )


def multiway() -> Iterator[Job]:
    """The peer cannot stop so soon, so its time to 0.0001 is scaled by the square of the goals."""
    holes, boards, few = *rows(1000, 3), 12
    texts = as_text(holes[:few], boards[:few], ["random"] * 5)
    ours = partial(our_rows, holes, boards, opponents=5, stderr=0.005, rng=1)
    peer = partial(peer_rows, texts, exact=False, stdev=1e-4)
    name = "`hand_equity_many`, five random hands, flop, to 0.005, per row"
    yield Job(name, 5, ours, peer, len(holes), few * 2500, partial(agree, tolerance=0.02))
