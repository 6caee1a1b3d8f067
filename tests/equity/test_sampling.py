import numpy as np
import pytest

import fasteval as fe
from fasteval._core.score import backends, use_backend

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


@pytest.mark.slow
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
    results = [fe.equity(players, board, method="sample", **goal, rng=seed) for seed in range(50)]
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


@pytest.mark.slow
@pytest.mark.parametrize("trials", [1, 10, 1001, 20_001])
@pytest.mark.parametrize("board", ["", "2h7sJc3h9d"])
def test_seats_with_one_range_count_each_trial_once(board, trials):
    # One seat differs, since pooling gives 1/n to a table of equal ranges whatever is dealt.
    players = ["TT+,AK"] * 3 + ["QhQd"]
    result = fe.equity(players, board, trials=trials, rng=1)
    truth = fe.equity(players, board, method="exact")
    assert result.trials == trials
    assert result.equity.sum() == pytest.approx(1)
    wins = result.win * [3, 3, 3, 1] * trials
    assert wins == pytest.approx(wins.round())
    assert np.all(abs(result.equity - truth.equity) < 4 * result.stderr)
    assert fe.equity(["30%"] * 3, board, trials=trials, rng=1).trials == trials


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


def plain_sample(players, deals, rng):
    """Preflop equities and their standard errors, by none of fasteval's samplers.

    Each seat draws from the combos that are left. Weighting the deal by how much was left makes
    that fair, where plain rejection would keep next to nothing.
    """
    used, chances, holes = np.zeros(deals, np.int64), np.ones(deals), []
    for player in players:
        weights = fe.Range(player).weights
        combos, weights = fe.COMBOS[weights > 0], weights[weights > 0]
        masks = (1 << combos.astype(np.int64)).sum(axis=1)
        left = np.cumsum((used[:, None] & masks == 0) * weights, axis=1)
        drawn = (left > rng.random((deals, 1)) * left[:, -1:]).argmax(axis=1)
        used, chances = used | masks[drawn], chances * left[:, -1]
        holes.append(combos[drawn])
    is_dealt = chances > 0
    boards = np.argsort(rng.random((deals, 52)) + (used[:, None] >> np.arange(52) & 1))[:, :5]
    scores = fe.evaluate_many(np.stack(holes, axis=1)[is_dealt], boards[is_dealt])
    is_best = scores == scores.max(axis=1, keepdims=True)
    shares, chances = (
        is_best / is_best.sum(axis=1, keepdims=True),
        chances[is_dealt] / chances.sum(),
    )
    equity = chances @ shares
    return equity, np.sqrt(chances**2 @ (shares - equity) ** 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    "players",
    [
        ["QQ,AKs", "KK+,AK", "QQ+,AK:0.2", *["QQ+,AK"] * 3],
        ["AQ,AJ,K2", "Kx", *["AT+,A5,KT+,K5"] * 6],
        ["QQ+,AK", "12%", *["10%"] * 8],
    ],
)
def test_ranges_that_rarely_fit_together(rng, players):
    truth, error = plain_sample(players, 40_000, rng)
    result = fe.equity(players, stderr=0.002, rng=1)
    tolerance = 4 * np.hypot(error, result.stderr)
    assert np.all(abs(result.equity - truth) < tolerance)
    assert np.any(abs(truth - 1 / len(players)) > 2 * tolerance)  # so an even split would fail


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
