"""What the solver takes, and what it refuses."""

import sys
import time

import numpy as np
import pytest

import fasteval as fe
from fasteval import solver
from fasteval._base import memory
from fasteval.solver import _plan

RANGES = ["AA,TT,76s", "KK,QJs"]
RIVER, TURN, FLOP = "Qs9h4d3c2s", "Qs9h4d3c", "Qs9h4d"
GAME = {"ranges": RANGES, "board": RIVER, "pot": 100, "stack": 400}


def actions(line="", **settings):
    return solver.size(**GAME | settings).actions(line)


@pytest.mark.parametrize(
    ("bets", "expected"),
    [
        (0.5, ["bet 50"]),
        ("57%", ["bet 57"]),
        ([0.57, "57 %", 0.571], ["bet 57"]),
        (np.float32([0.7, 0.29]), ["bet 29", "bet 70"]),
        ((2, 0.5), ["bet 50", "bet 200"]),
        (iter([0.001, 9, "All-In"]), ["bet 1", "bet 400"]),
        ([], []),
        ({"turn": [1]}, []),
        ({"river": "all-in"}, ["bet 400"]),
        (([0.25], [1]), ["bet 25"]),
        (({}, {"river": [1]}), []),
    ],
)
def test_sizes_in_every_form(bets, expected):
    assert actions(bets=bets) == ("check", *expected)


def test_the_defaults_are_a_third_three_quarters_and_the_pot():
    assert actions() == ("check", "bet 33", "bet 75")
    assert actions("bet 33") == ("fold", "call", "raise 199")


def test_lines_as_people_type_them():
    solution = solver.solve(**GAME | {"board": TURN})
    for line in (" Check,BET  33 , call,7D,", ["check", "bet 33", "call", "7d"]):
        assert solution.node(line).line == "check, bet 33, call, 7d"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bet 50", "no 'bet 50' at the start: the actions are check, bet 33, bet 75"),
        ("bet 33, check", "after 'bet 33': the actions are fold, call, raise 199"),
        ("7d", "no '7d' at the start"),
        ("check, check, bet 33", "one card comes after 'check, check', not 'bet 33'"),
        ("check, check, Qs", "Qs is already on the board"),
        ("bet 33, fold, 7d", "the hand is over"),
        ("check, check, 7d, check, check, 8d", "the hand is over"),
    ],
)
def test_an_illegal_line_says_what_could_come(line, words):
    with pytest.raises(fe.InputError, match=words):
        actions(line, board=TURN)


@pytest.mark.parametrize(
    ("settings", "argument", "words"),
    [
        ({"ranges": ["AA"]}, "ranges", "2 players, not 1"),
        ({"ranges": ["AA", ""]}, "ranges", "empty range"),
        ({"ranges": ["AA", "Qs9s,QsTs"]}, "ranges", "block the whole range of seat 1"),
        ({"ranges": ["AhKh,AhQh", "AhAd,AhAs"]}, "ranges", "no possible deal"),
        ({"ranges": ["AhKh,JJ:0.00001", "AhAd,AhAs"]}, "ranges", "too rarely"),
        ({"board": "Qs9h"}, "board", "3 to 5 cards"),
        ({"variant": "plo"}, "variant", "holes of two cards"),
        ({"pot": 0}, "pot", "at least one chip"),
        ({"pot": 5.5}, "pot", "whole chips"),
        ({"stack": -1}, "stack", "negative"),
        ({"stack": 10**7, "bets": "all-in"}, "stack", "could grow 200,001 times"),
        ({"bets": [0]}, "bets", "over 0"),
        ({"bets": [np.nan]}, "bets", "over 0"),
        ({"bets": ["half"]}, "bets", "not 'half'"),
        ({"bets": np.linspace(0.1, 1, 31)}, "bets", "at most 30 sizes"),
        ({"bets": {"preflop": [1]}}, "bets", "not 'preflop'"),
        ({"raises": ([1], [1], [1])}, "raises", "2 entries, not 3"),
        ({"leads": [-1]}, "leads", "over 0"),
        ({"max_raises": -1}, "max_raises", "at least 0"),
        ({"rake": 5}, "rake", "like 0.05"),
        ({"rake_cap": -1}, "rake_cap", "chips"),
        ({"exploitability": 5}, "exploitability", "like 0.005"),
        ({"timeout": 0}, "timeout", "more than 0"),
        ({"max_memory": 1000}, "max_memory", "needs .* KB, but 1 KB is the limit. To shrink"),
        ({"raises": [0.0001], "stack": 10**6}, "raises", "over 100 raises"),
        (
            {"bets": np.arange(1, 30) / 100, "raises": [0.1, 0.2, 0.3], "stack": 9999},
            "raises",
            "250,000 nodes",
        ),
        ({"locks": {"bet 50": "call"}}, "locks", "the actions are check"),
        ({"locks": {"": "call"}}, "locks", "lock at the start: there is no 'call'"),
        ({"locks": {"bet 33, fold": "call"}}, "locks", "nobody acts"),
        ({"locks": {"check": "check", "Check": "check"}}, "locks", "two locks"),
        ({"locks": {"": {"check": "AA:0.5"}}}, "locks", "of AdAc add up to 0.5"),
        ({"locks": {"": {"check": "KK"}}}, "locks", "names no combo"),
        ({"locks": {"": {"check": "60%"}}}, "locks", "a share or the best hands"),
        ({"locks": {"": [0.5, 0.5]}}, "locks", r"must be \(3,\) or \(3, 1326\)"),
        ({"locks": {"": [2, -1, 0]}}, "locks", "from 0 to 1"),
    ],
)
def test_bad_values_name_their_cause(settings, argument, words):
    with pytest.raises(fe.InputError, match=words) as caught:
        solver.solve(**GAME | settings)
    assert caught.value.argument == argument


