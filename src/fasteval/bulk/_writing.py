"""Writes columns that fasteval made itself to a file."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from fasteval._base.imports import require
from fasteval._base.results import plain
from fasteval._base.tables import Tabular
from fasteval._base.types import FilePath
from fasteval.bulk._file_rows import MOST_CELLS, FileRows
from fasteval.bulk._table_files import Layout, TableFile, writing

_ARROW_TYPES = {"b": "bool", "i": "int64", "u": "int64", "f": "double"}  # by NumPy's kind


def write_result(result: Any, target: FilePath) -> None:
    """Write the rows of a result's `to_frame()` to a file, in the format that its ending names.

    It needs no pandas. The target is replaced only once it is complete.

    >>> write_result(combo_equity("AK", "QQ", "2h7hJc"), "combos.csv")
    """
    if not isinstance(result, Tabular):
        raise TypeError(f"expected a result that is a table, not {type(result).__name__}")
    table = result._table()
    columns = {name: np.asarray(values) for name, values in table.columns.items()}
    types = {name: _ARROW_TYPES.get(each.dtype.kind, "string") for name, each in columns.items()}
    step = MOST_CELLS // len(columns)
    batches = (
        [plain(column[start : start + step]) for column in columns.values()]
        for start in range(0, table.size, step)
    )
    write_batches(batches, types, target)


def write_batches(
    batches: Iterable[list[list[Any]]], arrow_types: Mapping[str, str], target: FilePath
) -> None:
    """Each batch is a list of columns."""
    file = TableFile(os.fspath(target), None)
    layout = Layout(list(arrow_types), lambda: require("pyarrow", "arrow").schema(arrow_types), {})
    with writing(file, file.format_to_write() or "csv", layout) as writer:
        for batch in batches:
            writer.write(FileRows([*batch], range(len(batch[0])), 0, {}), [])
