import json
import signal
import subprocess
import sys

import pytest

import fasteval as fe


def test_equity_says_how_precise_it_is(cli):
    assert "Exact." in cli("equity", "AhKh", "[50]AKs[/50],TT+")[1]
    assert "[50]AKs[/50]" in cli("equity", "AhKh", "[50]AKs[/50],TT+")[1]
    words = ("equity", "AhKh", "TT+", "random", "--trials", 5000, "--seed", 3)
    assert "Sampled: 5,000 trials, standard error" in cli(*words)[1]
    expected = fe.equity(["AhKh", "TT+", "random"], trials=5000, rng=3)
    assert json.loads(cli(*words, "--json")[1]) == expected.to_dict()


def test_the_grid_reads_without_colour(cli):
    names, numbers, *_ = cli("range", "AA,AKs:0.5")[1].splitlines()
    assert (names.split()[:3], numbers.split()[:3]) == (["AA", "AKs", "AQs"], ["100", "50", "."])
    assert cli("range", "AA", "--vs", "KK")[1].splitlines()[1].split()[0] == "82"
    assert json.loads(cli("range", "AA", "--dead", "As", "--json")[1])["combos"] == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_range_from_a_file(cli, tmp_path, encoding):
    (tmp_path / "r.txt").write_bytes("QQ+,\r\nAKs,\u00a0AKo\r\n".encode(encoding))
    assert json.loads(cli("range", f"@{tmp_path}/r.txt", "--json")[1])["text"] == "QQ+,AK"


def test_combos_count_by_their_weight(cli):
    assert "\n6 combos, 0.5% of hands" in cli("range", "AA:0.5,KK:0.5")[1]
    assert "\n1,321.5 combos, 99.7% of hands" in cli("range", "AA:0.25,*", "--overlap", "first")[1]


def test_the_flag_for_overlaps_is_named(cli):
    assert "--overlap" in cli("equity", "QQ+,AA:0.5", "AKs")[2]


def test_a_missing_file(cli):
    assert cli("range", "@nowhere.txt") == (
        2,
        "",
        "fasteval: nowhere.txt: No such file or directory\n",
    )


def test_an_empty_file_is_not_taken_for_an_empty_range(cli, tmp_path):
    (tmp_path / "r.txt").write_text("\r\n")
    status, output, error = cli("range", f"@{tmp_path}/r.txt")
    assert (status, output) == (2, "")
    assert error.endswith("r.txt: the file is empty\n")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_a_long_job():
    code = """
import signal, sys, fasteval, fasteval._cli as cli
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
equity = fasteval.equity
fasteval.equity = lambda *a, **k: equity(*a, **k | {"progress": lambda _: print(flush=True)})
sys.exit(cli.main("equity AA random random --trials 1000000000000".split()))
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=-1, stderr=-1) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=60)[1], child.returncode) == (b"", 130)


def test_a_range_of_five_cards(cli):
    assert cli("range", "AAAA", "--variant", "plo5")[1] == "48 combos, 0.0% of hands.\nAAAA\n"
    status, _, errors = cli("range", "*", "--variant", "plo5", "--combos")
    assert (status, "at most 1,000,000" in errors) == (2, True)