@pytest.mark.parametrize(
    "settings",
    [
        {"ranges": "AA"},
        {"bets": [None]},
        {"bets": [0.5, [1]]},
        {"rake": "5%"},
        {"locks": ["check"]},
    ],
)
def test_wrong_types_name_their_argument(settings):
    with pytest.raises(TypeError, match=next(iter(settings))):
        solver.solve(**GAME | settings)


def test_a_game_that_no_machine_holds_has_a_size_and_is_refused():
    game = GAME | {"ranges": ["random"] * 2, "board": FLOP, "stack": 8000}
    game |= {"bets": [0.25, 0.5, 1, 2], "raises": [0.5, 1]}
    assert solver.size(**game).bytes > 2e12
    with pytest.raises(fe.InputError, match=r"TB, but .* is free") as caught:
        solver.solve(**game)
    assert caught.value.code == "too_large"


@pytest.mark.skipif(sys.platform == "win32", reason="has no control groups")
def test_a_containers_limit_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_GROUP", tmp_path)
    (tmp_path / "memory.stat").write_text("anon 1000\nanon_thp 5\nfile 7\n")
    (tmp_path / "memory.max").write_text("max\n")
    assert memory.free_memory() > 10**6
    (tmp_path / "memory.max").write_text("5000\n")
    assert memory.free_memory() == 4000


@pytest.mark.parametrize("board", [TURN, "QsQh4s"])
@pytest.mark.parametrize("exploitability", [0.9, 0.001])
def test_size_is_the_memory_that_solving_takes(board, exploitability):
    import tracemalloc

    game = GAME | {"ranges": ["10%", "15%"], "board": board, "bets": [1], "timeout": 0.01}
    expected = solver.size(**game, exploitability=exploitability).bytes
    tracemalloc.start()
    try:
        solver.solve(**game, exploitability=exploitability)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak == pytest.approx(expected, rel=0.1, abs=150_000)


def test_size_counts_every_choice_on_every_board():
    # Check or shove, and call or fold, for each player; and again on each river.
    found = solver.size(RANGES, TURN, pot=100, stack=100, bets=[1])
    assert found.nodes == 4 + 48 * 4
    assert str(found).startswith("196 nodes, ")


def test_deep_stacks_and_fine_targets_get_whole_floats():
    def is_wide(target, **settings):
        return _plan.Plan(solver.size(**GAME | settings)._betting()[0], None, target).is_wide

    assert not is_wide(0.005)
    assert is_wide(0.001)
    assert is_wide(0.005, stack=20_000)


def test_a_target_that_cannot_be_met_ends_and_says_so():
    solution = solver.solve(["6%", "8%"], RIVER, pot=100, stack=100, bets=[1], exploitability=0)
    assert solution.exploitability < 1e-5
    assert solution.converged == (solution.exploitability == 0)


def test_very_deep_stacks_are_not_given_up_on():
    ranges = ["AhAd,KsKh,AhKh,QsJs,7c6c,9d8d:0.5,TcTh", "QhQd,JsJd,AsQs,AhKh,9h8h:0.75,7d7s:0.25"]
    game = {"pot": 100, "stack": 100_000, "bets": [0.5, "all-in"], "max_raises": 0}
    assert solver.solve(ranges, "Td9c6h7h2s", **game).converged


@pytest.mark.parametrize(
    ("ranges", "board", "stack", "target"),
    [
        (["T9s,AJs", "77"], "6c4s9h2dKh", 3000, 0.005),
        (["TT,QQ", "AJs,AK"], "9d4hAd3cTd", 1500, 0.002),
    ],
)
def test_half_floats_do_not_drift(ranges, board, stack, target):
    game = {"pot": 100, "stack": stack, "bets": [0.33, 0.75, "all-in"], "exploitability": target}
    assert solver.solve(ranges, board, **game).converged


def test_a_long_run_goes_on_in_floats_if_they_fit(monkeypatch):
    monkeypatch.setattr(_plan, "_LEAST_FOR_HALVES", 0)
    monkeypatch.setattr(_plan, "_HALVES_PER_GROWTH", 0)
    game = GAME | {"ranges": ["20%", "30%"], "exploitability": 1e-5, "locks": {"check": "check"}}
    assert solver.solve(**game).converged
    cut = solver.solve(**game, max_memory=solver.size(**game).bytes)
    assert (cut.iterations, cut.converged) == (400, False)
    assert cut.exploitability < 0.001


def test_progress_rises_to_one():
    seen = []
    solver.solve(["20%", "30%"], TURN, pot=100, stack=400, bets=[1], progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1
    assert 0.5 < seen[-2] < 1


@pytest.mark.parametrize("workers", [1, 2])
def test_progress_can_cancel_within_a_pass(workers):
    def cancel(_):
        time.sleep(0.02)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver.solve(**GAME | {"board": FLOP}, workers=workers, progress=cancel)
