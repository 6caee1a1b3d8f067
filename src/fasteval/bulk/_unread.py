"""Looks into the columns that a job does not read, for a board under another name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from fasteval._base.arguments import is_iterable
from fasteval._base.errors import InputError
from fasteval._base.types import CardArray
from fasteval._core.cards import is_missing, parse_cell
from fasteval.bulk._chunk import Chunk, Column, as_list
from fasteval.bulk._plan import Plan, ignored_board

_CELLS_TO_JUDGE = 200  # of each column and chunk
_PLACEHOLDERS = ("", "-", "n/a", "none")
_CARD = r"(?:10|[2-9TJQKA])[cdhs♣♦♥♠♧♢♡♤]|[♣♦♥♠♧♢♡♤](?:10|[2-9TJQKA])"
_RUN_OF_CARDS = re.compile(rf"(?i)(?<![A-Z0-9])(?:{_CARD})++(?![A-Z0-9])")
_AT_ALL_IN = re.compile(r"(?i)all\W?in|\bai\b")
_ABOUT_CARDS = re.compile(r"(?i)board|run|card")


def refuse_unread_boards(plan: Plan, chunk: Chunk, holes: CardArray) -> None:
    if plan.is_mapped("board"):
        return
    single_cards = []
    for at in plan.unread_columns():
        name = plan.names[at]
        if plan.has("board") and not _AT_ALL_IN.search(name):
            continue
        # By text, so that a placeholder counts once however common it is.
        cells = {str(cell): (row, cell) for row, cell in first_cells(chunk, at)}
        counts = [len(_cards_in(cell, name) - set(holes[row].flat)) for row, cell in cells.values()]
        # A few ids or notes may spell cards by chance.
        if 4 * sum(count >= 3 for count in counts) >= len(counts) > 0:
            raise ignored_board(name)
        if 4 * counts.count(1) >= len(counts) > 0:
            single_cards.append(name)
    if len(single_cards) >= 3:
        raise ignored_board(single_cards[0])


def first_cells(chunk: Chunk, at: int) -> Iterator[tuple[int, Any]]:
    """Some rows of a column that hold text or lists, with their cells."""
    found = 0
    for row, cell in enumerate(_cells(chunk.column_at(at))):
        if cell.strip().casefold() in _PLACEHOLDERS if isinstance(cell, str) else is_missing(cell):
            continue
        if not is_iterable(cell) or found == _CELLS_TO_JUDGE:  # numbers, or enough
            return
        found += 1
        yield row, cell


def _cells(column: Column) -> Iterator[Any]:
    """A part at a time, since the first few are usually enough."""
    for start in range(0, len(column), _CELLS_TO_JUDGE):
        yield from as_list(column[start : start + _CELLS_TO_JUDGE])


def _cards_in(cell: Any, name: str) -> set[int]:
    """Wherever they stand in the cell. Numbers could as well be stacks, unless the name tells."""
    with suppress(InputError, TypeError):
        if isinstance(cell, str) or _ABOUT_CARDS.search(name):
            return set(parse_cell(cell))
    runs = _RUN_OF_CARDS.findall(str(cell)[:1000])
    with suppress(InputError):
        return set(chain(*map(parse_cell, runs)))
    return set()
