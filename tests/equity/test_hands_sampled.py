"""One hand against several unknown opponents, which is sampled."""

from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.score import backends, use_backend
from tests import oracle
from tests.support import thin_spot

CLASHING = ["QQ+,AK"] * 4 + ["JJ+,AQs+:0.5"]


def some_rows(rows, board_size, rng):
    cards = fe.deal(rows, 2 + board_size, rng=rng)
    return cards[:, :2], cards[:, 2:]


@pytest.mark.slow
@pytest.mark.parametrize(("board_size", "spare"), [(0, 9), (2, 8), (3, 6), (3, 7), (4, 8), (5, 9)])
def test_random_hands_against_dealing_every_one(backend, rng, board_size, spare):
    (hole,), board, dead = thin_spot(rng, 1, board_size, spare)
    anything = dict.fromkeys(combinations({*range(52)} - {*hole, *board, *dead}, 2), 1)
    expected = oracle.range_equity([{tuple(hole): 1}, anything, anything], board, dead)
    found = fe.hand_equity(hole, board, opponents=2, dead=dead, trials=400_000, rng=1)
    assert not found.exact
    assert abs(found.equity - expected[0][0]) <= 4.5 * found.stderr
    margin = max(0.004, 4.5 * found.stderr)  # a thin deck repeats its run-outs
    assert [found.win, found.tie] == pytest.approx([expected[1][0], expected[2][0]], abs=margin)


@pytest.mark.slow
@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize(
    "against", [["random"] * 2, ["25%", "random"], ["AA,55:0.2,AKs,JTs,7x:0.1"] * 2]
)
def test_rows_know_their_error(rng, against, board_size):
    holes, boards = some_rows(30 if board_size == 3 else 120, board_size, rng)
    spots = zip(holes, boards, strict=True)
    truth = np.array([fe.equity([hole, *against], board).equity[0] for hole, board in spots])
    scores = []
    for seed in range(12):
        found = fe.hand_equity_many(holes, boards, against, trials=10_000, rng=seed)
        assert 0 < found.stderr.min() <= found.stderr.max() <= 0.02
        scores.append((found.equity - truth) / found.stderr)
    assert abs(np.mean(scores)) < 0.2
    assert 0.4 < np.std(scores) < 1.1
    assert np.abs(scores).max() < 5


@pytest.mark.parametrize("opponents", [3, 5, 9])
@pytest.mark.parametrize("board", ["", "2h7hJc", "5s6s7s8s", "KcKd2h2s9h"])
def test_many_random_hands_against_the_other_sampler(opponents, board):
    found = fe.hand_equity("AhKh", board, opponents=opponents, rng=1)
    other = fe.equity(["AhKh"] + ["random"] * opponents, board, stderr=5e-4, rng=1)
    assert found.stderr <= 0.001
    assert abs(found.equity - other.equity[0]) < 4 * np.hypot(found.stderr, other.stderr[0])
    assert [found.win, found.tie] == pytest.approx([other.win[0], other.tie[0]], abs=0.006)


def test_ranges_that_rarely_fit_together():
    exact = fe.equity(["7h6h", *CLASHING], "2h7dTc9h", method="exact").equity[0]
    found = fe.hand_equity("7h6h", "2h7dTc9h", CLASHING, rng=1)
    assert abs(found.equity - exact) <= 4 * found.stderr <= 0.004


@pytest.mark.parametrize(
    ("against", "goal"),
    [
        ("random", {"stderr": 0.01}),
        ("random", {"trials": 100}),
        ("40%", {"stderr": 0.01}),
        ("40%", {"trials": 500_000}),
    ],
)
def test_a_row_depends_only_on_the_seed_and_its_cards(rng, against, goal):
    holes, boards = some_rows(12, 5, rng)
    boards[::2, 3:], boards[::3] = fe.NO_CARD, fe.NO_CARD
    holes[9] = holes[3] = holes[0]
    opponents = np.array([3, 1, 4, 5] * 3)
    opponents[9] = opponents[0]

    def run(rows=slice(None), cards=slice(None), seed=7, **settings):
        spots = holes[rows, cards], boards[rows, cards], against
        found = fe.hand_equity_many(*spots, opponents=opponents[rows], rng=seed, **goal, **settings)
        return np.array([found.equity, found.win, found.tie, found.stderr, found.exact]).T

    expected, order = run(), rng.permutation(12)
    assert np.array_equal(expected[:, 4], opponents == 1)
    assert np.array_equal(run(order), expected[order])
    assert np.array_equal(run(slice(5, 11), cards=slice(None, None, -1)), expected[5:11])
    assert np.array_equal(run(workers=3), expected)
    assert not np.array_equal(run(seed=8), expected)
    single = fe.hand_equity(holes[2], boards[2], against, opponents=4, rng=7, **goal)
    assert list(single.to_dict().values()) == expected[2].tolist()
    before = fe.backend()
    for name in backends():
        use_backend(name)
        assert np.array_equal(run(), expected)
    use_backend(before)


def test_a_long_row_is_the_same_on_any_number_of_threads():
    settings = {"against": "30%", "opponents": 2, "trials": 11_000_000, "rng": 1}
    found = fe.hand_equity_many(["AhKh"], **settings, workers=2)
    assert found.equity[0] == fe.hand_equity("AhKh", **settings).equity


def test_a_list_names_each_opponent():
    same = fe.hand_equity("AhKh", "2h7hJc", "20%", opponents=2, stderr=0.01, rng=1)
    assert fe.hand_equity("AhKh", "2h7hJc", ["20%", fe.Range("20%")], stderr=0.01, rng=1) == same
    mixed = fe.hand_equity("AhKh", "2h7hJc", ["TT+", (0, 1)], stderr=0.002, rng=1)
    exact = fe.equity(["AhKh", "TT+", "2c2d"], "2h7hJc").equity[0]
    assert (mixed.equity, mixed.exact) == (exact, True)
    rows = fe.hand_equity_many(["AhKh"], "2h7hJc", ["TT+", (0, 1)], stderr=0.002, rng=1)
    assert rows.equity.tolist() == [mixed.equity]
