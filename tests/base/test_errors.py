"""Errors are data: programs need not read their words."""

import pickle

import pytest

import fasteval as fe
from fasteval._base.errors import counting_from_one, reseated

HOLES, RIVER = ["AhKh", "QsQd"], "2h7hJc3s4d"


def error_of(call):
    with pytest.raises(fe.InputError) as caught:
        call()
    return caught.value


@pytest.mark.parametrize(
    ("call", "code", "argument", "seats"),
    [
        (lambda: fe.parse_cards("AhAh"), "repeated_card", None, ()),
        (lambda: fe.equity(HOLES, "2x"), "bad_card_text", "board", ()),
        (lambda: fe.equity([*HOLES, "QsJs"]), "card_in_two_holes", "players", (1, 2)),
        (lambda: fe.equity(HOLES, "Qd2c3c"), "hole_card_on_board", "board", (1,)),
        (lambda: fe.equity(HOLES, dead="Kh"), "hole_card_dead", "dead", (0,)),
        (lambda: fe.equity(["AA", "KQx"]), "bad_range", "players", (1,)),
        (lambda: fe.equity(["*", "AA", "AA", "AA"]), "too_few_holes", "players", (1, 2, 3)),
        (lambda: fe.equity(HOLES, trials=0), "bad_argument", "trials", ()),
        (lambda: fe.equity_many([["AhKh", "Qs"]]), "hole_size", "holes", (1,)),
        (lambda: fe.equity_many([HOLES], ["Ah2c3c"]), "hole_card_on_board", "boards", (0,)),
        (lambda: fe.showdown_many([HOLES], ["2c3c4c"]), "short_board", "boards", ()),
        (lambda: fe.allin_ev_many([HOLES], ["2x"], [[1, 1]]), "bad_card_text", "boards", ()),
        (lambda: fe.features.canonical_many([RIVER], ["Ah"]), "hole_size", "holes", (0,)),
        (lambda: fe.combo_equity("zz", "AA"), "bad_range", "hero", (0,)),
        (lambda: fe.combo_equity("AA", "zz"), "bad_range", "villain", (1,)),
        (lambda: fe.features.equity_histograms(RIVER, "zz"), "bad_range", "opponent", (1,)),
        (lambda: fe.showdown(HOLES, RIVER, [1, -1]), "chips_negative", "contributions", (1,)),
        (lambda: fe.showdown(HOLES, RIVER, button=2), "no_such_seat", "button", ()),
        (lambda: fe.showdown(HOLES, "2c3c4c"), "short_board", "board", ()),
        (lambda: fe.allin_ev([None, "QsQd"], "", [1, 1]), "unseen_contender", "holes", (0,)),
        (lambda: fe.game.Hand([500, 500]).check(), "illegal_action", None, (1,)),
    ],
)
def test_an_error_says_what_it_is_about(call, code, argument, seats):
    error = error_of(call)
    assert (error.code, error.argument, error.seats) == (code, argument, seats)
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), vars(copy), str(copy)) == (type(error), vars(error), str(error))


def test_a_batch_adds_only_the_row():
    single = error_of(lambda: fe.equity_many([["AhKh", "AhQd"]]))
    later = error_of(lambda: fe.equity_many([HOLES, ["AhKh", "AhQd"]]))
    assert (later.row, later.cause, later.seats) == (1, single.cause, (0, 1))
    assert pickle.loads(pickle.dumps(later)).args == (f"row 1: {single.cause}",)


def test_only_seats_are_renumbered():
    error = error_of(lambda: fe.equity(["AhKh", "seat 0"]))
    assert error.cause.startswith("seat 1: cannot read 'seat' at position 1")
    moved = counting_from_one(reseated(error, [3, 5].__getitem__))
    assert (moved.cause, moved.seats) == (error.cause.replace("seat 1", "seat 6"), (5,))


def test_a_released_error_of_a_retired_class_opens():
    stored = b"cfasteval._equity.dealable\nNoDeal\n(Vno possible deal\ntR."
    assert pickle.loads(stored).cause == "no possible deal"
