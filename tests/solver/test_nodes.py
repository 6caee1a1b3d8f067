"""How solutions and nodes show themselves."""

import json
import pickle

import numpy as np
import pytest

import fasteval as fe
from fasteval import solver


@pytest.fixture(scope="module")
def solution():
    locks = {"": {"check": "AA,TT:0.25", "bet 50": "TT:0.75,76s"}}
    return solver.solve(["AA,TT,76s", "KK"], "Qs9h4d3c", pot=100, stack=50, bets=[1], locks=locks)


def test_a_node_prints_its_frequencies_and_a_grid(solution):
    lines = str(solution.node()).splitlines()
    assert lines[1].split() == ["check", "46.88%"]  # 7.5 of 16 combos
    assert lines[3] == "OOP acts on Qs9h4d3c, with a pot of 100."
    cells = [line.split()[1:] for line in lines[6:19]]
    assert (cells[0][0], cells[4][4], cells[7][8], cells[8][7]) == ("X", "B:75", "B", ".")
    assert lines[-1] == "X is check, B is bet 50."


def test_the_grid_fits_a_terminal():
    node = solver.solve(["40%", "30%"], "Qs9h4d3c2s", pot=100, stack=900, bets=[0.3, 1, 2]).node()
    assert max(map(len, str(node).splitlines())) <= 80


def test_html_splits_each_cell_by_action(solution):
    page = solution.node()._repr_html_()
    assert page.count("linear-gradient") == 3
    assert 'title="check 25%, bet 50 75%"' in page


def test_the_frame_has_a_row_for_each_combo(solution):
    frame = solution.node().to_frame()
    assert list(frame) == ["weight", "equity", "ev", "check", "bet 50", "ev check", "ev bet 50"]
    assert (len(frame), frame.loc["ThTd", "bet 50"]) == (16, 0.75)
    assert frame["weight"] @ frame["ev"] == pytest.approx(solution.ev[0], rel=1e-5)


def test_hits_give_frequencies_by_label(solution):
    hits = solution.node().hits()
    assert hits.frequencies["pocket below top"].tolist() == pytest.approx([0.25, 0.75])
    assert hits.shares[fe.Made.OVERPAIR] == pytest.approx(6 / 16)
    assert hits.to_frame().loc["gutshot", "bet 50"] == pytest.approx(1)
    assert pickle.loads(pickle.dumps(hits)) == hits


@pytest.mark.parametrize(
    ("line", "words", "pot"),
    [
        ("bet 50, fold", "The hand is over", 150),
        ("bet 50, call", "A card comes", 200),
        ("bet 50, call, 5d", "The hand is over", 200),
    ],
)
def test_where_nobody_acts(solution, line, words, pot):
    node = solution.node(line)
    assert (node.player, node.actions, node.pot) == (None, (), pot)
    assert node.strategy.shape == node.action_ev.shape == (0, 1326)
    assert words in str(node)
    assert np.nansum(node.ev * node.weights) == pytest.approx(pot, rel=1e-5)
    json.dumps(node.to_dict(), allow_nan=False)
    with pytest.raises(fe.InputError, match="nobody acts"):
        node.to_frame()


def test_a_line_that_is_never_played_says_so():
    game = {"pot": 100, "stack": 50, "bets": [1], "locks": {"": "check"}}
    node = solver.solve(["AA", "KK"], "Qs9h4d3c2s", **game).node("bet 50")
    assert np.isnan(node.frequencies).all()
    assert "Play never gets here." in str(node)
    assert node.strategy.sum() == pytest.approx(6)


def test_a_combo_that_blocks_nearly_all_of_a_range_keeps_its_digits():
    ranges = ["AhQh,JJ", fe.Range({"AhKh": 1, "AhAd": 1, "KsKd": 1e-13, "8s8d": 3e-13})]
    node = solver.solve(ranges, "Qs9h4d3c2s", pot=100, stack=0).node()
    combo = fe.combo_index("AhQh")
    assert (node.equity[0, combo], node.ev[0, combo]) == pytest.approx((0.75, 75))


def test_a_reach_too_small_for_floats_has_no_ev():
    game = {"pot": 100, "stack": 100, "bets": [1], "locks": {"": [1, 1e-50]}}
    node = solver.solve(["AA,76s", "KK"], "Qs9h4d3c", **game).node("bet 100")
    assert np.isnan(node.ev[1]).all()


def test_a_single_hole_leaves_the_other_range_whole():
    node = solver.solve(["AA,QQ", "AhKh"], "Td9c6h7h2s", pot=100, stack=100).node()
    assert node.strategy.sum() == pytest.approx(12)


def test_arrays_are_read_only_and_sizes_pickle(solution):
    with pytest.raises(ValueError, match="read-only"):
        solution.node().strategy[0, 0] = 1
    size = solver.size(["AA", "KK"], "Qs9h4d", pot=100, stack=50)
    assert pickle.loads(pickle.dumps(size)).actions() == ("check", "bet 33", "bet 50")
