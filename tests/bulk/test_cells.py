"""However a library keeps a column, it reads as the list of its cells does."""

import subprocess
import sys

import numpy as np
import pytest

import fasteval as fe
from fasteval import bulk

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")

# Arrow's views hold up to 12 bytes themselves, and point to a longer text.
HANDS = ["AhKh", None, "", "ah kh", "hAhK", "A♥10♥", "AhAh", "Ah", "AhK", "AhKhQh", "AKs", "KhXh"]
HANDS += ["Ah        Kh", "Ah         Kh", "AhKhQhJhTh9h8h", "Jd\0K", "ÁK", "hhAA"]
TEXTS = {
    "hand1": HANDS * 2,
    "hand2": ["QsQd"] * 36,
    "board": ["2h7hJc", "[2h, 7h, Jc, 3s]", None] * 12,
    "allin_street": ["flop", None, None, "fifth"] * 9,
    "variant": [None] * 30 + ["holdem", "short_deck", "stud"] * 2,
    "folded": [None] * 34 + ["2", "9"],
    "note": [None] * 36,
}


def in_arrow(kind):
    def make(data):
        parts = [slice(0, 11), slice(11, 11), slice(11, None)]
        chunks = {name: [pa.array(data[name][part], kind) for part in parts] for name in data}
        return pa.table({name: pa.chunked_array(each) for name, each in chunks.items()})

    return make


def in_polars(kind):
    def make(data):
        table = pl.DataFrame(data, dict.fromkeys(data, pl.String)).cast(kind)
        return pl.concat([table[:11], table[11:]], rechunk=False)

    return make


STORES = {
    "arrow string": in_arrow(pa.string()),
    "arrow large_string": in_arrow(pa.large_string()),
    "arrow string_view": in_arrow(pa.string_view()),
    "arrow dictionary": in_arrow(pa.dictionary(pa.int8(), pa.string())),
    "polars String": in_polars(pl.String),
    "polars Categorical": in_polars(pl.Categorical),
    "polars Categorical in arrow": lambda data: pa.table(
        pl.DataFrame(data, dict.fromkeys(data, pl.Categorical)).to_arrow()
    ),
    "pandas python": lambda data: pd.DataFrame(data, dtype="string[python]"),
    "pandas pyarrow": lambda data: pd.DataFrame(data, dtype="string[pyarrow]"),
    "pandas ArrowDtype": lambda data: pd.DataFrame(data, dtype=pd.ArrowDtype(pa.string())),
    "pandas category": lambda data: pd.DataFrame(data, dtype="category"),
}


def cells_of(table, name):
    column = table[name]
    cells = column.to_pylist() if isinstance(table, pa.Table) else column.to_list()
    return [None if pd.isna(cell) else cell for cell in cells]


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("columns", [{}, {"variant": ""}])
@pytest.mark.parametrize("start", [0, 3])
def test_text_reads_alike_in_every_store(store, columns, start):
    expected, found = (
        bulk.equity(table[start:], columns=columns, keep_going=True)
        for table in (pd.DataFrame(TEXTS, dtype=object), STORES[store](TEXTS))
    )
    assert 0 < expected["error"].count() < len(expected)
    for name in ("equity1", "error"):
        assert cells_of(found, name) == cells_of(expected, name)


@pytest.mark.parametrize("item", ["int8", "uint8", "int16", "uint32", "int64", "uint64"])
@pytest.mark.parametrize("kind", [pa.list_, pa.large_list, lambda item: pa.list_(item, 2)])
@pytest.mark.parametrize("make", [pa.table, pl.DataFrame])
def test_lists_of_numbers_read_as_python_lists_do(make, kind, item):
    kind, limits = kind(pa.type_for_alias(item)), np.iinfo(item)
    numbers = [
        n for n in (-1, 50, 52, 254, 255, 256, 2**32, None) if limits.min <= (n or 0) <= limits.max
    ]
    holes = [[1, 3], [50, 46], None, *([50, number] for number in numbers)]
    holes += [] if pa.types.is_fixed_size_list(kind) else [[], [50], [50, 46, 1]]
    rest = {"board": ["2h7hJc3s4d"] * len(holes)}
    expected, found = (
        bulk.evaluate(table[1:], keep_going=True)
        for table in (
            pd.DataFrame({"hand1": holes} | rest),
            make(pa.table({"hand1": pa.array(holes, kind)} | rest)),
        )
    )
    for name in ("score", "error"):
        assert cells_of(found, name) == cells_of(expected, name)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_numbers_with_gaps(make):
    spots = {"hand1": ["AhKh"] * 4, "hand2": ["QsQd"] * 4, "board": ["2h7hJc3s4h"] * 4}
    spots |= {"bet1": [5, 7, 5, 7], "bet2": [5.0] * 4, "dead_money": [float("nan"), 2.0, None, 2.0]}
    result = bulk.showdown(make(spots | {"folded": [None, None, 1, None]}))
    assert cells_of(result, "payout1") == [10, 14, 0, 14]


def test_equal_cells_of_other_types_are_read_apart():
    spots = {"hand1": "AhKh", "hand2": "QsQd", "folded": [1, True, None, "None"]}
    errors = bulk.equity(pd.DataFrame(spots, dtype=object), keep_going=True)["error"]
    assert errors.notna().tolist() == [False, True, False, True]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_joined_columns_read_as_their_joined_text(make):
    flops = ["2h7hJc", "2h7hJc", "2h7hJc", "2h7hJc3s4s", "2h7hXc", "2h7hJc", None]
    turns = ["3s", None, "7h", "5s", "3s", "Xs", None]
    holes = {"hand1": ["AhKh"] * 7, "hand2": ["QsQd"] * 7}
    boards = [" ".join(filter(None, parts)) for parts in zip(flops, turns, strict=True)]
    expected = bulk.equity(make(holes | {"board": boards}), keep_going=True)
    table = make(holes | {"a": flops, "b": turns})
    found = bulk.equity(table, columns={"board": "a+b"}, keep_going=True)
    assert cells_of(found, "equity1") == cells_of(expected, "equity1")
    causes = [
        [error and error.split(": ", 1)[1] for error in cells_of(result, "error")]
        for result in (found, expected)
    ]
    assert causes[0] == causes[1]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize(("usual", "rare"), [(None, "9c9d"), ("called", "Folded")])
def test_a_rare_cell_in_an_unread_column_is_found(make, usual, rare):
    spots = {"hand1": ["AhKh"] * 999, "hand2": ["QsQd"] * 999, "seat3": [usual] * 998 + [rare]}
    with pytest.raises(fe.InputError, match="'seat3' would be ignored"):
        bulk.equity(make(spots))


@pytest.mark.slow
def test_polars_needs_no_pyarrow():
    program = """
import sys
sys.modules["pyarrow"] = None
import polars
from fasteval import bulk
spots = polars.DataFrame({"hand1": ["AhKh"], "hand2": "QsQd", "board": "2h7hJc", "allin_street": 3})
print(bulk.equity(spots)["win1"][0], bulk.equity(spots.lazy()).collect()["win1"][0])
"""
    wins = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert list(map(float, wins)) == [fe.equity(["AhKh", "QsQd"], "2h7hJc").win[0]] * 2
