"""The cards of a `_many` call: a spot in each row."""

import numpy as np

from fasteval._base.errors import InputError, about, seat_name
from fasteval._base.types import Array, CardArray, Rows
from fasteval._core.cards import is_missing
from fasteval._model.card_rows import CardRows, as_array
from fasteval._model.seats import MAX_SEATS, check_seat_count
from fasteval._model.spots import Spot, read_spot


class SpotRows:
    """The card arguments of a `_many` call."""

    def __init__(self, holes: Rows, boards: Rows, dead: Rows) -> None:
        self._holes = HoleRows(holes)
        self.rows, self.seats = self._holes.rows, self._holes.seats
        self._boards = CardRows.beside(boards, "boards", 5, self.rows)
        self._dead = CardRows.beside(dead, "dead", 52, self.rows)

    def read(self, start: int, stop: int) -> tuple[CardArray, CardArray, CardArray]:
        """Unchecked bytes, for a kernel."""
        holes, boards, dead = self._holes, self._boards, self._dead
        return holes.read(start, stop), boards.read(start, stop), dead.read(start, stop)

    def checked(self, row: int) -> Spot:
        """One row, checked as a single call would."""
        holes = self._holes.holes(row)
        with about("board"):
            board = self._boards.cards(row)
        with about("dead"):
            dead = self._dead.cards(row)
        return read_spot(holes, board, dead)


class HoleRows:
    """Rows of seats with two cards or none."""

    def __init__(self, holes: Rows) -> None:
        array = _pad_seats(as_array(holes, "holes"))
        self._by_row = array.ndim == 1 and array.dtype.kind not in "iu"
        if self._by_row:  # each row is one text, like "AhKh QsQd"
            self._cards = CardRows(array[:, None], 2 * MAX_SEATS)
            self._cards.fit_text()
            self.seats = max(2, (self._cards.width + 1) // 2)
            self._cards.width = 2 * self.seats
        else:
            if array.ndim == 2 and array.dtype.kind not in "iu":
                array = array[..., None]
            elif array.ndim != 3 or array.shape[2] != 2:
                raise InputError(f"holes must have the shape (rows, seats, 2), not {array.shape}")
            self._cards = CardRows(array, 2)
            self.seats = array.shape[1]
        self.rows: int = array.shape[0]
        check_seat_count(self.seats)

    def read(self, start: int, stop: int) -> CardArray:
        """These rows as contiguous bytes of the shape (rows, seats, 2)."""
        each = 1 if self._by_row else self.seats
        return self._cards.read(start * each, stop * each).reshape(stop - start, self.seats, 2)

    def holes(self, row: int) -> list[tuple[int, ...]]:
        """One row's holes, or the error that says why it has none."""
        if self._by_row:
            cards = self._cards.hole_cards(row)
            return [cards[at : at + 2] for at in range(0, max(len(cards), 2 * self.seats), 2)]
        holes = []
        for seat in range(self.seats):
            with about(seat_name(seat)):
                holes.append(self._cards.hole_cards(row * self.seats + seat))
        return holes


def _pad_seats(array: Array) -> Array:
    """Give rows that list different numbers of seats the same number."""
    if array.ndim != 1 or not array.size or not isinstance(array[0], list | tuple | np.ndarray):
        return array
    rows = [() if is_missing(row) else (row,) if isinstance(row, str) else row for row in array]
    seats = max(map(len, rows))
    check_seat_count(seats)
    padded = np.full((len(rows), seats), None)
    for at, row in enumerate(rows):
        for seat, hole in enumerate(row):
            padded[at, seat] = hole
    return padded
