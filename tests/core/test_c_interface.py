"""Builds the examples and a probe of every call, outside the checkout, as a user would."""

import importlib.util
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import fasteval as fe
from fasteval._cli.verify import _all_hands
from fasteval._model.variant import HOLDEM
from fasteval.features import Indexer, Terminals
from tests.support import ROOT

BAD_HANDS = [[0, 1, 2, 3], [0, 1, 2, 3, 3], [0, 1, 2, 3, 52], list(range(8)), [3] * 40, []]


def python(folder, *words):
    return subprocess.run([sys.executable, *words], cwd=folder, text=True, capture_output=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    pytest.importorskip("Cython")
    folder = tmp_path_factory.mktemp("native")
    shutil.copytree(ROOT / "examples/native", folder, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("probe.pyx"), folder)
    (folder / "probe_setup.py").write_text(
        (folder / "setup.py").read_text().replace("nuts", "probe")
    )
    for script in ("setup.py", "probe_setup.py"):
        run = python(folder, script, "build_ext", "--inplace")
        assert run.returncode == 0, run.stderr
    return folder


@pytest.fixture(scope="module")
def probe(built):
    path = built / f"probe{sysconfig.get_config_var('EXT_SUFFIX')}"
    spec = importlib.util.spec_from_file_location("probe", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.slow
def test_the_examples(built):
    expected = sum(int(fe.evaluate_many(hands).sum(dtype=np.int64)) for hands in _all_hands(HOLDEM))
    assert (
        python(built, "-c", "import all_hands as m; print(m.sum_of_scores())").stdout
        == f"{expected}\n"
    )
    assert (
        python(built, "-c", "import nuts; print(nuts.nuts([35, 39, 43]))").stdout
        == "(7462, (51, 47))\n"
    )


@pytest.mark.slow
def test_scores(probe):
    for size in (5, 6, 7):
        hands = fe.deal(3000, size, rng=1)
        expected, scores = fe.evaluate_many(hands).tolist(), np.empty(3000, np.int16)
        assert [probe.evaluate(hand.tobytes()) for hand in hands] == expected
        assert [probe.card_by_card(hand) for hand in hands] == expected
        assert (probe.evaluate_many(hands, scores), scores.tolist()) == (0, expected)
        hands[7, 0], expected[7] = 99, 0
        assert (probe.evaluate_many(hands, scores), scores.tolist()) == (-1, expected)


def test_checked_calls_give_the_error_value(probe):
    assert {probe.evaluate(bytes(cards)) for cards in BAD_HANDS} == {-1}
    assert {
        probe.card_by_card(cards)
        for cards in [*BAD_HANDS, [256, 1, 2, 3, 4], [-1, *range(5)], [52] * 8192 + [*range(5)]]
    } == {-1}


@pytest.mark.parametrize(("size", "variant"), [(4, "o8"), (5, "big_o"), (6, "omaha6_hilo")])
def test_omaha(probe, size, variant):
    holes, boards = (part.copy() for part in np.hsplit(fe.deal(500, size + 5, rng=1), [size]))
    boards[::7, 3:] = fe.NO_CARD
    highs = fe.evaluate_many(holes, boards, variant=variant).tolist()
    lows = fe.evaluate_low_many(holes, boards, variant=variant).tolist()
    found = map(probe.evaluate_omaha, map(bytes, holes), map(bytes, boards))
    assert list(found) == list(zip(highs, lows, strict=True))
    scores = np.empty(500, np.int16)
    assert (probe.omaha_many(holes, boards, scores), scores.tolist()) == (0, highs)
    holes[70, 0], highs[70] = boards[70, 0], -1
    assert (probe.omaha_many(holes, boards, scores), scores.tolist()) == (-1, highs)
    for hole, board in ((3, 5), (7, 5), (4, 2), (4, 6)):
        assert probe.evaluate_omaha(bytes(range(hole)), bytes(range(9, 9 + board))) == (-1, -1)


def test_equity(probe):
    for board, dead in (("", ""), ("2h7hJc", "3c")):
        cards = [bytes(fe.parse_cards(text)) for text in ("AhKhQsQd", board, dead)]
        assert probe.equity(*cards) == fe.equity(["AhKh", "QsQd"], board, dead).equity.tolist()
    for holes, board in (
        ([0, 1], []),
        ([0, 1, 1, 2], []),
        (range(22), []),
        (range(4), range(4, 10)),
    ):
        assert probe.equity(bytes(holes), bytes(board), b"") is None


def test_a_hand_against_a_random_one(probe, backend):
    for board_size in range(6):
        cards = bytes(fe.deal(1, 9, rng=board_size)[0])
        hole, board, dead = cards[:2], cards[2 : 2 + board_size], cards[7 : 7 + board_size % 3]
        expected = fe.hand_equity(list(hole), list(board), dead=list(dead)).equity
        assert probe.hand_equity(hole, board, dead) == expected
    for hole, board, dead in (
        ([0, 0], [], []),
        ([0, 255], [], []),
        ([0, 52], [], []),
        ([0, 1], [1, 2, 3], []),
        ([0, 1], range(2, 8), []),
        ([0, 1], [], range(2, 46)),
    ):
        assert probe.hand_equity(bytes(hole), bytes(board), bytes(dead)) is None


def test_terminal_values(probe, rng):
    terminals = Terminals(["Ks9s4d2sJh", "2c3c4c5d"])
    for call, dtype in ((probe.values, np.float64), (probe.float_values, np.float32)):
        reach, out = rng.random((2, 1326), dtype), np.empty((2, 1326), dtype)
        expected = np.stack(
            [terminals.showdown(reach, win=3, tie=1, lose=-2), terminals.fold(reach)], 1
        )
        for board in (0, 1):
            assert call(terminals, board, reach[board], out) == (0, 0)
            assert np.array_equal(out, expected[board])
        reach[0, 7] = np.nan
        for board, row in ((2, reach[1]), (0, reach[0]), (0, out.ravel()[1:1327])):
            assert call(terminals, board, row, out) == (-1, -1)
            assert np.array_equal(out, expected[1])
        assert call(terminals, 0, reach[1], reach) == (0, 0)
        with pytest.raises(TypeError, match="needs a features.Terminals, not Indexer"):
            call(Indexer((2,)), 0, reach[0], out)


def test_the_index(probe):
    rivers, cards = Indexer((2, 3, 1, 1)), np.empty(7, np.uint8)
    for deal in fe.deal(50, rng=1):
        index = rivers.index(deal)
        assert (
            probe.index(rivers, bytes(deal)) == probe.index(rivers, b"\xff" + bytes(deal)) == index
        )
        assert probe.unindex(rivers, index, cards) == (0, rivers.multiplicity(index), rivers.size)
        assert tuple(cards) == rivers.unindex(index)
    assert {probe.index(rivers, bytes(cards)) for cards in BAD_HANDS} == {-1}
    assert {probe.unindex(rivers, index, cards)[:2] for index in (-1, rivers.size)} == {(-1, -1)}
    assert probe.unindex(rivers, 0, cards[:6])[0] == -1
    with pytest.raises(TypeError, match="needs a features.Indexer"):
        probe.index(None, b"")


def test_a_stale_binary_says_to_rebuild(built, tmp_path):
    shutil.copytree(fe.get_include(), tmp_path, dirs_exist_ok=True)
    shutil.copy(built / "all_hands.c", tmp_path)
    header = tmp_path / "fasteval_hand.h"
    header.write_text(
        header.read_text().replace("#define FASTEVAL_LAYOUT_ ", "#define FASTEVAL_LAYOUT_ 99")
    )
    extension = "Extension('all_hands', ['all_hands.c'], ['.'])"
    build = f"from setuptools import *; setup(ext_modules=[{extension}])"
    assert python(tmp_path, "-c", build, "build_ext", "--inplace").returncode == 0
    errors = python(tmp_path, "-c", "import all_hands").stderr
    assert "ImportError" in errors
    assert "rebuild" in errors


@pytest.mark.parametrize("language", [["cc", "-std=c99"], ["c++", "-xc++", "-std=c++11"]])
def test_the_header_compiles_without_warnings(built, language):
    if not shutil.which(language[0]):
        pytest.skip(f"there is no {language[0]}")
    paths = ["-I", fe.get_include(), "-isystem", sysconfig.get_path("include")]
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    subprocess.run([*language, *flags, *paths, built / "all_hands.c"], check=True)
