"""Equity and pots of known hands in every variant."""

import pickle

import numpy as np
import pytest

import fasteval as fe
from tests import oracle
from tests.support import HOLE_SIZES, OTHER_VARIANTS, SHORT_DECKS, cases, shares_of, thin_spot


def most_seats(variant):
    return (47 - 4 * oracle.lowest_rank(variant)) // HOLE_SIZES[variant]


def test_verified_equities(backend):
    verified = cases("variants")
    assert len(verified) == 176
    for case in verified:
        result = fe.equity(case["players"], case["board"], case["dead"], variant=case["variant"])
        assert result.exact
        assert result.equity == pytest.approx(case["equity"], abs=1e-9), case


@pytest.mark.parametrize("case", cases("variant_pots"), ids=lambda case: case["why"])
def test_verified_pots(case):
    arguments = {name: value for name, value in case.items() if name not in ("payouts", "why")}
    assert fe.showdown(**arguments).payouts.tolist() == case["payouts"]


@pytest.fixture(scope="module", params=OTHER_VARIANTS)
def solved(request):
    """Spots of every street and number of seats, with the oracle's answers for all back ends."""
    variant, rng = request.param, np.random.default_rng(list(request.param.encode()))
    tables = [(seats, size) for size in range(6) for seats in (2, 2, 3, most_seats(variant))]
    tables += [(seats, 3) for seats in range(4, most_seats(variant))]
    spots = [thin_spot(rng, seats, size, 8 - size, variant) for seats, size in tables]
    return variant, [(spot, oracle.equity(*spot, variant)) for spot in spots]


@pytest.mark.slow
def test_equity_is_the_oracles(backend, solved):
    variant, spots = solved
    for spot, expected in spots:
        result = fe.equity(*spot, variant=variant)
        np.testing.assert_allclose(shares_of(result, variant), expected, atol=1e-12)
        low = expected[3] if variant.endswith("hilo") else 0
        np.testing.assert_allclose(result.high, np.subtract(expected[0], low), atol=1e-12)

    rows = fe.equity_many(*zip(*(spot for spot, _ in spots), strict=True), variant=variant)
    for row, (_, expected) in enumerate(spots):
        found = np.array(shares_of(rows, variant))[:, row]
        np.testing.assert_allclose(found[:, : len(expected[0])], expected, atol=1e-12)
        assert not found[:, len(expected[0]) :].any()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "holes", "board"),
    [
        ("omaha", ["9s8s7h6h", "Ts4sJh2h", "As2sQhKh"], ""),
        ("omaha_hilo", ["As2s3h4h", "6s7s5h8h"], ""),
        ("omaha6", ["9s8s5s4sAhKh", "QsJs2h3h6h7h"], ""),
        ("omaha5_hilo", ["As5s3h4hKd", "9s6s7h8hKc"], "4s"),
        ("omaha", ["9s8s7h6h", "3s4sJh2h"], "7s6s5h"),
        ("omaha", ["9s8s7h6h", "3s4sJh2h", "AsKs2c2d"], "7s6s5s"),
        ("short_deck", ["As6s", "TsJs", "9h9d"], ""),
        ("short_deck_trips", ["As9s", "6h7h", "8c8d"], ""),
    ],
)
def test_straight_flushes_against_every_board(backend, variant, holes, board):
    """The boards are too many for the oracle, so they are scored in a batch."""
    gone, known = fe.parse_cards(" ".join(holes)), fe.parse_cards(board)
    boards = np.array(oracle.full_boards(known, gone, variant), np.uint8)
    seats = [np.tile(np.uint8(fe.parse_cards(hole)), (len(boards), 1)) for hole in holes]
    paid = fe.showdown_many(
        np.stack(seats, 1), boards, np.full((len(boards), len(holes)), 12), variant=variant
    )
    expected = paid.payouts.mean(axis=0) / (12 * len(holes))
    assert fe.equity(holes, board, variant=variant).equity == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("variant", SHORT_DECKS)
@pytest.mark.parametrize("seats", range(10, 16))
def test_a_whole_table_can_tie(backend, variant, seats):
    royal = fe.parse_cards("TsJsQsKsAs")
    holes = np.reshape([card for card in range(16, 52) if card not in royal][: 2 * seats], (-1, 2))
    for board in (royal, royal[:4], royal[:3]):
        expected = oracle.equity(holes.tolist(), board, (), variant)
        result = fe.equity(holes, board, variant=variant)
        np.testing.assert_allclose(shares_of(result, variant), expected, atol=1e-12)
    bets = range(100, 100 + seats)
    paid = fe.allin_ev(holes, royal, bets, variant=variant).payouts
    assert paid == pytest.approx(bets)
    sampled = fe.equity(holes, royal, trials=500, rng=1, variant=variant)
    assert sampled.equity == pytest.approx([1 / seats] * seats)


