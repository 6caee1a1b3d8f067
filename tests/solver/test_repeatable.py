"""A solution has the same bits however it is computed."""

import pytest

import fasteval as fe
from fasteval._base.threads import run_chunks
from fasteval._core.score import backends, use_backend
from fasteval.solver import _run
from tests.solver.proof import solved

GAME = {"ranges": ["TT+,AQs+,87s:0.5", "99-QQ,AJs,KQs"], "pot": 100, "stack": 250, "bets": [0.5]}
# Each spot, and lines that reach each of its streets.
SPOTS = {
    "river": (GAME | {"board": "Qs9h6h7d2c", "rake": 0.05}, ["", "check, bet 50"]),
    "turn": (
        GAME | {"board": "Qs9h6h7h", "locks": {"check": {"check": "QQ"}}},
        ["", "bet 50, call, Ac", "check, check, 2d, check"],
    ),
    "flop": (
        GAME
        | {"board": "Qh9h6h", "variant": "short_deck"}
        | {"bets": {"flop": [0.5], "river": [1]}, "raises": {"flop": ["all-in"]}},
        ["", "bet 50", "check, check, Ad", "bet 50, call, 7h, check, check, Kc, check"],
    ),
}
HALVES, FLOATS = 0.005, 0.001  # targets for each way of storing a strategy


def bits(name, target, workers=1):
    spot, lines = SPOTS[name]
    solution = solved(spot, exploitability=target, workers=workers)
    nodes = [solution.node(line) for line in lines]
    arrays = [array.tobytes() for node in nodes for array in (node.strategy, node.ev, node.equity)]
    return solution.iterations, solution.exploitability, tuple(solution.ev), arrays


@pytest.mark.parametrize("target", [HALVES, FLOATS])
def test_workers_change_nothing(target, monkeypatch):
    alone, threads = bits("flop", target), set()

    def counting(task, total, chunk, workers):
        threads.add(workers)
        run_chunks(task, total, chunk, workers)

    monkeypatch.setattr(_run, "run_chunks", counting)
    monkeypatch.setattr(_run, "STEP_SECONDS", 0)  # or so small a game would get one thread
    for workers in (2, 5):
        assert bits("flop", target, workers) == alone
    assert max(threads) > 1


@pytest.mark.skipif(len(backends()) < 2, reason="this CPU has one back end")
@pytest.mark.parametrize("target", [HALVES, FLOATS])
@pytest.mark.parametrize("name", SPOTS)
def test_back_ends_change_nothing(name, target):
    usual, expected = fe.backend(), bits(name, target)
    try:
        for other in set(backends()) - {usual}:
            use_backend(other)
            assert bits(name, target) == expected, other
    finally:
        use_backend(usual)
