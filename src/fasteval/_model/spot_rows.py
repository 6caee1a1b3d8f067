"""The cards of a `_many` call: a spot in each row."""

import math
from typing import NamedTuple

import numpy as np

from fasteval._base.errors import InputError, about, about_seat
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, CardArray, Rows
from fasteval._core.cards import is_missing
from fasteval._model.card_rows import CardRows, as_array, card_row
from fasteval._model.cards import BOARD_SIZE, CARDS, NO_CARD
from fasteval._model.seats import check_seat_count
from fasteval._model.spots import Spot, read_spot, require_hole
from fasteval._model.variant import Variant, omaha_hint


class SpotArrays(NamedTuple):
    """Rows of spots as the kernels take them: unchecked bytes, padded with NO_CARD."""

    holes: CardArray  # by row, seat and card
    boards: CardArray
    dead: CardArray
    variant: Variant


def as_one_row(spot: Spot) -> SpotArrays:
    no_hole = (NO_CARD,) * spot.variant.hole_size
    holes = np.array([[hole or no_hole for hole in spot.holes]], np.uint8)
    return SpotArrays(holes, card_row(spot.board), card_row(spot.dead), spot.variant)


class SpotRows:
    """The card arguments of a `_many` call. Each seat has a whole hole or no cards."""

    def __init__(self, holes: Rows, boards: Rows, dead: Rows, variant: Variant) -> None:
        self.variant, size = variant, variant.hole_size
        array = _pad_seats(as_array(holes, "holes"), variant)
        self._by_row = array.ndim == 1 and array.dtype.kind not in "iu"
        if self._by_row:  # each row is one text, like "AhKh QsQd"
            self._holes = CardRows(array[:, None], size * variant.most_seats)
            self._holes.fit_text()
            self.seats = max(2, math.ceil(self._holes.width / size))
            self._holes.width = size * self.seats
        else:
            if array.ndim == 2 and array.dtype.kind not in "iu":
                array = array[..., None]
            elif array.ndim != 3 or array.shape[2] != size:
                raise _wrong_shape("rows, seats", array.shape, variant)
            self._holes = CardRows(array, size)
            self.seats = array.shape[1]
        self.rows: int = array.shape[0]
        check_seat_count(self.seats, variant.most_seats)
        self._boards = CardRows.beside(boards, "boards", BOARD_SIZE, self.rows)
        self._dead = CardRows.beside(dead, "dead", CARDS, self.rows)

    def read(self, start: int, stop: int) -> SpotArrays:
        each = 1 if self._by_row else self.seats
        cards = self._holes.read(start * each, stop * each)
        holes = cards.reshape(stop - start, self.seats, self.variant.hole_size)
        boards, dead = self._boards.read(start, stop), self._dead.read(start, stop)
        return SpotArrays(holes, boards, dead, self.variant)

    def checked(self, row: int) -> Spot:
        """One row, checked as a single call would."""
        if self._by_row:
            cards, size = self._holes.hole_cards(row), self.variant.hole_size
            starts = range(0, max(len(cards), size * self.seats), size)
            holes = [cards[start : start + size] for start in starts]
        else:
            holes = []
            for seat in range(self.seats):
                with about_seat(seat, "holes"):
                    holes.append(self._holes.hole_cards(row * self.seats + seat))
        return read_spot(holes, *_shared_cards(self._boards, self._dead, row), self.variant)


class OneSeatRows:
    """The cards of a `_many` call with one hole in a row. One hole may also serve every row."""

    def __init__(
        self, holes: Rows, boards: Rows, dead: Rows, variant: Variant, rows: int | None
    ) -> None:
        """`rows` is their number, if no cards differ by row."""
        held = CardRows.of(holes, "holes", variant.hole_size)
        if held.shape == ():
            require_hole(holes, 0, variant, "holes")
        elif len(held.shape) > 1 or held.width != variant.hole_size:
            raise _wrong_shape("rows", (*held.shape, held.width), variant)
        given = {
            "holes": held,
            "boards": CardRows.optional(boards, "boards", BOARD_SIZE),
            "dead": CardRows.optional(dead, "dead", CARDS),
        }
        rows = next((cards.shape[0] for cards in given.values() if cards and cards.shape), rows)
        if rows is None:
            raise bad_argument("holes", "this is one hand rather than rows: put it in a list")
        self.rows, self.variant = rows, variant
        self._cards = [CardRows.fitted(cards, name, rows) for name, cards in given.items()]

    def read(self, start: int, stop: int) -> SpotArrays:
        holes, boards, dead = (rows.read(start, stop) for rows in self._cards)
        return SpotArrays(holes[:, None], boards, dead, self.variant)

    def read_hands(self, start: int, stop: int) -> CardArray:
        """Each row's hole and then its board."""
        holes, boards, _ = self._cards
        return holes.read_with(boards, start, stop)

    def cards(self, row: int) -> tuple[tuple[int, ...], ...]:
        """One row's hole, board and dead cards, or the error that says why it has none."""
        holes, boards, dead = self._cards
        with about_seat(0, "hole"):
            hole = holes.hole_cards(row)
        return hole, *_shared_cards(boards, dead, row)


def _shared_cards(
    boards: CardRows, dead: CardRows, row: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    with about("board"):
        board = boards.cards(row)
    with about("dead"):
        return board, dead.cards(row)


def _wrong_shape(axes: str, shape: tuple[int, ...], variant: Variant) -> InputError:
    hint = omaha_hint(variant, shape[-1]) if len(shape) == len(axes.split()) + 1 else ""
    wanted = f"({axes}, {variant.hole_size})"
    return bad_argument("holes", f"holes must have the shape {wanted}, not {shape}{hint}")


def _pad_seats(array: Array, variant: Variant) -> Array:
    """Give rows that list different numbers of seats the same number."""
    if array.ndim != 1 or not array.size or not isinstance(array[0], list | tuple | np.ndarray):
        return array
    rows = [(row,) if isinstance(row, str) else row for row in array]
    rows = [() if is_missing(row) else row for row in rows]
    seats = max(map(len, rows))
    check_seat_count(seats, variant.most_seats)
    padded = np.full((len(rows), seats), None)
    for at, row in enumerate(rows):
        for seat, hole in enumerate(row):
            padded[at, seat] = hole
    return padded
