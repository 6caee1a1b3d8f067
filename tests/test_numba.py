import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import fasteval as fe
from fasteval.features import Indexer, Terminals
from tests.support import ROOT

numba = pytest.importorskip("numba")
from fasteval.numba import (  # noqa: E402
    ERROR,
    add_card,
    empty_hand,
    evaluate,
    evaluate_omaha,
    evaluate_omaha_low,
    fold_values,
    hand_equity,
    index,
    indexer_size,
    multiplicity,
    score,
    showdown_values,
    unindex,
)


@numba.njit(nogil=True)
def both_ways(hands):
    scores = np.empty((2, len(hands)), np.int16)
    for row in range(len(hands)):
        hand = empty_hand()
        for card in hands[row]:
            hand = add_card(hand, card)
        scores[:, row] = evaluate(hands[row]), score(hand)
    return scores


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_scores(dtype):
    for size in (5, 6, 7):
        hands = fe.deal(20_000, size, rng=1).astype(dtype)
        hands[::9, 5:] = fe.NO_CARD
        assert np.all(both_ways(hands) == fe.evaluate_many(hands))


@pytest.mark.slow
@pytest.mark.parametrize(
    "last", [[], [3], [52], [-1], [260], [4, 5, 6, 7], [4, 5, -(2**63)], [3] * 99]
)
def test_what_is_no_hand_gives_the_error_value(last):
    assert np.all(both_ways(np.array([[0, 1, 2, 3, *last]], np.int64)) == ERROR)


def test_a_hand_can_be_shared_by_a_parallel_loop():
    @numba.njit(parallel=True)
    def with_each_card(cards):
        shared = empty_hand()
        for card in cards:
            shared = add_card(shared, card)
        scores = np.empty(48, np.int16)
        for card in numba.prange(48):
            scores[card] = score(add_card(shared, card))
        return scores

    aces = np.arange(48, 52)
    assert np.all(with_each_card(aces) == fe.evaluate_many(np.arange(48)[:, None], aces))


def test_omaha():
    @numba.njit(parallel=True)
    def for_each(holes, boards):
        scores = np.empty((2, len(holes)), np.int16)
        for row in numba.prange(len(holes)):
            scores[0, row] = evaluate_omaha(holes[row], boards[row])
            scores[1, row] = evaluate_omaha_low(holes[row], boards[row])
        return scores

    for size, variant in ((4, "o8"), (6, "omaha6_hilo")):
        holes, boards = np.hsplit(fe.deal(2000, size + 5, rng=1), [size])
        boards[::7, 3:] = fe.NO_CARD
        calls = (fe.evaluate_many, fe.evaluate_low_many)
        assert np.all(for_each(holes, boards) == [f(holes, boards, variant=variant) for f in calls])
    for wrong in ((holes[:, :3], boards), (holes, boards[:, :2]), (holes, holes[:, :5])):
        assert np.all(for_each(*wrong) == ERROR)


def test_hand_equity_in_a_parallel_loop():
    @numba.njit(parallel=True)
    def for_each(cards):
        found = np.empty((2, len(cards)))
        for row in numba.prange(len(cards)):
            found[0, row] = hand_equity(cards[row, :2], cards[row, 2:7])
            found[1, row] = hand_equity(cards[row, :2], cards[row, 2:7], cards[row, 7:])
        return found

    cards = fe.deal(40, 9, rng=1).astype(np.int64)
    cards[::2, 5:7], cards[::20, 2:7] = fe.NO_CARD, fe.NO_CARD
    spots = cards[:, :2], cards[:, 2:7]
    expected = [fe.hand_equity_many(*spots, dead=dead).equity for dead in (None, cards[:, 7:])]
    assert np.array_equal(for_each(cards), expected)


@pytest.mark.parametrize(
    ("hole", "board"),
    [([0], []), ([0, 0], []), ([0, 1, 2], []), ([0, 64], []), ([0, 1], [-1]), ([0, 1], [1, 2, 3])],
)
def test_no_hand_has_no_equity(hole, board):
    assert hand_equity(np.array(hole), np.array(board, np.int64)) == ERROR


@pytest.mark.slow
def test_terminal_values_in_a_parallel_loop(rng):
    @numba.njit(parallel=True)
    def for_each(terminals, reach):
        found = np.zeros((2, len(reach), reach.shape[1]), reach.dtype)
        status = np.zeros(len(reach))
        for board in numba.prange(len(reach)):
            status[board] += showdown_values(
                terminals, board, reach[board], found[0, board], tie=0.5
            )
            status[board] += fold_values(terminals, board, reach[board], found[1, board])
        return found, status.sum()

    terminals = Terminals(fe.deal(6, 5, rng=1))
    for dtype in (np.float32, np.float64):
        reach = rng.random((7, 1326), dtype)
        found, status = for_each(terminals, reach)
        assert status == 2 * ERROR  # there is no seventh board
        expected = terminals.showdown(reach[:6], tie=0.5), terminals.fold(reach[:6])
        assert np.array_equal(found[:, :6], expected)
    assert for_each(terminals, np.ones((1, 1325)))[1] == 2 * ERROR


