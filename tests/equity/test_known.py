import json
import pickle

import numpy as np
import pytest

import fasteval as fe
from tests import oracle
from tests.support import cases, thin_spot


def test_verified_cases(backend):
    known = [case for case in cases("equity") if case["kind"] == "hands"]
    many = fe.equity_many(*([case[key] for case in known] for key in ("players", "board", "dead")))
    assert len(known) == 240
    for row, case in enumerate(known):
        result = fe.equity(case["players"], case["board"], case["dead"])
        assert result.equity == pytest.approx(case["equity"], abs=1e-9)
        assert result.win == pytest.approx(case["win"], abs=1e-9)
        assert many.equity[row].tolist() == [
            *result.equity,
            *[0] * (many.win.shape[1] - len(result.win)),
        ]


def test_the_oracle_confirms_the_verified_turns_and_rivers():
    late = [c for c in cases("equity") if "win" in c and len(fe.parse_cards(c["board"])) > 3]
    assert len(late) == 83
    for case in late:
        holes = [fe.parse_cards(hole) for hole in case["players"]]
        found = oracle.equity(holes, fe.parse_cards(case["board"]), fe.parse_cards(case["dead"]))
        assert np.allclose(found[:2], [case["equity"], case["win"]], 0, 1e-9), case


@pytest.mark.slow
@pytest.mark.parametrize("board_size", range(6))
def test_against_dealing_every_board(backend, rng, board_size):
    for seats in (2, 2, 2, 3, 3, 4, 6, 10):
        spot = thin_spot(rng, seats, board_size, spare=(10, 10, 12, 20, 25, 5)[board_size])
        result = fe.equity(*spot)
        assert np.allclose([result.equity, result.win, result.tie], oracle.equity(*spot), 0, 1e-12)
        assert (result.exact, result.trials, result.stderr.any()) == (True, 0, False)


def test_the_preflop_table_is_the_mean_over_first_cards():
    for cards in fe.deal(20, 4, rng=1):
        first = np.setdiff1d(range(52), cards)[:, None]
        counted = fe.equity_many(np.tile(cards.reshape(2, 2), (48, 1, 1)), first)
        stored = fe.equity(cards.reshape(2, 2))
        for name in ("equity", "win", "tie"):
            assert getattr(stored, name) == pytest.approx(
                getattr(counted, name).mean(axis=0), abs=1e-12
            )


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 11))
def test_preflop_is_the_mean_over_first_cards_with_straight_flushes_and_side_pots(
    backend, rng, seats
):
    """Preflop has a method of its own, so the flop's is a check on it."""
    for suits in (1, 2, 4) * 2:
        deck = sorted(range(52), key=lambda card: (card % 4 >= suits) * 0.7 + rng.random())
        holes, dead = np.reshape(deck[: 2 * seats], (seats, 2)), deck[-1:]
        first = np.array(deck[2 * seats : -1])[:, None]
        bets, rows = rng.integers(1, 9, seats) * 100, (len(first), 1, 1)
        counted = fe.equity_many(np.tile(holes, rows), first, dead)
        result = fe.equity(holes, "", dead)
        for name in ("equity", "win", "tie"):
            assert getattr(result, name) == pytest.approx(getattr(counted, name).mean(0), abs=1e-12)
        paid = fe.allin_ev_many(np.tile(holes, rows), first, np.tile(bets, rows[:2]), dead=dead)
        assert fe.allin_ev(holes, "", bets, dead=dead).payouts == pytest.approx(
            paid.payouts.mean(axis=0), abs=1e-8
        )


def test_rows_differ_in_street_and_seats():
    holes = [["AhKh", None, "QsQd"], ["2c2d", "7h6h", "AsKd"], ["", "9s9d", "Tc8c"]]
    boards = ["", "2h8h9c", "AhKdQs2c3c"]
    many = fe.equity_many(holes, boards)
    for row, board in enumerate(boards):
        seats = [seat for seat, hole in enumerate(holes[row]) if hole]
        single = fe.equity([holes[row][seat] for seat in seats], board)
        assert many.tie[row, seats].tolist() == single.tie.tolist()
        assert many.equity[row, seats].tolist() == single.equity.tolist()
    assert many.equity.sum(axis=1) == pytest.approx(1)
    assert fe.equity_many(fe.parse_many(holes).astype(int), fe.parse_many(boards)) == many


