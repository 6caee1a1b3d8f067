"""Threads, processes, memory and very large arrays."""

import gc
import multiprocessing
import os
import platform
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

import fasteval as fe
from tests.support import ROOT

SURVEY = """import fasteval as fe
cards = fe.deal(3000, 11, rng=1)
holes, boards = cards[:, :6].reshape(-1, 3, 2), cards[:, 6:]
answers = [
    fe.evaluate_many(cards[:, :7], workers=2).tolist(),
    fe.equity_many(holes, boards[:, :3], workers=2),
    fe.showdown_many(holes, boards, cards[:, :3], workers=2),
    fe.equity(["10%", "30%"], "2h7hJc", workers=2),
    fe.hand_equity_many(holes[:, 0], boards[:, :3], "30%", workers=2),
    fe.hand_equity_many(holes[:99, 0], boards[:99], opponents=4, rng=1, workers=2),
    fe.equity(["10%"] * 4, trials=200_000, rng=1, workers=2),
]"""


def survey(_=None):
    names = {}
    exec(SURVEY, names)
    return names["answers"]


@pytest.mark.slow
def test_many_threads_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(survey, range(16))) == [survey()] * 16


@pytest.mark.filterwarnings("ignore:.*fork.*")  # about other libraries' threads
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
)
def test_other_processes(method):
    expected = survey()
    with multiprocessing.get_context(method).Pool(1) as pool:
        code = f"(lambda names: exec({SURVEY!r}, names) or names['answers'])({{}})"
        assert pool.apply_async(eval, [code, {}]).get(120) == expected


FORK_DURING_IMPORT = """
import os, signal, sys, threading, time
import fasteval as fe
parent, importing = os.getpid(), threading.Event()

def linger(event, arguments):
    is_running_a_module = event == "exec" and os.getpid() == parent
    if is_running_a_module and not importing.is_set():
        importing.set()
        time.sleep(0.3)

def call():
    {call}
    importing.set()

sys.addaudithook(linger)
threading.Thread(target=call).start()
importing.wait()
if not os.fork():
    signal.alarm(20)
    call()
    os._exit(0)
sys.exit(os.wait()[1] != 0)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="forks")
@pytest.mark.parametrize(
    "call",
    [
        "fe.equity(['AA', 'KK', 'QQ+'], trials=99)",
        "fe.equity(['AA', 'KK', 'QQ+'], '2c3c4d')",
        "fe.deal(1)",
        "fe.Range('15%')",
        "fe.Range('[\"AA\"]')",
    ],
)
def test_a_fork_during_the_first_call(call):
    code = FORK_DURING_IMPORT.format(call=call)
    assert subprocess.run([sys.executable, "-W", "ignore", "-c", code]).returncode == 0


@pytest.mark.slow
def test_another_thread_scribbling_on_the_input(backend):
    """Under `make sanitize`, this shows that no read leaves a table."""
    good = fe.deal(4000, 9, rng=1)
    hands, holes, boards = (
        good[:, :7].copy(),
        good[:, :4].reshape(-1, 2, 2).copy(),
        good[:, 4:].copy(),
    )
    stop, rng = threading.Event(), np.random.default_rng(1)

    def scribble():
        while not stop.is_set():
            for array in (hands, holes, boards):
                kept = array.copy()
                array[:] = rng.integers(256, size=array.shape, dtype=np.uint8)
                array[:] = kept

    writer, scores = threading.Thread(target=scribble), np.zeros(4000, np.int16)
    writer.start()
    try:
        for _ in range(60):
            with suppress(fe.InputError):
                fe.evaluate_many(hands, out=scores)
            with suppress(fe.InputError):
                assert fe.equity_many(holes, boards).equity.max() <= 1
            with suppress(fe.InputError):
                assert fe.showdown_many(holes, boards).scores.max() <= 7462
            with suppress(fe.InputError):
                assert fe.hand_equity_many(holes[:, 0], boards).equity.max() <= 1
            assert 0 <= scores.min() <= scores.max() <= 7462
    finally:
        stop.set()
        writer.join()
    # Every call above may have been refused.
    assert fe.evaluate_many(hands).tolist() == list(map(fe.evaluate, good[:, :7].tolist()))


def refused_call():
    with suppress(fe.InputError):
        fe.evaluate("AhAh")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("calls", "call"),
    [
        (1_000_000, lambda: fe.evaluate([0, 5, 10, 15, 20, 25, 30])),
        (100_000, lambda: fe.evaluate("AhKh", ["2c", 5, "9d"])),
        (20_000, refused_call),
        (5000, lambda: fe.evaluate_many(["AhKh2c3c4c"])),
        (5000, lambda: fe.hand_equity("AhKh", opponents=2, trials=9, rng=1)),
        (5000, lambda: fe.showdown(["AhKh", "QsQd"], "2c3c4c5c6c", [1000, 2000])),
        (5000, lambda: fe.allin_ev(["AhKh", "QsQd"], "2c3c4c", [1000, 2000])),
    ],
)
def test_calls_leak_nothing(calls, call):
    def blocks_after(count):
        for _ in range(count):
            call()
        gc.collect()
        return sys.getallocatedblocks()

    assert -blocks_after(100) + blocks_after(calls) < 200


@pytest.mark.slow
def test_a_batch_needs_little_beyond_its_input_and_output():
    cards = np.asfortranarray(fe.deal(2_000_000, 9, rng=1), np.int32)
    holes, bets = cards[:, :4].reshape(-1, 2, 2), np.ones((len(cards), 2), np.float32)
    for call, output_bytes in (
        (lambda: fe.evaluate_many(holes, cards[:, 4:]), 4),
        (lambda: fe.equity_many(holes), 48),
        (lambda: fe.hand_equity_many(cards[:, :2], cards[:, 4:], opponents=bets[:, 0]), 33),
        (lambda: fe.showdown_many(holes, cards[:, 4:], bets), 22),
        (lambda: fe.allin_ev_many(holes, None, bets), 32),
    ):
        tracemalloc.start()
        call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert 0 <= peak - output_bytes * len(cards) < 4e6


@pytest.mark.slow
def test_an_array_past_two_gigabytes():
    block = fe.deal(1 << 20, rng=1)
    try:
        hands = np.tile(block, (300, 1))
    except MemoryError:
        pytest.skip("there is not enough memory")
    assert hands.nbytes > 2**31
    assert np.array_equal(
        fe.evaluate_many(hands, workers=-1)[-len(block) :], fe.evaluate_many(block)
    )
    hands[-2, 0] = 52
    with pytest.raises(fe.InputError, match=f"row {len(hands) - 2}:"):
        fe.evaluate_many(hands, workers=-1)


SMALL_STACK = f"""
import threading, numpy as np, fasteval as fe
from fasteval._core.score import use_backend

