"""Exact range equity: each method against the oracle and against other programs' results."""

import csv
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.exact.rank_pairs import RankPairs
from fasteval._equity.exact.three_ranges import ThreeRanges
from tests import oracle
from tests.support import cases, equity_by, json_lines, outside, thin_spot


def small_ranges(rng, seats, board_size, size):
    """Weighted ranges crowded onto a few cards, so that they clash and tie."""
    _, board, dead = thin_spot(
        rng, 0, board_size, spare=2 * seats + 8 - board_size + board_size // 4 * 6
    )
    holes = list(combinations(sorted(set(range(52)) - {*dead[2:]}), 2))
    picked = [rng.choice(len(holes), size, replace=False) for _ in range(seats)]
    return [{holes[i]: rng.choice([1, 0.3, rng.random()]) for i in p} for p in picked], board, dead


def as_range(combos):
    weights = np.zeros(1326)
    weights[fe.combo_index(list(combos))] = list(combos.values())
    return fe.Range(weights)


def by_method(method, *spot):
    result = equity_by(method, *spot)
    return [result.equity, result.win, result.tie]


@pytest.mark.slow
@pytest.mark.parametrize("board_size", [2, 3, 4, 5])
@pytest.mark.parametrize(("seats", "size"), [(2, 25), (3, 14), (4, 9)])
def test_against_dealing_every_hand(backend, rng, seats, size, board_size):
    for _ in range(2):
        ranges, board, dead = small_ranges(rng, seats, board_size, size)
        expected, players = oracle.range_equity(ranges, board, dead), [*map(as_range, ranges)]
        result = fe.equity(players, board, dead)
        assert result.exact
        assert np.allclose([result.equity, result.win, result.tie], expected, 0, 1e-9)
        for method in {2: [Enumeration, RankPairs], 3: [Enumeration, ThreeRanges], 4: []}[seats]:
            assert np.allclose(by_method(method, players, board, dead), expected, 0, 1e-9)


@pytest.mark.parametrize(
    "board", ["2h7hJc", "2h7dJc", "5s6s7s", "9c9d9h", "AhKh2h3h", "2c3d4h5s6c"]
)
def test_the_sweep_agrees_with_counting_each_deal(board):
    players = ["99+,AK", "A8s+,98s", "55:0.25,5%"]
    assert np.allclose(
        by_method(ThreeRanges, players, board), by_method(Enumeration, players, board), 0, 1e-11
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "dead"),
    [
        ("", "2c"),
        ("", "AhKh5h"),
        ("", "2c3c4c5d6d7hTsJsQs"),
        ("Ah", ""),
        ("5s6s", "7s"),
        ("2h7hJc", ""),
        ("5s6s7s", "8s8d"),
        ("9c9d9h", ""),
        ("AhKh2h3h", ""),
        ("2c3d4h5s6c", ""),
        ("TsJsQs9s8s", ""),
    ],
)
def test_two_ranges_agree_with_counting_each_deal(backend, board, dead):
    players = ["55,AKs,AKo:0.3,54s", "22+,Ax,T9s:0.5,43s,87o:0.1" if len(board) != 2 else "55,A4s"]
    expected = by_method(Enumeration, players, board, dead)
    assert np.allclose(by_method(RankPairs, players, board, dead), expected, 0, 1e-11)


def test_three_ranges_preflop_by_sweeping():
    players, dead = ["AA,KK", "KK,QJs", "AQs"], fe.format_cards(range(20))
    assert np.allclose(
        by_method(ThreeRanges, players, "", dead),
        by_method(Enumeration, players, "", dead),
        0,
        1e-11,
    )


def test_verified_cases():
    compared = Counter()
    for case in cases("equity"):
        spot = case["players"], case["board"], case["dead"]
        if "error" in case:
            with pytest.raises(fe.InputError, match=case["error"]):
                fe.equity(*spot)
            compared["error"] += 1
            continue
        result, tolerance = fe.equity(*spot, rng=1), case.get("tolerance", 1e-9)
        for name in {"equity", "win"} & case.keys():
            assert getattr(result, name) == pytest.approx(case[name], abs=tolerance), case
            compared[name] += 1
    assert compared == {"equity": 323, "win": 240, "error": 3}


def count_river(players, board):
    """Each seat's (equity, win, tie) over every deal, with the oracle's strengths."""
    used, chances, strengths = np.array([sum(1 << card for card in board)]), np.ones(1), []
    for player in players:
        weights = fe.Range(player).without(board).weights
        holes = fe.COMBOS[weights > 0].tolist()
        masks = np.array([1 << first | 1 << second for first, second in holes])
        digits = [oracle.strength([*hole, *board]) for hole in holes]
        own = np.array([np.polyval((*each, 0, 0, 0, 0)[:6], 13) for each in digits])
        deal, hole = np.nonzero(used[:, None] & masks == 0)
        used, chances = used[deal] | masks[hole], chances[deal] * weights[weights > 0][hole]
        strengths = [*(seat[deal] for seat in strengths), own[hole]]
    is_best = strengths == np.max(strengths, axis=0)
    shares = is_best / is_best.sum(axis=0)
    return np.array([shares, shares == 1, is_best & (shares < 1)]) @ chances / chances.sum()