def test_forms_of_one_batch():
    expected = fe.equity_many([["AhKh", "QsQd"]] * 2, ["2h7hJc"] * 2, ["3c"] * 2)
    assert fe.equity_many(["AhKh QsQd"] * 2, "2h7hJc", "3c") == expected
    assert fe.equity_many([[(50, 46), (43, 41)]] * 2, np.array([2, 22, 36]), [4]) == expected
    assert (
        fe.equity_many([[["Ah", "Kh"], ["Qs", "Qd"]]] * 2, [["2h", "7h", "Jc"]] * 2, "3c")
        == expected
    )
    assert fe.equity_many(np.empty((0, 3, 2), int)).equity.shape == (0, 3)


def test_workers_and_progress():
    cards, fractions = fe.deal(300, 6, rng=1).reshape(-1, 3, 2), []
    assert fe.equity_many(cards, workers=3) == fe.equity_many(cards, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert 0 < fractions[0] < fractions[-1] == 1


def test_results_are_immutable_values():
    result = pickle.loads(pickle.dumps(fe.equity(["AhKh", "QsQd"])))
    assert result == fe.equity(["AhKh", "QsQd"])
    assert "46.21%" in str(result)
    assert json.loads(json.dumps(result.to_dict()))["equity"] == result.equity.tolist()
    with pytest.raises(ValueError, match="read-only"):
        result.equity[0] = 1
    with pytest.raises(AttributeError):
        result.exact = False


@pytest.mark.parametrize(
    ("holes", "board", "dead", "message"),
    [
        (["AhKh", "AhQd"], "", "", "Ah is both held by seat 0 and held by seat 1"),
        (["AhKh", "QsQd"], "Qd2c3c", "", "Qd is both held by seat 1 and on the board"),
        (["AhKh", "QsQd"], "2c3c4c", "4c", "4c is both on the board and dead"),
        (["AhKh", [3]], "", "", "seat 1: a hole is two cards, not 1"),
        (["AhKh", [3, 4, 5]], "", "", "seat 1: a hole is two cards, not 3"),
        (["AhKh", [3, 256]], "", "", "seat 1: 256 is not a card"),
        (["AhKh", "QsQd"], "2c3c4c5c6c7c", "", "at most 5 cards"),
        (["AhKh", "QsQd"], "2c3x", "", "board: cannot read '3x'"),
        (["AhKh", "AsAd"], "", fe.format_cards(range(44)), "too few to deal"),
        (["AhKh", None], "", "", "no cards|two hands"),
    ],
)
def test_bad_spots(holes, board, dead, message):
    with pytest.raises(fe.InputError, match=message):
        fe.equity(holes, board, dead)
    with pytest.raises(fe.InputError, match=f"row 1: .*({message})"):
        fe.equity_many([["2c2d", "3c3d"], holes], ["", board], ["", dead])


@pytest.mark.parametrize("seats", [1, 11])
def test_too_few_or_too_many_players(seats):
    holes = np.arange(2 * seats).reshape(seats, 2)
    with pytest.raises(fe.InputError, match="2 to 10"):
        fe.equity(holes)
    with pytest.raises(fe.InputError, match="2 to 10"):
        fe.equity_many(holes[None])


def test_a_list_of_single_cards_is_not_taken_for_one_board_to_a_row():
    holes, flop = [["AhKh", "QsQd"]] * 3, ["2h", "7h", "Jc"]
    for call in (
        lambda: fe.equity_many(holes, flop),
        lambda: fe.equity_many(holes, dead=flop),
        lambda: fe.evaluate_many(["AhKhQsQd"] * 3, flop),
    ):
        with pytest.raises(fe.InputError, match="list of single cards"):
            call()
    one_each = fe.equity_many(holes, [[card] for card in flop]).equity
    assert one_each.tolist() == [fe.equity(holes[0], card).equity.tolist() for card in flop]
