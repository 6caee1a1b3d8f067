import numpy as np
import pytest

import fasteval as fe
from fasteval import plot, solver

RIVER = "QsJh2h7d3c"


@pytest.fixture
def ax():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


@pytest.fixture(scope="module")
def solution():
    ranges = ["QQ,AKs:0.5,99-66,T9s", "TT+,AK"]
    return solver.solve(ranges, RIVER, pot=100, stack=300, bets=[0.33, 0.75, "all-in"])


def cell(ax, row, column):
    """The bar of each action."""
    return [
        bar
        for bar in ax.patches
        if bar.get_y() == row + 1 and int(bar.get_x() + bar.get_width() / 2) == column
    ]


def test_a_cell_is_split_by_action_and_filled_by_weight(ax, solution):
    node = solution.node()
    assert plot.strategy(node, ax=ax) is ax
    for place, height in {(0, 1): 0.5, (2, 2): 1}.items():  # the board blocks half of QQ
        bars = cell(ax, *place)
        assert [-bar.get_height() for bar in bars] == pytest.approx([height] * len(bars))
        assert sum(bar.get_width() for bar in bars) == pytest.approx(1, abs=1e-5)
    assert not cell(ax, 0, 0)
    for bars, shares in zip(ax.containers, node.grid(), strict=True):
        assert [bar.get_width() for bar in bars] == pytest.approx(shares[~np.isnan(shares)])
    assert ax.get_title().startswith(f"Out of position on {RIVER}, pot 100")


def test_cells_shrink_as_the_range_narrows(ax, solution):
    plot.strategy(solution.node("check, bet 75"), ax=ax)
    checks = solution.node().grid()[0]
    checks[0, 1] *= 0.5  # the weight of AKs
    heights = [-bar.get_height() for bar in ax.containers[0]]
    assert heights == pytest.approx(checks[checks > 0] / np.nanmax(checks), abs=1e-3)
    assert "After check, bet 75" in ax.get_title()


def test_a_line_that_is_never_reached(ax):
    locked = solver.solve(["AA", "KK"], RIVER, pot=10, stack=10, bets=[1], locks={"": "check"})
    plot.strategy(locked.node("bet 10"), ax=ax).figure.draw_without_rendering()
    assert "never reached" in ax.get_title()
    assert not ax.patches


def test_the_legend_and_the_colours(ax, solution):
    node = solution.node("check")
    legend = plot.strategy(node, ax=ax).get_legend()
    assert legend.texts[-1].get_text() == f"check: {node.frequencies[0]:.1%}"
    *bets, check = (np.array(key.get_facecolor()[:3]) for key in legend.get_patches())
    assert [colour.argmax() for colour in (*bets, check)] == [0, 0, 0, 1]
    assert bets[0].sum() < bets[1].sum() < bets[2].sum()
    fold = plot.strategy(solution.node("bet 33"), ax=ax).get_legend().get_patches()[-1]
    assert np.argmax(fold.get_facecolor()[:3]) == 2


def test_short_deck(ax):
    solution = solver.solve(["AA,66", "KK"], "QsJh8h7d9c", pot=10, stack=20, variant="short-deck")
    plot.strategy(solution.node(), ax=ax).figure.draw_without_rendering()
    assert (len(ax.texts), ax.texts[-1].get_text()) == (81, "66")
    assert cell(ax, 8, 8)


def test_there_must_be_a_strategy(ax, solution):
    with pytest.raises(fe.InputError, match="nobody acts after 'check, check'"):
        plot.strategy(solution.node("check, check"), ax=ax)
    with pytest.raises(TypeError, match=r"Solution\.node, not Solution"):
        plot.strategy(solution, ax=ax)
