"""Sampling where weighted ranges block each other, so that the likely deals are not the obvious."""

from itertools import combinations_with_replacement

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity.feasibility import NO_DEAL
from fasteval._equity.sample import cycles, lookahead

RIVER = "AsKd2c4h9s"
CLASSES = [
    high + low + kind
    for high, low in combinations_with_replacement("AKQJ", 2)
    for kind in ([""] if high == low else "so")
]


def clashing_range(rng, decades):
    """A few classes, or single combos, of the top four ranks."""
    if rng.random() < 0.7:
        hands = rng.choice(CLASSES, rng.integers(1, 5), replace=False)
    else:
        hands = map(fe.format_cards, fe.deal(rng.integers(2, 8), 2, dead=range(36), rng=rng))
    items = (f"{hand}:{10.0 ** -rng.integers(decades + 1)}" for hand in hands)
    return fe.Range(",".join(items), overlap="first")


@pytest.mark.slow
def test_random_spots_are_within_their_standard_errors(rng):
    goals = [{"trials": 30_000}, {"trials": 1000}, {"stderr": 0.004}, {"stderr": 0.02}]
    worst = []
    while len(worst) < 400:
        decades = rng.choice([1, 2, 4, 9, 40])
        players = [clashing_range(rng, decades) for _ in range(rng.integers(3, 7))]
        board = fe.deal(1, rng.integers(3, 6), rng=rng)[0]
        try:
            truth = fe.equity(players, board, method="exact")
        except fe.InputError as error:
            if error.code not in NO_DEAL:
                raise
        else:
            sampled = fe.equity(players, board, method="sample", **goals[len(worst) % 4], rng=rng)
            worst.append(np.max(abs(sampled.equity - truth.equity) / sampled.stderr))
    assert max(worst) < 6
    assert np.median(worst) > 0.4  # or the errors would be too large to mean anything


@pytest.mark.parametrize(
    ("players", "seat", "truth"),
    [
        (["KK,QQ:0.01,AKo:0.0001", "AKo,KQs:0.1", "KQs", "QQ,AKo:0.1,KQs:0.1"], 0, 0.03903),
        (
            [
                "AA,AKs:0.001,JJ:0.1",
                "AKs,AQs:0.00000001,KQs:0.000001",
                "AQs",
                "AKs",
                "AA,KK:0.000000001,AKs:0.000000001",
                *["22-99"] * 4,
            ],
            4,
            0.13035,
        ),
        (["AA,QQ:0.01,AKo:0.01", "QQ,AKs:0.1,AQs:0.01", "AKo", "KQs", "AKo", "*", "*"], 2, 0.46308),
    ],
)
@pytest.mark.parametrize("goal", [{"trials": 100_000}, {"stderr": 1e-3}])
def test_deals_that_need_light_combos(players, seat, truth, goal):
    result = fe.equity(players, RIVER, method="sample", **goal, rng=1)
    assert abs(result.equity[seat] - truth) < 4 * result.stderr[seat] < 0.01


@pytest.mark.slow
def test_a_deal_that_was_never_drawn_is_allowed_for():
    # Neither of the first two seats can leave its light combo while the other holds its own.
    players = ["AhKh,QsQh:0.01", "QsJs,AhAd:0.02", "TcTd,TcTh", "8c8d"]
    truth = fe.equity(players, "Qd2c4h7s3d").equity
    for seed in range(100):
        result = fe.equity(players, "Qd2c4h7s3d", trials=200_000, rng=seed)
        assert np.all(abs(result.equity - truth) < 5 * result.stderr)


def test_weights_whose_product_no_float_holds():
    players = ["AA", "AA", *(f"AKs,{pair}:1e-200" for pair in ("QQ", "JJ", "TT"))]
    result = fe.equity(players, "2c3d", trials=100_000, rng=1)
    truth = fe.equity(["AA", "AA", "QQ", "JJ", "TT"], "2c3d").equity
    assert np.all(abs(result.equity - truth) < 4 * result.stderr)


@pytest.mark.slow
def test_auto_takes_the_cheaper_way():
    stuck = ["AA,KK:0.01", "AA,QQ:0.01", "AA,JJ:0.01", "20%", "30%"]
    assert fe.equity(stuck, "As7d2c", stderr=1e-4, workers=-1).exact
    assert not fe.equity(["QQ+,AK"] * 4 + ["TT+"], workers=-1).exact


def test_auto_is_exact_where_no_deal_can_be_drawn(monkeypatch):
    def without_a_deal(*arguments, **named):
        return lookahead.prepare_dealing(*arguments, **named)._replace(seconds=np.inf)

    monkeypatch.setattr(cycles, "prepare_dealing", without_a_deal)
    players = ["AA,QQ:0.01,AKo:0.01", "QQ,AKs:0.1,AQs:0.01", "AKo", "KQs", "AKo", "*", "*"]
    assert fe.equity(players, RIVER).equity[2] == pytest.approx(0.46308, abs=1e-5)
    with pytest.raises(fe.InputError, match="too rarely to sample"):
        fe.equity(players, RIVER, method="sample")
