"""Odd values that NumPy or Python would otherwise answer with errors of their own."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import fasteval as fe
from fasteval import compat

HOLES, BOARD = ["AhKh", "QsQd"], "2h7hJc3s4d"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fe.deal(10**30), "more hands than"),
        (lambda: fe.showdown(HOLES, BOARD, [Decimal("sNaN"), 1]), "is NaN"),
        (lambda: fe.equity(["AA", "KK"], stderr=10**400), "stderr must be from"),
        (lambda: fe.Range.top(10**400), "share must be from"),
        (lambda: fe.category([[1, 2], [3]]), "differ in length"),
        (lambda: compat.to_cactus_rank([[1, 2], [3]]), "differ in length"),
    ],
)
def test_the_cause_is_named(call, message):
    with pytest.raises(fe.InputError, match=message):
        call()


def test_a_boolean_is_no_bet():
    with pytest.raises(TypeError, match="not booleans"):
        fe.showdown_many([HOLES], [BOARD], [[True, 5]])


def test_a_column_of_lists_of_bets():
    payouts = fe.showdown_many([HOLES] * 2, BOARD, pd.Series([[5, 5], [9, 4]])).payouts
    assert np.array_equal(payouts, [[0, 10], [5, 8]])


def masked(values):
    array = np.ma.array(values)
    array[(0,) * array.ndim] = np.ma.masked
    return array


@pytest.mark.parametrize("form", [masked, lambda values: list(masked(values))])
@pytest.mark.parametrize(
    ("call", "values"),
    [
        (fe.Range, np.ones(1326)),
        (fe.Range, np.ones((13, 13))),
        (lambda weights: fe.equity([weights, "AA"]), np.ones(1326)),
        (fe.evaluate, range(7)),
        (fe.evaluate_many, [range(7)]),
        (lambda boards: fe.evaluate_many([HOLES[0]], boards), [range(5)]),
        (fe.equity_many, [[[0, 1], [2, 3]]]),
        (lambda holes: fe.equity_many([list(holes)]), [[0, 1], [2, 3]]),
        (lambda bets: fe.showdown_many([HOLES], BOARD, bets), [[5, 5]]),
        (lambda bets: fe.showdown(HOLES, BOARD, bets), [5, 5]),
        (lambda folded: fe.showdown_many([HOLES], BOARD, folded=folded), [[True, False]]),
        (fe.category, [[1, 2]]),
        (fe.combo_index, [[1, 2]]),
        (compat.to_treys, [[1, 2]]),
    ],
)
def test_a_mask_is_never_ignored(call, values, form):
    call(np.ma.array(values))
    with pytest.raises(TypeError, match="(?i)masked"):
        call(form(values))


@pytest.mark.parametrize("hole", ["QQ", "TT+, AKs", "15%", "random", "AhKd:0.5", fe.Range("QQ")])
@pytest.mark.parametrize(
    "call",
    [
        lambda holes: fe.showdown(holes, BOARD),
        lambda holes: fe.showdown_many([holes], BOARD),
        lambda holes: fe.allin_ev_many([holes], "", [[1, 1]]),
        lambda holes: fe.equity_many([holes]),
        lambda holes: fe.outs(holes, BOARD[:6]),
    ],
)
def test_a_range_is_no_known_hole(call, hole):
    with pytest.raises(fe.InputError, match="seat 1: .* is a range, but this needs known cards"):
        call(["AhKh", hole])
