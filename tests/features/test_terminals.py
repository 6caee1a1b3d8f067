import pickle
import runpy
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.score import backends, use_backend
from fasteval.features import Terminals
from tests.support import ROOT

CARD_SETS = (1 << fe.COMBOS.astype(np.int64)).sum(axis=1)
CAN_MEET = CARD_SETS[:, None] & CARD_SETS == 0
RIVERS = {
    "holdem": "Kd9s4d2sJh Ks9s4d2sJh Kc9c4c2cJh 5h6h7h8h9h AsKsQsJsTs 7d7h7c7s2d 9d9hTdJd9c "
    "AdKhQcJsTs 2h3h4hAhAs",
    "short_deck": "As6s7s8dKh 9d9hTdJdQd AhKhQhJh9h",
    "short_deck_trips": "6c7d8h8sAc Th9hTs6hTd",
}
BOARD = "Ks9s4d2sJh"


def avoids(cards):
    return CARD_SETS & sum(1 << card for card in cards) == 0


@cache
def matrices(board, dead="", variant="holdem"):
    """For each pair of combos, the chances that the first wins, ties and loses."""
    board, dead = fe.parse_cards(board), fe.parse_cards(dead)
    dead += tuple(range(16)) * (variant != "holdem")
    counts = np.zeros((3, 1326, 1326), np.int16)
    deck = set(range(52)) - {*board, *dead}
    for runout in combinations(deck, 5 - len(board)):
        live, scores = avoids(board + dead + runout), np.zeros(1326, np.int16)
        scores[live] = fe.evaluate_many(fe.COMBOS[live], board + runout, variant=variant)
        meet = CAN_MEET & live & live[:, None]
        for count, compare in zip(counts, (np.greater, np.equal, np.less), strict=True):
            count += compare(scores[:, None], scores) & meet
    return counts.astype(np.float32), np.maximum(counts.sum(axis=0), 1)


def check(terminals, spot, reach):
    counts, runouts = matrices(*spot)
    tolerance = np.finfo(reach.dtype).eps * 8 * abs(reach).sum(axis=-1).max()
    for payoffs in ((1, 0, -1), (7.5, 2, -3), (1, 1, 1)):
        matrix = np.tensordot(np.array(payoffs, np.float32), counts, 1).astype(float) / runouts
        found = terminals.showdown(reach, **dict(zip(("win", "tie", "lose"), payoffs, strict=True)))
        assert (found.dtype, found.shape) == (reach.dtype, reach.shape)
        np.testing.assert_allclose(found, reach @ matrix.T, rtol=0, atol=tolerance * payoffs[0])
        assert not found[..., ~counts.any(axis=(0, 2))].any()
    np.testing.assert_allclose(terminals.fold(reach), reach @ matrix.T, rtol=0, atol=tolerance)


def some_reach(rng, dtype):
    """An odd number of rows: plain, of both signs, and sparse."""
    sparse = rng.random(1326) * (rng.random(1326) < 0.05) * 40
    return np.array([rng.random(1326), rng.normal(size=1326), sparse], dtype)


@pytest.mark.slow
@pytest.mark.parametrize(
    "spot",
    [
        *((board, "", variant) for variant, boards in RIVERS.items() for board in boards.split()),
        (BOARD, "AsAhAdAc3s", "holdem"),
        ("Ks9s4d2s", "", "holdem"),
        ("Th9hTs6h", "AhAd", "short_deck"),
        ("Qh8h3h", fe.format_cards(range(28, 40)) + fe.format_cards(range(8, 24)), "holdem"),
        ("AcKd9d", fe.format_cards(range(16, 28)), "short_deck_trips"),
        ("2c2d2h", fe.format_cards(range(3, 46)), "holdem"),
    ],
    ids=lambda spot: f"{spot[0]}-{len(spot[1]) // 2}-{spot[2]}",
)
def test_values_are_those_of_a_plain_matrix(spot, backend, rng):
    terminals = Terminals(spot[0], dead=spot[1], variant=spot[2])
    for dtype in (np.float32, np.float64):
        check(terminals, spot, some_reach(rng, dtype))


