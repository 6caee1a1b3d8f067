"""Small games, each confirmed by the oracle from the public strategy alone."""

import numpy as np
import pytest

from tests.solver.proof import NARROW, confirm, game_of, holes_of, row_of, solved
from tests.solver.solver_oracle import COLUMNS

RIVER = {"ranges": NARROW, "board": "Td9c6h7h2s", "pot": 100, "stack": 450}
TURN = {
    "ranges": ["AhAd,AhKh,QsJs,7c6c:0.5", "QhQd,AhKh,9h8h:0.25,KsJd"],
    "board": "Td9c6h7h",
    "pot": 100,
    "stack": 200,
    "bets": [0.5],
    "max_raises": 1,
}
FLOP = {
    "ranges": ["AhAd,QsJs,8c7c:0.5", "KhKd,AhQh,9h8h"],
    "board": "Td9c6h",
    "pot": 100,
    "stack": 150,
    "bets": ({"flop": [1.5], "river": [1]}, {"turn": [1.5]}),
}
GAMES = {
    "river": RIVER,
    "river, more hands than lanes": RIVER | {"ranges": ["TT+,87s,AQs:0.5", "99-JJ,KQs,AQo:0.3"]},
    "river, the board plays": RIVER | {"board": "AcKcQcJcTs", "ranges": ["99,87s", "99,A9s"]},
    "river, one hand each": RIVER | {"ranges": ["AhAd", "KhKd"]},
    "river, a hand that meets nobody": RIVER | {"ranges": ["AhKh,QsQd,4c3c", "AhAd,KhKd"]},
    "rake": RIVER | {"rake": 0.1},
    "rake, capped in the larger pots": RIVER | {"rake": 0.1, "rake_cap": 17.5},
    "rake, capped at nothing": RIVER | {"rake": 0.1, "rake_cap": 0},
    "no raises": RIVER | {"max_raises": 0},
    "two raises": RIVER | {"raises": [0.3], "max_raises": 2},
    "no bets": RIVER | {"bets": []},
    "sizes that meet at all-in": RIVER | {"bets": [9, 0.29, "all-in", 5], "raises": ["all-in", 1]},
    "sizes below the least": RIVER | {"pot": 9, "stack": 12, "bets": [0.01, 0.7], "raises": [0.01]},
    "sizes by player": RIVER | {"bets": ([0.25], [0.6, 2]), "raises": ([1], [])},
    "turn": TURN,
    "turn, rake": TURN | {"rake": 0.05, "rake_cap": 12},
    "turn, sizes by player and street": TURN
    | {"bets": ({"river": [1]}, {"turn": [0.4], "river": [0.7]}), "raises": {"turn": [0.5]}},
    "turn, leads": TURN | {"leads": [0.2], "raises": {"turn": [0.3]}},
    "turn, no leads": TURN | {"leads": []},
    "short deck": TURN | {"board": "Th9c6h7h", "variant": "short_deck"},
    "short deck, trips": TURN | {"board": "TdJc6h7h", "variant": "short_deck_trips"},
}
SLOW_GAMES = {
    "flop": FLOP,
    # A call on the flop makes the turn's bet a lead, but not the river's if the turn is checked.
    "flop, leads and rake": FLOP
    | {"variant": "short_deck", "rake": 0.05, "max_raises": 0}
    | {"bets": ([], {"flop": [0.25]}), "leads": [2]},
}


@pytest.mark.parametrize(
    "name", [*GAMES, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW_GAMES)]
)
def test_the_oracle_confirms(name):
    spot = (GAMES | SLOW_GAMES)[name]
    solution = solved(spot)
    assert solution.converged
    assert solution.exploitability <= 0.005
    confirm(solution, game_of(**spot))


@pytest.mark.parametrize(
    ("spot", "target"), [(RIVER, 0.2), (RIVER, 0.002), (RIVER, 0.0001), (TURN, 0.0001)]
)
def test_rough_and_fine_targets_are_truly_reached(spot, target):
    solution = solved(spot, exploitability=target)
    assert solution.exploitability <= target
    confirm(solution, game_of(**spot))


def test_a_timeout_gives_the_true_exploitability_so_far():
    solution = solved(TURN, exploitability=1e-7, timeout=0.001)
    assert not solution.converged
    assert solution.exploitability > 1e-7
    confirm(solution, game_of(**TURN))


def columns(shares_by_range, elsewhere):
    array = np.full((len(next(iter(shares_by_range.values()))), 1326), elsewhere, float)
    for text, shares in shares_by_range.items():
        array[:, row_of(holes_of(text), 0) > 0] = np.array(shares)[:, None]
    return array


SOME = {"AA": [0.25, 0, 0.75], "7c6c": [0, 1, 0]}
# The spot, and for each line the lock as it is given and the shares that it means.
LOCKS = {
    "an action": (RIVER, {"": ("bet 75", {"random": [0, 0, 1]})}),
    "shares": (RIVER, {"bet 33": ({"fold": 0.3, "call": 0.7}, {"random": [0.3, 0.7, 0]})}),
    "an array of shares": (
        RIVER,
        {"check": (np.array([0.5, 0.2, 0.3]), {"random": [0.5, 0.2, 0.3]})},
    ),
    "ranges": (RIVER, {"": ({"check": "AA:0.25", "bet 33": "7c6c", "bet 75": "AA:0.75"}, SOME)}),
    "columns among zeros": (RIVER, {"": (columns(SOME, 0), SOME)}),
    "columns among NaNs": (RIVER, {"": (columns(SOME, np.nan), SOME)}),
    "both players, with rake": (
        RIVER | {"rake": 0.1},
        {
            "check": ({"bet 75": "QQ,AhKh"}, {"QQ,AhKh": [0, 0, 1]}),
            "check, bet 75": ("call", {"random": [0, 1, 0]}),
        },
    ),
    "before a card": (TURN, {"": ({"bet 50": "AA,QJs"}, {"AA,QJs": [0, 1]})}),
    "after a card": (TURN, {"check, check, Ks": ("bet 50", {"random": [0, 1]})}),
}


@pytest.mark.parametrize(("spot", "locks"), LOCKS.values(), ids=LOCKS)
def test_locks_hold_and_the_rest_adapts(spot, locks):
    solution = solved(spot, locks={line: lock for line, (lock, _) in locks.items()})
    meant = {
        line: {hole: shares for text, shares in by_range.items() for hole in holes_of(text)}
        for line, (_, by_range) in locks.items()
    }
    assert solution.exploitability <= 0.005
    visits = confirm(solution, game_of(**spot, locked=meant))
    for line, by_hole in meant.items():
        visit, strategy = visits[line], solution.node(line).strategy
        held = by_hole.keys() & visit.reach[visit.state.player]
        assert held
        for hole in held:
            assert strategy[:, COLUMNS[hole]] == pytest.approx(by_hole[hole], abs=1e-6)