@pytest.mark.slow
def test_a_global_indexer_in_a_parallel_loop():
    rivers = Indexer((2, 3, 1, 1))

    @numba.njit(parallel=True)
    def for_each(deals):
        found = np.zeros((len(deals), 10), np.int64)
        for row in numba.prange(len(deals)):
            number = index(rivers, deals[row])
            found[row, 0], found[row, 1] = number, multiplicity(rivers, number)
            found[row, 2] = unindex(rivers, number, found[row, 3:])
        return found, indexer_size(rivers)

    deals = fe.deal(3000, rng=1).astype(np.int64)
    numbers, (found, size) = rivers.index(deals), for_each(deals)
    expected = np.c_[numbers, rivers.multiplicity(numbers), 0 * numbers, rivers.unindex(numbers)]
    assert np.array_equal(found, expected)
    assert size == rivers.size
    assert np.all(
        for_each(np.array([[*range(6), bad] for bad in (0, 52, 263, -1)]))[0][:, :3] == ERROR
    )


def test_compiled_code_keeps_what_it_holds_alive():
    flops = Indexer((2, 3))
    held, references = numba.typed.List([Indexer((2,))]), sys.getrefcount(flops)
    assert numba.njit(lambda indexers: indexer_size(indexers[0]))(held) == 169
    assert numba.njit(lambda indexer: indexer)(flops) is flops
    assert sys.getrefcount(flops) == references


def test_what_the_solver_calls_cannot_use_does_not_compile():
    river, rows = Terminals("Ks9s4d2sJh"), np.ones((1326, 2))
    row = rows[:, 0].copy()
    for arguments, message in (
        ((Indexer((2,)), 0, row, row), "needs a features.Terminals"),
        ((river, 0, rows[:, 0], row), "must be contiguous"),
        ((river, 0, row.astype(np.float32), row), "both of float32"),
        ((river, 0, row, fe.Range("AA").weights), "read-only"),
    ):
        with pytest.raises(numba.TypingError, match=message):
            fold_values(*arguments)


@pytest.mark.slow
def test_cached_code_finds_the_core_in_a_second_process(tmp_path):
    (tmp_path / "cached.py").write_text("""
import numba, numpy as np
from fasteval.features import Indexer
from fasteval.numba import hand_equity, unindex
@numba.njit(cache=True)
def preflop(classes, number):
    hole = np.empty(2, np.uint8)
    unindex(classes, number, hole)
    return hand_equity(hole, hole[:0])
classes = Indexer((2,))
print(round(preflop(classes, classes.index("AsAh")), 3), len(preflop.stats.cache_hits))""")
    for hits in "01":
        output = subprocess.check_output([sys.executable, "cached.py"], cwd=tmp_path, text=True)
        assert output.split() == ["0.852", hits]


def test_floats_do_not_compile():
    with pytest.raises(numba.TypingError, match="a card is an integer"):
        evaluate(np.arange(7.0))


@pytest.mark.slow
def test_the_cache_serves_a_second_process_but_not_another_layout(tmp_path):
    shutil.copy(ROOT / "examples/with_numba.py", tmp_path)

    def run(before=""):
        code = f"""{before}
import fasteval as fe, with_numba
print(round(with_numba.share_won((50, 46), fe.deal(100_000, dead="AhKh", rng=1)), 2))
print(len(with_numba.share_won.stats.cache_hits))"""
        return subprocess.check_output(
            [sys.executable, "-c", code], cwd=tmp_path, text=True
        ).split()

    assert run() == ["0.67", "0"]
    assert run() == ["0.67", "1"]
    assert run("import fasteval._core.exports as e; e.LAYOUT += 1") == ["0.67", "0"]


@pytest.mark.slow
def test_without_the_compiler():
    """NUMBA_DISABLE_JIT is how people debug their own functions."""
    checks = "-k", "test_scores or no_hand or parallel_loop", "-p", "no:cacheprovider"
    settings = {"cwd": ROOT, "env": os.environ | {"NUMBA_DISABLE_JIT": "1"}}
    run = subprocess.run([sys.executable, "-m", "pytest", __file__, *checks], **settings)
    assert run.returncode == 0
