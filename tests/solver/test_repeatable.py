"""A solution has the same bits however it is computed."""

import pytest

import fasteval as fe
from fasteval._core.score import backends, use_backend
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
        GAME | {"board": "Qs9h6h", "variant": "short_deck", "raises": {"flop": ["all-in"]}},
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


@pytest.mark.parametrize("target", [HALVES, pytest.param(FLOATS, marks=pytest.mark.slow)])
def test_workers_change_nothing(target):
    alone = bits("flop", target)
    assert bits("flop", target, workers=2) == alone
    assert bits("flop", target, workers=5) == alone


@pytest.mark.skipif(len(backends()) < 2, reason="this CPU has one back end")
@pytest.mark.parametrize("target", [HALVES, FLOATS])
@pytest.mark.parametrize("name", ["river", "turn", pytest.param("flop", marks=pytest.mark.slow)])
def test_back_ends_change_nothing(name, target):
    usual, expected = fe.backend(), bits(name, target)
    try:
        for other in set(backends()) - {usual}:
            use_backend(other)
            assert bits(name, target) == expected, other
    finally:
        use_backend(usual)