def test_a_whole_flop_agrees_with_combo_equity():
    villain = fe.Range("22+,A2s+,KTo+,76s:0.25")
    flop, expected = Terminals("Qh8h3c"), fe.combo_equity("random", villain, "Qh8h3c")
    for dtype, tolerance in ((np.float64, 1e-12), (np.float32, 1e-6)):
        reach, live = villain.weights.astype(dtype), avoids(fe.parse_cards("Qh8h3c"))
        won = flop.showdown(reach, tie=0.5, lose=0)[live] / flop.fold(reach)[live]
        np.testing.assert_allclose(won, expected.equity[live], rtol=0, atol=tolerance)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_bits_depend_on_neither_back_end_nor_batch_nor_workers(dtype, rng):
    boards = fe.deal(30, 5, dead=range(0, 52, 4), rng=1)
    boards[::7, 4:], boards[3, 3:] = fe.NO_CARD, fe.NO_CARD
    reach = rng.normal(size=(30, 3, 1326)).astype(dtype)
    singles = [Terminals(board) for board in boards]
    expected = [
        [one.showdown(row, tie=0.3) for row in rows]
        for one, rows in zip(singles, reach, strict=True)
    ]
    folds = [one.fold(rows) for one, rows in zip(singles, reach, strict=True)]
    before, terminals = fe.backend(), Terminals(boards)
    try:
        for name in backends():
            use_backend(name)
            assert (
                terminals.showdown(reach, tie=0.3, workers=2).tobytes()
                == np.array(expected).tobytes()
            )
            assert terminals.fold(reach).tobytes() == np.array(folds).tobytes()
    finally:
        use_backend(before)


def test_boards_and_dead_cards_in_any_form(rng):
    reach = rng.random((2, 1326))
    expected = [
        Terminals(BOARD, dead="Ah").showdown(reach[0]),
        Terminals("2c3c4c5d").showdown(reach[1]),
    ]
    for terminals in (
        Terminals([BOARD, "2c3c4c5d"], dead=["Ah", None]),
        Terminals(fe.parse_many([BOARD, "2c3c4c5d"]).astype(int), dead=[[50], []]),
    ):
        for same in (terminals, pickle.loads(pickle.dumps(terminals))):
            assert np.array_equal(same.showdown(reach), expected)
    for board in (["Ks", "9s", "4d", "2s", "Jh"], fe.parse_cards(BOARD), fe.parse_many([BOARD])[0]):
        one = pickle.loads(pickle.dumps(Terminals(board, dead=["Ah"])))
        assert np.array_equal(one.showdown(reach[0]), expected[0])
    assert Terminals([]).fold(np.empty((0, 1326))).shape == (0, 1326)
    assert Terminals(BOARD).fold(np.empty((4, 0, 1326))).shape == (4, 0, 1326)


def test_reach_and_out_in_any_layout(rng):
    terminals, reach = Terminals(BOARD), rng.integers(0, 4, (5, 1326)).astype(np.float32)
    expected = terminals.showdown(reach, tie=2)
    for same in (np.asfortranarray(reach), reach.astype(">f4"), reach.astype(int), reach.tolist()):
        assert np.array_equal(terminals.showdown(same, tie=np.int64(2)), expected)
    assert terminals.fold(reach > 0).dtype == np.float64
    shifted = np.vstack([reach, reach[:1]])
    for source, out in (
        (reach, np.empty_like(reach)),
        (reach, np.empty_like(reach, order="F")),
        (shifted[:-1], shifted[1:]),
        (reach, reach),
    ):
        assert terminals.showdown(source, tie=2, out=out) is out
        assert np.array_equal(out, expected)


