"""Some rows of a table: their cells read into arrays, and what is wrong with any of them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from fasteval._base.arguments import is_iterable
from fasteval._base.errors import InputError, at_row, cause_from_one, counting_from_one, prefixed
from fasteval._base.messages import bad_cell
from fasteval._base.types import Array, CardArray
from fasteval._core.cards import is_missing, parse_cell, parse_rows, parse_utf8
from fasteval._io.tables.columns import Column, as_list
from fasteval._model.cards import CARDS, NO_CARD, refuse_range
from fasteval._model.spots import read_spot
from fasteval._model.variant import Variant, omaha_hint
from fasteval.bulk._plan import Plan
from fasteval.bulk._samples import Sample

_T = TypeVar("_T")
ColumnAt: TypeAlias = Callable[[int], Column]  # by its place in the table

# The columns to blame for faults that are about more than their argument and seats.
_ROLES_BY_CODE = {
    "hand_size": ["cards", "hand1", "board"],
    "omaha_board": ["board"],
    "card_in_hand_and_board": ["cards", "hand1", "board"],
    "board_card_dead": ["board", "dead"],
    "thin_deck": ["dead", "board"],
    "nobody_left": ["folded", "hand1", "hand2"],
}


class Fault(NamedTuple):
    columns: str  # in words, or ""
    error: InputError

    def placed(self, place: str = "") -> InputError:
        """The error, saying where in the table it is."""
        error = counting_from_one(at_row(self.error, None))
        where = ", ".join(filter(None, [place, self.columns]))
        return prefixed(error, where, ": ") if where else error

    def text(self) -> str:
        """The same words, without the cost of making errors."""
        return ": ".join(filter(None, [self.columns, cause_from_one(self.error)]))


class Chunk:
    def __init__(self, plan: Plan, seats: int, size: int, column_at: ColumnAt) -> None:
        self.plan, self.seats, self.size, self.column_at = plan, seats, size, column_at
        self.variant, self.keep_going = plan.variant, plan.settings.keep_going
        self.faults: dict[int, Fault] = {}
        self._columns: dict[str, list[list[Any]]] = {}

    @cached_property
    def unread(self) -> list[Sample]:
        """The columns that no role reads."""
        return [
            Sample(self.plan.names[at], self.column_at(at)) for at in self.plan.unread_columns()
        ]

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of every call on these rows."""
        return {"workers": self.plan.settings.workers, "variant": self.variant.name}

    def part(self, rows: list[int], variant: Variant) -> "Chunk":
        """Some of the rows, which are all of one variant."""

        def column_at(at: int) -> Column:
            column = self.column_at(at)
            if isinstance(column, list) or "view" in str(column.type):  # which Arrow cannot take
                return list(map(as_list(column).__getitem__, rows))
            return column.take(rows)

        part = Chunk(self.plan, self.seats, len(rows), column_at)
        part.variant = variant
        part.faults = {at: self.faults[row] for at, row in enumerate(rows) if row in self.faults}
        return part

    def refuse(self, row: int, error: InputError, *roles: str) -> None:
        """Note a row's fault, unless it has one already."""
        if row not in self.faults:
            error.__traceback__ = None  # or thousands of frames would be kept
            self.faults[row] = Fault(self.plan.heading(roles), error)

    def blame(self, row: int, error: InputError) -> None:
        """The same for an error about a whole row, which tells the roles that it is about."""
        stem = "bet" if error.argument == "contributions" else "hand"
        roles = [f"{stem}{seat + 1}" for seat in error.seats]
        if error.argument in ("board", "boards", "dead", "dead_money", "folded", "button"):
            roles.append(error.argument.removesuffix("s"))
        hands = [f"hand{seat + 1}" for seat in range(self.seats)]
        self.refuse(row, error, *(_ROLES_BY_CODE.get(error.code) or roles or hands))

    def refuse_bad_deals(self, holes: CardArray, boards: CardArray, dead: CardArray) -> None:
        """Find the commonest faults in one pass, since a batch must start again after each."""
        cards = np.sort(np.hstack([*holes.swapaxes(0, 1), boards, dead]), axis=1)
        is_card = cards < CARDS
        repeats = (is_card[:, 1:] & (cards[:, 1:] == cards[:, :-1])).any(axis=1)
        has_part = ((holes[..., 0] < CARDS) & (holes[..., -1] == NO_CARD)).any(axis=1)
        is_known = (is_card | (cards == NO_CARD)).all(axis=1)
        for row in np.flatnonzero(is_known & (repeats | has_part)).tolist():
            try:
                read_spot(holes[row], boards[row], dead[row], self.variant)
            except InputError as error:
                self.blame(row, error)

    def columns(self, role: str) -> list[list[Any]]:
        if role not in self._columns:
            self._columns[role] = [as_list(self.column_at(at)) for at in self.plan.find(role)]
        return self._columns[role]

    def cells(self, role: str) -> list[Any]:
        if len(columns := self.columns(role)) > 1:
            columns[:] = [self._joined(columns, role)]
        return columns[0] if columns else [None] * self.size

    def _joined(self, columns: list[list[Any]], role: str) -> list[Any]:
        """The cards of several columns as one cell for each row."""
        joined: list[Any] = []
        for row, cells in enumerate(zip(*columns, strict=True)):
            parts = list(map(_as_parts, cells))
            if role == "board" and any(late and not early for early, late in pairwise(parts)):
                self.refuse(row, bad_cell("a street is empty, but a later one is not"), role)
            cards = list(chain(*parts))
            joined.append(" ".join(cards) if all(type(c) is str for c in cards) else cards)
        return joined

    def unchecked_cards(self, role: str, width: int) -> CardArray:
        """Padded rows of cards, in which `not_cards` finds the cells that failed or did not fit."""
        if not (places := self.plan.find(role)):
            return np.full((self.size, width), NO_CARD, np.uint8)
        column: Column = self.column_at(places[0]) if len(places) == 1 else self.cells(role)
        rows = np.empty((self.size, width), np.uint8)
        if str(getattr(column, "type", "")) in ("string", "large_string"):
            text = column.fill_null("") if column.null_count else column
            _, starts, letters = text.buffers()
            offsets = np.frombuffer(starts, np.int32 if str(text.type) == "string" else np.int64)
            offsets = offsets[text.offset :][: self.size + 1].astype(np.int64)
            parse_utf8(np.frombuffer(letters or b"", np.uint8), offsets, rows)
        else:
            parse_rows(as_list(column), rows)
        return rows

    def cards(self, role: str, width: int) -> CardArray:
        if not self.plan.find(role) and not role.startswith("hand"):
            return np.empty((self.size, 0), np.uint8)
        rows = self.unchecked_cards(role, width)
        for row in np.flatnonzero(not_cards(rows)).tolist():
            self.refuse(row, _why_no_cards(self.cells(role)[row], role, width, self.variant), role)
        return rows

    def read(self, role: str, reader: Callable[[Any], _T]) -> list[_T]:
        """Each cell through `reader`, which sees a repeated value once. Bad cells read as empty."""
        return self._read(self.cells(role), role, reader)

    def read_each(self, role: str, reader: Callable[[Any], _T]) -> list[list[_T]]:
        """The same for each column of a role that may have any number of them."""
        return [self._read(column, role, reader) for column in self.columns(role)]

    def _read(self, cells: list[Any], role: str, reader: Callable[[Any], _T]) -> list[_T]:
        known: dict[object, _T] = {}
        values: list[_T] = []
        for cell in cells:
            key = cell if type(cell) is str else repr(cell)
            if key not in known:
                try:
                    known[key] = reader(cell)
                except InputError as error:
                    self.refuse(len(values), error, role)
                    values.append(reader(None))
                    continue
            values.append(known[key])
        return values

    def run(
        self, many: Callable[..., _T], by_row: dict[str, Array], wanted: Array | None = None
    ) -> Iterator[tuple[Any, _T]]:
        """Make a `_many` call on the rows without faults, and yield (rows, result) pieces.

        `by_row` are its arguments. `wanted` lists the rows to take, in order, if that is not all.
        """

        def call(rows: Any) -> _T:
            return many(**{name: array[rows] for name, array in by_row.items()}, **self.options)

        rows: Array = np.arange(self.size) if wanted is None else wanted
        if self.faults and self.keep_going:
            rows = rows[~np.isin(rows, list(self.faults))]
        elif self.faults:
            rows = rows[rows < min(self.faults)]
        start, window = 0, self.size
        while start < len(rows):
            piece = rows[start : start + window]
            try:
                picked = slice(None) if len(piece) == self.size else piece
                yield picked, call(picked)
                start, window = start + len(piece), 2 * window
            except InputError as error:
                if not isinstance(error.row, int):
                    raise
                self.blame(int(piece[error.row]), error)
                if not self.keep_going:
                    return
                if error.row:
                    yield piece[: error.row], call(piece[: error.row])
                start, window = start + error.row + 1, 64  # where one row is bad, others may be


def not_cards(cards: CardArray) -> Array:
    """Which cells could not be read as cards, as a range cannot: their first byte is no card."""
    found: Array = (cards[..., 0] >= CARDS) & (cards[..., 0] != NO_CARD)
    return found


def _as_parts(cell: Any) -> list[Any]:
    if isinstance(cell, str):
        return [cell] if cell.strip(" \t-[]") else []
    return [] if is_missing(cell) else list(cell) if is_iterable(cell) else [cell]


def cell_error(error: InputError | TypeError) -> InputError:
    """A cell of the wrong type is bad data, not a mistake in the call."""
    return error if isinstance(error, InputError) else bad_cell(str(error))


def _why_no_cards(cell: Any, role: str, most: int, variant: Variant) -> InputError:
    try:
        if role.startswith("hand"):
            refuse_range(cell)
        count = len(parse_cell(cell))
        hint = omaha_hint(variant, count) if role.startswith("hand") else ""
        return bad_cell(f"there are {count} cards, and the most is {most}{hint}")
    except (InputError, TypeError) as error:
        if role == "dead" and not re.search("[A-Za-z]", str(cell)):
            return bad_cell(f"{error}; for money, map it with --column dead_money=NAME")
        return cell_error(error)
