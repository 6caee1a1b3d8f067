import json
import os
import signal
import subprocess
import sys
import time

import pytest

import fasteval as fe
from fasteval._cli import verify
from fasteval._core.score import backends


def python(*words, **settings):
    return subprocess.run([sys.executable, *words], text=True, capture_output=True, **settings)


def test_eval(cli):
    assert "Royal flush  AsKsQsJsTs   7462" in cli("eval", "As Ks Qs Js 10s 2c 3d")[1]
    output = cli("eval", "Kh", "Kd", "--board", "Kc7s7d", "--json")[1]
    assert json.loads(output) == fe.describe("KhKdKc7s7d").to_dict()


def test_equity(cli):
    assert "46.21%" in cli("equity", "AhKh", "QsQd")[1]
    output = cli("equity", "AhKh", "QsQd", "--board", "2h 7h Jc", "--dead", "3h", "--json")[1]
    assert json.loads(output) == fe.equity(["AhKh", "QsQd"], "2h7hJc", "3h").to_dict()


def test_verify_can_fail(cli, monkeypatch):
    monkeypatch.setattr(verify, "_all_hands", lambda _: [fe.deal(1000, rng=1)])
    status, output, _ = cli("verify", "--variant", "holdem")
    assert status == 1
    assert "WRONG" in output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["eval", "AhKd"], "5, 6 or 7 cards"),
        (["eval", "\x1b[31m[bold]"], "\\x1b"),
        (["equity", "AhKh", "AhQd"], "held by seat 1 and held by seat 2"),
        (["equity", "AhKh", "QsQd", "--bored\n"], "--bored\\n"),
        (["equity", "AA", "KK", "--board", "2h7hJc", "QsQd"], "unrecognized arguments: QsQd"),
        (["deal"], "invalid choice"),
    ],
)
def test_bad_input_gets_one_line(cli, words, cause):
    status, output, errors = cli(*words)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_every_command_shows_examples(cli):
    for name in fe._cli._COMMANDS:
        assert f"examples:\n  fasteval {name}" in cli(name, "--help")[1]


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "fasteval", "eval", "AsKsQsJsTs"]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell")
@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("eval AsKsQsJsTs >&-", 2, "is closed"),
        ("eval AsKsQsJsTs --json >&-", 2, "is closed"),
        ("bulk eval in.csv >&-", 2, "is closed"),
        ("bulk eval - <&-", 2, "is closed"),
        ("range @- <&-", 2, "is closed"),
        ("eval AsKsQsJsTs >/dev/full", 2, "No space"),
        ("eval As 2>&-", 2, ""),
        ("bulk eval in.csv -o out.csv <&- >&- 2>&-", 0, ""),
    ],
)
def test_closed_streams(tmp_path, words, status, message):
    if "/dev/full" in words and sys.platform != "linux":
        pytest.skip("there is no /dev/full")
    (tmp_path / "in.csv").write_text("cards\nAsKsQsJsTs\n")
    command = f"'{sys.executable}' -m fasteval {words}"
    run = subprocess.run(command, shell=True, cwd=tmp_path, text=True, capture_output=True)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (status, "", bool(message))
    assert message in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_unfinished_file(tmp_path, name):
    (tmp_path / "in.csv").write_text("hand1,hand2\nAA,KK\n")
    words = "bulk equity in.csv -o out.csv --trials 1000000000000".split()  # noqa: SIM905
    number = getattr(signal, name)
    heed = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}  # even under nohup
    with subprocess.Popen(
        [sys.executable, "-m", "fasteval", *words], cwd=tmp_path, **heed
    ) as child:
        while child.poll() is None and not list(tmp_path.glob(".*.part")):
            time.sleep(0.01)
        child.send_signal(number)
    assert (child.returncode, os.listdir(tmp_path)) == (128 + number, ["in.csv"])  # noqa: PTH208


def test_showdown_reads_money(cli):
    spot = "showdown", "2c2d", "2h2s", "--board"
    settled = json.loads(cli(*spot, "AcKdQsJh9c", "--bets", "97.5", "$1,000", "--json")[1])
    assert (settled["payouts"], settled["refunds"]) == ([97.5, 1000], [0, 902.5])
    odd = *spot, "AcKdQsJh9c", "--bets", "1", "1", "--dead-money", "0,25 €"
    assert "splits it for 1.13" in cli(*odd)[1]
    assert "splits it for 1.25" in cli(*odd, "--chip", "0.25")[1]
    assert "--chip 0.01" in cli(*odd, "--chip", "1")[2]
    expected = cli("showdown", "AhKh", "QsQd", "--board", "2h7hJc", "--bets", "97.5", "$100")[1]
    assert ("106.17" in expected, "Pot of 195.00" in expected) == (True, True)
    assert "--bets: 'lots' is not an amount" in cli(*spot, "", "--bets", "lots", "1")[2]


def test_the_environment_forces_a_back_end():
    show = ("-c", "import fasteval; print(fasteval.backend())")
    assert python(*show, env=os.environ | {"FASTEVAL_BACKEND": "scalar"}).stdout == "scalar\n"
    lacking = os.environ | {"FASTEVAL_BACKEND": "avx2" if "neon" in backends() else "neon"}
    assert "InputError: FASTEVAL_BACKEND" in python(*show, env=lacking).stderr
    run = python("-m", "fasteval", "bench", env=lacking)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
