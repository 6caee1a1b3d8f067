"""Boards in exports: in a column of any name, and often dealt out beyond the all-in."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_cell
from fasteval._base.types import CardArray
from fasteval._core.cards import is_missing, parse_cell
from fasteval._model.cards import BOARD_SIZE, NO_CARD
from fasteval.bulk._chunk import Chunk, Column, as_list
from fasteval.bulk._plan import Plan, ignored_board

_STREETS = {"preflop": 0, "pre": 0, "pf": 0, "flop": 3, "turn": 4, "river": 5}
_SIZES = _STREETS | {str(size): size for size in _STREETS.values()}
_CELLS_TO_JUDGE = 50  # different ones, of each column and chunk
_PUNCTUATION = re.compile(r"""[|/;:.'"(){}_+]""")


class Boards:
    """Reads the boards of a job that looks ahead from them."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._suspects = [] if plan.has("board") else plan.unread_columns()
        self._rows = self._complete = 0

    def read(self, chunk: Chunk) -> CardArray:
        """Each row's board at the time of the all-in."""
        self._refuse_unread_boards(chunk)
        boards = chunk.cards("board", BOARD_SIZE)
        dealt = np.count_nonzero(boards != NO_CARD, axis=1)
        if not self._plan.find("allin_street"):
            self._rows += chunk.size - len(chunk.faults)
            self._complete += int(np.sum(np.delete(dealt, list(chunk.faults)) == BOARD_SIZE))
            return boards
        sizes = np.array(chunk.read("allin_street", _board_size), float)  # NaN without an all-in
        for row in np.flatnonzero(dealt < sizes).tolist():
            cause = f"the all-in came with {sizes[row]:.0f} board cards, but there are {dealt[row]}"
            chunk.refuse(row, bad_cell(cause), "allin_street", "board")
        boards[np.arange(boards.shape[1]) >= sizes[:, None]] = NO_CARD
        return boards

    def warning(self) -> str | None:
        if not 0 < self._rows == self._complete:
            return None
        return (
            "every board is complete, so the results show who won, not what could be expected; "
            "a column allin_street says where to cut each board"
        )

    def _refuse_unread_boards(self, chunk: Chunk) -> None:
        single_cards = []
        for at in self._suspects:
            counts = list(map(_count_cards, _some_cells(chunk.column_at(at))))
            if _are_common(counts, range(3, 6)):
                raise ignored_board(self._plan.names[at])
            if _are_common(counts, range(1, 2)):
                single_cards.append(at)
        if len(single_cards) >= 3:
            raise ignored_board(self._plan.names[single_cards[0]])


def _board_size(cell: Any) -> int | None:
    text = "" if is_missing(cell) else str(cell).strip().removesuffix(".0")
    if text in ("", "-"):
        return None
    if (size := _SIZES.get(re.sub(r"(?<=pre)[ _-]", "", text.casefold()))) is None:
        raise bad_cell(f"{quote(text)} is not preflop, flop, turn or river, nor 0, 3, 4 or 5")
    return size


def _some_cells(column: Column) -> Iterator[Any]:
    """Different cells that might be cards, so that a placeholder counts once however common."""
    if not isinstance(column, list):  # Arrow
        if not re.search("string|list", str(column.type)):
            return
        column = as_list(column.drop_null()[: 100 * _CELLS_TO_JUDGE])
    seen = set()
    for cell in column:
        if isinstance(cell, str | list | tuple | np.ndarray) and (text := str(cell)) not in seen:
            seen.add(text)
            if any(map(str.isalnum, text)):
                yield cell
            if len(seen) == _CELLS_TO_JUDGE:
                return


def _are_common(counts: list[int], wanted: range) -> bool:
    """A few ids or notes may spell cards by chance."""
    return 4 * sum(count in wanted for count in counts) >= len(counts) > 0


def _count_cards(cell: Any) -> int:
    try:
        return len(parse_cell(_PUNCTUATION.sub(" ", cell) if isinstance(cell, str) else cell))
    except (InputError, TypeError):
        return 0
