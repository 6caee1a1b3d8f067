"""Games whose answers come from another solver, or from algebra."""

import numpy as np
import pytest

import fasteval as fe
from fasteval import solver
from tests.solver.proof import solved
from tests.support import cases


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case["board"], marks=[pytest.mark.slow] * (len(case["board"]) == 6))
        for case in cases("solver")
    ],
)
def test_another_solver_finds_the_same_values(case):
    spot = dict(case)
    evs, equity, theirs = spot.pop("ev"), spot.pop("equity"), spot.pop("exploitability")
    solution = solved(spot, exploitability=0.0005)
    assert solution.converged
    # A strategy's EV is within twice its exploitability of the game's value.
    slack = 2 * case["pot"] * (solution.exploitability + theirs)
    assert list(solution.ev) == pytest.approx(evs, abs=slack)
    assert solution.equity[0] == pytest.approx(equity, abs=1e-5)


@pytest.mark.parametrize("bet", [25, 50, 100, 200])
@pytest.mark.parametrize("bettor", [0, 1])
def test_nuts_or_air_against_a_bluff_catcher(bet, bettor):
    """The bluffs make a call break even, and the calls make a bluff break even."""
    pot, ranges, bets = 100, ["QQ", "QQ"], [[], []]
    ranges[bettor], bets[bettor] = "AA,44", [bet / pot]
    game = {"pot": pot, "stack": bet, "bets": tuple(bets), "exploitability": 1e-5}
    solution = solver.solve(ranges, "Ks9d7c6h2s", **game)
    before = "check, " * bettor
    betting, facing = solution.node(before[:-2]), solution.node(f"{before}bet {bet}")
    nuts, air = (np.flatnonzero(fe.Range(text).weights) for text in ("AA", "44"))
    bluffs = bet / (pot + bet)
    assert betting.strategy[1, nuts].mean() == pytest.approx(1, abs=0.001)
    assert betting.strategy[1, air].mean() == pytest.approx(bluffs, abs=0.001)
    assert facing.frequencies == pytest.approx([bluffs, 1 - bluffs], abs=0.001)
    assert solution.ev[bettor] == pytest.approx(pot * (1 + bluffs) / 2, abs=0.002)


@pytest.mark.parametrize(("answer", "bluffs"), [("call", 0), ("fold", 1)])
def test_nuts_or_air_exploits_a_locked_catcher(answer, bluffs):
    game = {"pot": 100, "stack": 100, "bets": ([1], []), "exploitability": 1e-5}
    solution = solver.solve(["AA,44", "QQ"], "Ks9d7c6h2s", **game, locks={"bet 100": answer})
    air = np.flatnonzero(fe.Range("44").weights)
    assert solution.node().strategy[1, air] == pytest.approx(bluffs, abs=0.001)
    assert solution.ev[0] == pytest.approx(100, abs=0.002)
