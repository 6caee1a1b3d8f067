"""Jobs for ranges, against OMPEval."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import fasteval as fe
from benchmarks.equity import our_loop, peer_loop
from benchmarks.job import Job, agree
from benchmarks.race import race_module
from fasteval._bench.jobs import equity_afresh

CALLS = 50
RANGES = {
    "A": "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KJo+,QJo",
    "B": "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,A5o+,K9o+,Q9o+,J9o+,T9o",
    "C": "77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo",
    "D": "55+,A4s+,K8s+,Q9s+,J9s+,T8s+,98s,A9o+,KTo+,QJo",
    "E": "33+,A2s+,K5s+,Q7s+,J8s+,T8s+,97s+,87s,76s,A2o+,K9o+,QTo+,JTo",
    "F": "66+,A8s+,KTs+,QTs+,JTs,T9s,ATo+,KQo",
}


def spot(names: str, board: str) -> list[tuple[list[str], str]]:
    return [([RANGES.get(name, name) for name in names.split()], board)]


def exact(target: int, *spots: tuple[str, str]) -> Iterator[Job]:
    for names, board in spots:
        texts = spot(names, board)
        name = f"`equity`, {' v '.join(names.split())}, {board or 'preflop (stored table)'}, exact"
        yield Job(name, target, partial(our_loop, texts, method="exact"), partial(peer_loop, texts))


two_wide = partial(exact, 250, ("A B", "2h7hJc"), ("D E", "Ks9d4c"))
two_narrow = partial(exact, 80, ("C F", "2h7hJc"), ("C F", "Ks9d4c"))
two_preflop = partial(exact, 50_000, ("A B", ""))
three = partial(exact, 1000, ("A B C", "2h7hJc"), ("D E F", "Ks9d4c"))


def small() -> Iterator[Job]:
    """So few deals that the peer has next to nothing to do."""
    for names in ("AhKh QsQd", "QQ+ AK", "QQ+ AK JJ,TT,99"):
        for street, board in (("flop", "2h7hJc"), ("turn", "2h7hJc9s"), ("river", "2h7hJc9s4d")):
            texts, name = spot(names, board), f"`equity`, {' v '.join(names.split())}, {street}"
            peer = partial(peer_loop, texts * CALLS)
            again = partial(our_loop, texts * CALLS)
            yield Job(f"{name}, the same text again", 5, again, peer, CALLS, CALLS)
            yield Job(
                f"{name}, new text", 2, partial(each_afresh, texts * CALLS), peer, CALLS, CALLS
            )


def each_afresh(texts: list[tuple[list[str], str]]) -> list[Any]:
    return [equity_afresh(players, board) for players, board in texts]


def sampled() -> Iterator[Job]:
    """We stop when every seat meets the goal, and the peer when its first does.

    So the first seat is the one with the most equity, whose error is the largest.
    """
    target = 12 if fe.backend() == "avx2" else 15
    for label, names in (
        ("A, B and C twice", "C A B C A B"),
        ("AhKh v five random hands", "AhKh" + " random" * 5),
        ("A to F", "C A B D E F"),
    ):
        texts = spot(names, "")
        ours = partial(our_loop, texts, stderr=1e-4, rng=1)
        peer = partial(peer_loop, texts, exact=False, stdev=1e-4)
        name = f"`equity`, {label}, preflop, to 0.0001"
        yield Job(name, target, ours, peer, check=partial(agree, tolerance=8e-4))


if __name__ == "__main__":
    race_module("ranges", __doc__)
