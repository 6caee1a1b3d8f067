import os
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest

import fasteval as fe
from fasteval import bulk
from tests.support import ROOT

SPOTS = {
    "Hand 1": ["AhKh", "2c2d", "AhKh"],
    "hand2": ["QsQd", "2h2s", "AhQd"],
    "hand3": [None, "3c4c", None],
    "board": ["2h7hJc3s4d", "AcKdQsJh9d", "2c3c4c5c6c"],
    "bet1": [0.1, 0.1, 1],
    "bet2": [0.2, 0.1, 1],
    "bet3": [None, 0.1, None],
    "folded": [None, 3, None],
}
WHOLE = {"allin_street": ""}
KINDS = {
    "pandas": (
        lambda pandas, data: pandas.DataFrame(data).rename(index=lambda _: 7),
        lambda t: t.astype(object).where(t.notna(), None).to_dict("list"),
    ),
    "polars": (lambda polars, data: polars.DataFrame(data), lambda t: t.to_dict(as_series=False)),
    "pyarrow": (lambda arrow, data: arrow.table(data), lambda table: table.to_pydict()),
}


@pytest.fixture(params=KINDS)
def kind(request):
    make, read = KINDS[request.param]
    module = pytest.importorskip(request.param)
    return (lambda data: make(module, data)), read


def test_the_same_kind_comes_back_with_columns_added(kind):
    make, read = kind
    table = make(SPOTS)
    result = bulk.showdown(table, chip="0.1", keep_going=True)
    assert type(result) is type(table)
    assert read(table) == SPOTS
    found = read(result)
    assert list(found.items())[: len(SPOTS)] == list(SPOTS.items())
    assert found["payout1"] == [0, Decimal("0.2"), None]
    assert found["place1"] == [2, 1, None]
    assert found["error"][:2] == [None, None]
    assert read(bulk.allin_ev(table, columns=WHOLE, keep_going=True))["ev2"] == [0.3, 0.15, None]
    assert read(bulk.equity(table, columns=WHOLE, keep_going=True))["tie3"] == [0, 0, None]
    assert read(bulk.evaluate(table))["category"] == ["HIGH_CARD", "PAIR", "STRAIGHT_FLUSH"]
    assert read(bulk.equity(table[:0]))["equity1"] == []


def test_a_bad_row_raises_with_its_position(kind):
    with pytest.raises(fe.InputError, match="row 2: columns 'Hand 1', 'hand2': Ah is both"):
        bulk.equity(kind[0](SPOTS))


def test_many_chunks(kind):
    make, read = kind
    cards = fe.deal(70_000, rng=1)
    texts = np.array([fe.format_cards([card]) for card in range(52)], object)[cards].sum(axis=1)
    assert (
        read(bulk.evaluate(make({"cards": texts.tolist()})))["score"]
        == fe.evaluate_many(cards).tolist()
    )


def test_a_board_under_another_name_is_refused(kind):
    make, read = kind
    for board in ("2h7hJc", [2, 22, 36]):
        table = make({"hand1": ["AhKh"] * 2, "hand2": ["QsQd"] * 2, "Runout": [None, board]})
        with pytest.raises(fe.InputError, match="'Runout' would be ignored"):
            bulk.equity(table)
        found = read(bulk.equity(table, columns={"board": "Runout"}))["equity1"]
        assert found == pytest.approx([0.46214, 0.54444], abs=1e-5)


def test_complete_boards_are_refused(kind):
    make, read = kind
    spot = {name: cells[:1] for name, cells in SPOTS.items() if cells[0]}
    for job in (bulk.allin_ev, bulk.equity):
        with pytest.raises(fe.InputError, match="board is complete"):
            job(make(spot))
    found = read(bulk.equity(make(spot | {"allin_street": [3]})))["equity1"]
    assert found == pytest.approx([0.54444], abs=1e-5)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_cells_may_be_ranges(library):
    ranges = [fe.Range("QQ+,AKs:0.5"), fe.Range("77")]
    table = pytest.importorskip(library).DataFrame({"hand1": ["AhKh"] * 2, "hand2": ranges})
    expected = [fe.equity(["AhKh", value]).equity[0] for value in ranges]
    assert list(bulk.equity(table)["equity1"]) == expected


