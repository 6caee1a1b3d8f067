"""Variants in bulk tables and on the command line."""

import json

import numpy as np
import pytest

import fasteval as fe
from fasteval._cli import verify_omaha

pd = pytest.importorskip("pandas")

GAMES = [
    ("PLO8", "Ac2dKsKd", "Ad2hQc9d", "3c6d8h"),
    ("", "AhKh", "QsQd", "2h7hJc"),
    ("6+", "Ah7h", "KcKd", "Kh9h6h"),
    ("omaha5", "Ah2c7dJs5h", "KsKd8c8d3s", "Kh9h4h"),
    ("omaha_hilo", "As2s3h4h", "KcKdQcJd", "5c8dKh"),
]


def table(**changes):
    frame = pd.DataFrame(GAMES, columns=["Game", "hand1", "hand2", "board"])
    return frame.assign(bet1=100, bet2=101, **changes)


@pytest.mark.parametrize("kind", ["pandas", "arrow"])
def test_a_mapped_column_gives_each_row_its_variant(kind):
    def run(job, frame):
        if kind == "pandas":
            return job(frame, columns={"variant": "Game"})
        arrow = pytest.importorskip("pyarrow").Table.from_pandas(frame)
        return job(arrow, columns={"variant": "Game"}).to_pandas()

    scores, shares, evs = (
        run(job, table()) for job in (fe.bulk.evaluate, fe.bulk.equity, fe.bulk.allin_ev)
    )
    paid = run(fe.bulk.showdown, table(board=lambda frame: frame.board + "TcTh"))
    for row, (name, *holes, board) in enumerate(GAMES):
        game = {"variant": name or "holdem"}
        assert scores.description[row] == str(fe.describe(holes[0], board, **game))
        one = fe.equity(holes, board, **game)
        assert list(shares.loc[row, ["equity1", "high2", "low2"]]) == [
            one.equity[0],
            one.high[1],
            one.low[1],
        ]
        assert evs.ev2[row] == fe.allin_ev(holes, board, [100, 101], **game).payouts[1]
        shown = fe.showdown(holes, board + "TcTh", [100, 101], **game)
        assert list(paid.loc[row, ["payout1", "low_place2"]]) == [
            shown.payouts[0],
            shown.low_places[1],
        ]
    assert scores.low_score.tolist() == [fe.evaluate_low(*GAMES[0][1::2]), 0, 0, 0, 0]


def test_ranges_follow_the_rows_variant():
    frame = table(hand2="QQ").drop(3)
    found = fe.bulk.equity(frame, columns={"variant": "Game"})
    for name, hole, board, equity, high in found[
        ["Game", "hand1", "board", "equity1", "high1"]
    ].values:
        expected = fe.equity([hole, "QQ"], board, variant=name or "holdem")
        assert (equity, high) == pytest.approx((expected.equity[0], expected.high[0]))


def test_two_pairs_of_cards_are_a_range():
    frame = pd.DataFrame(
        {"hand1": "JdTd9c8c", "hand2": ["AsKs,AhKh", "As,Ks,Ah,Kh"], "board": "7d6c2s"}
    )
    expected = [
        fe.equity(["JdTd9c8c", text], "7d6c2s", variant="plo").equity[0]
        for text in ("AsKs**,AhKh**", "AsKsAhKh")
    ]
    assert fe.bulk.equity(frame, variant="plo").equity1.tolist() == expected


def test_a_mapped_variant_has_its_number_of_seats():
    holes = fe.deal(1, 30, rng=1, variant="6+").reshape(15, 2)
    frame = pd.DataFrame({f"hand{at}": [fe.format_cards(hole)] for at, hole in enumerate(holes, 1)})
    found = fe.bulk.equity(frame.assign(Game="6+"), columns={"variant": "Game"})
    assert found.equity15[0] == fe.equity(holes, variant="6+").equity[14]


