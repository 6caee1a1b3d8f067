"""`fasteval solve`, on games that take milliseconds."""

import csv
import json
import shlex
import sys

import pytest

import fasteval as fe
from fasteval import solver

RANGES = ["99-66,AQs,T9s,65s", "TT+,AK"]
RIVER, TURN = "QsJh2h7d3c", "QsJh2h7d"
PLAYERS = f"{RANGES[0]} {RANGES[1]} --pot 100 --stack 200"
GAME = f"{PLAYERS} -b {RIVER}"


@pytest.fixture
def solve(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "boards.txt").write_text(f"{RIVER}:1.5\nAs Kd 7c 4h 2s:2\n")
    return lambda words: cli("solve", "--workers", 1, *shlex.split(words))


@pytest.fixture
def no_solving(monkeypatch):
    def fail(*_, **__):
        pytest.fail("it began to solve")

    return lambda: monkeypatch.setattr(solver, "solve", fail)


def answer(result):
    status, output, errors = result
    assert (status, errors) == (0, "")
    return json.loads(output)


def test_it_prints_what_python_gives(solve, tmp_path):
    (tmp_path / "bb.txt").write_text(RANGES[0])
    words = f"@bb.txt vs {RANGES[1]} -b {RIVER} --pot 100 --stack 200 --line check --hits"
    solution = solver.solve(RANGES, RIVER, pot=100, stack=200)
    node = solution.node("check")
    assert solve(words) == (0, f"{solution}\n\n{node}\n\n{node.hits()}\n", "")
    expected = solution.to_dict() | {"node": node.to_dict(), "hits": node.hits().to_dict()}
    assert answer(solve(f"{words} --json")) == expected


def test_every_setting_reaches_the_solver(solve, monkeypatch):
    calls, real = [], solver.solve
    monkeypatch.setattr(solver, "solve", lambda *a, **k: calls.append(k) or real(*a, **k))
    flags = "--max-raises 0 --rake 5% --rake-cap 2.5 --exploitability 2% --timeout 60"
    assert solve(f"{GAME} {flags} --max-memory 1.5GB")[0] == 0
    expected = {"max_raises": 0, "rake": 0.05, "rake_cap": 2.5, "exploitability": 0.02}
    expected |= {"timeout": 60, "max_memory": 1_500_000_000, "workers": 1}
    assert expected.items() <= calls[0].items()


@pytest.mark.parametrize(
    ("flags", "line", "actions"),
    [
        ("--bets 50% all-in", "", "check, bet 50, bet 200"),
        ("--bets 0.2,50% --bets 1", "", "check, bet 20, bet 50, bet 100"),
        ("--bets 20% river=50% 60%", "", "check, bet 20"),
        ("--bets 20% river=50% 60%", "check, check, 3c", "check, bet 50, bet 60"),
        ("--bets turn=20%", "check, check, 3c", "check"),
        ("--bets oop=20% IP=30%", "check", "check, bet 30"),
        ("--bets 20% oop-turn=none", "", "check"),
        ("--bets ip=20% turn=40%", "check", "check, bet 40"),
        ("--bets 20% --raises 50%", "bet 20", "fold, call, raise 90"),
        ("--bets 20% --raises none", "bet 20", "fold, call"),
        ("--bets 20% --leads 10%", "check, bet 20, call, 3c", "check, bet 14"),
    ],
)
def test_sizes(solve, flags, line, actions):
    words = f"{PLAYERS} -b {TURN} {flags} --line '{line}' --exploitability 20% --json"
    assert answer(solve(words))["node"]["actions"] == actions.split(", ")


def test_short_deck(solve):
    found = answer(solve("AA 77,99 -b QsJh6h7d8c --pot 10 --stack 20 --variant short-deck --json"))
    assert found["equity"] == pytest.approx(
        fe.equity(["AA", "77,99"], "QsJh6h7d8c", variant="short-deck").equity
    )


def test_the_size_needs_no_solving(solve, no_solving):
    no_solving()
    size = solver.size(RANGES, "QsJh2h", pot=100, stack=200)
    assert solve(f"{PLAYERS} -b QsJh2h --size") == (0, f"{size}\n", "")
    assert answer(solve(f"{PLAYERS} -b QsJh2h --size --json"))["bytes"] == size.bytes


