"""The seam for other games, tried with variants that are made up for the purpose."""

import dataclasses
import pickle

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.counting import equity_rows
from fasteval._equity import choice, known, views
from fasteval._model.spot_rows import SpotRows, as_one_row
from fasteval._model.spots import read_spot
from fasteval._model.variant import HOLDEM
from fasteval._showdown import many, single

LOW_CARDS = range(16)
SIXES_UP = dataclasses.replace(HOLDEM, name="sixes up", deck=HOLDEM.deck - set(LOW_CARDS))
FOUR_CARDS = dataclasses.replace(HOLDEM, name="four cards", hole_size=4)
HOLES = ["AhKh", "QsQd"]


@pytest.fixture
def use_sixes_up(monkeypatch):
    def use():
        for module in (choice, known, views, many, single):
            monkeypatch.setattr(module, "HOLDEM", SIXES_UP)

    return use


@pytest.mark.parametrize(
    "call",
    [
        lambda dead: fe.equity(HOLES, dead=dead),
        lambda dead: fe.equity(["AhKh", "22+"], "6h7hJc", dead),
        lambda dead: fe.equity(["30%", "22+", "Ax"], "6h7hJc", dead),
        lambda dead: fe.equity(["30%", "22+"], dead=dead, trials=9999, rng=1),
        lambda dead: fe.equity_many([HOLES], "6h7hJc", dead),
        lambda dead: fe.combo_equity("30%", "22+", "6h7hJc", dead),
        lambda dead: fe.outs(HOLES, "6h7hJc", dead),
        lambda dead: fe.allin_ev_many([HOLES], None, [[5, 9]], dead=dead),
    ],
)
def test_a_smaller_deck_is_like_dead_cards(use_sixes_up, call):
    expected = call(fe.format_cards(LOW_CARDS))
    assert call("") != expected
    use_sixes_up()
    assert call("") == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda: fe.equity(["AhKh", "5s5d"]),
        lambda: fe.equity_many([HOLES], "5s7hJc"),
        lambda: fe.showdown_many([HOLES], "5s7hJc8c8d"),
    ],
)
def test_a_card_outside_the_deck_is_refused(use_sixes_up, call):
    use_sixes_up()
    with pytest.raises(fe.InputError, match="5. is not in the deck of sixes up"):
        call()


def test_the_model_takes_its_hole_size_from_the_variant():
    holes = ["AhKhQhJh", "2c2d2h2s"]
    for rows in ([holes], [" ".join(holes)], fe.parse_many(holes)[None]):
        spots = SpotRows(rows, None, None, FOUR_CARDS)
        assert spots.read(0, 1).holes.shape == (1, 2, 4)
        assert spots.checked(0) == read_spot(holes, "", "", FOUR_CARDS)
    with pytest.raises(fe.InputError, match="a hole is four cards, not 2"):
        read_spot(HOLES, "", "", FOUR_CARDS)


def test_the_core_refuses_a_variant_that_it_has_no_kernel_for():
    spot = read_spot(["AhKhQhJh", "2c2d2h2s"], "", "", FOUR_CARDS)
    with pytest.raises(NotImplementedError, match="four cards"):
        equity_rows(as_one_row(spot), *np.empty((3, 2)), 0)


def test_a_variant_pickles_by_name():
    assert pickle.loads(pickle.dumps(HOLDEM)) is HOLDEM
