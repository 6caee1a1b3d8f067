"""Charts for push or fold."""

import json
import pickle

import numpy as np
import pytest

import fasteval as fe
from fasteval import solver
from fasteval.features import CLASSES
from fasteval.solver._push_fold import showdowns
from tests.solver.push_fold_simulation import Simulation

BLINDS = 0.5, 1


@pytest.fixture(scope="module")
def three():
    return solver.push_fold([10, 10, 10], BLINDS)


def share(chart, seat, after=()):
    return chart.range(seat, after).weights.mean()


def test_the_known_equilibria(three):
    two = solver.push_fold([10, 10], BLINDS)
    assert (share(two, 1), share(two, 0, [1])) == pytest.approx((0.583, 0.374), abs=0.001)
    assert (share(three, 2), share(three, 0)) == pytest.approx((0.33, 0.583), abs=0.005)


@pytest.mark.parametrize("stacks", [(10, 10), (40, 2.5), (1.5, 7), (25, 18)])
def test_heads_up_against_exact_equities(stacks):
    chart, stake = solver.push_fold(stacks, BLINDS, ante=0.1), min(stacks)
    pushes, calls = chart.range(1), chart.range(0, [1])
    against_calls, against_pushes = (fe.combo_equity("random", each) for each in (calls, pushes))
    called = against_calls.weight / 1225
    pushing = (1 - called) * 1.1 + called * stake * (2 * against_calls.equity - 1) + 0.6
    calling = stake * (2 * against_pushes.equity - 1) + 1.1
    np.testing.assert_allclose([chart.ev(1), chart.ev(0, [1])], [pushing, calling], atol=2e-4)
    lost = [
        (pushing.clip(0) - pushes.weights * pushing).mean(),
        ((calling.clip(0) - calls.weights * calling) * against_pushes.weight).mean() / 1225,
    ]
    assert max(lost) == pytest.approx(chart.exploitability, abs=1e-5)
    assert max(lost) < 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "settings", "limit"),
    [
        ([7, 3, 5], {"ante": 0.1}, 0.005),
        (
            [4, 6, 3, 5],
            {"big_blind_ante": 1, "prizes": [50, 30, 20], "others": [2]},
            0.005 * 100 / 20,
        ),
    ],
)
def test_a_simulation_finds_little_to_gain(stacks, settings, limit):
    chart = solver.push_fold(stacks, BLINDS, **settings)

    def simulated(ranges, hands):
        return Simulation(ranges, np.array(stacks, float), **settings).exploitability(hands)

    assert simulated(lambda *spot: chart.range(*spot).weights, 1_000_000) < limit
    looser = fe.Range("60%")
    assert simulated(lambda *spot: (chart.range(*spot) | looser).weights, 200_000) > 4 * limit


def test_three_way_chances_match_equity():
    table = showdowns.three_way(1, lambda _: None)
    first, second = (CLASSES.index(name) for name in ("AKo", "QQ"))
    pair = np.flatnonzero((first == showdowns.FIRST) & (second == showdowns.SECOND))[0]
    orders = np.array(showdowns.ORDERS_OF_THREE)
    is_best = orders == orders.max(axis=1, keepdims=True)
    for third, combos in (("AA", 3), ("AKs", 2), ("AQo", 4.5), ("76s", 4)):
        chances = table.by_order[pair, :, CLASSES.index(third)]
        assert chances.sum() == pytest.approx(combos / 1128)
        equity = chances @ (is_best / is_best.sum(axis=1, keepdims=True)) / chances.sum()
        assert equity == pytest.approx(fe.equity(["AKo", "QQ", third]).equity, abs=0.012)


def test_the_count_is_the_same_on_any_threads_and_back_end(monkeypatch, backend):
    monkeypatch.setattr(showdowns, "_BLOCKS", 2)
    monkeypatch.setattr(showdowns, "_VISITS", 300)
    monkeypatch.setattr(showdowns, "_FEWEST_VISITS", 0)
    monkeypatch.setattr(showdowns, "FIRST", showdowns.FIRST[:200])
    monkeypatch.setattr(showdowns, "SECOND", showdowns.SECOND[:200])
    counts = showdowns._count_orders(2, lambda _: None)
    visits, blocks = showdowns._plan_visits()
    boards = fe.deal(256, 5, rng=0).reshape(2, 128, 5)
    expected = np.zeros_like(counts[:30])
    for (first, second, pair), block in zip(visits, blocks, strict=True):
        for board in boards[block] if pair in (0, 13, 29) else ():
            scores = fe.evaluate_many(showdowns._HOLES, board, blocked="zero")
            a, b = scores[first], scores[second]
            is_dealt = (scores > 0) & (
                showdowns._BITS & showdowns._BITS[[first, second]].sum() == 0
            )
            place = sum((scores >= each) * 1 + (scores > each) for each in {a, b})
            classes = np.sort(fe.features.COMBO_CLASSES)[is_dealt]
            np.add.at(
                expected[pair],
                (place[is_dealt] + 5 * (a < b) + 10 * (a == b), classes),
                min(a, b) > 0,
            )
    assert expected.any()
    np.testing.assert_array_equal(counts[[0, 13, 29]], expected[[0, 13, 29]])


