from decimal import Decimal

import numpy as np
import pytest

import fasteval as fe
from tests.study import study_oracle
from tests.support import thin_spot


@pytest.mark.slow
@pytest.mark.parametrize(("players", "paid"), [(1, 1), (2, 2), (6, 6), (12, 3), (13, 3), (30, 2)])
@pytest.mark.parametrize("spread", [0, 1, 6])
def test_against_every_finishing_order(rng, players, paid, spread):
    stacks, prizes = rng.lognormal(8, spread, players), rng.random(paid)
    assert fe.icm(stacks, prizes) == pytest.approx(study_oracle.icm(stacks, prizes), abs=1e-12)


@pytest.mark.parametrize(
    ("stacks", "sizes", "paid"),
    [
        ((5000, 90_000), (900, 100), 150),
        ((1, 10**12), (990, 10), 150),
        ((1, 10**6), (1, 299), 300),
        ((7, 3), (7, 7), 14),
    ],
)
def test_large_fields(rng, stacks, sizes, paid):
    for prizes in (1 / np.arange(1, paid + 1), np.ones(paid), np.arange(paid) == paid - 2):
        prizes = prizes / prizes.sum()
        expected = np.repeat(study_oracle.icm_of_groups(stacks, sizes, prizes), sizes)
        order = rng.permutation(sum(sizes))
        found = fe.icm(np.repeat(stacks, sizes)[order], prizes)
        assert found == pytest.approx(expected[order], rel=1e-9, abs=1e-13)


def test_any_shape_and_kind_of_number(rng):
    stacks = rng.integers(1, 100, (3, 500, 4))
    found = fe.icm(stacks.T.copy().T, [5, 3], workers=2)
    assert found.shape == stacks.shape
    assert found[2, 499].tolist() == fe.icm(stacks[2, 499].tolist(), (Decimal(5), 3.0)).tolist()
    assert fe.icm(np.empty((0, 3)), [1]).shape == (0, 3)


@pytest.mark.parametrize("others", [1, 20])
def test_players_without_chips_share_the_last_places(others):
    prizes = [10] * others + [4, 2]
    assert fe.icm([0, *[5] * others, 0], prizes) == pytest.approx([3, *[10] * others, 3])


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ([5, -1], [1], "stacks cannot be negative"),
        ([[5, 1], [np.nan, 1]], [1], "row 1: stacks cannot be NaN"),
        ([[5, 1], [0, 0]], [1], "row 1: stacks are all 0"),
        ([5, np.inf], [1], "to 10\\^15"),
        ([5, 10**400], [1], "to 10\\^15"),
        ([5, 1], [3, 2, 1], "3 prizes, but only 2 players"),
        ([5, 1], [-1], "prizes cannot be negative"),
        ([5, 1], [], "at least one"),
        ([5, 1], [[1]], "one list"),
        ([[5, 1], [2]], [1], "differ in length"),
        (np.ones(10**5), np.ones(1000), "limit"),
    ],
)
def test_bad_amounts(stacks, prizes, message):
    with pytest.raises(fe.InputError, match=message):
        fe.icm(stacks, prizes)


@pytest.mark.parametrize("stacks", [["5", "1"], [True, 5], [None, 5], "51"])
def test_only_numbers_are_stacks(stacks):
    with pytest.raises(TypeError, match="numbers"):
        fe.icm(stacks, [1])


@pytest.mark.parametrize("variant", ["holdem", "short_deck", "omaha_hilo"])
def test_all_ins_against_the_oracle(rng, variant):
    for at in range(24):
        seats = 2 + at % 3
        holes, board, dead = thin_spot(rng, seats, 3 + at // 8, 4, variant)
        bets = (24 * rng.integers(1, 4, seats)).tolist()
        behind = [*(24 * rng.integers(0, 2, seats) * (np.array(bets) == max(bets))).tolist(), 50]
        folded, prizes = [0] * (at % 4 == 1 and seats > 2), [50, 30, 15, 5][: seats + 1]
        found = fe.allin_icm(
            holes, board, bets, behind, prizes, folded=folded, dead=dead, variant=variant
        )
        expected = study_oracle.allin_icm(holes, board, bets, behind, prizes, dead, folded, variant)
        assert found.equity == pytest.approx(expected), at


def test_of_two_who_bust_together_the_larger_stack_finishes_higher():
    holes, board = ["AhAd", "KhKd", "QhQd"], "2c7d9h3s4c"
    assert fe.allin_icm(holes, board, [30, 10, 20], [0] * 3, [5, 3, 2]).equity.tolist() == [5, 2, 3]
    found = fe.allin_icm(holes, board, [30, 10, 10], [0] * 3, [5, 3, 2])
    assert found.equity.tolist() == [5, 2.5, 2.5]


def test_a_flip_costs_both_players_and_dead_money_is_won():
    holes, prizes = ["AhKh", "QsQd"], [50, 30, 20]
    found = fe.allin_icm(holes, "", [300, 300], [0, 0, 300, 300], prizes).equity
    of_mean = fe.icm([*fe.allin_ev(holes, "", [300, 300]).payouts, 300, 300], prizes)
    assert (found[:2] < of_mean[:2] - 3).all()
    won = fe.allin_icm(
        [*holes, None], "", [5, 5, 1], [0, 9, 9], prizes, folded=[1, 2], dead_money=3
    )
    assert won.equity == pytest.approx(fe.icm([14, 9, 9], prizes))


def test_an_all_in_needs_every_stack():
    with pytest.raises(fe.InputError, match="2 seats, but 1 stacks"):
        fe.allin_icm(["AhKh", "QsQd"], "", [5, 5], [9], [1])