def test_a_saved_solution_is_read_without_solving(solve, no_solving, tmp_path):
    pytest.importorskip("matplotlib")
    first = solve(f"{PLAYERS} -b {TURN} --exploitability 5% --line check -o spot.solution")
    no_solving()
    assert solve("spot.solution --line check --plot grid.png") == first
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")
    assert solve("spot.solution -o turn.solution --last-street turn")[0] == 0
    assert solve("turn.solution --line check")[0] == 0
    status, _, errors = solve("turn.solution --line 'check, check, 3c'")
    assert status == 2
    assert "river" in errors
    assert "--max-raises is for solving" in solve("spot.solution --max-raises 0")[2]


def test_it_is_saved_even_if_the_picture_fails(solve, monkeypatch):
    pytest.importorskip("matplotlib")

    def fail(_):
        raise OSError("no fonts")

    monkeypatch.setattr(fe.plot, "strategy", fail)
    assert solve(f"{GAME} -o spot.solution --plot grid.png")[0] == 2
    assert solver.load("spot.solution").pot == 100


def test_missing_the_target_is_reported(solve):
    status, output, errors = solve(f"{PLAYERS} -b {TURN} --exploitability 1e-9 --timeout 0.05")
    assert (status, "check" in output) == (0, True)
    assert "short of the target" in errors


def test_boards(solve, tmp_path):
    status, output, errors = solve(f"{PLAYERS} --boards boards.txt --line 'bet 33' -o report.csv")
    assert (status, errors) == (0, "")
    rows = list(csv.DictReader((tmp_path / "report.csv").read_text().splitlines()))
    assert [(row["board"], row["weight"]) for row in rows] == [
        (RIVER, "1.5"),
        ("AsKd7c4h2s", "2.0"),
    ]
    assert "bet 33, fold" in rows[0]
    assert f"{float(rows[1]['ev_ip']):.2f}" in output
    found = answer(solve(f"{PLAYERS} --boards boards.txt -o report.jsonl --json"))
    assert found["boards"][0]["check"] == float(rows[0]["check"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"{GAME} --bets 33", "--bets: 33 would be 33 pots"),
        (f"{GAME} --raises turn=2.5", "250% if you mean it"),
        (f"{GAME} --bets half", "'half'"),
        (f"{GAME} --bets preflop=50%", "'preflop' is not flop"),
        (f"{GAME} --exploitability 0.5", "as 0.5% or 50%"),
        (f"{GAME} --leads oop=50%", "leave out oop="),
        (f"{GAME} --rake 5", "--rake is a share"),
        (f"{GAME} --max-memory 8", "like 8GB"),
        (f"{GAME} --pot 5.5", "whole"),
        (f"{GAME} --line 'bet 34'", "bet 33"),
        (f"{GAME} --line 'check, check' --plot a.png", "--plot needs a player to act"),
        (f"{GAME} --line 'check, check' --hits", "--hits needs a player to act"),
        (f"{GAME} --plot nowhere/a.png", "folder that exists"),
        (f"{GAME} -o nowhere/a.solution", "folder that exists"),
        (f"{GAME} -o .", "folder that exists"),
        (f"{GAME} -o -", "-o needs a file"),
        (f"{GAME} -o a.csv", "no table"),
        (f"{GAME} --last-street river", "needs -o"),
        (f"{GAME} -o a.solution --last-street turn", "would save nothing"),
        (f"{GAME} --boards boards.txt -o a.csv", "--board is for a single board"),
        (f"{PLAYERS} --boards boards.txt", "-o report.csv"),
        (f"{PLAYERS} --boards missing.txt -o a.csv", "missing.txt"),
        (PLAYERS, "needs --board"),
        (f"AA KK -b {RIVER}", "needs --pot and --stack"),
        (f"AA -b {RIVER}", "give two ranges"),
        (f"KK {GAME}", "not 3"),
        ("boards.txt", "solution"),
    ],
)
def test_a_mistake_is_found_before_solving(solve, no_solving, words, cause):
    if "--plot" in words:
        pytest.importorskip("matplotlib")
    no_solving()
    status, output, errors = solve(words)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_so_is_a_missing_extra(solve, no_solving, monkeypatch):
    no_solving()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "extra 'plot'" in solve(f"{GAME} --plot a.png")[2]
