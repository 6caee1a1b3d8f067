"""pytest-benchmark cases: fasteval alone, for comparing one commit with another."""

import numpy as np
import pytest

import fasteval as fe
from benchmarks.job import spots

HANDS = fe.deal(1_000_000, rng=1)
PADDED = HANDS.copy()
PADDED[::3, 5:] = fe.NO_CARD
LAYOUTS = {
    "seven": HANDS,
    "six": HANDS[:, :6].copy(),
    "five": HANDS[:, :5].copy(),
    "padded": PADDED,
    "int64": HANDS.astype(np.int64),
    "by-column": np.asfortranarray(HANDS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_evaluate_a_million(benchmark, layout):
    hands = LAYOUTS[layout]
    scores = benchmark(fe.evaluate_many, hands, out=np.empty(len(hands), np.int16))
    assert scores[:100].tolist() == [fe.evaluate(hand) for hand in hands[:100]]


def test_evaluate_one(benchmark):
    assert benchmark(fe.evaluate, [51, 47, 43, 39, 35, 0, 5]) == 7462


def test_deal_a_million(benchmark):
    assert np.array_equal(benchmark(fe.deal, len(HANDS), rng=1), HANDS)


def test_parse_100_000(benchmark):
    texts = [fe.format_cards(hand) for hand in HANDS[:100_000].tolist()]
    assert np.array_equal(benchmark(fe.parse_many, texts), HANDS[:100_000])


@pytest.mark.parametrize("board_size", [0, 3, 4])
@pytest.mark.parametrize("seats", [2, 3, 6])
def test_equity_of_1000(benchmark, seats, board_size):
    result = benchmark(fe.equity_many, *spots(1000, seats, board_size))
    assert result.equity.sum(axis=1) == pytest.approx(1)
