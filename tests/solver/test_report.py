"""Reports on many boards: their rows, the files that list the boards, and going on after a stop."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import fasteval as fe
from fasteval import solver
from fasteval.solver import _report
from tests.support import ROOT, skip_without_packages_for

RANGES = ["99-66,AQs,T9s,65s", "TT+,AK"]
BOARDS = ["QsJh2h7d3c", "AsKd7c4h2s", "9s8s6d6c2h"]
A, B, C = BOARDS
GAME = {"pot": 100, "stack": 200}
TARGET, JOURNAL = Path("report.csv"), Path("report.csv.unfinished")


@pytest.fixture(autouse=True)
def solved(tmp_path, monkeypatch):
    """The boards that were solved. Each test has a folder of its own."""
    monkeypatch.chdir(tmp_path)
    boards = []

    def solve(ranges, board, **settings):
        solution = solver.solve(ranges, board, **settings)
        boards.append(fe.format_cards(board))
        return solution

    monkeypatch.setattr(_report, "solve", solve)
    return boards


def report(boards=BOARDS, target=TARGET, ranges=RANGES, **settings):
    return solver.report(ranges, boards, target, **GAME | settings)


def from_text(text):
    Path("boards.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return report("boards.txt")


def stop_after(count, solved):
    def progress(_):
        if len(solved) == count and JOURNAL.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        report(progress=progress)
    solved.clear()


def test_a_row_is_the_boards_solution():
    fractions = []
    rows = report(target=None, line="check,BET 33", rake=0.05, progress=fractions.append)
    for board, row in zip(BOARDS, rows, strict=True):
        solution = solver.solve(RANGES, board, **GAME, rake=0.05)
        assert (row["board"], row["ev_oop"], row["ev_ip"]) == (board, *solution.ev)
        assert row["equity_ip"] == pytest.approx(fe.equity(RANGES, board).equity[1], abs=1e-5)
        assert row["exploitability"] == solution.exploitability
        assert row["bet 75"] == solution.node().frequencies[2]
        assert row["check, bet 33"] == solution.node("check").frequencies[1]
        assert row["check, bet 33, call"] == solution.node("check, bet 33").frequencies[1]
        assert "weight" not in row
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("ending", "read"),
    [
        ("csv", pd.read_csv),
        ("jsonl", lambda path: pd.read_json(path, lines=True)),
        ("parquet", pd.read_parquet),
        ("xlsx", lambda path: pd.read_excel(path, engine="calamine")),
    ],
)
def test_frequencies_line_up_where_actions_differ(ending, read):
    skip_without_packages_for(ending)
    target = Path(f"report.{ending}")
    rows = report([A, "QsJh2h7d"], target, bets={"turn": [0.2], "river": [1]}, exploitability=0.1)
    table = read(target)
    assert list(table) == list(rows[0]) == list(rows[1])
    assert [name for name in table if "check" in name or "bet" in name] == [
        *("check", "bet 20", "bet 100"),
        *("check, check", "check, bet 20", "check, bet 100"),
    ]
    assert table["bet 20"].isna().tolist() == [True, False]
    assert table[["check", "bet 20", "bet 100"]].sum(axis=1).tolist() == pytest.approx([1, 1])
    assert list(Path().iterdir()) == [target]
    assert [row["board"] for row in report(target, None, bets=[])] == [A, "QsJh2h7d"]


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        (f"{A}\n{B}", None),
        (f"\ufeffFlop\r\n\r\n{A}\r\n  {B}  \r\n\r\n", None),
        (f"{A}\r{B}\r".encode("utf-16"), None),
        ("Qs Jh 2h 7d 3c\nas,kd,7c,4h,2s,\n", None),
        ('"Qs";"Jh";"2h";"7d";"3c"\n;;;;\nA♠\tK♦\t7♣\t4♥\t2♠\n', None),
        (f"# my boards\n{A} # wet\n{B}\n", None),
        (f"March\n\nBoards\n{A}\n{B}\n", None),
        ("card1,card2,card3,card4,card5\nQs,Jh,2h,7d,3c\nAs,Kd,7c,4h,2s\n", None),
        (f"{A}:1.5\n{B}: 0.125\n", [1.5, 0.125]),
        (f'"{A}:1,5"\n{B}\n', [1.5, None]),
        (f",board\n0,{A}\n1,{B}\n", None),
        (f"flop, weight\n{A}:1.5\n{B}:2\n", [1.5, 2]),
        (f"Note;Board;Weight\nx;{A};1,5\ny;{B};2\n", [1.5, 2]),
        ("river,flop,turn\n3c,QsJh2h,7d\n2s,AsKd7c,4h\n", None),
    ],
)
def test_boards_as_people_save_them(text, weights):
    rows = from_text(text)
    assert [row["board"] for row in rows] == [A, B]
    assert [row.get("weight", "none") for row in rows] == (weights or ["none"] * 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A}\n\nQsJx2h\n", "boards.txt: line 3: .*'Jx'"),
        (f"QsJx2h\n{A}\n", "line 1: "),
        (f"QsJh2h wet flop\n{A}\n", "line 1: "),
        (f"{A}\nQs Jh 2h 7\n", "line 2: "),
        (f"{A}\nQsJh\n", "line 2: .*3 to 5 cards"),
        (f"{A}\nQsQs2h\n", "line 2: .*Qs appears twice"),
        (f"{A}\n{B}:much\n", "line 2: weight: 'much'"),
        (f"board,weight\n{A},1\n{B},1,5\n", "line 3: it has 3 cells"),
        (f"board,weight\n{A},1\n,1\n", "line 3: "),
        (f"board,flop\n{A},{B}\n", "line 2: "),
        ("board\n", "no boards"),
        ("\n", "empty"),
    ],
)
def test_a_bad_line_is_named_before_anything_is_solved(solved, text, cause):
    with pytest.raises(fe.InputError, match=cause):
        from_text(text)
    assert (solved, JOURNAL.exists()) == ([], False)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ranges": ["AA", "KK"], "boards": [A, "AsAhAd2c3c"]}, "board 1: "),
        ({"boards": [A, "QsJh2h"], "max_memory": 10**6}, "board 1: .*memory"),
        ({"boards": ["QsJh2h7d", "QsJh2h3c4c"], "line": "check, check, 5c"}, "board 1: "),
        ({"line": "check, check"}, "nobody acts"),
        ({"locks": {"": "check"}}, "no locks"),
        ({"target": "-"}, "goes to a file"),
        ({"boards": []}, "no boards"),
        ({"pot": 0}, "^pot"),
        ({"target": "nowhere/report.csv"}, "folder that exists"),
        ({"target": "report.doc"}, "must end in"),
    ],
)
def test_so_is_any_other_fault(solved, settings, cause):
    with pytest.raises(fe.InputError, match=cause):
        report(**settings)
    assert not solved


def test_so_is_a_missing_extra(solved, monkeypatch):
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    with pytest.raises(ImportError, match="excel"):
        report(target="report.xlsx")
    assert not solved


def test_the_boards_are_not_overwritten():
    TARGET.write_text(A)
    with pytest.raises(fe.InputError, match="also the file of boards"):
        report(TARGET)


def test_a_repeated_board_is_solved_once(solved):
    first, _, again = report([A, B, A])
    assert (first, solved) == (again, [A, B])


@pytest.mark.parametrize(("cut", "left"), [(0, [C]), (1, [C]), (2, [B, C]), (40, [B, C])])
def test_a_stopped_run_goes_on(solved, cut, left):
    whole = report(target="whole.csv")
    solved.clear()
    TARGET.write_text("old")
    stop_after(2, solved)
    assert TARGET.read_text() == "old"
    JOURNAL.write_bytes(JOURNAL.read_bytes()[: -cut or None])
    assert report(workers=2) == whole
    assert solved == left
    assert TARGET.read_text() == Path("whole.csv").read_text()
    assert not JOURNAL.exists()


def test_a_board_after_a_torn_line_is_kept(solved):
    stop_after(1, solved)
    JOURNAL.write_bytes(JOURNAL.read_bytes() + b'{"board": "As\0\xff')
    stop_after(1, solved)
    assert [row["board"] for row in report([C, B, A])] == [C, B, A]
    assert solved == [C]


def test_a_killed_run_goes_on(solved):
    code = f"""