def test_bad_rows_name_their_place():
    frame = table(Game=["plo8", "stud", "6+", "omaha", "o8"])
    errors = fe.bulk.equity(frame, columns={"variant": "Game"}, keep_going=True).error
    assert errors.notna().tolist() == [False, True, False, True, False]
    assert "column 'Game': there is no variant 'stud'" in errors[1]
    assert "omaha5" in errors[3]
    with pytest.raises(fe.InputError, match="row 1"):
        fe.bulk.allin_ev(frame, columns={"variant": "Game"})
    with pytest.raises(fe.InputError, match="row 0.*--variant omaha"):
        fe.bulk.allin_ev(frame, columns={"variant": ""})


def test_a_column_called_variant_is_read_unless_it_is_mapped_to_nothing():
    frame = table().iloc[1:3].rename(columns={"Game": "variant"})
    holes, board = GAMES[2][1:3], GAMES[2][3]
    assert fe.bulk.equity(frame).equity1[2] == fe.equity(holes, board, variant="6+").equity[0]
    unread = fe.bulk.equity(frame, columns={"variant": ""})
    assert (unread.equity1[2], "low1" in unread) == (fe.equity(holes, board).equity[0], False)
    with pytest.raises(fe.InputError, match="no variant 'A'.*--column variant="):
        fe.bulk.equity(frame.assign(variant=["A", "NLH"]))


def test_a_file_of_hi_lo_all_ins(cli, tmp_path):
    table().iloc[[0, 4]].to_csv(tmp_path / "in.csv", index=False)
    assert (
        cli("bulk", "ev", "--variant", "plo8", tmp_path / "in.csv", "-o", tmp_path / "out.csv")[0]
        == 0
    )
    expected = [
        fe.allin_ev(GAMES[at][1:3], GAMES[at][3], [100, 101], variant="o8") for at in (0, 4)
    ]
    found = pd.read_csv(tmp_path / "out.csv")[["ev1", "ev2"]]
    np.testing.assert_allclose(found, [each.payouts for each in expected])


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("equity --variant plo AsAhKsKh JdTd9c8c", "61.48%"),
        ("equity --variant plo JdTd9c8c AA --board 7d6c2s", "53.56%"),
        ("equity --variant big_o As2s3hKhKd AA@50,KK --overlap max --trials 99", "high"),
        ("eval --variant o8 Ac2dKsKd --board 3c6d8hKhJs", "8-6-3-2-A"),
        ("eval --variant 6+ As6d7h8c9s", "Straight, nine high"),
        ("showdown --variant o8 Ac2dKsKd Ad2hQc9d --board 3c6d8hKhJs", "8-6-3-2-A"),
        ("showdown --variant o8 Ac2dKsKd Ad2hQc9d --board 3c6d8hKhJs --bets 1.5 1.5", "gets 2.25"),
        ("showdown --variant plo AsAhKsKh JdTd9c8c ???????? --bets 9 9 1 --folded 3", "61.48%"),
        ("range --variant plo AsAh", "1,225 combos, 0.5% of hands"),
        ("range --variant 6+ AA", "6 combos, 1.0% of hands"),
        ("range --variant 6+ 20% --vs AA", "66 \n"),
    ],
)
def test_commands(cli, words, shown):
    status, output, errors = cli(*words.split())
    assert (status, errors) == (0, "")
    assert shown in output


def test_four_cards_on_a_flop_stay_holdem_with_a_note(cli):
    status, output, errors = cli("eval", "AhKhQhJh", "--board", "Th2c3d", "--json")
    assert (status, json.loads(output)["score"]) == (0, 7462)
    assert "--variant omaha" in errors
    assert "High card, ace (AhKhTh3d2c)" in errors
    assert not cli("eval", "AhKhQhJh", "--board", "Th2c3d", "--variant", "holdem")[2]


def test_verify_finds_one_wrong_omaha_score(cli, monkeypatch):
    def one_wrong():
        holes, boards, expected = verify_omaha._with_flushes(3)
        expected[0, 77] += 1
        yield holes, boards, expected

    monkeypatch.setattr(verify_omaha, "_cases", one_wrong)
    status, output, _ = cli("verify", "--variant", "plo", "--json")
    report = json.loads(output)
    assert (status, report["hands"] - report["right"]) == (1, 1)
