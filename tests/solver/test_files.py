"""Saved solutions."""

import pickle
import zipfile

import numpy as np
import pytest

import fasteval as fe
from fasteval import solver
from fasteval._io.arrays import ArrayFormat
from tests.support import ROOT

LINES = ["", "check", "bet 50, call", "check, check, 2h", "bet 50, call, 7c, check"]
RIVER_LINE = "bet 50, call, 7c, check, check, 7h, bet 100"


@pytest.fixture(scope="module")
def solution():
    locks = {"check": {"check": "KK"}, RIVER_LINE: "call"}
    game = {"pot": 100, "stack": 150, "bets": [0.5], "rake": 0.05, "rake_cap": 9, "locks": locks}
    return solver.solve(["AA,76s", "KK,QJs:0.5"], "Qs9s4s", **game, exploitability=0.05)


def test_a_file_and_a_pickle_give_the_same_solution(solution, tmp_path):
    solution.save(tmp_path / "spot")
    for copy in (solver.load(tmp_path / "spot"), pickle.loads(pickle.dumps(solution))):
        assert (copy.to_dict(), str(copy)) == (solution.to_dict(), str(solution))
        for line in (*LINES, RIVER_LINE):
            assert copy.node(line).to_dict() == solution.node(line).to_dict()


def test_the_file_is_plain_arrays(solution, tmp_path):
    solution.save(tmp_path / "spot")
    with np.load(tmp_path / "spot", allow_pickle=False) as arrays:
        assert {array.dtype.kind for array in arrays.values()} == set("uif")


def test_streets_that_are_kept_lose_nothing(solution, tmp_path):
    solution.save(tmp_path / "all")
    solution.save(tmp_path / "two", streets=["flop", "turn"])
    assert (tmp_path / "two").stat().st_size < (tmp_path / "all").stat().st_size / 4
    two = solver.load(tmp_path / "two")
    for line in LINES:
        assert two.node(line).to_dict() == solution.node(line).to_dict()
    with pytest.raises(fe.InputError, match="saved without the river"):
        two.node(RIVER_LINE)
    two.save(tmp_path / "two", streets="flop")
    assert solver.load(tmp_path / "two").streets == ("flop",)


@pytest.mark.parametrize("streets", [[], "turn", ["flop", "river"], ["flop", "fifth"]])
def test_streets_start_with_the_first(solution, tmp_path, streets):
    with pytest.raises(fe.InputError, match="first one or more of flop, turn, river"):
        solution.save(tmp_path / "spot", streets)
    assert not list(tmp_path.iterdir())


def test_a_failed_save_leaves_the_old_file(solution, tmp_path, monkeypatch):
    def fill_the_disk(file, array, **options):
        file.write(b"PK")
        raise OSError("no space")

    (tmp_path / "spot").write_text("old")
    monkeypatch.setattr(np.lib.format, "write_array", fill_the_disk)
    with pytest.raises(OSError, match="spot"):
        solution.save(tmp_path / "spot")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_damage_is_refused_or_harmless(tmp_path):
    solution = solver.solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
    solution.save(path := tmp_path / "spot")
    whole, refused = path.read_bytes(), 0
    for at in range(0, len(whole), 37):
        path.write_bytes(whole[:at])
        with pytest.raises(fe.InputError, match="damaged or cut"):
            solver.load(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        try:
            found = solver.load(path)
        except fe.InputError:
            refused += 1
        else:
            assert found.node().to_dict() == solution.node().to_dict()
    assert refused > len(whole) / 50


def changed_at(array, index, value):
    array = array.copy()
    array[index] = value
    return array


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("unit", lambda unit: None),
        ("target", lambda target: []),
        ("outcome", lambda outcome: outcome | {"ev": [1]}),
        ("streets", lambda streets: []),
        ("symmetries", lambda symmetries: [[0, 1, 2, 9]]),
        ("lock_0", lambda shares: shares[1:]),
        ("tree", lambda table: changed_at(table, (0, 6), 99)),
        ("tree", lambda table: changed_at(table, (0, 8), 1 << 45)),
        ("turn_cards", lambda cards: changed_at(cards, (0, 3), 99)),
        ("turn_combos", lambda combos: changed_at(combos, 0, 9999)),
    ],
)
def test_parts_that_do_not_fit_are_refused(solution, tmp_path, name, change):
    header, arrays = solution._parts(len(solution.streets))
    parts = header if name in header else arrays
    parts[name] = change(parts[name])
    ArrayFormat("solution", 1).save(path := tmp_path / "spot", header, arrays)
    with pytest.raises(fe.InputError, match="damaged"):
        solver.load(path)


def test_other_files_are_named(solution, tmp_path):
    path = tmp_path / "spot"
    ArrayFormat("solution", 99).save(path, {}, {})
    with pytest.raises(fe.InputError, match="saved by a later fasteval"):
        solver.load(path)
    ArrayFormat("recipe", 1).save(path, {}, {})
    with pytest.raises(fe.InputError, match="holds 'recipe'"):
        solver.load(path)
    with pytest.raises(FileNotFoundError):
        solver.load(tmp_path / "absent")


def test_a_pickle_inside_a_file_is_not_run(solution, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    solution.save(path := tmp_path / "spot")
    with zipfile.ZipFile(path, "a") as archive, archive.open("extra.npy", "w") as file:
        np.save(file, np.array([Trap()]))
    with pytest.raises(fe.InputError):
        solver.load(path)
    assert not (tmp_path / "ran").exists()


def test_a_file_of_version_1_opens():
    stored = solver.load(ROOT / "tests/solver/version_1.solution")
    assert stored.ev == pytest.approx((57.481448, 42.518562))
    node = stored.node("check, check, 7h")
    assert node.frequencies == pytest.approx([0.5374925, 0.4625075])
    root = stored.node()
    assert np.nansum(root.ev * root.weights, axis=1) == pytest.approx(stored.ev, rel=1e-5)
