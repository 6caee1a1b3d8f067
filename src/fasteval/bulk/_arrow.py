"""Result columns in Arrow's types."""

from typing import Any

import numpy as np

from fasteval._base.imports import require
from fasteval.bulk._jobs import ColumnType, ResultColumn


def with_fields(schema: Any, added: dict[str, ColumnType]) -> Any:
    for name, kind in added.items():
        schema = schema.append(require("pyarrow", "arrow").field(name, arrow_type(kind)))
    return schema


def arrow_type(kind: ColumnType) -> Any:
    arrow = require("pyarrow", "arrow")
    if kind.dtype != "object":
        return arrow.from_numpy_dtype(np.dtype(kind.dtype))
    return arrow.decimal128(38, kind.places) if kind.places else arrow.string()


def arrow_array(added: ResultColumn) -> Any:
    mask = added.missing if added.missing.any() else None
    return require("pyarrow", "arrow").array(added.values, arrow_type(added.kind), mask=mask)
