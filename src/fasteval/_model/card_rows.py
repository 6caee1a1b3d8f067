"""Batches of cards in any form, read a chunk at a time as padded rows of bytes.

Nothing here judges a row. Whatever is not a card becomes a byte that the kernels refuse, so they
find the first bad row, and the single calls then explain it from the original values.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from fasteval._base.arguments import is_iterable
from fasteval._base.arrays import hides_a_bool, refuse_masked
from fasteval._base.errors import InputError, about, explaining_row
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Array, CardArray, Rows
from fasteval._core.cards import is_missing, narrow, parse_cards, parse_cell, parse_rows
from fasteval._model.cards import CARDS, NO_CARD, refuse_range

_CHUNK = 1 << 16
_MOST_READ_AHEAD = 1 << 18  # rows that are read once, rather than each time that they repeat


def as_array(values: Rows, name: str) -> Array:
    """A view of `values` whose items are integers, text or Python objects."""
    refuse_masked(values, name, filler="NO_CARD")
    if isinstance(values, bytes | bytearray):
        raise TypeError(f"{name} must be text or an array of cards, not bytes")
    array = _from_lists(values) if isinstance(values, list | tuple) else np.asarray(values)
    if array.dtype.kind in "iuOUT" or array.size == 0:
        return array
    if array.dtype.kind == "f" and np.isnan(array).all():  # how pandas reads an empty column
        return np.broadcast_to(np.array(None), array.shape)
    raise TypeError(
        f"{name} must be integers or text, not {array.dtype}: row 0 starts with {array.flat[0]}"
    )


def _from_lists(values: list[Any] | tuple[Any, ...]) -> Array:
    first: Any = values
    while isinstance(first, list | tuple) and first:
        first = first[0]
    try:
        # Left to itself, NumPy would turn a NaN among text into "nan".
        if not isinstance(first, str) and (array := np.asarray(values)).dtype.kind in "iu":
            return np.array(values, object) if hides_a_bool(values, array) else array
    except ValueError:  # rows of different lengths
        pass
    try:
        return np.array(values, object)
    except ValueError:
        return np.fromiter(values, object)


def _holds_single_cards(array: Array) -> bool:
    """Whether the last axis runs over cards, rather than over cells with several cards each."""
    if array.dtype.kind in "iu":
        return True
    for cell in array.flat:
        if not isinstance(cell, str) and not is_missing(cell):
            return not is_iterable(cell)
        try:
            if cards := parse_cell(cell):
                return array.ndim > 1 and len(cards) == 1
        except InputError:
            continue
    return array.ndim > 1 and array.size == 0


def _lists_card_names(values: Rows) -> bool:
    if not isinstance(values, list | tuple) or not 0 < len(values) <= CARDS:
        return False
    try:
        return all(isinstance(cell, str) for cell in values) and len(parse_cell(values[0])) == 1
    except InputError:  # reported later, with its row
        return False


def _refuse_loose_cards(values: Rows, name: str) -> None:
    """A list like ["2h", "7h", "Jc"] is one board in a single call, but would be three here."""
    if not isinstance(values, list | tuple) or not 2 <= len(values) <= 5:
        return
    try:
        rows = {parse_cell(cell) for cell in values if isinstance(cell, str)}
    except InputError:  # reported later, with its row
        return
    if len(rows) == len(values) and all(len(row) == 1 for row in rows):
        raise bad_argument(
            name,
            f"{name} is a list of single cards: join them into one string for all rows to share, "
            "or put each in a list of its own for one to a row",
        )


class CardRows:
    """Rows of cards. The last axis of `values` holds one row's integers or cells."""

    def __init__(self, values: Array, text_width: int) -> None:
        self.shape: tuple[int, ...] = values.shape[:-1]
        self.size = math.prod(self.shape)
        self._is_numeric = values.dtype.kind in "iu"
        self.width: int = values.shape[-1] if self._is_numeric else text_width
        if self.width > CARDS:
            raise fault("too_many_columns", most=CARDS, count=self.width)
        flattens = values.ndim <= 2 or values.flags.c_contiguous
        self._values = values.reshape(self.size, values.shape[-1]) if flattens else values
        is_plain = self._is_numeric and values.dtype.isnative and values.flags.aligned
        self._integers = self._values if is_plain else None  # which the core can read in place
        self.is_ready = values.dtype == np.uint8 and values.flags.c_contiguous

    @classmethod
    def of(cls, values: Rows, name: str, text_width: int) -> "CardRows":
        """Rows with any leading shape. One hand, or one string, has the shape ()."""
        array = as_array(values, name)
        if array.ndim == 0 and not isinstance(values, str):
            raise TypeError(f"{name} must be an array or a sequence, not {type(values).__name__}")
        return cls(array if _holds_single_cards(array) else array[..., None], text_width)

    @classmethod
    def one_or_many(cls, values: Rows, name: str, text_width: int) -> "CardRows":
        """The same where no row is a single card, so that ["Ah", "Kh"] can only be one row."""
        if text_width > 1 and _lists_card_names(values):
            values = " ".join(values)
        return cls.of(values, name, text_width)

    @classmethod
    def optional(cls, values: Rows, name: str, text_width: int) -> "CardRows | None":
        """Boards or dead cards as given, or None if there are none."""
        if values is None or (isinstance(values, list | tuple) and not values):
            return None
        _refuse_loose_cards(values, name)
        return cls.of(values, name, text_width)

    @classmethod
    def beside(cls, values: Rows, name: str, text_width: int, rows: int) -> "CardRows":
        """Boards or dead cards for so many rows: one for each, one for all, or None."""
        return cls.fitted(cls.optional(values, name, text_width), name, rows)

    @classmethod
    def fitted(cls, given: "CardRows | None", name: str, rows: int) -> "CardRows":
        if given is None:
            return cls(np.empty((rows, 0), np.uint8), 0)
        if given.shape == ():
            with about(name):
                shared = np.array(given.cards(0), np.uint8)
            return cls(np.broadcast_to(shared, (rows, len(shared))), 0)
        if given.shape != (rows,):
            raise bad_argument(
                name, f"{name} has rows of shape {given.shape}, but there are {rows} rows"
            )
        return given

    def spread_over(self, shape: tuple[int, ...]) -> "CardRows":
        """The same rows repeated to fill `shape`, whose first axes they match."""
        lead = self.shape + (1,) * (len(shape) - len(self.shape))

        def spread(rows: Array) -> Array:
            return np.broadcast_to(rows.reshape(*lead, rows.shape[-1]), (*shape, rows.shape[-1]))

        repeated = CardRows(spread(self._values), self.width)
        if not self.is_ready and self.size <= _MOST_READ_AHEAD:
            repeated._integers = spread(self.read(0, self.size))
        return repeated

    def read(self, start: int, stop: int) -> CardArray:
        """These rows as contiguous bytes."""
        if self.is_ready:
            return self._values[start:stop]
        rows = np.empty((stop - start, self.width), np.uint8)
        self._read_into(start, rows, 0)
        return rows

    def read_with(self, others: "CardRows", start: int, stop: int) -> CardArray:
        """The same, with each row followed by that of `others`."""
        rows = np.empty((stop - start, self.width + others.width), np.uint8)
        self._read_into(start, rows, 0)
        others._read_into(start, rows, self.width)
        return rows

    def _read_into(self, start: int, rows: CardArray, first_column: int) -> None:
        """Fill some columns of `rows`."""
        if self._integers is not None:
            narrow(self._integers, start, rows, first_column)
            return
        values = self._slice(start, start + len(rows))
        if self._is_numeric:
            values = values.astype(values.dtype.newbyteorder("="))
        else:
            cells, values = values.ravel().tolist(), np.empty((len(rows), self.width), np.uint8)
            parse_rows(cells, values)
        narrow(values, 0, rows, first_column)

    def fit_text(self) -> None:
        """Narrow `width` to the longest row of text, at the cost of reading it all."""
        if not self._is_numeric:
            longest = 0
            for start in range(0, self.size, _CHUNK):
                cells = self._slice(start, start + _CHUNK)
                no_room = np.empty((len(cells), 0), np.uint8)
                longest = max(longest, parse_rows(cells.ravel().tolist(), no_room))
            self.width = min(longest, self.width)

    def cards(self, row: int) -> tuple[int, ...]:
        """One row's cards, or the error that says why it has none."""
        cells = self._slice(row, row + 1)[0].tolist()
        return parse_cards(card for cell in cells for card in parse_cell(cell))

    def hole_cards(self, row: int) -> tuple[int, ...]:
        """The same, where a range is a likely mistake."""
        try:
            return self.cards(row)
        except (InputError, TypeError):
            refuse_range(self._slice(row, row + 1)[0, 0])
            raise

    def index(self, row: int) -> int | tuple[int, ...]:
        """A row as the caller would index it."""
        if len(self.shape) <= 1:
            return row
        return tuple(int(at) for at in np.unravel_index(row, self.shape))

    def _slice(self, start: int, stop: int) -> Array:
        if self._values.ndim == 2:
            return self._values[start:stop]
        rows = np.arange(start, min(stop, self.size))
        return self._values[np.unravel_index(rows, self.shape)]


