"""Jobs for evaluation and equity, against OMPEval and pkrbot."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pkrbot
from pokerfast import equity as ompeval

import fasteval as fe
from benchmarks.job import Job, spots
from fasteval._equity.plan import plan_shape
from fasteval._equity.players import prepared
from fasteval._ranges.players import _read_large_range, _read_two_cards


def same_order(ours: Any, theirs: Any) -> None:
    """Scores on different scales agree if one rises exactly when the other does."""
    pairs = np.unique(np.array(ours, np.int64) << 32 | np.array(theirs, np.int64))
    assert np.all(np.diff(pairs >> 32) > 0)
    assert np.all(np.diff(pairs & 0xFFFFFFFF) > 0)


def batch() -> Iterator[Job]:
    hands = fe.deal(10_000_000, rng=1)
    out, peer_out = np.empty(len(hands), np.int16), np.empty(len(hands), np.uint16)
    evaluate = ompeval._load().pf_evaluate

    def peer() -> Any:
        scores = peer_out.ctypes.data_as(ctypes.POINTER(ctypes.c_uint16))
        evaluate(hands.ctypes.data_as(ctypes.c_char_p), len(hands), 7, scores)
        return peer_out

    target = {"avx512": 14, "avx2": 7, "neon": 4, "scalar": 1}[fe.backend()]
    ours = partial(fe.evaluate_many, hands, out=out)
    name = "`evaluate_many`, ten million hands, per hand"
    yield Job(name, target, ours, peer, len(hands), len(hands), same_order)


def single() -> Iterator[Job]:
    hands = fe.deal(1000, rng=1).tolist()
    peer_hands = [[pkrbot.Card(fe.format_cards([card])) for card in hand] for hand in hands]

    def loop(evaluate: Callable[[Any], int], rows: list[Any]) -> list[int]:
        for _ in range(99):
            for row in rows:
                evaluate(row)
        return [evaluate(row) for row in rows]

    ours, peer = partial(loop, fe.evaluate, hands), partial(loop, pkrbot.evaluate, peer_hands)
    yield Job(
        "`evaluate`, a list of 7 ints, against pkrbot",
        2.5,
        ours,
        peer,
        100_000,
        100_000,
        same_order,
    )


def as_text(holes: Any, boards: Any) -> list[tuple[list[str], str]]:
    rows = zip(holes, boards, strict=True)
    return [
        ([fe.format_cards(hole) for hole in row], fe.format_cards(board)) for row, board in rows
    ]


def forget_ranges() -> None:
    for cached in (_read_two_cards, prepared, plan_shape, _read_large_range):
        cached.cache_clear()


def our_loop(texts: list[tuple[list[str], str]], **settings: Any) -> list[Any]:
    """Ranges are read and prepared afresh in each round, as the peer's are."""
    forget_ranges()
    return [fe.equity(players, board, **settings).equity for players, board in texts]


def peer_loop(texts: list[tuple[list[str], str]], **settings: Any) -> list[Any]:
    return [ompeval.equity(players, board, threads=1, **settings) for players, board in texts]


def multiway() -> Iterator[Job]:
    for seats in (3, 6):
        texts = as_text(*spots(20, seats, 0))
        name = f"`equity`, {seats} random known hands, preflop"
        yield Job(name, 120, partial(our_loop, texts), partial(peer_loop, texts), 20, 20)


def heads_up(street: str, board_size: int, target: int, few: int) -> Iterator[Job]:
    holes, boards = spots(200_000, 2, board_size)
    peer = partial(peer_loop, as_text(holes[:few], boards[:few]))
    name = f"`equity_many`, heads-up {street}, per spot"
    yield Job(name, target, lambda: fe.equity_many(holes, boards).equity, peer, len(holes), few)