import os
from fasteval import solver
def die(fraction):
    if fraction > 0.7:
        os._exit(9)
solver.report({RANGES}, {BOARDS}, "{TARGET}", **{GAME}, progress=die)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert (len(report()), solved) == (3, [C])


@pytest.mark.parametrize(
    "change",
    [
        {"pot": 101},
        {"bets": [0.5]},
        {"rake": 0.01},
        {"exploitability": 0.001},
        {"timeout": 100},
        {"line": "bet 33"},
        {"ranges": RANGES[::-1]},
        {"ranges": [RANGES[0], RANGES[1] + ",QsJs"]},  # which the first board blocks
    ],
    ids=str,
)
def test_boards_of_other_settings_are_neither_used_nor_lost(solved, change):
    stop_after(2, solved)
    with pytest.raises(fe.InputError, match=f"other settings .{next(iter(change))}"):
        report(**change)
    report()
    assert solved == [C]


def test_settings_may_change_while_no_board_is_finished(solved):
    stop_after(0, solved)
    assert len(report(pot=50)) == 3


def test_a_file_in_the_way_is_left_alone():
    JOURNAL.write_text(json.dumps({"mine": 1}))
    with pytest.raises(fe.InputError, match="in the way"):
        report()
    assert "mine" in JOURNAL.read_text()


@pytest.mark.slow
def test_the_dask_example():
    pytest.importorskip("distributed")
    Path("boards.txt").write_text("\n".join(BOARDS))
    example = ROOT / "examples/dask_solver.py"
    subprocess.run([sys.executable, example, "boards.txt", TARGET], check=True)
    table = pd.read_csv(TARGET)
    assert table["board"].tolist() == BOARDS
    assert (table["ev_oop"] + table["ev_ip"]).tolist() == pytest.approx([180] * 3, rel=1e-4)
    assert table["converged"].all()


def test_a_board_that_has_the_lines_card_gets_empty_cells():
    game = {"line": "check, check, 7d", "pot": 100, "stack": 100, "bets": [1]}
    rows = solver.report(["AA,76s", "KK"], ["Qs9h4d7d", "Qs9h4d3c"], **game)
    assert [row["check, check, 7d, check"] is None for row in rows] == [True, False]
