"""Long samples by Metropolis chains."""

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.score import backends, use_backend
from fasteval._equity.sample.metropolis import Metropolis
from tests.support import equity_by

WEIGHTED = ["22+,A2s+,KTo+,98s:0.2", "JJ-22:0.3,QQ+,76s,AT+:0.6", "22+,AK:0.05,KQs"]
TRIALS = 1_000_001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "dead", "variant"),
    [
        (["15%", "JJ-22:0.3,QQ+,A2+:0.7"], "", "", "holdem"),
        (["15%", "random"], "As", "Kd2c", "holdem"),
        (WEIGHTED, "2h7hQc", "", "holdem"),
        (WEIGHTED, "AsKs2c9d", "2d3h8cAh", "holdem"),
        (["AhKh", "random", "30%"], "2h7hQc5s9d", "Qh", "holdem"),
        (["TT+,AJ+,KQ", "random", "random"], "6s7sAd", "Kc", "short_deck"),
    ],
)
def test_estimates_centre_on_the_truth_and_know_their_error(players, board, dead, variant):
    spot = {"players": players, "board": board, "dead": dead, "variant": variant}
    truth = fe.equity(**spot, method="exact")
    results = [equity_by(Metropolis, **spot, trials=TRIALS, rng=seed) for seed in range(40)]
    assert {result.trials for result in results} == {TRIALS}
    scores = np.array([(result.equity - truth.equity) / result.stderr for result in results])
    assert np.all(abs(scores.mean(axis=0)) < 3.5 / 40**0.5)
    assert 0.7 < scores.std() < 1.3
    ties = np.array([result.tie for result in results])
    assert np.all(abs(ties.mean(axis=0) - truth.tie) <= 4 * ties.std(axis=0) / 40**0.5)


@pytest.mark.parametrize("variant", ["holdem", "short_deck"])
@pytest.mark.parametrize(("board", "dead"), [("", ""), ("8h9hTh", "7c"), ("6d6h9d", "")])
def test_six_seats_agree_with_counting(backend, variant, board, dead):
    """They have code of their own."""
    players = ["AhKh", "QhJh", "Td7d", "9c9s", "AcAd", "JJ-KK,76s,A6s:0.5"]
    spot = {"players": players, "board": board, "dead": dead, "variant": variant}
    found, truth = equity_by(Metropolis, **spot, trials=TRIALS, rng=1), fe.equity(**spot)
    assert truth.exact
    assert np.all(abs(found.equity - truth.equity) < 4 * found.stderr)


def test_a_full_table_agrees_with_the_sampler_for_random_hands():
    chains = equity_by(Metropolis, ["AhKh"] + ["random"] * 9, trials=3_000_000, rng=1)
    rounds = fe.hand_equity("AhKh", opponents=9, stderr=3e-4, rng=1)
    assert abs(chains.equity[0] - rounds.equity) < 4 * np.hypot(chains.stderr[0], rounds.stderr)


@pytest.mark.parametrize("board", ["", "2h7hQc", "2h7hQc5s9d"])
def test_one_seed_gives_the_same_bits_everywhere(board):
    before, results = fe.backend(), []
    for name in backends():
        use_backend(name)
        results += [
            equity_by(Metropolis, WEIGHTED, board, trials=TRIALS, rng=7, workers=n) for n in (1, 3)
        ]
    use_backend(before)
    assert all(result == results[0] for result in results)