HAND = {str(ROOT / "examples/hand.txt")!r}

def calls():
    exec({SURVEY!r}, {{}})
    for board in ("2h7hJc", "2h7hJc3s", "2h7hJc3s4d"):
        fe.features.equity_histograms(board), fe.features.hand_potential("AhKh", board)
        for kind in ("float32", "float64"):
            fe.features.Terminals(board).showdown(np.ones((2, 1326), kind))
        fe.equity(["10%", "20%", "30%"], board), fe.combo_equity("10%", "20%", board)
        fe.equity(["AsAhKsKh", "KK"], board, variant="plo8")
    fe.equity(["AA", "KK"], "2h7hJc3s", variant="plo8"), fe.flop_report(["AKs", "QQ"])
    for variant, size in (("holdem", 2), ("plo", 4), ("plo6", 6), ("omaha6_hilo", 6)):
        holes = fe.deal(1, 3 * size, rng=1).reshape(3, size)
        fe.equity(holes, variant=variant), fe.equity(["AA", "KK"], trials=999, variant=variant)
    fe.icm(range(1, 13), [5, 3, 2]), fe.hand_equity("AhKh", "", "30%", dead="2c3c")
    for board in ("Qs9s4s", "Qs9s4s3d", "Qs9s4s3d2c"):
        sizes = dict(bets=[0.5], raises=[0.5] * (len(board) > 6), exploitability=0.5)
        fe.solver.solve(["AA,76s", "KK"], board, pot=10, stack=900, **sizes).node("check").action_ev
    fe.solver.push_fold([10, 9, 8], (0.5, 1)), fe.features.Indexer((2, 3)).index("AhKh2h7hJc")
    list(fe.histories.replay(HAND)), fe.histories.stats(HAND), fe.histories.actions(HAND)
    batch = fe.game.HandBatch(9, range(100, 109), (5, 10), variant="plo8")
    while not batch.is_over.all():
        batch.step(batch.menu([1])[0].max(axis=1))
    print("done")

use_backend(BACKEND)
calls()  # Python's own imports go deeper
threading.stack_size(64 << 10)
threading.Thread(target=calls).start()
"""


@pytest.mark.slow
@pytest.mark.skipif(
    sys.version_info >= (3, 14) or platform.machine() != "x86_64" or "ASAN_OPTIONS" in os.environ,
    reason="Python, the system or the sanitizer needs a larger stack",
)
def test_every_call_fits_in_half_of_musls_stack(backend):
    code = SMALL_STACK.replace("BACKEND", repr(backend))
    done = subprocess.run([sys.executable, "-c", code], text=True, capture_output=True)
    assert (done.returncode, done.stdout.split()) == (0, ["done", "done"])


@pytest.mark.parametrize("wrap", [np.asarray, memoryview])
@pytest.mark.parametrize("rows", [(), (4,)])
def test_scores_never_overwrite_the_board(wrap, rows):
    memory = np.tile(np.array([0, 5, 10, 15, 20], np.int16), (*rows, 1))
    with pytest.raises(fe.InputError, match="out overlaps board"):
        fe.evaluate_many([[50, 51]] * 4, wrap(memory), out=memory.reshape(-1)[:4])


@pytest.mark.parametrize(
    "call",
    [
        lambda hole: fe.classify(hole, "2h7hJc"),
        lambda hole: fe.classify_many(fe.parse_many([hole]), "2h7hJc"),
        lambda hole: fe.flop_report([hole, "QQ"]),
        lambda hole: fe.features.canonical("2h7hJc", hole),
        lambda hole: fe.features.hand_potential(hole, "2h7hJc"),
    ],
)
def test_calls_without_a_variant_suggest_none(call):
    with pytest.raises(fe.InputError, match="; this is for Hold'em only$"):
        call("AhKhQsJs")
