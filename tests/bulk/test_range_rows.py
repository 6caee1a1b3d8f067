"""Rows with ranges run in groups, and each gives what `equity` does."""

import numpy as np
import pytest

import fasteval as fe
from fasteval import bulk
from tests.support import HOLE_SIZES

pandas = pytest.importorskip("pandas")
RANGES = {"holdem": ["QQ+,AK", "77-TT,KQs:0.5", "A5s-A2s"], "omaha_hilo": ["AAKK", "KQJT", "2345"]}


def some_table(variant, streets, rows=36):
    rng, size = np.random.default_rng(1), HOLE_SIZES[variant]
    table = []
    for cards in fe.deal(rows, 2 * size + 6, dead="AsAhAdAcKsKhKdKc", rng=rng).tolist():
        holes = fe.format_cards(cards[:size]), fe.format_cards(cards[size : 2 * size])
        one, two, three = RANGES[variant]
        seats = [
            (holes[0], one, two),
            (two, None, holes[0]),
            (holes[0], three, holes[1]),
            (one, two, None),
        ][rng.integers(4)]
        board, dead = cards[-5:][: rng.choice(streets)], cards[-6:][: rng.integers(2)]
        table.append([*seats, fe.format_cards(board), fe.format_cards(dead)])
    return pandas.DataFrame(table * 2, columns=["hand1", "hand2", "hand3", "board", "dead"])


@pytest.mark.slow
@pytest.mark.parametrize("variant", RANGES)
@pytest.mark.parametrize(
    ("goal", "streets"),
    [({}, [4, 5]), ({"stderr": 0.01}, [0, 3, 4, 5]), ({"trials": 2000}, [0, 3, 5])],
)
def test_each_row_is_what_equity_gives(variant, goal, streets):
    table, settings = some_table(variant, streets), {"rng": 3, "variant": variant, **goal}
    found = bulk.equity(table, **settings)
    assert found.equals(bulk.equity(table[::-1], workers=3, **settings)[::-1])
    for row in found.to_dict("records"):
        seats = [seat for seat in "123" if isinstance(row[f"hand{seat}"], str)]
        players = [row[f"hand{seat}"] for seat in seats]
        expected = fe.equity(players, row["board"], row["dead"], **settings)
        for name in ("equity", "win", "tie", "stderr", *["high", "low"] * ("hilo" in variant)):
            shares = [row[f"{name}{seat}"] for seat in seats]
            assert shares == pytest.approx(getattr(expected, name), abs=1e-12)


@pytest.mark.parametrize("workers", [1, 3])
def test_bad_rows_among_groups(workers):
    rows = [
        ["AhKh", "QQ+", "JJ", "2c3d4h"],
        ["AsAh", "22", "AA", "Ad3d4h"],
        ["AhKh", "QQ+", "JJ", "Ah3d4h"],
        ["AhKh", "QQ+", "JJ", "2c3d5h"],
        ["AA", "AA", "AA", ""],
        ["AhKh", "QZ", "JJ", ""],
        ["AA", "AA", "AA", ""],
    ]
    table = pandas.DataFrame(rows, columns=["hand1", "hand2", "hand3", "board"])
    found = bulk.equity(table, keep_going=True, workers=workers)
    assert found["equity1"].notna().tolist() == [True, False, False, True, False, False, False]
    for row, words in {
        1: "hand3",
        2: "Ah",
        4: "no possible deal",
        5: "QZ",
        6: "no possible",
    }.items():
        assert words in found["error"][row]
    with pytest.raises(fe.InputError, match="hand3") as caught:
        bulk.equity(table, workers=workers)
    assert caught.value.row == 1
