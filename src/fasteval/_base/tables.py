"""A result's columns as text, as HTML and as a data frame."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.imports import require
from fasteval._base.types import Array

SHARE, AMOUNT = ".2%", ",.2f"
_MOST_ROWS, _MOST_COLUMNS, _ROWS_AT_AN_END = 25, 10, 5
_GAP = "..."


class Table(NamedTuple):
    """Columns by name, of which the first labels the rows."""

    columns: Mapping[str, Any]  # sequences or arrays
    note: str = ""
    floats: str = SHARE  # how they are written
    exceptions: Mapping[str, str] = {}  # how the numbers of some columns are, of whatever type

    def with_columns(self, **columns: Any) -> "Table":
        """Added at the end, or in place of those with the same names."""
        return self._replace(columns={**self.columns, **columns})

    def as_text(self, whole: bool = False) -> str:
        """Unless it is to be `whole`, a large table shows only its ends."""
        columns = [_aligned(cells, is_text) for is_text, cells in self._shown(whole)]
        lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
        return "\n".join([*lines, self.note if whole else self._full_note()]).rstrip()

    def as_html(self) -> str:
        from html import escape  # only a notebook waits for it

        rows = []
        for at, cells in enumerate(zip(*(cells for _, cells in self._shown()), strict=True)):
            tag = "td" if at else "th"
            rows.append("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells))
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table>{body}</table><p>{escape(self._full_note())}</p>"

    def as_frame(self) -> Any:
        frame = require("pandas", "pandas").DataFrame(dict(self.columns))
        return frame.set_index(next(iter(self.columns)))

    @property
    def size(self) -> int:
        return len(next(iter(self.columns.values())))

    def _shown(self, whole: bool = False) -> list[tuple[bool, list[str]]]:
        """For each column that fits: whether it is text, and its name and cells."""
        rows: Sequence[int | None] = range(self.size)
        if self.size > _MOST_ROWS and not whole:
            rows = [*rows[:_ROWS_AT_AN_END], None, *rows[-_ROWS_AT_AN_END:]]
        shown = []
        for name, values in list(self.columns.items())[: None if whole else _MOST_COLUMNS]:
            cells = [_GAP if row is None else self._cell(name, values[row]) for row in rows]
            shown.append((bool(rows) and isinstance(values[0], str), [name, *cells]))
        return shown

    def _cell(self, column: str, value: Any) -> str:
        if isinstance(value, str):
            return printable(value)
        if isinstance(value, float | np.floating):
            form = self.exceptions.get(column, self.floats)
            return "-" if math.isnan(value) else format(float(value), form)
        return "-" if value is None else format(value, self.exceptions.get(column, ""))

    def _full_note(self) -> str:
        if self.size <= _MOST_ROWS and len(self.columns) <= _MOST_COLUMNS:
            return self.note
        whole = f"to_frame() has all {self.size:,} rows and {len(self.columns) - 1:,} columns."
        return f"{self.note} {whole}".strip()


class Tabular:
    """For a result that is a table."""

    def _table(self) -> Table:
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The result as a pandas DataFrame. It needs the extra `pandas`.

        Columns like `equity_0` are by seat. A card or a combo that cannot be dealt has no row.

        >>> equity(["AhKh", "QsQd"]).to_frame()["equity"].round(3).tolist()
        [0.462, 0.538]
        """
        return self._table().as_frame()

    def __str__(self) -> str:
        return self._table().as_text()

    def _repr_html_(self) -> str:
        return self._table().as_html()


def spread(**arrays: Array | None) -> dict[str, Array]:
    """The columns of 2-D arrays, with names like equity_0."""
    return {
        f"{name}_{at}": column
        for name, array in arrays.items()
        if array is not None
        for at, column in enumerate(array.T)
    }


def printable(text: str) -> str:
    """Users' text with anything that a terminal would act on spelled out."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _aligned(cells: list[str], is_text: bool) -> list[str]:
    pad = str.ljust if is_text else str.rjust
    if all(map(str.isascii, cells)):
        width = max(map(len, cells))
        return [pad(cell, width) for cell in cells]
    from unicodedata import east_asian_width

    # A Chinese letter in a player's name takes two places on a terminal.
    wide = {cell: sum(east_asian_width(letter) in "WF" for letter in cell) for cell in cells}
    width = max(len(cell) + wide[cell] for cell in cells)
    return [pad(cell, width - wide[cell]) for cell in cells]