def parse_many(texts: Rows) -> CardArray:
    """One row of cards for each text, padded with NO_CARD to the longest.

    >>> parse_many(["AhKd", "2c3c4c"]).tolist()
    [[50, 45, 255], [0, 4, 8]]
    """
    array = None if isinstance(texts, list) else as_array(texts, "texts")
    if array is not None and (array.ndim == 0 or (array.size and array.dtype.kind in "iu")):
        raise TypeError("parse_many takes a sequence of texts; parse_cards reads a single hand")
    if array is None and texts and isinstance(texts[0], list | tuple):
        array = as_array(texts, "texts")
    cells = texts if array is None else array.reshape(-1)
    shape = (len(texts),) if array is None else array.shape

    rows, start = np.empty((len(cells), 0), np.uint8), 0
    while start < len(cells):
        # A short first chunk finds the width, which later chunks seldom exceed.
        stop = start + (_CHUNK if start else 256)
        chunk: Rows = cells[start:stop]
        longest = parse_rows(chunk if array is None else chunk.tolist(), rows[start:stop])
        if longest > rows.shape[1]:
            narrower, rows = rows, np.empty((len(cells), longest), np.uint8)
            rows[:start] = NO_CARD
            rows[:start, : narrower.shape[1]] = narrower[:start]
            continue
        first_cards = rows[start:stop, :1]
        for bad in start + np.flatnonzero((first_cards >= CARDS) & (first_cards != NO_CARD)):
            with explaining_row(int(bad)):
                parse_cell(cells[bad])
        start = stop
    return rows.reshape(*shape, rows.shape[1])


def card_row(cards: Iterable[int]) -> CardArray:
    """Checked cards as a batch of one row."""
    return np.array([list(cards)], np.uint8)
