"""The public call that saves a result's table."""

from typing import Any

import numpy as np

from fasteval._base.results import plain
from fasteval._base.tables import Tabular
from fasteval._base.types import FilePath
from fasteval._io.tables.files import writing_columns
from fasteval._io.tables.rows import MOST_CELLS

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
    with writing_columns(target, types) as write:
        for start in range(0, table.size, step):
            write([plain(column[start : start + step]) for column in columns.values()])