def test_edges_have_no_noise(three):
    for spot in three.spots:
        grid = three.range(*spot).grid()
        assert (np.diff(grid.diagonal()) <= 0).all()
        for top in range(1, 4):  # kings, queens and jacks: aces and low cards make straights
            assert (np.diff(grid[top, top + 1 :]) <= 0).all()
            assert (np.diff(grid[top + 1 :, top]) <= 0).all()
        assert (np.triu(grid) >= np.triu(grid.T)).all()


def test_a_satellite_bubble_settles():
    chart = solver.push_fold([10, 10, 10], BLINDS, prizes=[50, 50])
    for spot in chart.spots:
        gains, weights = chart.ev(*spot), chart.range(*spot).weights
        assert (gains.clip(0) - weights * gains).max() < 0.01


def test_the_scale_of_chips_does_not_matter(three):
    scaled = solver.push_fold([2000, 2000, 2000], (100, 200))
    assert [scaled.range(*spot) for spot in scaled.spots] == [
        three.range(*spot) for spot in three.spots
    ]
    np.testing.assert_allclose(scaled.ev(1, {0, 2}), 200 * three.ev(1, [2, 0]), atol=0.05)


def test_winner_takes_all_is_chips():
    chips, prize = (solver.push_fold([8, 12], BLINDS, prizes=each) for each in (None, [100]))
    np.testing.assert_allclose(prize.ev(1), 5 * chips.ev(1), atol=0.02)


def test_a_seat_with_nothing_more_to_lose_is_in():
    for stacks in ([0.7, 10], [10, 0.4], [10, 1]):
        assert share(solver.push_fold(stacks, BLINDS, prizes=[1, 1], others=[0.1]), 0, [1]) == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"stacks": [10, 0]}, "stacks must be over 0"),
        ({"stacks": [10, -1]}, "cannot be negative"),
        ({"stacks": [10]}, "2 to 9 seats, not 1"),
        ({"stacks": [10] * 10}, "2 to 9 seats, not 10"),
        ({"stacks": [10, 1e7]}, "at most 1,000,000 big blinds"),
        ({"blinds": (1, 0.5)}, "the big blind and any straddles"),
        ({"blinds": ()}, "the big blind and any straddles"),
        ({"ante": np.nan}, "ante is an amount"),
        ({"prizes": [50, 30, 20]}, "3 prizes, but only 2 players"),
        ({"blinds": (1,)}, "small blind, which may be 0"),
        ({"prizes": [0]}, "nothing is at stake"),
        ({"prizes": [5, 5]}, "nothing is at stake"),
        ({"prizes": [35, 65]}, "from first place down"),
        ({"others": [5]}, "only with prizes"),
    ],
)
def test_bad_games(settings, words):
    with pytest.raises(fe.InputError, match=words):
        solver.push_fold(**{"stacks": [10, 10], "blinds": BLINDS} | settings)


@pytest.mark.parametrize(
    ("seat", "after", "words"),
    [
        (1, (), r"seat 1 \(BB\) acts last"),
        (2, [0], r"seat 0 \(SB\) does not act before seat 2 \(BTN\)"),
        (1, [2, 2], "twice"),
        (3, (), "no seat 3"),
    ],
)
def test_spots_that_cannot_be(three, seat, after, words):
    with pytest.raises(fe.InputError, match=words):
        three.range(seat, after)


def test_a_chart_pickles_and_prints(three):
    assert pickle.loads(pickle.dumps(three)) == three
    assert str(three).splitlines()[1].split()[:3] == ["BTN", "-", "33.0%"]
    assert three.to_frame()["after"].tolist() == ["-", "BTN", "BTN", "BTN, SB", "-", "SB"]


def test_the_command(cli, tmp_path):
    pytest.importorskip("matplotlib")
    picture = tmp_path / "chart.png"
    status, output, _ = cli(
        "push",
        "10",
        "10",
        "10",
        "--blinds",
        "0.5",
        "1",
        "--prizes",
        "65",
        "35",
        "--plot",
        str(picture),
    )
    assert (status, len(output.splitlines())) == (0, 8)
    assert picture.read_bytes().startswith(b"\x89PNG")
    found = json.loads(
        cli("push", "2,000", "2000", "--blinds", "100", "200", "--decimal", ".", "--json")[1]
    )
    assert found["spots"][0]["share"] == pytest.approx(0.583, abs=0.001)


def test_a_range_takes_a_weight_for_each_class():
    weights = [float(name == "AKs") + (name == "72o") / 2 for name in CLASSES]
    assert fe.Range(weights) == fe.Range("AKs,72o:0.5")
    assert fe.equity([weights, "QQ"]).equity[0] == fe.equity(["AKs,72o:0.5", "QQ"]).equity[0]


def test_weights_with_labels_are_read_by_them():
    import pandas as pd

    by_class = pd.Series({name: float(name in ("AA", "AKs")) for name in CLASSES}).sort_index()
    by_combo = fe.Range("random").to_frame()["weight"].sort_index() * 0
    by_combo["AhKh"] = 1
    assert (fe.Range(by_class), fe.Range(by_combo)) == (fe.Range("AA,AKs"), fe.Range("AhKh"))
    with pytest.raises(fe.InputError, match="different orders"):
        fe.Range(json.dumps(by_class.tolist()))
