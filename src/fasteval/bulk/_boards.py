"""Boards in exports, which are often dealt out beyond the all-in."""

import re
from typing import Any

import numpy as np

from fasteval._base.errors import quote
from fasteval._base.messages import bad_cell, bad_columns
from fasteval._base.types import Array, CardArray
from fasteval._core.cards import is_missing
from fasteval._model.cards import BOARD_SIZE, NO_CARD
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._plan import Plan
from fasteval.bulk._unread import first_cells, refuse_unread_boards

_STREETS = {"preflop": 0, "pre": 0, "pf": 0, "flop": 3, "turn": 4, "river": 5}
_SIZES = _STREETS | {str(size): size for size in _STREETS.values()}
_NO_ALL_IN = ("", "-")


class Boards:
    """Reads the boards of a job that looks ahead from them."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._rows = self._complete = 0

    def read(self, chunk: Chunk, holes: CardArray) -> CardArray:
        """Each row's board at the time of the all-in."""
        refuse_unread_boards(self._plan, chunk, holes)
        boards = chunk.cards("board", BOARD_SIZE)
        dealt = np.count_nonzero(boards != NO_CARD, axis=1)
        sizes = np.full(chunk.size, np.nan)  # where no all-in is given
        if self._plan.find("allin_street"):
            sizes[:] = np.array(chunk.read("allin_street", _board_size), float)
            boards[np.arange(boards.shape[1]) >= sizes[:, None]] = NO_CARD
        elif not self._plan.has("allin_street"):
            self._refuse_unread_streets(chunk, dealt)
        for row in np.flatnonzero(dealt < sizes).tolist():
            cause = f"the all-in came with {sizes[row]:.0f} board cards, but there are {dealt[row]}"
            chunk.refuse(row, bad_cell(cause), "allin_street", "board")
        is_left_complete = np.delete((dealt == BOARD_SIZE) & np.isnan(sizes), list(chunk.faults))
        self._rows += len(is_left_complete)
        self._complete += int(is_left_complete.sum())
        return boards

    def warning(self) -> str | None:
        if not 0 < self._rows == self._complete:
            return None
        return (
            "every board is complete, so the results show who won, not what could be expected; "
            "a column allin_street says where to cut each board"
        )

    def _refuse_unread_streets(self, chunk: Chunk, dealt: Array) -> None:
        """A column of streets does no harm while it agrees with the boards."""
        for at in self._plan.unread_columns() if dealt.any() else ():
            streets = {row: _STREETS.get(_plain(cell)) for row, cell in first_cells(chunk, at)}
            sizes = {row: size for row, size in streets.items() if size is not None}
            if 2 * len(sizes) > len(streets) and any(dealt[row] > n for row, n in sizes.items()):
                name = self._plan.names[at]
                raise bad_columns(
                    f"the column {quote(name)} names streets before the boards' last; cut them "
                    f"there with --column {quote(f'allin_street={name}')}, or leave them whole "
                    "with --column allin_street="
                )


def _plain(cell: Any) -> str:
    text = "" if is_missing(cell) else str(cell).strip().removesuffix(".0")
    return re.sub(r"(?<=pre)[ _-]", "", text.casefold())


def _board_size(cell: Any) -> int | None:
    if (street := _plain(cell)) not in (*_SIZES, *_NO_ALL_IN):
        raise bad_cell(f"{quote(str(cell))} is not preflop, flop, turn or river, nor 0, 3, 4 or 5")
    return _SIZES.get(street)