def test_hands_against_ranges_agree_with_single_calls():
    pandas = pytest.importorskip("pandas")
    rows = [
        ("AhKh", "TT+,AK", None, "2h7hJc", ""),
        ("TT+,AK", "AhKh", None, "2h7hJc", "Js"),
        (None, "7c7d", fe.Range("30%"), "", ""),
        ("AhKh", "QsQd", None, "2h7hJc3s", ""),
        ("9s8s", "TT+,AK", None, "", "2c"),
        ("AhKh", 77, "QsQd", "2h7hJc", ""),
        ("AhKh", None, 77, "2h7hJc3s9d", ""),
        ("QQ+", "TT+,AK", None, "2h7hJc", ""),
    ]
    names = ["hand1", "hand2", "hand3", "board", "dead"]
    found = bulk.equity(pandas.DataFrame(rows, columns=names, dtype=object))
    for (*cells, board, dead), (_, result) in zip(rows, found.iterrows(), strict=True):
        players = {seat: "77" if c == 77 else c for seat, c in enumerate(cells, 1) if c}
        expected = fe.equity(players.values(), board, dead)
        for stem in ("equity", "win", "tie", "stderr"):
            assert [result[f"{stem}{seat}"] for seat in players] == getattr(expected, stem).tolist()


@pytest.mark.parametrize("job", [bulk.equity, bulk.showdown, bulk.allin_ev])
@pytest.mark.parametrize(
    "cells",
    [
        {"hand2": "AhQd"},
        {"hand2": "QdQd"},
        {"hand2": "Qd"},
        {"hand1": None, "hand3": "2h3c"},
        {"hand1": None, "hand3": "3c"},
        {"board": "2h7hJc3s2h"},
        {"hand2": "AhQd", "bet2": -1},
    ],
)
def test_keep_going_gives_the_words_that_would_be_raised(job, cells):
    pandas = pytest.importorskip("pandas")
    good = {"hand1": "AhKh", "hand2": "QsQd", "hand3": "9c9d", "board": "2h7hJc3s4d"}
    good |= {"bet1": 1, "bet2": 2, "bet3": 3}
    table = pandas.DataFrame([good, good | cells, good])
    with pytest.raises(fe.InputError, match="row 1") as raised:
        job(table, columns=WHOLE)
    errors = job(table, columns=WHOLE, keep_going=True).error
    assert errors.fillna("").tolist() == ["", raised.value.cause, ""]


def test_a_fault_among_hands_against_a_range_names_its_own_seat():
    pandas = pytest.importorskip("pandas")
    hands = {
        "hand1": ["AA"] * 4 + ["AZ"],
        "hand2": None,
        "hand3": ["KhKd", "AhAd", "Kh", "2c3d", "KhKd"],
    }
    table = pandas.DataFrame(hands | {"board": "Ac7h2c"})
    assert bulk.equity(table, keep_going=True).error.fillna("").str[:72].tolist() == [
        "",
        "column 'hand1': no possible deal: known cards block the whole range of s",
        "column 'hand3': seat 3: a hole is two cards, not 1: Kh",
        "columns 'hand3', 'board': 2c is both held by seat 3 and on the board",
        "column 'hand1': cannot read 'AZ' at position 1: expected hands like QQ, ",
    ]
    with pytest.raises(fe.InputError, match="row 1.*whole range of seat 1"):
        bulk.equity(table)


def test_progress_counts_rows_that_are_run_together(tmp_path):
    source, fractions = tmp_path / "in.csv", []
    source.write_text("hand1,hand2\nAhKh,QQ\nAhKh,QQ\nAhKh,77\nJJ,TT\n")
    bulk.run_file("equity", source, tmp_path / "out.csv", progress=fractions.append)
    assert fractions == sorted(fractions)
    assert 0 < min(filter(None, fractions)) < fractions[-1] == 1