def test_no_reach_is_no_fault():
    assert not Terminals("Ks9s4d2s").showdown(np.zeros(1326)).any()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_what_is_not_finite_is_refused(dtype, value, backend):
    terminals = Terminals(BOARD)
    for row, combo in ((0, 0), (1, 1325), (2, 1325), (2, fe.combo_index("KsKh"))):
        reach = np.ones((3, 1326), dtype)
        reach[row, combo] = value
        for call in (terminals.showdown, terminals.fold):
            with pytest.raises(fe.InputError, match=f"row {row}: .* combo {combo} is not finite"):
                call(reach, out=reach if combo == 0 else None)
        with pytest.raises(fe.InputError):
            terminals.fold(reach, out=reach)
        assert (reach == 1).sum() == reach.size - 1


@pytest.mark.parametrize(("dtype", "limit"), [(np.float32, 1e34), (np.float64, 1e300)])
def test_no_sum_overflows(dtype, limit):
    terminals, reach = Terminals("Ks9s4d2s"), np.full(1326, limit / 100, dtype)
    assert np.isfinite(terminals.showdown(reach, win=100, tie=-100, lose=100)).all()
    with pytest.raises(fe.InputError, match="is too large"):
        terminals.showdown(reach, win=101)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Terminals(""), fe.InputError, "3 to 5 cards, not 0"),
        (lambda: Terminals([BOARD, "2c3c"]), fe.InputError, "row 1: .*3 to 5 cards, not 2"),
        (lambda: Terminals([BOARD, BOARD + "2c"]), fe.InputError, "row 1: .*at most 5"),
        (lambda: Terminals([[1, 2, 2]]), fe.InputError, "row 0: 2h appears twice"),
        (lambda: Terminals([BOARD], dead="Ks"), fe.InputError, "row 0: Ks is both"),
        (lambda: Terminals("2c2d2h", dead=range(3, 47)), fe.InputError, "too few"),
        (lambda: Terminals(["2c2d2h"], dead=[range(3, 47)]), fe.InputError, "too few"),
        (lambda: Terminals([BOARD], variant="6+"), fe.InputError, "not in the deck"),
        (lambda: Terminals(BOARD, variant="plo"), fe.InputError, "omaha has no terminal"),
        (lambda: Terminals(np.zeros((2, 2, 5), int)), fe.InputError, "one board or"),
        (lambda: Terminals(BOARD).fold(np.ones(169)), fe.InputError, r"\(..., 1326\), not"),
        (lambda: Terminals([BOARD] * 2).fold(np.ones((3, 1326))), fe.InputError, r"\(2, "),
        (lambda: Terminals([BOARD] * 1326).fold(np.ones(1326)), fe.InputError, "shape"),
        (lambda: Terminals(BOARD).fold(np.ones(1326, "f2")), TypeError, "not float16"),
        (lambda: Terminals(BOARD).fold(fe.Range("AA")), TypeError, "not Range"),
        (lambda: Terminals(BOARD).fold(np.ones(1326), out=np.ones(1326, "f4")), TypeError, "out"),
        (
            lambda: Terminals(BOARD).fold(np.ones(1326), out=np.ones((1, 1326))),
            fe.InputError,
            "out",
        ),
        (lambda: Terminals(BOARD).fold(np.ones(1326), workers=0), fe.InputError, "workers"),
        (lambda: Terminals(BOARD).showdown(np.ones(1326), win=np.nan), fe.InputError, "win must"),
        (lambda: Terminals(BOARD).showdown(np.ones(1326), tie=10**400), fe.InputError, "tie must"),
        (lambda: Terminals(BOARD).showdown(np.ones(1326), lose=[1]), TypeError, "lose must"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_threads_share_one_object(rng):
    terminals, reach = Terminals("Ks9s4d2s"), rng.random((16, 1326))
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(terminals.showdown, reach)), terminals.showdown(reach))


def test_the_river_solver_example():
    example = runpy.run_path(ROOT / "examples/river_solver.py")
    assert 0 <= example["wide"].exploitability() < 0.005
    assert 0 <= example["toy"].exploitability() < 0.005
    # A bet of the pot lays two to one, so a third of the bets are bluffs.
    assert example["bluffs"] == pytest.approx(1 / 3, abs=0.005)
