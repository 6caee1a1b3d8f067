"""Merging the cards that differ only by suit must change nothing but the cost."""

import numpy as np
import pytest

from fasteval import solver
from fasteval.solver import _boards
from tests.solver.proof import confirm, game_of, holes_of, solved
from tests.solver.solver_oracle import COLUMNS

EVEN = ["AKs,87s:0.5", "AQs,JJ"]
TURN = {"ranges": EVEN, "pot": 100, "stack": 150, "bets": [0.5], "raises": []}
FLOP = TURN | {
    "ranges": ["AKs,87s", "AQs,T9s"],
    "bets": ({"flop": [1.5], "river": [1]}, {"turn": [1.5]}),
    "variant": "short_deck",
}
# Each spot, and whether any of its suits are alike.
TURNS = {
    "one suit": (TURN | {"board": "QhTh6h2h"}, True),
    "two suits": (TURN | {"board": "QhTh6s2h"}, True),
    "two pairs": (TURN | {"board": "QhQs6h6s"}, True),
    "three of a kind": (TURN | {"board": "6c6d6sQh"}, True),
    "two suits of equal length": (TURN | {"board": "QhTh6s2s"}, True),
    "a pair that only looks even": (TURN | {"board": "QhQs6h2d"}, False),
    "one suit named": (TURN | {"board": "QhTh6h2h", "ranges": [EVEN[0] + ",As5s", EVEN[1]]}, True),
    "two suits named": (TURN | {"board": "QhTh6h2h", "ranges": [EVEN[0], "AQs,KK,Js9d"]}, False),
    "a suit named by each": (
        TURN | {"board": "QhTh6h2h", "ranges": [EVEN[0] + ",As5s", EVEN[1] + ",Ad5d"]},
        False,
    ),
    "a suit's weight": (
        TURN | {"board": "QhTh6s2h", "ranges": ["AKs,8c7c,8d7d:0.5", EVEN[1]]},
        False,
    ),
    # Only the rotations of three suits keep this range; no swap of two does.
    "suits in a ring": (
        TURN | {"board": "QhTh6h2h", "ranges": ["AcKd,AdKs,AsKc,87s", EVEN[1]]},
        True,
    ),
}
FLOPS = {
    "a flop of one suit": (FLOP | {"board": "QhTh6h"}, True),
    "a paired flop": (FLOP | {"board": "QhQs6d"}, True),
    "a flop of three of a kind": (FLOP | {"board": "6c6d6s"}, True),
    "a flop with a suit named": (
        FLOP | {"board": "QhTh6h", "ranges": ["AKs,8s7s", "AQs,T9s"]},
        True,
    ),
}


def size_of(spot, **settings):
    rules = dict(spot)
    return solver.size(rules.pop("ranges"), rules.pop("board"), **rules, **settings).bytes


@pytest.mark.parametrize(
    "name", [*TURNS, *(pytest.param(name, marks=pytest.mark.slow) for name in FLOPS)]
)
def test_merged_suits_give_what_unmerged_ones_give(name, monkeypatch):
    spot, has_like_suits = (TURNS | FLOPS)[name]
    merged, merged_size = solved(spot, exploitability=0.002), size_of(spot)
    confirm(merged, game_of(**spot))

    monkeypatch.setattr(_boards, "symmetries", lambda *_, **__: [(0, 1, 2, 3)])
    unmerged = solved(spot, exploitability=0.002)
    assert (merged_size < size_of(spot)) == has_like_suits
    slack = 2 * spot["pot"] * (merged.exploitability + unmerged.exploitability)
    assert list(merged.ev) == pytest.approx(list(unmerged.ev), abs=slack)
    np.testing.assert_allclose(merged.node().equity, unmerged.node().equity, atol=1e-6)


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("", "AsKs"),
        ("", "AKs"),
        ("check, check, 3s", "random"),
        ("check, check, 3c", "AdKd,8s7s"),
        ("check, check, 3h", "AdKd"),
    ],
)
def test_a_lock_binds_only_the_suits_that_it_names(line, held):
    spot, holes = TURNS["one suit"][0], holes_of(held)
    solution = solved(spot, locks={line: {"check": held}}, exploitability=0.002)
    assert solution.exploitability <= 0.002
    visit = confirm(solution, game_of(**spot, locked={line: holes}))[line]
    columns = [COLUMNS[hole] for hole in visit.reach[0] if hole in holes]
    assert solution.node(line).strategy[0, columns].min() == pytest.approx(1)
