"""Jobs for evaluation and equity, against OMPEval and pkrbot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import fasteval as fe
from benchmarks.job import OMPEVAL, Job, spots
from benchmarks.race import race_module
from fasteval._bench.answers import same_order
from fasteval._bench.jobs import forget_ranges, in_bulk
from fasteval._bench.machine import cpu_field
from fasteval._bench.peers import Pkrbot


def batch() -> Iterator[Job]:
    is_zen_5 = (cpu_field("vendor_id"), cpu_field("cpu family")) == ("AuthenticAMD", "26")
    target = {"avx512": 15 if is_zen_5 else 11, "avx2": 7, "neon": 4, "scalar": 1}[fe.backend()]
    name = "`evaluate_many`, ten million hands, per hand"
    yield replace(in_bulk(OMPEVAL, 10_000_000), name=name, target=target)


def single() -> Iterator[Job]:
    hands, pkrbot = fe.deal(1000, rng=1), Pkrbot()

    def loop(evaluate: Callable[[Any], int], rows: list[Any]) -> list[int]:
        """Only the last pass keeps its scores, as that takes a part of a call's time."""
        for _ in range(99):
            for row in rows:
                evaluate(row)
        return [evaluate(row) for row in rows]

    ours = partial(loop, fe.evaluate, hands.tolist())
    peer = partial(loop, pkrbot.library.evaluate, pkrbot.cards(hands))
    name = "`evaluate`, a list of 7 ints, against pkrbot"
    yield Job(name, 2.5, ours, peer, 100_000, 100_000, partial(same_order, hands))


def as_text(holes: Any, boards: Any) -> list[tuple[list[str], str]]:
    rows = zip(holes, boards, strict=True)
    return [
        ([fe.format_cards(hole) for hole in row], fe.format_cards(board)) for row, board in rows
    ]


def our_loop(texts: list[tuple[list[str], str]], **settings: Any) -> list[Any]:
    """Ranges are read and prepared again in each round. Only their words' meanings are kept."""
    forget_ranges()
    return [fe.equity(players, board, **settings).equity for players, board in texts]


def peer_loop(texts: list[tuple[list[str], str]], **settings: Any) -> list[Any]:
    return [OMPEVAL.equity(players, board, **settings) for players, board in texts]


def multiway() -> Iterator[Job]:
    for seats in (3, 6):
        texts = as_text(*spots(20, seats, 0))
        name = f"`equity`, {seats} random known hands, preflop"
        yield Job(name, 150, partial(our_loop, texts), partial(peer_loop, texts), 20, 20)


def heads_up(street: str, board_size: int, target: int, few: int) -> Iterator[Job]:
    holes, boards = spots(200_000, 2, board_size)
    peer = partial(peer_loop, as_text(holes[:few], boards[:few]))
    name = f"`equity_many`, heads-up {street}, per spot"
    yield Job(name, target, lambda: fe.equity_many(holes, boards).equity, peer, len(holes), few)


flops = partial(heads_up, "flop", 3, 300, 1000)
preflop = partial(heads_up, "preflop (stored table)", 0, 30_000, 20)


if __name__ == "__main__":
    race_module("equity", __doc__)
