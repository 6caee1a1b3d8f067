"""Cells that change, or cannot be held, on the way from one format to another."""

import pandas as pd
import pytest

import fasteval as fe
from fasteval import bulk

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

HAND = '"cards": "AhKhQhJhTh"'


def test_json_numbers_reach_parquet_unchanged(cli, tmp_path):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.parquet"
    source.write_text(f'{{{HAND}, "id": {2**53 + 1}}}\n{{{HAND}, "id": 0.5}}\n')
    assert cli("bulk", "eval", source, "-o", target)[0] == 0
    assert pq.read_table(target)["id"].to_pylist() == [str(2**53 + 1), "0.5"]


def test_half_a_surrogate_pair_in_a_key(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text(f'{{{HAND}}}\n{{{HAND}, "\\ud800": 1}}\n')
    status, _, errors = cli("bulk", "eval", tmp_path / "in.jsonl", "-o", tmp_path / "out.parquet")
    assert (status, "line 2" in errors) == (2, True)


@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_two_columns_of_one_name(cli, tmp_path, kind):
    (tmp_path / "in.csv").write_text("cards,note,note\nAhKhQhJhTh,a,b\n")
    status, _, errors = cli("bulk", "eval", tmp_path / "in.csv", "-o", tmp_path / f"out.{kind}")
    assert (status, "'note'" in errors) == (2, True)
    assert not (tmp_path / f"out.{kind}").exists()


def test_a_date_that_python_cannot_hold(cli, tmp_path):
    table = pa.table({"cards": ["AhKhQhJhTh"], "day": pa.array([3_000_000], pa.date32())})
    pq.write_table(table, tmp_path / "in.parquet")
    status, output, _ = cli("bulk", "eval", tmp_path / "in.parquet", "--output-format", "csv")
    assert (status, "10183-" in output) == (0, True)


def test_a_pair_that_became_a_float():
    found = bulk.equity(pd.DataFrame({"hand1": ["AhKh"], "hand2": [77.0]}))
    assert found["equity1"][0] == pytest.approx(fe.equity(["AhKh", "77"]).equity[0])