def test_a_board_in_the_index_is_refused():
    with pytest.raises(fe.InputError, match="index 'board'"):
        bulk.equity(pytest.importorskip("pandas").DataFrame(SPOTS).set_index("board"))


def test_a_record_batch():
    arrow = pytest.importorskip("pyarrow")
    result = bulk.evaluate(arrow.RecordBatch.from_pydict({"cards": ["AsKsQsJsTs"]}))
    assert (type(result), result["score"].to_pylist()) == (arrow.RecordBatch, [7462])


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float32[pyarrow]", "category", "float16"])
def test_short_floats_are_the_amounts_that_they_print_as(dtype):
    if "pyarrow" in dtype:
        pytest.importorskip("pyarrow")
    table = pytest.importorskip("pandas").DataFrame(SPOTS)[:2]
    for name in ("bet1", "bet2", "bet3"):
        table[name] = table[name].astype("float32").astype(dtype)
    assert bulk.showdown(table, chip="0.1")["payout1"].tolist() == [0, Decimal("0.2")]


def test_payouts_in_dask_add_up_and_can_be_saved(tmp_path):
    pandas, frames = pytest.importorskip("pandas"), pytest.importorskip("dask.dataframe")
    table = frames.from_pandas(pandas.DataFrame(SPOTS), npartitions=2)
    result = bulk.showdown(table, chip="0.01", keep_going=True)
    assert result["payout2"].sum().compute() == Decimal("0.45")
    result.to_parquet(tmp_path)
    saved = pandas.read_parquet(tmp_path)["payout2"].dropna().tolist()
    assert saved == [Decimal("0.30"), Decimal("0.15")]


def test_other_things_are_refused():
    with pytest.raises(TypeError, match="pandas, Polars, Arrow or Dask"):
        bulk.equity([SPOTS])


@pytest.fixture
def folder(tmp_path):
    """Parquet files of known hands and sampled ranges, and their results from one process."""
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("distributed")
    cards = fe.deal(80, 7, rng=1)
    spots = pandas.DataFrame(
        {"hand1": map(fe.format_cards, cards[:, :2]), "hand2": map(fe.format_cards, cards[:, 2:4])}
    )
    spots["board"] = list(map(fe.format_cards, cards[:, 4:]))
    spots.loc[::3, "hand2"] = "30%"
    (tmp_path / "in").mkdir()
    for part in range(8):
        spots[10 * part : 10 * part + 10].to_parquet(
            tmp_path / "in" / f"{part}.parquet", index=False
        )
    return tmp_path / "in", spots


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # a killed worker leaves sockets for others to close
def test_on_a_cluster_that_loses_a_worker(folder, tmp_path):
    import dask.dataframe
    from distributed import Client, LocalCluster

    source, spots = folder
    expected = bulk.equity(spots, trials=2000, rng=1).to_dict("list")
    witness = tmp_path / "killed"

    def die_once(part, partition_info=None):
        if partition_info and partition_info["number"] == 4 and not witness.exists():
            witness.touch()
            os.kill(os.getpid(), 9)
        return part

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        table = dask.dataframe.read_parquet(source)
        result = bulk.equity(table, trials=2000, rng=1)
        assert result.compute().to_dict("list") == expected
        assert (
            result.map_partitions(die_once, meta=result._meta).compute().to_dict("list") == expected
        )
        settled = bulk.showdown(dask.dataframe.from_dict(SPOTS, 2), chip="0.01", keep_going=True)
        assert settled["payout2"].sum().compute() == Decimal("0.45")
    assert witness.exists()


@pytest.mark.slow
def test_the_dask_example(folder, tmp_path):
    source, spots = folder
    subprocess.run(
        [sys.executable, ROOT / "examples/dask_equity.py", source, tmp_path / "out"], check=True
    )
    found = sys.modules["pandas"].read_parquet(tmp_path / "out")
    assert found["equity1"].tolist() == bulk.equity(spots)["equity1"].tolist()
