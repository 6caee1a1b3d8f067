from collections import Counter

import numpy as np
import pytest

import fasteval as fe
from fasteval import plot

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")
Figure = pytest.importorskip("matplotlib.figure").Figure

HOLES = ["AhKh", None, "KsAs", "AhKh", "7c7d", "Ad2c"]
GRID = np.zeros((13, 13), int)
GRID[0, 1], GRID[7, 7], GRID[12, 0] = 3, 1, 1


def drawn(source):
    """The title, the colour bar's label, and the cells that have numbers."""
    ax = plot.grid(source, ax=Figure().subplots())
    cells = dict(text.get_text().split("\n") for text in ax.texts if "\n" in text.get_text())
    return ax.get_title(), ax.figure.axes[1].get_ylabel(), cells


@pytest.mark.parametrize(
    "source",
    [
        HOLES,
        np.array(HOLES),
        pd.Series(HOLES),
        pd.Series(HOLES, dtype="string"),
        pd.Series(HOLES, dtype="category"),
        pd.Series(HOLES, index=list("uvwxyz")),
        pl.Series(HOLES),
        pa.array(HOLES),
        pa.chunked_array([HOLES[:2], HOLES[2:]]),
        Counter(HOLES),
        pd.Series(HOLES).value_counts(),
        pd.Series(HOLES).value_counts(dropna=False),
        pd.Series(HOLES, dtype="string").value_counts(dropna=False),
        {"AKs": 2, "AhKh": 1, "77": 1.0, "A2o": 1, "KK": 0},
        GRID,
        GRID.tolist(),
    ],
)
def test_counts_by_class(source):
    expected = "5 holes", "Count", {"AKs": "3", "77": "1", "A2o": "1"}
    assert drawn(source) == expected


@pytest.mark.parametrize("source", [["AhKh"], Counter(["AhKh"]), (GRID == 3).astype(int)])
def test_what_could_be_a_range_is_counted_unless_it_is_one(source):
    assert drawn(fe.Range(source))[1] == "Weight (%)"
    assert drawn(source) == ("1 hole", "Count", {"AKs": "1"})


@pytest.mark.parametrize(
    "source", [[None], pd.Series([np.nan]), pd.Series([], dtype=object), pl.Series([None])]
)
def test_no_holes(source):
    assert drawn(source) == ("0 holes", "Count", {})


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (["AhKhQsJs", None], "'AhKhQsJs' is no Hold'em hole"),
        (["AhKhQsJs"], "'AhKhQsJs' is no Hold'em hole"),
        ({"AhKhQsJs": 2}, "'AhKhQsJs' is no Hold'em hole"),
        (["AhAh", None], "'AhAh' is no Hold'em hole"),
        ({"AK": 2}, "'AK' is no Hold'em hole or class"),
        ({"AA": 2.5}, "count of 'AA' must be a whole number"),
        ({"AA": -1}, "count of 'AA' must be a whole number"),
        (GRID + np.nan, "count of 'AA' must be a whole number"),
        (GRID[:12], "13 rows of 13"),
    ],
)
def test_bad_counts(source, cause):
    with pytest.raises(fe.InputError, match=cause):
        drawn(source)


@pytest.mark.parametrize("source", [5, [1, None], pd.DataFrame({"hole": HOLES})])
def test_other_types_are_not_counted(source):
    with pytest.raises(TypeError, match="hole"):
        drawn(source)
