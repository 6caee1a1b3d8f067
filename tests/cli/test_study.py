"""The commands that answer a player's questions."""

import json

import pytest

import fasteval as fe
from fasteval._cli import grid

FLOP = "2h7hJc"


@pytest.fixture
def answer(cli):
    def run(line):
        status, text, errors = cli(*line.split(), "--json")
        assert (status, errors) == (0, "")
        return json.loads(text)

    return run


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hits QQ+,AKs vs TT -b 2h7hJc --keep overpair", "overpair 18 equity █ 81.8% QQ+"),
        ("flops AhKh vs QQ --by suits", "equity_2 two-tone 46.05% 5,252"),
        ("icm 5_000 3000 2000 --prizes 50% 30% 20%", "38.39 32.75 28.86"),
        ("outs AhKh QsQd -b 2h7hJc", "15 33.3% Qh"),
        ("equity AhKh QsQd -b 2h7hJcTs --streets", "preflop 46.21% flop 54.44% turn"),
        ("equity AhKh QsQd -b 2h7hJc --pot 100 --call 50", "33.33% +31.67"),
        ("range AKs -b 2h7hJc --vs QsQd --combos", "AhKh 54.44%"),
    ],
)
def test_the_answer_is_printed(cli, line, words):
    status, text, _ = cli(*line.split())
    assert status == 0
    assert all(word in text for word in words.split()), text


def test_json(answer, tmp_path):
    hits = fe.combo_equity("30%", "TT+", FLOP).hits().to_dict()
    assert hits.items() <= answer("hits 30% --vs TT+ -b 2h7hJc").items()
    assert answer("icm 3 1 --prizes 8")["equity"] == [6, 2]
    assert answer("outs AhKh QsQd -b 2c7dJcTs")["outs"][0][:2] == ["As", "Ad"]
    assert answer("range AKs -b Ah --combos")["list"][0] == {"combo": "AsKs", "weight": 1}
    flops = answer(f"flops AhKh QsQd --by high -o {tmp_path}/flops.csv")
    assert flops["overall"] == pytest.approx(fe.equity(["AhKh", "QsQd"]).equity)
    assert len((tmp_path / "flops.csv").read_text().splitlines()) == len(flops["boards"]) + 1
    found = answer("equity AA KK -b 2h7hJcKs --streets --pot 30 --call 10")
    assert [street["board"] for street in found["streets"]] == ["", FLOP, FLOP + "Ks"]
    assert found["pot_odds"]["ev"] == pytest.approx(40 * 2 / 44 - 10)


def test_the_continuing_range_is_short_and_right(answer):
    found = answer("range 30% --vs TT+,AK -b 2h7hJc --min-equity 33%")
    result = fe.combo_equity("30%", "TT+,AK", FLOP)
    expected = [combo for combo in fe.Range("30%") if result[combo] >= 0.33]
    assert list(fe.Range(found["text"]).without(FLOP)) == expected
    assert found["text"].startswith("TT+,77,AJ,")
    assert answer("range AA --vs AA --min-equity 0.5")["text"] == "AA"


def test_vs_and_b(cli):
    expected = cli("equity", "AKs", "QQ", "--board", FLOP)
    assert cli("equity", "AKs", "vs", "QQ", "-b", FLOP) == expected
    assert cli("equity", "-b", FLOP, "AKs VS. QQ") == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("equity AhKh QsQd 2h7hJc", "--board 2h7hJc"),
        ("equity AKs QQ 2h 7h Jc", "--board 2h7hJc"),
        ("outs AhKh QsQd 2h7hJcTs", "--board 2h7hJcTs"),
        ("showdown AhKh QsQd 2h7hJcTs3d", "--board 2h7hJcTs3d"),
        ("equity --variant plo AhKhQhJh 2c3c4c5c 2h7hJc", "--board 2h7hJc"),
        ("equity AhKhQhJh 2c3c4c5c", "--variant omaha"),
        ("equity AA KK --pot 100", "go together"),
        ("equity AA KK --pot 50 --call 100", "includes the bet"),
        ("hits AA -b 2h7h", "3 to 5 cards"),
        ("hits AA -b 2h7hJc --keep pear", "no label 'pear'"),
        ("hits AA -b 2h7hJc --keep set", "no combo"),
        ("icm 5 -3 --prizes 1", "negative"),
        ("icm 5 3 --prizes 3 2 1", "3 prizes"),
        ("range AA --min-equity 33%", "needs --vs"),
        ("range AA --vs KK --min-equity 33", "like 33%"),
        ("icm 5 3 2 --prizes 500,300,200", "one prize or several"),
        ("hits AKs -b 9h8h7h --keep straight flush", "no combo"),
        ("flops AA AA AA -o flops.doc", "'flops.doc' must end in"),
        ("flops AA AA AA -o nowhere/flops.csv", "folder that exists"),
    ],
)
def test_mistakes_are_explained(cli, line, message):
    status, text, errors = cli(*line.split())
    assert (status, text) == (2, "")
    assert message in errors


def test_eight_colours_tell_good_hands_from_bad(cli, monkeypatch):
    from rich.console import Console

    monkeypatch.setattr(
        grid, "console", lambda: Console(force_terminal=True, color_system="standard")
    )
    text = cli("range", "AA,72o", "--vs", "QQ")[1]
    assert "44m  AA " in text
    assert "41m 72o " in text
