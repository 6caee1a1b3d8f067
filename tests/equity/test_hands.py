"""One hand against one unknown opponent, which is exact; and the arguments of both calls."""

import csv
import pickle
from itertools import combinations
from math import comb

import numpy as np
import pytest

import fasteval as fe
from tests import oracle
from tests.support import outside, thin_spot

WEIGHTED = "22+,A2s+,KTo+:0.4,76s:0.01,Jh9h,5c4d:0.7"


def shares(result):
    return np.array([result.equity, result.win, result.tie])


def mixed_streets(rows, rng):
    cards = fe.deal(rows, 7, rng=rng)
    boards = np.where(np.arange(5) < rng.choice([0, 3, 4, 5], (rows, 1)), cards[:, 2:], fe.NO_CARD)
    return cards[:, :2], boards


@pytest.mark.parametrize("board_size", range(6))
def test_against_dealing_every_hand(backend, rng, board_size):
    for _ in range(3):
        (hole,), board, dead = thin_spot(rng, 1, board_size, spare=8 + board_size // 3 * 2)
        live = sorted(set(range(52)) - {*dead[2:]})
        combos = {pair: rng.choice([1, 0.3, rng.random()]) for pair in combinations(live, 2)}
        weights = np.zeros(1326)
        weights[fe.combo_index(list(combos))] = list(combos.values())
        expected = np.array(oracle.range_equity([{tuple(hole): 1}, combos], board, dead))[:, 0]
        result = fe.hand_equity(hole, board, weights, dead=dead)
        assert (result.exact, result.stderr) == (True, 0)
        assert np.allclose(shares(result), expected, 0, 1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board_size", "dead_size", "spots"),
    [(0, 0, 9), (0, 1, 2), (0, 4, 2), (0, 9, 2), (0, 30, 4), (1, 0, 1), (1, 20, 2), (2, 1, 3)]
    + [(size, dead, 30) for size in (3, 4, 5) for dead in (0, 25)],
)
def test_against_counting_each_combo(backend, rng, board_size, dead_size, spots):
    for _ in range(spots):
        (hole,), board, dead = thin_spot(rng, 1, board_size, spare=50 - board_size - dead_size)
        weights = fe.Range(rng.random(1326) ** 3).without([*hole, *board, *dead]).weights
        others = fe.COMBOS[weights > 0]
        holes = np.stack([np.broadcast_to(hole, others.shape), others], axis=1)
        each = fe.equity_many(holes, np.array(board, int), np.array(dead, int))
        expected = shares(each)[..., 0] @ weights[weights > 0] / weights.sum()
        assert np.allclose(
            shares(fe.hand_equity(hole, board, weights, dead=dead)), expected, 0, 1e-12
        )


@pytest.mark.parametrize("board", ["2h7hJc", "5s6s7s", "9c9d9h", "AhKh2h3h", "TsJsQs9s8s"])
def test_against_the_sweep(backend, board):
    swept = fe.features.equity_histograms(board, WEIGHTED).mean
    holes = fe.COMBOS[~np.isnan(swept)]
    assert len(holes) == comb(52 - len(board) // 2, 2)
    found = fe.hand_equity_many(holes, board, WEIGHTED).equity
    assert np.allclose(found, swept[~np.isnan(swept)], 0, 1e-12)


def test_against_a_random_hand_preflop():
    rows = list(csv.DictReader(outside("figures/preflop_vs_random.csv").read_text().splitlines()))
    assert len(rows) == 169
    for row in rows:
        counts = np.array([row["wins"], row["losses"], row["ties"]], float)
        result = fe.hand_equity(fe.COMBOS[fe.Range(row["hand"]).weights > 0][0])
        assert np.allclose([result.win, result.tie], counts[::2] / counts.sum(), 0, 1e-12)


@pytest.mark.parametrize("board", ["", "Ac", "Ac7h2d", "Ac7h2d9s", "Ac7h2d9s9d"])
def test_light_combos_survive_when_the_heavy_ones_are_blocked(board):
    weights = fe.Range("AA").weights + 1e-200 * fe.Range("KQs,55:0.5").weights
    dead = "" if board else "Ac"
    found = fe.hand_equity("AhAs", board, weights, dead=dead)
    expected = fe.hand_equity("AhAs", board, "KQs,55:0.5", dead=dead)
    assert np.allclose(shares(found), shares(expected), 0, 1e-12)


def test_certain_results_are_exactly_so():
    assert shares(fe.hand_equity("AsKs", "QsJsTs", WEIGHTED)).tolist() == [1, 1, 0]
    assert shares(fe.hand_equity("2c3d", "AsKsQsJsTs", WEIGHTED)).tolist() == [0.5, 0, 1]
    assert fe.equity(["AsKs", WEIGHTED], "QsJsTs").equity.tolist() == [1, 0]


def test_rows_single_calls_and_equity_give_the_same_bits(rng):
    holes, boards = mixed_streets(200, rng)
    holes[100:], boards[100:] = holes[:100], boards[:100]
    many = fe.hand_equity_many(holes, boards, WEIGHTED, trials=5)
    assert many.exact.all()
    assert not many.stderr.any()
    assert many == fe.hand_equity_many(holes, boards, WEIGHTED, workers=3)
    for hole, board, expected in zip(holes, boards, shares(many).T, strict=True):
        assert np.array_equal(shares(fe.hand_equity(hole, board, WEIGHTED)), expected)
        assert np.array_equal(shares(fe.equity([hole, WEIGHTED], board))[:, 0], expected)
        assert np.array_equal(shares(fe.equity([WEIGHTED, hole], board))[:, 1], expected)


def test_a_repeated_hole_is_not_mistaken_for_an_earlier_row():
    boards, dead = ["", "", "2c", "", "2c3c", "2c"], ["", "2c", "", "3c", "", "3c"]
    expected = [
        fe.hand_equity("AcKc", b, "QQ", dead=d).equity for b, d in zip(boards, dead, strict=True)
    ]
    assert fe.hand_equity_many("AcKc", boards, "QQ", dead=dead).equity.tolist() == expected
    assert len(set(expected)) == 6


@pytest.mark.parametrize(
    "holes",
    [
        ["AhKh", "7c 2d"],
        [["Ah", "Kh"], ["7c", "2d"]],
        [(50, 46), (20, 1)],
        np.asfortranarray([[50, 46], [20, 1]], np.int16),
    ],
)
def test_forms_of_rows(holes):
    expected = [fe.hand_equity("AhKh", "2h7hJc").equity, fe.hand_equity("7c2d").equity]
    assert fe.hand_equity_many(holes, ["2h7hJc", None]).equity.tolist() == expected


@pytest.mark.parametrize(
    "against", [fe.Range("QQ+"), ["QQ+"], {"QQ+": 1}, fe.Range("QQ+").weights.tolist()]
)
def test_forms_of_a_range(against):
    assert fe.hand_equity("AhKh", "2h7hJc", against) == fe.hand_equity("AhKh", "2h7hJc", "QQ+")


def test_a_known_opponent_may_be_numbers():
    expected = fe.hand_equity("AhKh", "", "QsQd")
    assert fe.hand_equity("AhKh", "", fe.parse_cards("QsQd")) == expected
    assert fe.hand_equity("AhKh", "", [{"QsQd": 1}]).to_dict() == pytest.approx(expected.to_dict())


def test_counts_may_be_objects():
    counts = np.array([1, 2], object)
    assert fe.hand_equity_many("AhKh", opponents=counts, trials=9).exact.tolist() == [True, False]


@pytest.mark.parametrize("bad", ["2c7d", "AhAs"])
def test_a_bad_row_is_found_before_any_is_sampled(bad):
    fractions, holes = [], ["KhKd"] * 20_000 + [bad]
    with pytest.raises(fe.InputError, match="row 20000"):
        fe.hand_equity_many(holes, "Ac2c3d", ["AA", "30%"], progress=fractions.append)
    assert not fractions


@pytest.mark.parametrize("holes", [[], np.empty((0, 2), np.uint8)])
def test_no_rows(holes):
    assert fe.hand_equity_many(holes, opponents=3).equity.shape == (0,)


def test_results_pickle_and_are_ready_for_json():
    one, many = fe.hand_equity("AhKh"), fe.hand_equity_many("AhKh", opponents=[1, 2], trials=9)
    assert pickle.loads(pickle.dumps((one, many))) == (one, many)
    assert many.to_dict()["exact"] == [True, False]
    assert {type(value) for value in one.to_dict().values()} == {float, bool}


def test_progress(rng):
    fractions = []
    fe.hand_equity_many(*mixed_streets(40_000, rng), progress=fractions.append)
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 5
    assert fractions[-1] == 1


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize(
    ("bad", "code", "argument"),
    [
        ({"holes": "AhAs", "boards": "Ad2c3c"}, "range_blocked", "against"),
        ({"holes": "AhAs", "boards": "Ad2c3c", "opponents": 2}, "range_blocked", "against"),
        ({"holes": "AhKs", "opponents": 2}, "too_few_holes", "against"),
        ({"holes": "2h"}, "hole_size", "holes"),
        ({"holes": None}, "no_cards", "holes"),
        ({"holes": "AKs"}, "range_for_hole", "holes"),
        ({"boards": "7c8c9c"}, "hole_card_on_board", "boards"),
        ({"boards": "3c4c5c6c8c9c"}, "board_size", "boards"),
        ({"dead": "7c"}, "hole_card_dead", "dead"),
        ({"dead": fe.format_cards({*range(46)} - {1, 20})}, "thin_deck", "dead"),
        ({"opponents": 0}, "bad_argument", "opponents"),
        ({"opponents": 257}, "bad_argument", "opponents"),
        ({"opponents": 1.5}, "bad_argument", "opponents"),
        ({"opponents": np.nan}, "bad_argument", "opponents"),
    ],
)
def test_the_first_bad_row_is_named(bad, code, argument, workers):
    good = {"holes": "7c2d", "boards": "", "dead": "", "opponents": 1}
    columns = {name: ([value] * 40 + [(good | bad)[name]]) * 2 for name, value in good.items()}
    with pytest.raises(fe.InputError, match="^row 40: ") as caught:
        fe.hand_equity_many(**columns, against="AA", workers=workers)
    assert (caught.value.code, caught.value.argument, caught.value.row) == (code, argument, 40)


@pytest.mark.parametrize(
    ("settings", "kind", "message"),
    [
        ({"opponents": 0}, fe.InputError, "must be 1 to 9, not 0"),
        ({"opponents": 10}, fe.InputError, "must be 1 to 9, not 10"),
        ({"opponents": 10**400}, fe.InputError, "must be 1 to 9"),
        ({"opponents": True}, TypeError, "opponents must be"),
        ({"opponents": "2"}, TypeError, "opponents must be"),
        ({"against": ["AA", "KK"], "opponents": 3}, fe.InputError, "must be 2, the number"),
        ({"against": []}, fe.InputError, "1 to 9 opponents, not 0"),
        ({"against": ["AA"] * 10}, fe.InputError, "1 to 9 opponents, not 10"),
        ({"against": ["AA", "KZ"]}, fe.InputError, "seat 2: "),
        ({"against": np.array(["AA", "KK"])}, fe.InputError, "a range in each row"),
        ({"against": ""}, fe.InputError, "empty range"),
        ({"against": None}, fe.InputError, "seat 1 has no cards"),
        ({"against": 5}, TypeError, "seat 1: "),
        ({"stderr": 0.1, "trials": 9}, fe.InputError, "not both"),
        ({"stderr": 0}, fe.InputError, "stderr must be"),
    ],
)
def test_bad_settings(settings, kind, message):
    with pytest.raises(kind, match=message):
        fe.hand_equity("AhKh", **settings)
    with pytest.raises(kind, match=message):
        fe.hand_equity_many(["AhKh"], **settings)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"holes": "AhKh"}, "one hand rather than rows"),
        ({"holes": np.zeros((3, 2, 2), int)}, r"shape \(rows, 2\), not \(3, 2, 2\)"),
        ({"holes": fe.deal(3, 4)}, r"not \(3, 4\)"),
        ({"holes": ["AhKh"] * 2, "boards": ["2c3c4c"] * 3}, "there are 2 rows"),
        ({"holes": ["AhKh"] * 2, "opponents": [1, 2, 3]}, "there are 2 rows"),
        ({"holes": ["AhKh"], "against": ["QQ", "JJ"], "opponents": [1]}, "row 0: .* must be 2"),
    ],
)
def test_bad_shapes(arguments, message):
    with pytest.raises(fe.InputError, match=message):
        fe.hand_equity_many(**arguments)
