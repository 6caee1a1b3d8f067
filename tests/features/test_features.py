import csv
from math import comb

import numpy as np
import pytest

import fasteval as fe
from fasteval import features
from tests import oracle
from tests.support import outside

OPPONENT = fe.Range("JJ:0.5,AcQh,AsQs:0.25,6h5h,Kh9h:0.125,4d3d")
WEIGHTS = {
    tuple(fe.COMBOS[at].tolist()): OPPONENT.weights[at] for at in np.flatnonzero(OPPONENT.weights)
}


@pytest.mark.parametrize("board", ["3h4cJh", "3h4cJhQd", "3h4cJhQd2s"])
def test_hand_potential(board):
    found = features.hand_potential("AdQc", board, OPPONENT)
    expected = oracle.hand_potential(fe.parse_cards("AdQc"), fe.parse_cards(board), WEIGHTS)
    assert (found.strength, found.positive, found.negative) == pytest.approx(expected)
    assert found.effective == pytest.approx(expected[0] + (1 - expected[0]) * expected[1])


def test_papps_example():
    names = {"hand_strength": "strength", "ppot2": "positive", "npot2": "negative"}
    rows = csv.DictReader(outside("figures/hand_potential_example.csv").read_text().splitlines())
    checked = [row for row in rows if row["quantity"] in names]
    assert len(checked) == 4
    for row in checked:
        found = features.hand_potential(row["hole"], row["board"]).to_dict()
        assert found[names[row["quantity"]]] == pytest.approx(float(row["value"]), abs=1e-6)


@pytest.mark.parametrize("board", ["3h4cJh", "3h4cJhQd"])
def test_histograms(board):
    found = features.equity_histograms(board, OPPONENT, bins=8, workers=2)
    for hole in ("AdQc", "7h6h", "JsJd"):
        equities, weights = np.transpose(
            list(oracle.river_equities(fe.parse_cards(hole), fe.parse_cards(board), WEIGHTS))
        )
        at, chances = fe.combo_index(hole), weights / weights.sum()
        assert found.histograms[at] == pytest.approx(
            np.histogram(equities, 8, (0, 1), weights=chances)[0]
        )
        assert found.mean_square[at] == pytest.approx(chances @ equities**2)
    np.testing.assert_allclose(
        found.mean, fe.combo_equity("random", OPPONENT, board).equity, atol=1e-12
    )


def test_histograms_where_the_opponent_is_nearly_blocked():
    opponent = "AsAh:0.3,AsAc:0.7,55:1e-15"
    expected = fe.combo_equity("random", opponent, "3h4cJh9d").equity
    np.testing.assert_allclose(
        features.equity_histograms("3h4cJh9d", opponent).mean, expected, atol=1e-9
    )


@pytest.mark.parametrize("size", range(6))
def test_canonical_is_the_least_relabelling(size):
    cards = fe.deal(300, size + 2, dead=range(36), rng=1)
    boards, holes = features.canonical_many(cards[:, 2:], cards[:, :2])
    for row, (first, second, *board) in enumerate(cards.tolist()):
        expected = oracle.canonical(board, (first, second))
        assert features.canonical(board, (first, second)) == expected
        assert (tuple(boards[row]), tuple(holes[row])) == expected
        assert features.canonical(board) == expected[0]


@pytest.mark.parametrize(("size", "count"), [(3, 1755), (4, 16_432), (5, 134_459)])
def test_canonical_boards(size, count):
    boards, multiplicities = features.canonical_boards(size)
    assert (len(boards), multiplicities.sum()) == (count, comb(52, size))
    assert boards.tolist() == sorted(boards.tolist())
    assert np.array_equal(features.canonical_many(boards), boards)


def test_holes_with_flops_fall_into_the_known_number_of_classes():
    classes = 0
    for flop in features.canonical_boards(3)[0]:
        holes = features.canonical_many(flop, fe.COMBOS[~np.isin(fe.COMBOS, flop).any(axis=1)])[1]
        classes += len(np.unique(holes.view(np.uint16)))
    assert classes == 1_286_792


def test_canonical_text_rows_and_bad_input():
    assert features.canonical_many(["2sAs", "Kh"]).tolist() == [[48, 0], [44, 255]]
    with pytest.raises(fe.InputError, match="row 1: Ah is both"):
        features.canonical_many(["2s3s4s", "Ah2c3c"], ["AhKh"] * 2)
    for call in (
        lambda: features.hand_potential("AhKh", ""),
        lambda: features.equity_histograms("2c3c4c", bins=0),
    ):
        with pytest.raises(fe.InputError):
            call()
    with pytest.raises(TypeError, match="bins must be an int"):
        features.equity_histograms("2c3c4c", bins=np.linspace(0, 1, 5))


def test_histograms_with_dead_cards_and_in_fewer_bits():
    board, dead = "3h4cJhQd", "Ah9h"
    found = features.equity_histograms(board, OPPONENT, dead=dead)
    expected = fe.combo_equity("random", OPPONENT, board, dead).equity
    np.testing.assert_allclose(found.mean, expected, atol=1e-12)
    small = features.equity_histograms(board, OPPONENT, dead=dead, dtype=np.float32)
    assert small.histograms.dtype == small.mean.dtype == small.mean_square.dtype == np.float32
    np.testing.assert_array_equal(small.histograms, found.histograms.astype(np.float32))
    for wrong in ({"dtype": int}, {"dead": "3h"}, {"dead": "AcAdAh", "opponent": "AA"}):
        with pytest.raises(fe.InputError, match=next(iter(wrong)) if len(wrong) == 1 else "block"):
            features.equity_histograms(board, **wrong)


def test_classes():
    assert features.CLASSES[:2] + features.CLASSES[13:15] == ("AA", "AKs", "AKo", "KK")
    for at, name in enumerate(features.CLASSES):
        assert np.array_equal(at == features.COMBO_CLASSES, fe.Range(name).weights)
        assert fe.Range(name).grid().flat[at] == 1
    assert not features.COMBO_CLASSES.flags.writeable


def test_histograms_of_many_boards():
    boards, options = ["2h7hJc3s", "AsKsQs", "2h7hJc3s9d"], {"dead": "4c", "bins": 5}
    singles = [features.equity_histograms(board, OPPONENT, **options) for board in boards]
    for rows in (boards, np.array(boards), fe.parse_many(boards), fe.parse_many(boards)[:, None]):
        many = features.equity_histograms(rows, OPPONENT, **options, workers=2)
        for name in ("histograms", "mean", "mean_square"):
            expected = [getattr(single, name) for single in singles]
            np.testing.assert_array_equal(getattr(many, name).squeeze(), expected)
    last = many.to_frame().loc[2].set_index("combo")
    assert last.equals(singles[2].to_frame())
    with pytest.raises(fe.InputError, match="row 1.*3 to 5 cards"):
        features.equity_histograms(["2h7hJc3s", "2h7h"])


@pytest.mark.parametrize("form", [list, set, iter, np.array, fe.parse_cards])
def test_a_list_of_cards_is_one_board(form):
    assert features.equity_histograms(form(["2h", "7h", "Jc", "3s"])).mean.shape == (1326,)
