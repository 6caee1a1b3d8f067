"""Omaha ranges whose heavy holes cannot be dealt together, so that only the light ones count."""

import numpy as np
import pytest

import fasteval as fe


def assert_fair(players, board, truth, variant="omaha", seeds=12):
    results = [
        fe.equity(players, board, trials=20_000, rng=seed, variant=variant) for seed in range(seeds)
    ]
    scores = np.array([(result.equity - truth) / result.stderr for result in results])
    assert np.all(abs(scores.mean(axis=0)) < 4 / seeds**0.5)
    assert max(result.stderr.max() for result in results) < 0.03


@pytest.mark.slow
@pytest.mark.parametrize("percent", ["1e-7", "1e-200"])
@pytest.mark.parametrize(
    "players",
    [
        ["AsAhKsKh,QsQhJsJh@{}", "AsAhKdKc,AsAd2c2d"],
        ["AsKs2c2d,AhKh3c3d,QsQhJsJh@{}", "AsKh4c4d,AhKs5c5d,9s8s7d6d@{}"],
        ["AAA@100,5544@{0},98@{0}", "AA@100,KK@{}"],
    ],
)
def test_against_counting(players, percent):
    players, board = [text.format(percent) for text in players], "7c6hTd4s"
    assert_fair(players, board, fe.equity(players, board, method="exact", variant="omaha").equity)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "seeds"), [("omaha", 8), ("omaha5", 2)])
def test_only_two_seats_can_have_aces(variant, seeds):
    """The third seat then has a hole without any."""
    board = "7c6hTd"
    truth = fe.equity(["AA", "AA", "!A"], board, stderr=5e-4, rng=1, variant=variant).equity
    assert_fair(["AA", "AA", "AA@100,*@1e-7"], board, truth, variant, seeds)


def test_ranges_without_a_deal_are_still_refused():
    with pytest.raises(fe.InputError, match="no possible deal"):
        fe.equity(["AAA@100,AAAK@1"] * 2, variant="omaha")
