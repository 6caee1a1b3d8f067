"""A look into a column that no role reads: enough of it to tell what it holds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from fasteval._base.arguments import is_iterable
from fasteval._core.cards import is_missing
from fasteval._ranges.value import Range
from fasteval.bulk._cells import Cells, Distinct
from fasteval.bulk._plan import words_of

_CELLS_TO_JUDGE = 200
_PLACEHOLDERS = ("", "-", "n/a", "none")


class Sample:
    def __init__(self, name: str, column: Cells) -> None:
        self.name, self.words, self._column = name, words_of(name), column

    @cached_property
    def cells(self) -> dict[int, Any]:
        """By row, some cells of text or lists, which all differ. A column of numbers has none."""
        first = list(islice(self.filled_cells(), _CELLS_TO_JUDGE))
        if not all(is_iterable(cell) or isinstance(cell, Range) for _, cell in first):
            return {}
        by_text = {str(cell): (row, cell) for row, cell in first}
        do_recur = 2 * len(by_text) <= len(first) == _CELLS_TO_JUDGE
        if do_recur and all(isinstance(cell, str) for _, cell in first):  # so seek rare ones
            cells, codes = self._distinct
            last_rows = np.zeros(len(cells), np.intp)
            np.maximum.at(last_rows, codes, np.arange(len(codes)))
            found = zip(last_rows.tolist(), cells, strict=True)
            by_text = {str(cell): (row, cell) for row, cell in found if _is_filled(cell)}
        return dict(islice(by_text.values(), _CELLS_TO_JUDGE))

    @cached_property
    def labels(self) -> set[str]:
        return set(map(str, self.cells.values()))

    def filled_cells(self) -> Iterator[tuple[int, Any]]:
        """With their rows, and a part at a time, since the first few are usually enough."""
        for start in range(0, len(self._column), _CELLS_TO_JUDGE):
            part = self._column.cut(slice(start, start + _CELLS_TO_JUDGE)).to_list()
            if not any(map(_is_filled, part)):
                yield from self._filled_from(start)
                return
            yield from ((row, cell) for row, cell in enumerate(part, start) if _is_filled(cell))

    def _filled_from(self, start: int) -> Iterator[tuple[int, Any]]:
        """Quicker where most cells are empty."""
        cells, codes = self._distinct
        is_filled = np.array(list(map(_is_filled, cells)))
        rows = start + np.flatnonzero(is_filled[codes[start:]])
        return ((int(row), cells[codes[row]]) for row in rows)

    def all_texts(self) -> set[str]:
        return set(map(str, filter(_is_filled, self._distinct.cells)))

    @cached_property
    def _distinct(self) -> Distinct:
        return self._column.distinct()


def _is_filled(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip().casefold() not in _PLACEHOLDERS
    return not is_missing(cell)


def is_common(findings: Sequence[bool], cells: int | None = None) -> bool:
    """Whether a quarter of the cells are so. A few ids or notes may look so by chance."""
    return any(findings) and 4 * sum(findings) >= (cells or len(findings))