@pytest.mark.slow
@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_showdowns_are_the_oracles(rng, variant):
    for _ in range(60):
        seats = int(rng.integers(2, most_seats(variant) + 1))
        holes, board, _ = thin_spot(rng, seats, 5, 0, variant)
        bets, button = rng.integers(1, 12, seats).tolist(), int(rng.integers(seats))
        folded = [seat for seat in range(1, seats) if rng.random() < 0.2]
        if seats > 2 and bets[-1] <= bets[0]:
            holes[-1] = None
        given = {"folded": folded, "button": button, "dead_money": 3, "variant": variant}
        result = fe.showdown(holes, board, bets, **given)
        assert result.payouts.tolist() == oracle.settle(holes, board, bets, **given)
        assert pickle.loads(pickle.dumps(result)) == result

        flags = [[seat in folded for seat in range(seats)]]
        row = fe.showdown_many([holes], [board], [bets], **given | {"folded": flags})
        for name in ("payouts", "places", "low_scores", "low_places"):
            assert getattr(row, name)[0].tolist() == getattr(result, name).tolist()


@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_all_in_ev_is_the_mean_showdown(backend, rng, variant):
    for board_size in (0, 1, 2, 3, 4, 5, 3, 0):
        seats = int(rng.integers(3, most_seats(variant) + 1))
        holes, board, dead = thin_spot(rng, seats, board_size, 9 - board_size, variant)
        bets = 720720 * rng.integers(1, 4, seats)  # so that no chip is odd
        boards = oracle.full_boards(board, {*dead, *np.ravel(holes)}, variant)
        rows = len(boards)
        mean = fe.showdown_many([holes] * rows, boards, [bets] * rows, variant=variant).payouts
        found = fe.allin_ev(holes, board, bets, dead=dead, variant=variant).payouts
        np.testing.assert_allclose(found, mean.mean(axis=0), rtol=1e-12)
        many = fe.allin_ev_many([holes], [board], [bets], dead=[dead], variant=variant)
        assert many.payouts[0].tolist() == found.tolist()


def test_a_quartered_pot_says_who_won_which_half():
    result = fe.showdown(["Ac2dKsKd", "Ad2hQc9d"], "3c6d8hKhJs", [100, 100], variant="plo8")
    (pot,) = result.pots
    assert (pot.high_winners, pot.low_winners, pot.winners) == ((0,), (0, 1), (0, 1))
    assert (result.high_winners, result.low_winners, result.winners) == ((0,), (0, 1), (0, 1))
    assert result.to_dict()["pots"][0]["high_winners"] == [True, False]
    assert str(result).splitlines()[1:] == [
        "  Seat 0 gets 150. It wins the high: Three of a kind, kings (KsKhKdJs8h), "
        "and splits the low: 8-6-3-2-A.",
        "  Seat 1 gets 50. It splits the low: 8-6-3-2-A.",
    ]


def test_without_a_low_the_high_is_everything():
    result = fe.equity(["AhKh", "QsQd"], "2h7hJc")
    assert (result.high.tolist(), result.low.tolist()) == (result.equity.tolist(), [0, 0])
    assert "low" not in result.to_dict()
    (pot,) = fe.showdown(["AhKh", "QsQd"], "2h7hJc3s4s", [1, 1]).pots
    assert (pot.high_winners, pot.low_winners) == ((1,), ())


def test_outs_count_either_half():
    holes, board = ["Ac2d9s9h", "KsKdQcQd"], "Kh7c6s Jd"
    for_the_low = {card for card in range(52) if card // 4 in (1, 2, 3, 6)}
    for_the_high = set(fe.outs(holes, board, variant="omaha")[0])
    assert set(fe.outs(holes, board, variant="omaha_hilo")[0]) == for_the_low | for_the_high
    assert fe.outs(["AhKcQd3s", "9c9d4s4d"], "2h7h9h", variant="omaha") == ((), ())


@pytest.mark.parametrize("variant", ["omaha_hilo", "short_deck"])
def test_next_card_averages_to_the_equity(rng, variant):
    holes, board, _ = thin_spot(rng, 3, 3, 0, variant)
    by_card = fe.next_card(holes, board, variant=variant).equity
    assert np.nanmean(by_card, axis=0) == pytest.approx(
        fe.equity(holes, board, variant=variant).equity
    )
