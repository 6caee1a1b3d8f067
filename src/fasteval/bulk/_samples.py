"""A look into a column that no role reads: enough of it to tell what it holds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, islice
from typing import Any

from fasteval._base.arguments import is_iterable
from fasteval._core.cards import is_missing
from fasteval._io.tables.columns import Column, as_list
from fasteval._ranges.value import Range
from fasteval.bulk._plan import words_of

_CELLS_TO_JUDGE = 200
_PLACEHOLDERS = ("", "-", "n/a", "none")


class Sample:
    def __init__(self, name: str, column: Column) -> None:
        self.name, self.words, self._column = name, words_of(name), column

    @cached_property
    def cells(self) -> dict[int, Any]:
        """By row, some cells of text or lists, which all differ. A column of numbers has none."""
        first = list(islice(self.filled_cells(), _CELLS_TO_JUDGE))
        if not all(is_iterable(cell) or isinstance(cell, Range) for _, cell in first):
            return {}
        by_text = {str(cell): (row, cell) for row, cell in first}
        if 2 * len(by_text) <= len(first) == _CELLS_TO_JUDGE:  # texts recur, so seek rare ones
            with suppress(TypeError):  # lists
                rows = dict(zip(as_list(self._column), count()))
                by_text = {str(cell): (row, cell) for cell, row in rows.items() if _is_filled(cell)}
        return dict(islice(by_text.values(), _CELLS_TO_JUDGE))

    @cached_property
    def labels(self) -> set[str]:
        return set(map(str, self.cells.values()))

    def filled_cells(self) -> Iterator[tuple[int, Any]]:
        """With their rows, and a part at a time, since the first few are usually enough."""
        for start in range(0, len(self._column), _CELLS_TO_JUDGE):
            part = as_list(self._column[start : start + _CELLS_TO_JUDGE])
            yield from ((row, cell) for row, cell in enumerate(part, start) if _is_filled(cell))

    def all_texts(self) -> set[str]:
        cells = as_list(self._column)
        try:
            return set(map(str, filter(_is_filled, set(cells))))
        except TypeError:  # lists
            return set(map(str, filter(_is_filled, cells)))


def _is_filled(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip().casefold() not in _PLACEHOLDERS
    return not is_missing(cell)


def is_common(findings: Sequence[bool], cells: int | None = None) -> bool:
    """Whether a quarter of the cells are so. A few ids or notes may look so by chance."""
    return any(findings) and 4 * sum(findings) >= (cells or len(findings))
