"""Short deck ranges."""

import numpy as np
import pytest

import fasteval as fe


def short(source):
    return fe.Range(source, variant="short_deck")


@pytest.mark.parametrize(
    ("text", "combos"),
    [("random", 630), ("100%", 630), ("Ax", 128), ("99-", 24), ("66+,A6s+", 86), ("AhXh", 8)],
)
def test_only_the_deck_counts(text, combos):
    assert len(short(text)) == combos
    assert short(str(short(text))) == short(text)


def test_percentages_follow_its_own_order():
    best = short("20%")
    assert 126 <= len(best) < 138
    assert best == fe.Range.top(0.2, variant="short_deck")
    assert "JsTs" in best
    assert "8s8h" not in best


def test_the_grid_is_nine_by_nine():
    held = short("AA:0.5,76o")
    grid = held.grid()
    assert (grid.shape, grid[0, 0], grid[8, 7], grid.sum()) == ((9, 9), 0.5, 1, 1.5)
    assert short(grid) == short("\n".join(" ".join(map(str, r)) for r in grid)) == held
    by_combo = fe.combo_equity("random", held, "7d6cTs", variant="short_deck")
    assert by_combo.grid().shape == (9, 9)
    assert by_combo.overall == pytest.approx(
        fe.equity(["random", held], "7d6cTs", variant="short_deck").equity[0]
    )


@pytest.mark.parametrize("source", ["55", "22+", "A5s+", "As5s", {"K2o": 1}, np.ones(1326)])
def test_a_low_card_is_refused(source):
    with pytest.raises(fe.InputError, match="deck of short_deck"):
        short(source)


def test_a_chart_may_list_low_hands_without_weight():
    assert short({"AA": 1, "22": 0}) == short("AA")
