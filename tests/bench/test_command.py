"""`fasteval bench`, with evaluators and broken peers that the tests write."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import fasteval as fe
from fasteval._bench import backends, isolation, run
from fasteval._bench.chart import draw_report
from fasteval._bench.peers import Eval7, Pkrbot, Treys
from fasteval._bench.results import PeerResult, Race, Report
from fasteval._core.score import backends as backend_names

pytestmark = pytest.mark.slow

MINE = """
import os, sys, time
import fasteval as fe

print("loading")
WHEEL = fe.evaluate("Ah2c3c4c5c")
score = fe.evaluate

def from_text(cards):
    return -fe.evaluate("".join(cards))

def emptying(cards):
    return fe.evaluate([cards.pop() for _ in range(7)])

def no_wheel(cards):
    return 0 if score(cards) == WHEEL else score(cards)

def raising(cards):
    if score(cards) == 7462:
        raise KeyError("\\x1b[31m")
    return score(cards)

def silent(cards):
    pass

def exiting(cards):
    sys.exit(3)

def crashing(cards):
    os._exit(9)

def hanging(cards):
    time.sleep(600)
"""


@pytest.fixture(autouse=True)
def small_bench(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(backends, "HANDS", 1000)
    monkeypatch.setattr(run, "PEERS", ())


def against(*names):
    return [word for name in names for word in ("--against", name)]


@pytest.mark.parametrize("variant", ["holdem", "omaha", "short_deck"])
def test_every_back_end_is_measured(cli, variant):
    chosen = fe.backend()
    report = json.loads(cli("bench", "--json", "--variant", variant, "--workers", 2)[1])
    assert list(report["hands_per_second"]) == backend_names()
    assert report["backend"] == chosen == fe.backend()
    assert report["versions"]["fasteval"] == fe.__version__
    assert report["hands"].endswith("2 threads")
    assert report["cpu"] in cli("bench", "--variant", variant)[1]


def test_a_function_in_the_current_folder_is_checked_and_raced(cli):
    status, output, _ = cli("bench", "--json", *against("mine:score", "mine:emptying"))
    plain, emptying = json.loads(output)["peers"]
    assert (status, plain["problems"], emptying["problems"]) == (0, [], [])
    assert (plain["better"], plain["hands_checked"] > 60_000) == ("higher", True)
    bulk, single = plain["races"]
    assert (bulk["note"], single["note"]) == ("a Python loop over single calls", "")
    assert bulk["ratio"] == bulk["seconds"] / bulk["fasteval_seconds"]
    assert "copy" in emptying["races"][1]["note"]


def test_a_file_with_a_function_of_text_where_lower_is_better(cli):
    Path("old").mkdir()
    Path("mine.py").rename("old/ranker.py")
    words = "--against", "old/ranker.py:from_text", "--cards", "text", "--plot", "race.svg"
    status, output, _ = cli("bench", *words)
    assert (status, "lower is better" in output, "loading" in output) == (0, True, False)
    assert "old/ranker.py:from_text" in Path("race.svg").read_text()


@pytest.mark.parametrize("stem", ["ranker", "random", "ranker.v2"])
def test_the_file_that_is_named_is_the_one_that_is_checked(cli, stem):
    Path("old/ranker").mkdir(parents=True)
    Path("old/ranker/__init__.py").write_text("from fasteval import evaluate as no_wheel")
    Path("mine.py").rename(f"old/{stem}.py")
    status, output, _ = cli("bench", "--against", f"old/{stem}.py:no_wheel")
    assert (status, "(straight, five high), scored 0" in output) == (1, True)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("no_wheel", ["(straight, five high), scored 0, loses to", "In fact it beats"]),
        ("raising", ["raises KeyError", "(mine.py, line", "(royal flush)"]),
        ("silent", ["cannot be put in order", "NoneType"]),
        ("exiting", ["raises SystemExit: 3"]),
        ("crashing", ["crashed: exit status 9"]),
    ],
)
def test_a_function_that_fails_is_not_timed(cli, function, words):
    status, output, _ = cli("bench", "--against", f"mine:{function}")
    assert status == 1
    assert [each for each in ["FAILED", "hands a second", *words] if each not in output] == []
    assert ("Single calls" in output, "\x1b" in output) == (False, False)


def test_a_module_that_cannot_be_imported_is_not_a_mistake_in_the_command(cli):
    Path("early.py").write_text("import fasteval; fasteval.evaluate('Ah')")
    status, output, _ = cli("bench", "--against", "early:score")
    assert (status, "cannot be imported: it raises InputError" in output) == (1, True)


def test_a_function_that_hangs_is_stopped(cli, monkeypatch):
    monkeypatch.setattr(isolation, "PATIENCE", 2)
    status, output, _ = cli("bench", "--against", "mine:hanging")
    assert (status, "gave no answer for 2 seconds" in output) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a group of processes")
def test_ctrl_c_is_quiet_while_a_process_starts():
    Path("program.py").write_text(
        "import os, signal, sys, time\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "if __name__ == '__main__':\n"
        "    from fasteval._cli import main\n"
        "    sys.exit(main(['bench', '--against', 'mine:score']))\n"
        "os.killpg(0, signal.SIGINT)\n"  # as the child imports this file
        "time.sleep(60)\n"
    )
    command = [sys.executable, "program.py"]
    ended = subprocess.run(command, capture_output=True, start_new_session=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_broken_peers_stop_nothing(cli, tmp_path, monkeypatch):
    Path("treys.py").write_text("import a_lost_dependency")
    Path("eval7.py").write_text(
        "from fasteval import evaluate\n"
        "Card = HandRange = str\n"
        "py_hand_vs_range_exact = lambda *_: 0.125\n"
        "py_hand_vs_range_monte_carlo = lambda *_: 1 / 0\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(Pkrbot, "package", "not_installed")
    monkeypatch.setattr(run, "PEERS", (Treys, Pkrbot, Eval7))
    status, output, _ = cli("bench", "--json")
    report = json.loads(output)
    treys, eval7 = report["peers"]
    assert (status, report["absent"]) == (0, ["not_installed"])
    assert "cannot be imported" in treys["problems"][0]
    assert "a_lost_dependency" in treys["problems"][0]
    wrong, raised = eval7["problems"]
    assert wrong.startswith("gives 0.125, not 0.")
    assert raised.startswith("raises ZeroDivisionError")
    assert len(eval7["races"]) == 2


def test_absent_peers_are_named(cli, monkeypatch):
    monkeypatch.setattr(Pkrbot, "package", "not_installed")
    monkeypatch.setattr(run, "PEERS", (Pkrbot,))
    assert "not raced: not_installed" in cli("bench")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (against("mine"), "takes module:function"),
        (against("mine:"), "takes module:function"),
        (against("yours:score"), "no module 'yours'"),
        (against("yours.py:score"), "no file 'yours.py'"),
        (against("mine:WHEEL"), "mine.py has no function 'WHEEL'"),
        ([*against("mine:score"), "--variant", "omaha"], "Hold'em, not of omaha"),
        (["--workers", "0"], "at least 1"),
        (["--plot", "race.txt"], "must end in"),
    ],
)
def test_a_mistake_in_the_command(cli, words, cause):
    status, output, errors = cli("bench", *words)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_the_chart_keeps_names_as_text_and_shows_a_loss():
    pyplot = pytest.importorskip("matplotlib.pyplot")
    peer = PeerResult("$\\frac$\n:f", races=[Race("A job", 1, 4, 0.25, "a note")])
    figure = draw_report(Report("CPU", "scalar", {}, "hands", {"scalar": 1e8}, [peer], [])).figure
    figure.canvas.draw()  # a formula would fail here
    ax = figure.axes[1]
    assert [text.get_text() for text in ax.texts] == ["0.25x", "a note"]
    assert ax.get_xlim()[0] < 0.25
    pyplot.close(figure)
