import numpy as np
import pytest

import fasteval as fe
from fasteval._core.evaluator import backends, use_backend

OVERLAPPING = ["AA,55:0.2,AKs", "AA,AK,KK:0.5", "AK,KK,QQ:0.1,Ah5h"]


@pytest.mark.parametrize(
    ("board", "trials"), [("", 70_000), ("2h7hQc", 3000), ("2h7hQc5s9d", 1000)]
)
def test_estimates_centre_on_the_truth_and_know_their_error(board, trials):
    truth = fe.equity(OVERLAPPING, board, method="exact")
    results = [fe.equity(OVERLAPPING, board, trials=trials, rng=seed) for seed in range(300)]
    assert {(result.exact, result.trials) for result in results} == {(False, trials)}
    scores = np.array([(result.equity - truth.equity) / result.stderr for result in results])
    assert np.all(abs(scores.mean(axis=0)) < 3.5 / 300**0.5)
    assert 0.925 < np.mean(abs(scores) < 2) < 0.98
    for name in ("win", "tie"):
        found = np.array([getattr(result, name) for result in results])
        assert np.all(
            abs(found.mean(axis=0) - getattr(truth, name)) <= 4 * found.std(axis=0) / 300**0.5
        )


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (OVERLAPPING, ""),
        (["QQ+,AK,AQ-A2:0.05", "AKs,15%-20%:0.3", "AA,Kx:0.001,KK:0.5"], "Ah7hQc"),
        (["20%", "30%", "AA,72o:0.01"], "Ah7hQc"),
    ],
)
@pytest.mark.parametrize("goal", [{"trials": 600_000}, {"stderr": 1e-3}])
def test_long_batches_are_fair_too(players, board, goal):
    truth = fe.equity(players, board, method="exact").equity
    results = [fe.equity(players, board, **goal, rng=seed) for seed in range(50)]
    scores = np.array([(result.equity - truth) / result.stderr for result in results])
    assert np.all(abs(scores.mean(axis=0)) < 3.5 / 50**0.5)
    assert 0.8 < scores.std() < 1.2


@pytest.mark.parametrize("board_size", range(6))
@pytest.mark.parametrize(("seats", "dead"), [(2, 0), (6, 0), (10, 0), (3, 38), (10, 27)])
def test_sampling_known_hands_agrees_with_counting(seats, dead, board_size):
    cards = fe.deal(1, 52, rng=seats + board_size)[0]
    spot = cards[: 2 * seats].reshape(-1, 2), cards[52 - board_size :], cards[2 * seats :][:dead]
    sampled = fe.equity(*spot, trials=400_001, rng=1)
    assert np.all(abs(sampled.equity - fe.equity(*spot).equity) < 4.5 * sampled.stderr)


@pytest.mark.parametrize("board", ["", "2h7hJc", "2h7hJc3h9d"])
def test_a_rough_goal_takes_few_trials(board):
    result = fe.equity(["random"] * 2 + ["AhKh"] + ["random"] * 3, board, stderr=0.05, rng=1)
    assert result.trials < 2000
    assert result.stderr.max() <= 0.05
    assert result.equity[2] > result.equity[0] == result.equity[5]
    assert result.equity.sum() == pytest.approx(1)


@pytest.mark.parametrize("trials", [1, 10, 1001, 20_001])
@pytest.mark.parametrize("board", ["", "2h7hJc3h9d"])
def test_seats_with_one_range_count_each_trial_once(board, trials):
    result = fe.equity(["30%"] * 3 + ["AhKh", "random"], board, trials=trials, rng=1)
    assert result.trials == trials
    pooled = fe.equity(["30%"] * 3, board, trials=trials, rng=1)
    assert pooled.trials == trials
    assert pooled.equity == pytest.approx(1 / 3)


def test_one_seed_gives_the_same_bits_everywhere():
    before, results = fe.backend(), []
    for name in backends():
        use_backend(name)
        results += [
            fe.equity(["AhKh", "20%", "random", "55+"], stderr=5e-4, rng=7, workers=n)
            for n in (1, 3)
        ]
    use_backend(before)
    assert all(result == results[0] for result in results)
    assert 4e-4 < results[0].stderr.max() <= 5e-4
    assert fe.equity(["AhKh", "20%", "random", "55+"], stderr=5e-4, rng=8) != results[0]


@pytest.mark.parametrize("players", [["QQ+,AK"] * 6, ["Ax,Kx"] * 8, ["10%"] * 9 + ["12%"]])
def test_ranges_that_rarely_fit_together(players):
    result = fe.equity(players, stderr=0.003, rng=1)
    assert result.equity == pytest.approx(1 / len(players), abs=0.02)


def test_rare_deals_against_exact():
    players = ["QQ+,AK", "QQ+,AKs", "JJ+,AK:0.5", "KK+,AK", "QQ+,AKo", "QQ+,AQs+"]
    sampled = fe.equity(players, "2h7hTc9d", stderr=0.002, rng=1)
    exact = fe.equity(players, "2h7hTc9d", method="exact")
    assert np.all(abs(sampled.equity - exact.equity) <= 4 * sampled.stderr)


def test_auto_is_exact_for_three_from_the_flop_and_samples_beyond():
    assert fe.equity(["random", "random:0.5,AA:0.5", "40%"], "2h7dJc").exact
    result = fe.equity(["random"] * 4, rng=1)
    assert not result.exact
    assert 0 < result.stderr.max() <= 1e-4


@pytest.mark.parametrize("settings", [{"stderr": 3e-4}, {"trials": 10**6}, {"method": "exact"}])
def test_long_jobs_report_progress(settings):
    fractions = []
    fe.equity(["10%", "20%", "30%"], "2h7dJc", **settings, rng=1, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 5
    assert fractions[-1] == 1


@pytest.mark.parametrize(
    "settings",
    [
        {"stderr": 0.1, "trials": 9},
        {"method": "exact", "trials": 9},
        {"method": "guess"},
        {"trials": 0},
        {"trials": 10**13},
        {"stderr": 0},
        {"stderr": float("nan")},
        {"trials": 9, "rng": -1},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(fe.InputError):
        fe.equity(["AA", "KK"], **settings)