def test_the_wins_and_ties_that_verified_cases_of_ranges_lack():
    rivers = [c for c in cases("equity") if "win" not in c and len(fe.parse_cards(c["board"])) == 5]
    assert len(rivers) == 32
    for case in rivers:
        expected = count_river(case["players"], fe.parse_cards(case["board"]))
        assert expected[0] == pytest.approx(case["equity"], abs=case.get("tolerance", 1e-9)), case
        result = fe.equity(case["players"], case["board"])
        assert np.allclose([result.equity, result.win, result.tie], expected, 0, 1e-9), case


@pytest.mark.slow
def test_every_preflop_match_up():
    rows = list(csv.DictReader(outside("figures/preflop_169x169.csv").read_text().splitlines()))
    classes = {row["a"]: fe.Range(row["a"]) for row in rows}
    assert len(rows) == 14_365
    for row in rows:
        result = fe.equity([classes[row["a"]], classes[row["b"]]])
        counts = np.append(result.win, result.tie[0]) * int(row["combo_pairs"]) * 1_712_304
        assert counts.round().tolist() == [int(row[key]) for key in ("a_wins", "b_wins", "ties")]


def test_every_hand_against_a_random_one():
    rows = list(csv.reader(outside("figures/preflop_vs_random.csv").read_text().splitlines()))[1:]
    assert len(rows) == 169
    for hand, *expected in rows:
        result = fe.equity([hand, "random"])
        counts = np.append(result.win, result.tie[0]) * 1225 * 1_712_304
        assert counts.round().tolist() == [int(count) for count in expected]


def test_pokerstove_results():
    compared = 0
    for case in json_lines(outside("equity/pokerstove_equity.jsonl")):
        is_confirmed = case["check"] == "exact"
        if not is_confirmed and len(case["ranges"]) == 4:
            continue  # three runs that PokerStove was stopped in; OMPEval disagrees with them too
        if not case["games"]:
            continue  # saved before it was run
        expected = np.add(case["pots_won"], case["pots_tied"]) / case["games"]
        result = fe.equity(case["ranges"], case["board"], case["dead"], rng=1, workers=-1)
        assert np.all(abs(result.equity - expected) <= 1e-6 + 4 * result.stderr), case
        compared += 1
    assert compared == 127


def test_ompeval_results():
    recorded = json_lines(outside("equity/ompeval_equity.jsonl"))
    assert len(recorded) == 6
    for case in recorded:
        result = fe.equity(case["ranges"], case["board"], case["dead"], method="exact")
        counts = np.array(case["wins_by_player_mask"]) / sum(case["wins_by_player_mask"])
        for seat in range(len(case["ranges"])):
            assert result.win[seat] == pytest.approx(counts[1 << seat], abs=1e-9)
            best = counts[np.arange(len(counts)) >> seat & 1 == 1].sum()
            assert result.win[seat] + result.tie[seat] == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize(("seats", "board_size"), [(2, 0), (2, 3), (3, 3), (3, 5)])
def test_suits_and_seats_are_only_labels(rng, seats, board_size):
    weights = rng.random((seats, 1326)) * (rng.random((seats, 1326)) < 0.1)
    board = fe.deal(1, board_size, rng=rng)[0]
    result = fe.equity(weights, board)
    relabel = np.add.outer(range(0, 52, 4), rng.permutation(4)).ravel()
    moved, order = np.empty_like(weights), np.roll(range(seats), 1)
    moved[:, fe.combo_index(relabel[fe.COMBOS])] = weights
    other = fe.equity(moved[order], relabel[board], workers=2)
    assert result.equity.sum() == pytest.approx(1, abs=1e-12)
    for name in ("equity", "win", "tie"):
        assert getattr(other, name) == pytest.approx(getattr(result, name)[order], abs=1e-12)


@pytest.mark.parametrize("board", ["", "2h7hJc"])
def test_a_tiny_weight_counts_when_the_rest_cannot_be_dealt(board):
    # Every heavy combo of one range clashes with every heavy combo of the other.
    result = fe.equity(["AsKs,AhKh,66:1e-14", "AsKh,AhKs"], board)
    assert result.equity == pytest.approx(fe.equity(["66", "AsKh,AhKs"], board).equity, abs=1e-9)


@pytest.mark.parametrize(
    ("players", "board", "reason"),
    [
        (["AA", "KK"], "AhAsAd", "whole range of seat 0"),
        (["random", "AA", "AA", "AA"], "", "seats 1, 2 and 3 need 3 holes"),
        (["Ax,Kx"] * 9, "", "make only 8"),
        (["AsKs,AhKh", "AsKh,AhKs"], "", "two seats share a card"),
    ],
)
def test_ranges_that_cannot_be_dealt(players, board, reason):
    with pytest.raises(fe.InputError, match=f"no possible deal: .*{reason}"):
        fe.equity(players, board, trials=10)


def test_an_exact_job_of_hours_is_refused():
    with pytest.raises(fe.InputError, match="about .*e\\+.* showdowns"):
        fe.equity(["20%"] * 5, method="exact")


def test_an_empty_range_is_no_player():
    with pytest.raises(fe.InputError, match="seat 1 has an empty range"):
        fe.equity(["AA", "KK:0"])
